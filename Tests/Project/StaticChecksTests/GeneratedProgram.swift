import CodeGen
import CompilerDriver
import EffectModel
import EffectProject
import ShaderIR
import StaticChecks
import Support
import TestSupport
import Testing

/// A folder in which swiftc builds programs from the fixtures and their generated Swift.
struct GeneratedProgram {
    let folder: ScratchFolder
    private let shaders: ShaderFile
    let effects: [BoundEffect]

    init() throws {
        folder = try ScratchFolder()
        shaders = try TestToolchain.toolchain().open(FilePath(Self.fixture("Shaders/Shaders.metal")))
        effects = try shaders.effects.map(shaders.bind)
    }

    static func fixture(_ name: String) -> String { Checkout["Tests/Project/StaticChecksTests/Fixtures/" + name] }

    /// Returns the file's path.
    func generate(adding others: [BoundEffect] = []) throws -> String {
        let catalog = try Catalog(
            readFile(at: FilePath(Self.fixture("Shaders/catalog.json"))), file: FilePath(Catalog.fileName))
        let warmUp = catalog.warmup.map(\.name) + others.map(\.description.name)
        let chains = try catalog.chains.map { chain in
            try BoundChain(
                chain, effects: chain.steps.map { step in effects.first { $0.description.name == step.effect }! })
        }
        return try folder.write(
            "Generated.swift", GeneratedSwift.text(effects: effects + others, chains: chains, warmUp: warmUp))
    }

    func buildPlugins() throws {
        for effect in effects {
            let library = try shaders.library(of: effect, BuildOptions(.kernel(.chosen()), arithmetic: Arithmetic()))
            try folder.write("\(effect.description.name).so", Data(readFile(at: library)))
        }
    }

    /// Builds the stand-in, and returns the flags that import it. Its code is in `SwiftUI.o`.
    func standInForSwiftUI() throws -> [String] {
        try compile([
            Self.fixture("SwiftUI.swift"), "-module-name", "SwiftUI", "-parse-as-library", "-wmo", "-emit-module", "-c",
            "-o", folder["SwiftUI.o"],
        ])
        return ["-I", folder.path]
    }

    static let hostImports = [
        "-I", Checkout.products + "/Modules",
        "-Xcc", "-fmodule-map-file=\(Checkout.products)/StitchFXABI.build/module.modulemap",
        "-I", Checkout["Sources/C/CStandard"],
    ]

    static func hostObjects() throws -> [String] {
        let modules =
            ["C/StitchFXABI", "Base/Platform", "Base/Support", "Base/EffectModel", "Runtime/StitchFXHost"] as [FilePath]
        // From the sources, since a build folder also keeps the objects of files that are gone.
        return try modules.flatMap { module in
            try filesBelow(Checkout["Sources/\(module)"]) { ["swift", "c"].contains($0.pathExtension) }.map {
                "\(Checkout.products)/\(module.name).build/\($0.name).o"
            }
        }
    }

    func swiftc(_ arguments: [String]) throws -> Subprocess.Result {
        let cache = TestToolchain.cacheFolder + "/swift-modules"
        return try Subprocess.run(
            "swiftc", ["-swift-version", "6", "-warnings-as-errors", "-module-cache-path", cache] + arguments)
    }

    func compile(_ arguments: [String]) throws {
        let result = try swiftc(arguments)
        try #require(result.status == 0, "\(result.errors)")
    }

    /// Builds a program and runs it on this folder.
    func output(ofBuilding arguments: [String]) throws -> String {
        try compile(arguments + ["-wmo", "-o", folder["program"]])
        return String(decoding: try runProgram(folder["program"], [folder.path]).dropLast(), as: UTF8.self)
    }
}

/// A distortion whose params, with these names, are `float3`s.
func effect(_ name: String, parameters: [String] = [], startingAt value: Float = 1) throws -> BoundEffect {
    let place = SourcePlace(file: "Made.metal")
    let arguments = parameters.map {
        EffectDeclaration.Argument(name: $0, type: .float3, place: place, defaultValue: [value, 0, -value])
    }
    return try BoundEffect(EffectDeclaration(name: name, place: place, kind: .distortion, arguments: arguments))
}
