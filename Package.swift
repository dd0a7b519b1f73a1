// swift-tools-version: 6.2
import Foundation
import PackageDescription

/// The toolchain's own SwiftSyntax is in lib/swift/host, and the library that runs this file in lib/swift/pm/ManifestAPI.
let hostLibraries = URL(fileURLWithPath: manifestLibrary()).appending(path: "../../../host").standardized.path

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

// Imports point down this list, and each target names all that it imports.
let modules: [Target] = [
    .executableTarget(
        name: "stitchfx",
        dependencies: [
            "ClipFiles", "CompletenessChecks", "EffectCatalog", "EffectModel", "Effects", "EffectWorkers", "Findings",
            "GalleryServer", "Goldens", "ImageFiles", "LiveReload", "MetalFrontEnd", "ProjectCheck", "RunChecks",
            "Scaffolding", "ShaderCalls", "ShaderIR", "ShaderProbes", "ShaderToolchain", "SIMDCodeGen", "StitchFXHost",
            "StitchFXMotion", "Support", "SwiftGeneration", "TableScenes", "VulkanHost", "WebServer",
        ]),
    .target(
        name: "Effects", dependencies: ["Support"], path: "Effects", exclude: ["Native"],
        plugins: ["EmbedFiles", "StitchFXPlugin"]),
    .executableTarget(
        name: "stitchfx-lint",
        dependencies: [
            "CompletenessChecks", "EffectCatalog", "Findings", "MetalFrontEnd", "ShaderCalls", "Support",
            "SwiftCallReader", "SwiftGeneration",
        ],
        swiftSettings: findingSwiftSyntax),
    .executableTarget(name: "stitchfx-notify", dependencies: ["CInotifyTools"]),
    .target(
        name: "GalleryServer",
        dependencies: [
            "CTurboJPEG", "EffectCatalog", "EffectModel", "EffectWorkers", "FolderEvents", "ImageFiles", "LiveReload",
            "StitchFXHost", "Support", "SwiftGeneration", "TableScenes", "WebServer",
        ], plugins: ["EmbedFiles"]),
    .target(
        name: "LiveReload",
        dependencies: [
            "EffectCatalog", "EffectModel", "EffectWorkers", "FolderEvents", "MetalFrontEnd", "ShaderIR",
            "ShaderToolchain", "StitchFXHost", "Support",
        ]),
    .target(name: "FolderEvents", dependencies: ["CInotify", "Support"]),
    .target(name: "WebServer", dependencies: ["CCivetWeb", "Support"]),
    .target(
        name: "StitchFXTesting",
        dependencies: [
            "EffectModel", "Goldens", "ImageFiles", "ShaderIR", "ShaderToolchain", "SIMDCodeGen", "StitchFXHost",
            "Support",
        ]),
    .target(
        name: "Goldens", dependencies: ["EffectCatalog", "EffectModel", "ImageFiles", "StitchFXHost", "Support"],
        plugins: ["EmbedFiles"]),
    .target(
        name: "Scaffolding", dependencies: ["EffectCatalog", "EffectModel", "ShaderToolchain", "Support"],
        plugins: ["EmbedFiles"]),
    .target(name: "TableScenes", dependencies: ["StitchFXHost", "StitchFXMotion", "Support"]),

    .target(name: "EffectWorkers", dependencies: ["StitchFXHost", "Support"]),
    .target(
        name: "ProjectCheck",
        dependencies: [
            "CompletenessChecks", "EffectCatalog", "EffectModel", "Findings", "RunChecks", "ShaderCalls",
            "ShaderToolchain", "Support",
        ]),
    .target(
        name: "RunChecks",
        dependencies: [
            "CompletenessChecks", "EffectCatalog", "EffectModel", "Findings", "ShaderCalls", "ShaderProbes",
            "ShaderToolchain", "SIMDCodeGen", "StitchFXHost", "Support",
        ]),
    .target(
        name: "ShaderProbes",
        dependencies: [
            "EffectCatalog", "MetalFrontEnd", "ShaderIR", "ShaderToolchain", "SIMDCodeGen", "StitchFXABI",
            "StitchFXHost", "Support",
        ]),
    .target(
        name: "ShaderToolchain",
        dependencies: [
            "CProcessor", "CXXHash", "EffectCatalog", "EffectModel", "GLSLCodeGen", "MetalFrontEnd", "MetalHeaders",
            "NativeKit", "ShaderIR", "SIMDCodeGen", "Support",
        ],
        plugins: ["EmbedFiles"]),
    .target(name: "ClipFiles", dependencies: ["ImageFiles", "StitchFXHost", "Support"]),
    .target(name: "ImageFiles", dependencies: ["CLittleCMS", "ImageBridge", "StitchFXHost", "Support"]),
    .target(
        name: "VulkanHost",
        dependencies: ["CVulkan", "CXXHash", "SPIRVLinking", "StitchFXABI", "StitchFXHost", "Support"]),
    .target(name: "StitchFXHost", dependencies: ["EffectModel", "StitchFXABI", "Support"]),
    .target(
        name: "CompletenessChecks",
        dependencies: ["EffectCatalog", "EffectModel", "Findings", "ShaderCalls", "Support"]),
    .target(name: "SwiftGeneration", dependencies: ["EffectCatalog", "EffectModel", "ShaderCalls"]),
    .target(name: "EffectCatalog", dependencies: ["EffectModel", "Findings", "Support"]),
    .target(
        name: "SwiftCallReader", dependencies: ["EffectModel", "ShaderCalls", "Support"],
        swiftSettings: findingSwiftSyntax,
        linkerSettings: [.unsafeFlags(["-L", hostLibraries, "-Xlinker", "-rpath", "-Xlinker", hostLibraries])]),
    .target(name: "ShaderCalls", dependencies: ["EffectModel", "Findings", "Support"]),
    .target(name: "Findings", dependencies: ["Support"]),

    .target(name: "MetalFrontEnd", dependencies: ["EffectModel", "ShaderIR", "Support"]),
    .target(name: "MetalHeaders", dependencies: ["Support"], plugins: ["EmbedFiles"]),
    .target(name: "NativeKit", dependencies: ["Support"], plugins: ["EmbedFiles"]),
    .target(name: "StitchFXEffect", dependencies: ["StitchFXABI"]),
    .target(name: "GLSLCodeGen", dependencies: ["ShaderIR", "Support"], plugins: ["EmbedFiles"]),
    .target(name: "SIMDCodeGen", dependencies: ["ShaderIR", "Support"], plugins: ["EmbedFiles"]),

    .target(name: "ShaderIR", dependencies: ["KernelMaths", "Support"]),
    .target(name: "EffectModel", dependencies: ["Support"]),
    .target(name: "Support"),
    .target(name: "SPIRVLinking"),
    .target(name: "StitchFXMotion"),
    .target(name: "StitchFXABI"),
    .target(name: "KernelMaths", linkerSettings: [.linkedLibrary("m")]),
    .target(name: "ImageBridge", linkerSettings: ["png", "z", "jpeg", "exif"].map { .linkedLibrary($0) }),
    .systemLibrary(name: "CInotify"),
    .systemLibrary(name: "CInotifyTools"),
    .systemLibrary(name: "CCivetWeb"),
    .systemLibrary(name: "CLittleCMS"),
    .systemLibrary(name: "CProcessor"),
    .systemLibrary(name: "CTurboJPEG"),
    .systemLibrary(name: "CVulkan"),
    .systemLibrary(name: "CXXHash"),
]

let buildTools: [Target] = [
    .plugin(name: "StitchFXPlugin", capability: .buildTool(), dependencies: ["stitchfx-lint"]),
    .plugin(name: "EmbedFiles", capability: .buildTool(), dependencies: ["stitchfx-embed"]),
    .executableTarget(name: "stitchfx-embed", dependencies: ["Support"]),
]

/// Optimising a test takes longer than it saves, unless the test itself goes through many pixels.
let unoptimised: [SwiftSetting] = [.unsafeFlags(["-Onone"])]

/// Tests read their fixtures from the checkout.
func tests(
    _ name: String, of dependencies: [Target.Dependency], fixtures: Bool = false, settings: [SwiftSetting] = unoptimised
) -> Target {
    .testTarget(
        name: name, dependencies: dependencies + ["TestSupport"], exclude: fixtures ? ["Fixtures"] : [],
        swiftSettings: settings)
}

let testTargets: [Target] = [
    tests(
        "CommandTests", of: ["stitchfx", "stitchfx-notify", "EffectWorkers", "ImageFiles", "LiveReload"], fixtures: true
    ),
    tests("BuildPluginTests", of: [], fixtures: true),
    tests("EffectsTests", of: ["Effects", "ImageFiles"], settings: []),
    tests("GoldensTests", of: ["StitchFXTesting"]),
    tests("TableScenesTests", of: ["TableScenes", "ImageFiles"]),
    tests("ConformanceTests", of: ["VulkanHost"], fixtures: true, settings: []),
    tests("ShaderProbesTests", of: ["ShaderProbes"]),
    tests("ShaderToolchainTests", of: []),
    tests("ImageFilesTests", of: ["CLittleCMS", "CTurboJPEG", "ImageFiles"]),
    tests("VulkanHostTests", of: ["VulkanHost"], fixtures: true),
    tests("StitchFXHostTests", of: [], fixtures: true),
    tests(
        "SwiftGenerationTests", of: ["SwiftCallReader", "SwiftGeneration"], fixtures: true,
        settings: unoptimised + findingSwiftSyntax),
    tests("CompletenessChecksTests", of: ["CompletenessChecks"]),
    tests(
        "SwiftCallReaderTests", of: ["SwiftCallReader", "SwiftGeneration"], settings: unoptimised + findingSwiftSyntax),
    tests("EffectCatalogTests", of: ["EffectCatalog"]),
    tests("MetalFrontEndTests", of: ["MetalFrontEnd"], fixtures: true),
    tests("SPIRVLinkingTests", of: ["SPIRVLinking"]),
    tests("ShaderIRTests", of: ["ShaderIR"]),
    tests("SupportTests", of: ["Support"]),
    .testTarget(name: "StitchFXMotionTests", dependencies: ["StitchFXMotion"], swiftSettings: unoptimised),
    .target(name: "TestSupport", dependencies: ["ShaderToolchain", "StitchFXHost"], path: "Tests/TestSupport"),
]

let package = Package(
    name: "StitchFX",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "stitchfx", targets: ["stitchfx"]),
        .plugin(name: "StitchFXPlugin", targets: ["StitchFXPlugin"]),
        .library(name: "StitchFXEffect", targets: ["StitchFXEffect"]),
        .library(name: "StitchFXHost", targets: ["StitchFXHost"]),
        .library(name: "StitchFXMotion", targets: ["StitchFXMotion"]),
        .library(name: "StitchFXTesting", targets: ["StitchFXTesting"]),
    ],
    targets: modules + buildTools + testTargets
)
