import CodeGen
import CompilerDriver
import EffectLoader
import EffectModel
import EffectProject
import Effects
import ShaderIR
import Support

/// The bundled effects as an installed package has them, in the folder `prebuilt` beside the program. They stand in for
/// a compile, so they count only while they are of this version and of the very sources that the program carries.
package struct PrebuiltEffects: Codable {
    package static let sources = BundledEffects.files.filter { !$0.path.hasSuffix(".png") }

    private static let folder = FilePath.besideProgram("prebuilt")
    private static let indexPath = folder.appending("index.json")
    fileprivate static let sourceFolder = folder.appending("source")

    private let version: String
    /// By each file's path in `sources`.
    private let declarations: [String: [EffectDeclaration]]

    private static let index: Self? = {
        guard let json = try? readFile(at: indexPath),
            let index = try? JSONDecoder.forAnyFloat.decode(Self.self, from: Data(json)),
            index.version == productVersion,
            sources.allSatisfy({ (try? readFile(at: sourceFolder.appending($0.path))) == Array($0.contents) })
        else { return nil }
        return index
    }()

    /// Nil with any -I or -D, which can change what a source means.
    fileprivate static func installed(for settings: CompilerSettings) -> Self? {
        settings.completed == CompilerSettings().completed ? index : nil
    }

    /// Nil unless `path` is one of the installed sources.
    package static func effects(in path: FilePath, settings: CompilerSettings) -> [(
        declaration: EffectDeclaration, library: FilePath
    )]? {
        guard let name = path.canonical.relative(to: sourceFolder) else { return nil }
        return installed(for: settings)?.declarations[name.string]?.map { declaration in
            var declaration = declaration
            declaration.place.file = path
            for index in declaration.arguments.indices { declaration.arguments[index].place.file = path }
            return (declaration, folder.appending(declaration.name + ".so"))
        }
    }

    /// That of an effect that `effects(in:settings:)` gave.
    package static func webProgram(of name: String) throws -> WebProgram {
        try JSONDecoder.forAnyFloat.decode(
            WebProgram.self, from: Data(readFile(at: folder.appending(name + ".web.json"))))
    }

    /// Makes what `index` reads, with every instruction set and GPU code. It changes the current folder.
    package static func build() throws {
        for file in sources {
            let path = sourceFolder.appending(file.path)
            try makeFolder(path.parent)
            try AtomicFile.write(file.contents, to: path)
        }
        // A library names its source in messages, and must not name the machine that built it.
        try sourceFolder.attempt("enter", sourceFolder.makeCurrentFolder)
        let loader = EffectLoader { _ in }
        let index = try ProjectIndex(of: Project(at: ".", settings: CompilerSettings().completed), reader: loader)
        try index.requireNoBrokenFile()
        _ = try Array(Dictionary(grouping: index.effects, by: \.file).values).concurrentMap { effects in
            for effect in effects {
                let library = try loader.library(of: effect, BuildOptions(.everyInstructionSet, withGPUCode: true))
                try AtomicFile.write(readFile(at: library), to: folder.appending(effect.name + ".so"))
                let program = try loader.source(of: effect).webProgram(of: effect.bound(), arithmetic: Arithmetic())
                try AtomicFile.write(
                    JSONEncoder.forAnyFloat.encode(program), to: folder.appending(effect.name + ".web.json"))
            }
        }
        let declarations = Dictionary(uniqueKeysWithValues: index.declarations.map { ($0.string, $1.effects) })
        let json = try JSONEncoder.forAnyFloat.encode(Self(version: productVersion, declarations: declarations))
        try AtomicFile.write(json, to: indexPath)
    }
}

extension EffectLoader {
    /// One that compiles no bundled effect that a package has installed.
    package static func withPrebuiltEffects(isMetalOnly: Bool = false, warn: @escaping DiagnosticHandler)
        -> EffectLoader
    {
        EffectLoader(isMetalOnly: isMetalOnly, prebuilt: PrebuiltEffects.effects(in:settings:), warn: warn)
    }

    package func webProgram(of effect: ProjectEffect, arithmetic: Arithmetic) throws -> WebProgram {
        guard effect.file.kind == .metal else { return .ofPlugin }
        if arithmetic == Arithmetic(), PrebuiltEffects.effects(in: effect.file, settings: effect.settings) != nil {
            return try PrebuiltEffects.webProgram(of: effect.name)
        }
        return try source(of: effect).webProgram(of: effect.bound(), arithmetic: arithmetic)
    }

    /// A folder with the bundled effects' sources, which is a project like any other.
    package func bundledFolder(settings: CompilerSettings) throws -> FilePath {
        try PrebuiltEffects.installed(for: settings) == nil
            ? toolchain().unpack(bundled: PrebuiltEffects.sources) : PrebuiltEffects.sourceFolder
    }
}
