import Support

/// Finds what a file declares and another defines. Xcode links all of a target's Metal files; we look in the file's own
/// folder, then in those of its headers, then below its own, then in the rest of its project.
final class Linker {
    private let reader: MetalReader
    private let main: TranslationUnit
    private var neighbours: [String: Result<TranslationUnit, any Error>] = [:]

    init(_ main: TranslationUnit, reader: MetalReader) {
        self.main = main
        self.reader = reader
    }

    var dependencies: [String] {
        let others = neighbours.flatMap { path, outcome in [path] + ((try? outcome.get().includes) ?? []) }
        return [main.path] + Set(main.includes + others).subtracting([main.path]).sorted()
    }

    func definition(of declaration: Node, usedAt use: Node) throws -> Node {
        if let own = declaration.unit.definition(of: declaration) ?? Self.export(of: declaration, in: main) {
            return own
        }
        var failure: (any Error)?
        for paths in candidates(near: declaration.unit) {
            var found: [Node] = []
            for path in paths where mentions(declaration.name, path) {
                let outcome = neighbours[path] ?? Result { try reader.parse(path) }
                neighbours[path] = outcome
                do { found += [Self.export(of: declaration, in: try outcome.get())].compactMap { $0 } } catch {
                    failure = failure ?? error
                }
            }
            // A header's inline function is defined in every file that includes it.
            let places = Set(found.compactMap(\.place)).sorted { $0.description < $1.description }
            guard places.count <= 1 else {
                let notes = places.map { Diagnostic("one definition is here", at: $0, severity: .note) }
                throw Diagnostic("'\(declaration.name)' is defined in more than one file", at: use.place, notes: notes)
            }
            if let definition = found.first { return definition }
        }
        let missing = use.fault(
            "'\(declaration.name)' is declared, but neither this file nor a .metal file beside it defines it")
        throw (failure as? Diagnostics).map { Diagnostics([missing] + $0.all) } ?? missing
    }

    private static func export(of declaration: Node, in unit: TranslationUnit) -> Node? {
        guard let symbol = declaration[.mangledName], declaration[.storageClass] != "static" || declaration.isMethod
        else { return nil }
        return unit.definitions.first { $0[.mangledName] == symbol }
    }

    private func mentions(_ name: String, _ path: String) -> Bool {
        FileManager.default.contents(atPath: path)?.firstRange(of: Data(name.utf8)) != nil
    }

    private func candidates(near unit: TranslationUnit) -> some Sequence<[String]> {
        func folder(of path: String) -> String { path.contains("/") ? folderPrefix(of: path) : "./" }
        func files(in folder: String) -> [String] {
            let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
            return names.filter { isMetalFile($0) && !$0.hasPrefix(".") }.sorted().map { folder + $0 }
        }
        func files(below folder: String) -> [String] { (try? filesBelow(folder, where: isMetalFile)) ?? [] }
        let searches: [() -> [String]] = [
            { files(in: folder(of: unit.path)) },
            { Set(unit.includes.map(folder)).sorted().flatMap(files(in:)) },
            { files(below: folder(of: unit.path)) },
            { Self.project(of: unit.path).map(files(below:)) ?? [] },
        ]
        let own = [unit.path, main.path].map(canonicalPath)
        return searches.lazy.map { $0().filter { !own.contains(canonicalPath($0)) } }
    }

    /// The nearest folder above a file that has an Xcode project or a package's manifest.
    private static func project(of file: String) -> String? {
        let folders = sequence(first: URL(filePath: canonicalPath(file))) {
            $0.path == "/" ? nil : $0.deletingLastPathComponent()
        }
        return folders.map(\.path).first { folder in
            let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
            return names.contains { $0 == "Package.swift" || $0.hasSuffix(".xcodeproj") }
        }
    }
}
