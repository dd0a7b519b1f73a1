// swift-tools-version: 6.2
import Foundation
import PackageDescription

/// The folder of the toolchain's own SwiftSyntax, found from the library that runs this file. That is in the toolchain's
/// lib/swift/pm, but under Xcode it is in a framework of the app, which has the toolchain elsewhere.
let hostLibraries =
    sequence(first: URL(fileURLWithPath: manifestLibrary())) {
        $0.pathComponents.count > 1 ? $0.deletingLastPathComponent() : nil
    }
    .flatMap {
        [
            $0.appending(path: "host").path,
            $0.appending(path: "Developer/Toolchains/XcodeDefault.xctoolchain/usr/lib/swift/host").path,
        ]
    }
    .first { FileManager.default.fileExists(atPath: $0 + "/SwiftSyntax.swiftmodule") }
    ?? "/SwiftSyntax-is-not-in-this-toolchain"

func manifestLibrary() -> String {
    // Glibc hides `dladdr` from Swift. It fills four pointers, the first of which is the library's path.
    typealias Lookup = @convention(c) (UnsafeRawPointer, UnsafeMutablePointer<UnsafePointer<CChar>?>) -> Int32
    let lookup = unsafeBitCast(dlsym(dlopen(nil, RTLD_LAZY), "dladdr"), to: Lookup.self)
    var fields = [UnsafePointer<CChar>?](repeating: nil, count: 4)
    _ = lookup(unsafeBitCast(Package.self, to: UnsafeRawPointer.self), &fields)
    return fields[0].map { String(cString: $0) } ?? ""
}

/// For SwiftCallReader and whatever imports it.
let findingSwiftSyntax: [SwiftSetting] = [.unsafeFlags(["-I", hostLibraries])]

/// `path` is below `Sources`, and its last part is the module's name. Each target names all that it imports.
func library(
    _ path: String, imports: [Target.Dependency] = [], embedsFiles: Bool = false, swift: [SwiftSetting] = [],
    linker: [LinkerSetting] = []
) -> Target {
    .target(
        name: moduleName(path), dependencies: imports, path: "Sources/" + path, swiftSettings: swift,
        linkerSettings: linker, plugins: embedsFiles ? ["EmbedFiles"] : [])
}

func program(_ name: String, imports: [Target.Dependency], swift: [SwiftSetting] = []) -> Target {
    .executableTarget(name: name, dependencies: imports, path: "Sources/Programs/" + name, swiftSettings: swift)
}

func moduleName(_ path: String) -> String { String(path.split(separator: "/").last!) }

// A module imports only those that come before it.
let c: [Target] =
    [
        "CCivetWeb", "CDeflate", "CInotify", "CInotifyTools", "CLittleCMS", "CProcessor", "CStandard", "CTurboJPEG",
        "CVulkan", "CWebP", "CXXHash",
    ].map {
        .systemLibrary(name: $0, path: "Sources/C/" + $0)
    } + [
        library("C/StitchFXABI"),
        library("C/KernelMaths", linker: [.linkedLibrary("m")]),
        library("C/ImageBridge", linker: ["png", "z", "jpeg", "exif"].map { .linkedLibrary($0) }),
    ]

let base = [
    library("Base/Platform", imports: ["CStandard"]),
    library("Base/Support", imports: ["Platform"]),
    library("Base/EffectModel", imports: ["Support"]),
]

let compiler = [
    library("Compiler/ShaderIR", imports: ["KernelMaths", "Support"]),
    library("Compiler/MetalFrontEnd", imports: ["EffectModel", "ShaderIR", "Support"]),
    library("Compiler/CodeGen", imports: ["ShaderIR", "Support"], embedsFiles: true),
    library(
        "Compiler/CompilerDriver",
        imports: [
            "CodeGen", "CProcessor", "CXXHash", "EffectModel", "MetalFrontEnd", "ShaderIR", "Support",
        ], embedsFiles: true),
]

let runtime = [
    library("Runtime/StitchFXEffect", imports: ["StitchFXABI"]),
    library("Runtime/StitchFXMotion", imports: ["CStandard"]),
    library("Runtime/StitchFXHost", imports: ["EffectModel", "StitchFXABI", "Support"]),
    library("Runtime/VulkanHost", imports: ["CVulkan", "CXXHash", "StitchFXABI", "StitchFXHost", "Support"]),
    library(
        "Runtime/MediaIO",
        imports: ["CDeflate", "CLittleCMS", "CTurboJPEG", "CWebP", "ImageBridge", "StitchFXHost", "Support"]),
]

let project = [
    library("Project/EffectProject", imports: ["EffectModel", "Support"]),
    library(
        "Project/EffectLoader",
        imports: ["CodeGen", "CompilerDriver", "EffectModel", "EffectProject", "ShaderIR", "StitchFXHost", "Support"]),
    library("Project/StaticChecks", imports: ["EffectModel", "EffectProject", "Support"]),
    library(
        "Project/SwiftCallReader", imports: ["EffectModel", "EffectProject", "StaticChecks", "Support"],
        swift: findingSwiftSyntax,
        linker: [.unsafeFlags(["-L", hostLibraries, "-Xlinker", "-rpath", "-Xlinker", hostLibraries])]),
]

let features = [
    .target(name: "Effects", dependencies: ["Support"], path: "Effects", exclude: ["Native"], plugins: ["EmbedFiles"]),
    library(
        "Features/Rendering",
        imports: [
            "CodeGen", "CompilerDriver", "EffectLoader", "EffectModel", "EffectProject", "Effects", "MediaIO",
            "ShaderIR", "StitchFXHost", "StitchFXMotion", "Support", "VulkanHost",
        ]),
    library(
        "Features/DynamicChecks",
        imports: [
            "CodeGen", "CompilerDriver", "EffectLoader", "EffectModel", "EffectProject", "MediaIO", "MetalFrontEnd",
            "Rendering", "ShaderIR", "StaticChecks", "StitchFXABI", "StitchFXHost", "Support",
        ]),
    library(
        "Features/Goldens",
        imports: [
            "CompilerDriver", "EffectLoader", "EffectModel", "EffectProject", "MediaIO", "ShaderIR", "StitchFXHost",
            "Support",
        ], embedsFiles: true),
    library(
        "Features/StitchFXTesting",
        imports: ["EffectLoader", "EffectModel", "EffectProject", "Goldens", "MediaIO", "StitchFXHost", "Support"]),
    library(
        "Features/Scaffolding",
        imports: ["CompilerDriver", "EffectLoader", "EffectModel", "EffectProject", "Effects", "Support"],
        embedsFiles: true),
    library(
        "Features/LiveReload",
        imports: [
            "CInotify", "CodeGen", "CompilerDriver", "EffectLoader", "EffectModel", "EffectProject", "MediaIO",
            "Rendering", "ShaderIR",
            "StitchFXHost", "Support",
        ]),
    library(
        "Features/Gallery",
        imports: [
            "CCivetWeb", "CodeGen", "CTurboJPEG", "DynamicChecks", "EffectModel", "EffectProject", "Effects",
            "LiveReload",
            "MediaIO", "Rendering", "StaticChecks", "StitchFXHost", "Support",
        ], embedsFiles: true),
    library(
        "Features/LanguageServer",
        imports: [
            "CompilerDriver", "DynamicChecks", "EffectModel", "EffectProject", "Gallery", "LiveReload", "MetalFrontEnd",
            "Rendering",
            "StaticChecks", "Support",
        ], embedsFiles: true),
]

let programs = [
    program("stitchfx-embed", imports: ["Support"]),
    program("stitchfx-notify", imports: ["CInotifyTools"]),
    program(
        "stitchfx-lint",
        imports: ["EffectModel", "EffectProject", "MetalFrontEnd", "StaticChecks", "Support", "SwiftCallReader"],
        swift: findingSwiftSyntax),
    program(
        "stitchfx",
        imports: [
            "CodeGen", "CompilerDriver", "DynamicChecks", "EffectLoader", "EffectModel", "EffectProject", "Gallery",
            "Goldens", "LanguageServer", "LiveReload", "MediaIO", "Rendering", "Scaffolding", "ShaderIR",
            "StaticChecks", "StitchFXHost",
            "Support", "VulkanHost",
        ]),
    .plugin(name: "StitchFXPlugin", capability: .buildTool(), dependencies: ["stitchfx-lint"]),
    .plugin(name: "EmbedFiles", capability: .buildTool(), dependencies: ["stitchfx-embed"]),
]

/// Optimising a test takes longer than it saves, unless the test itself goes through many pixels.
let unoptimised: [SwiftSetting] = [.unsafeFlags(["-Onone"])]

/// `path` is below `Tests`. Tests read their fixtures from the checkout.
func tests(
    _ path: String, of imports: [Target.Dependency] = [], fixtures: Bool = false, swift: [SwiftSetting] = unoptimised
) -> Target {
    .testTarget(
        name: moduleName(path), dependencies: imports + ["TestSupport"], path: "Tests/" + path,
        exclude: fixtures ? ["Fixtures"] : [], swiftSettings: swift)
}

/// For tests that also run the command.
let command: [Target.Dependency] = ["CommandSupport", "stitchfx", "stitchfx-lint", "stitchfx-notify"]

let testTargets = [
    tests("Base/PlatformTests"),
    tests("Base/SupportTests"),
    tests("Base/EffectModelTests"),
    tests("Compiler/ShaderIRTests", fixtures: true),
    tests("Compiler/MetalFrontEndTests", fixtures: true),
    tests("Compiler/CompilerDriverTests"),
    tests("Compiler/ConformanceTests", of: ["VulkanHost"], fixtures: true, swift: []),
    tests("Runtime/StitchFXMotionTests", of: ["StitchFXMotion"]),
    tests("Runtime/StitchFXHostTests", fixtures: true),
    tests("Runtime/VulkanHostTests", of: ["VulkanHost"], fixtures: true),
    tests("Runtime/MediaIOTests", of: ["CLittleCMS", "CTurboJPEG", "MediaIO"]),
    tests("Project/EffectProjectTests", of: ["EffectLoader"]),
    tests("Project/EffectLoaderTests", of: command),
    tests(
        "Project/StaticChecksTests", of: command + ["SwiftCallReader"], fixtures: true,
        swift: unoptimised + findingSwiftSyntax),
    tests("Project/SwiftCallReaderTests", of: ["SwiftCallReader"], swift: unoptimised + findingSwiftSyntax),
    tests("EffectsTests", of: ["Effects", "MediaIO"], swift: []),
    tests("Features/RenderingTests", of: command),
    tests("Features/DynamicChecksTests", of: command, fixtures: true),
    tests("Features/GoldensTests", of: command + ["StitchFXTesting"]),
    tests("Features/ScaffoldingTests", of: command),
    tests("Features/LiveReloadTests", of: command),
    tests("Features/GalleryTests", of: command),
    tests("Features/LanguageServerTests", of: ["LanguageServer"]),
    tests("Programs/CommandTests", of: command, fixtures: true),
    tests("Programs/BuildPluginTests", fixtures: true),
]

let testSupport: [Target] = [
    .target(
        name: "TestSupport", dependencies: ["CompilerDriver", "EffectProject", "StitchFXHost"],
        path: "Tests/TestSupport"),
    .target(
        name: "CommandSupport", dependencies: ["MediaIO", "TestSupport"], path: "Tests/CommandSupport",
        swiftSettings: unoptimised),
]

/// SwiftPM links all tests into one program, so `Tools/test-module` names the only ones that it wants built.
let chosenTests = Context.environment["STITCHFX_TESTS"].map { names in
    testTargets.filter { names.split(separator: " ").contains(Substring($0.name)) }
}

let package = Package(
    name: "StitchFX",
    platforms: [.macOS(.v14)],
    products: [
        .executable(name: "stitchfx", targets: ["stitchfx"]),
        .plugin(name: "StitchFXPlugin", targets: ["StitchFXPlugin"]),
        .library(name: "StitchFXEffect", targets: ["StitchFXEffect"]),
        .library(name: "StitchFXHost", targets: ["StitchFXHost"]),
        .library(name: "StitchFXMotion", targets: ["StitchFXMotion"]),
        .library(name: "StitchFXTesting", targets: ["StitchFXTesting"]),
    ],
    targets: [c, base, compiler, runtime, project, features, programs, testSupport, chosenTests ?? testTargets].flatMap(
        \.self)
)
