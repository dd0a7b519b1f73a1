import EffectModel
import Support

/// Reads the targets of a `Package.swift`, without running it.
struct PackageManifest {
    static let fileName = "Package.swift"

    private static let sourceKinds = ["target", "executableTarget", "testTarget", "macro"]
    private static let otherKinds = ["plugin", "binaryTarget", "systemLibrary"]

    private let package: ManifestValue
    private let root: FilePath

    init(at file: FilePath, reading inputs: DefinitionFiles) throws {
        package = try ManifestReader.package(in: inputs.read(file), file: file)
        root = file.parent.canonical
    }

    func targets() throws -> [BuildTarget] {
        let all = try package["targets"]?.elements() ?? []
        if let other = all.first(where: { !(Self.sourceKinds + Self.otherKinds).contains($0.name ?? "") }) {
            throw other.isComputed
        }
        let definitions = all.filter { Self.sourceKinds.contains($0.name ?? "") }
        let folders = try definitions.map { try (name(of: $0), folder(of: $0)) }
        let headers = try zip(definitions, folders).map {
            ($1.0, $1.1.resolving(try $0["publicHeadersPath"]?.text() ?? "include"))
        }
        return try zip(definitions, folders).map { definition, named in
            var target = try target(definition, named: named.0, in: named.1)
            let visible = [named.0] + dependencies(of: definition)
            target.settings.includeFolders += headers.filter { visible.contains($0) && $1.isFolder }.map(\.1.shortened)
            return target
        }
    }

    private func target(_ definition: ManifestValue, named name: String, in folder: FilePath) throws -> BuildTarget {
        // An app playground is built as an app.
        let isApp = root.pathExtension == "swiftpm" && definition.name == "executableTarget"
        var target = BuildTarget(name: name, kind: isApp ? .app : .package)
        let excluded = try definition["exclude"]?.elements() ?? []
        let copied = try (definition["resources"]?.elements() ?? []).filter { $0.name == "copy" }.compactMap { $0[nil] }
        target.folders = [.init(folder, except: try (excluded + copied).map { folder.resolving(try $0.text()) })]

        for setting in try ["cSettings", "cxxSettings"].flatMap({ try definition[$0]?.elements() ?? [] }) {
            guard let value = setting[nil], setting.arguments.count(where: { $0.label == nil }) == 1 else { continue }
            if setting.name == "headerSearchPath" {
                target.settings.includeFolders.append(folder.resolving(try value.text()).shortened)
            } else if setting.name == "define" {
                target.settings.macros.append(
                    try [value, setting["to"]].compactMap { try $0?.text() }.joined(separator: "="))
            }
        }
        target.settings.chosenVersion = try package["platforms"]?.elements().compactMap { platform in
            let system = platform[nil]?.name?.dropFirst() ?? (try? platform[nil]?.text())?[...] ?? ""
            return ApplePlatform(rawValue: platform.name ?? "")?.metalVersion(deployingTo: system)
        }.min()
        return target
    }

    private func name(of definition: ManifestValue) throws -> String {
        guard let name = definition["name"] else { throw definition.isComputed }
        return try name.text()
    }

    /// Where SwiftPM looks for a target's files. A lone target's may be straight in `Sources`.
    private func folder(of definition: ManifestValue) throws -> FilePath {
        if let path = definition["path"] { return root.resolving(try path.text()) }
        let name = try name(of: definition)
        let parents = definition.name == "testTarget" ? ["Tests"] : ["Sources", "Source", "src", "srcs"]
        return (parents.map { "\($0)/\(name)" } + parents).lazy.map(root.resolving).first(where: \.isFolder)
            ?? root.appending("\(parents[0])/\(name)")
    }

    private func dependencies(of definition: ManifestValue) -> [String] {
        ((try? definition["dependencies"]?.elements()) ?? []).compactMap { try? ($0["name"] ?? $0).text() }
    }
}
