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

// Imports point down this list.
let modules: [Target] = [
    .executableTarget(
        name: "stitchfx",
        dependencies: [
            "ClipFiles", "CompletenessChecks", "Effects", "EffectWorkers", "GalleryServer", "Goldens", "LiveReload",
            "ProjectCheck", "Scaffolding", "ShaderProbes", "ShaderToolchain", "SwiftGeneration", "TableScenes",
            "VulkanHost",
        ]),
    .target(
        name: "Effects", dependencies: ["Support"], path: "Effects", exclude: ["Native"],
        plugins: ["EmbedFiles", "StitchFXPlugin"]),
    .executableTarget(
        name: "stitchfx-lint",
        dependencies: ["CompletenessChecks", "MetalFrontEnd", "SwiftCallReader", "SwiftGeneration"],
        swiftSettings: findingSwiftSyntax),
    .executableTarget(name: "stitchfx-notify", dependencies: ["CInotifyTools"]),
    .target(
        name: "GalleryServer",
        dependencies: [
            "CTurboJPEG", "EffectWorkers", "FolderEvents", "ImageFiles", "LiveReload", "SwiftGeneration", "TableScenes",
            "WebServer",
        ], plugins: ["EmbedFiles"]),
    .target(name: "LiveReload", dependencies: ["EffectWorkers", "FolderEvents", "ShaderToolchain"]),
    .target(name: "FolderEvents", dependencies: ["CInotify", "Support"]),
    .target(name: "WebServer", dependencies: ["CCivetWeb", "Support"]),
    .target(name: "StitchFXTesting", dependencies: ["Goldens", "ShaderToolchain"]),
    .target(name: "Goldens", dependencies: ["EffectCatalog", "ImageFiles"], plugins: ["EmbedFiles"]),
    .target(name: "Scaffolding", dependencies: ["ShaderToolchain"], plugins: ["EmbedFiles"]),
    .target(name: "TableScenes", dependencies: ["StitchFXHost", "StitchFXMotion"]),

    .target(name: "EffectWorkers", dependencies: ["StitchFXHost"]),
    .target(name: "ProjectCheck", dependencies: ["RunChecks"]),
    .target(name: "RunChecks", dependencies: ["CompletenessChecks", "ShaderCalls", "ShaderProbes"]),
    .target(name: "ShaderProbes", dependencies: ["ShaderToolchain", "StitchFXHost"]),
    .target(
        name: "ShaderToolchain",
        dependencies: [
            "CProcessor", "CXXHash", "EffectCatalog", "GLSLCodeGen", "MetalFrontEnd", "MetalHeaders", "NativeKit",
            "SIMDCodeGen",
        ],
        plugins: ["EmbedFiles"]),
    .target(name: "ClipFiles", dependencies: ["ImageFiles"]),
    .target(name: "ImageFiles", dependencies: ["CLittleCMS", "ImageBridge", "StitchFXHost"]),
    .target(name: "VulkanHost", dependencies: ["CVulkan", "CXXHash", "SPIRVLinking", "StitchFXHost"]),
    .target(name: "StitchFXHost", dependencies: ["EffectModel", "StitchFXABI"]),
    .target(name: "CompletenessChecks", dependencies: ["EffectCatalog", "ShaderCalls"]),
    .target(name: "SwiftGeneration", dependencies: ["EffectCatalog", "ShaderCalls"]),
    .target(name: "EffectCatalog", dependencies: ["EffectModel", "Findings"]),
    .target(
        name: "SwiftCallReader", dependencies: ["ShaderCalls"], swiftSettings: findingSwiftSyntax,
        linkerSettings: [.unsafeFlags(["-L", hostLibraries, "-Xlinker", "-rpath", "-Xlinker", hostLibraries])]),
    .target(name: "ShaderCalls", dependencies: ["EffectModel", "Findings"]),
    .target(name: "Findings", dependencies: ["Support"]),

    .target(name: "MetalFrontEnd", dependencies: ["ShaderIR"]),
    .target(name: "MetalHeaders", dependencies: ["Support"], plugins: ["EmbedFiles"]),
    .target(name: "NativeKit", dependencies: ["Support"], plugins: ["EmbedFiles"]),
    .target(name: "StitchFXEffect", dependencies: ["StitchFXABI"]),
    .target(name: "GLSLCodeGen", dependencies: ["ShaderIR"], plugins: ["EmbedFiles"]),
    .target(name: "SIMDCodeGen", dependencies: ["ShaderIR"], plugins: ["EmbedFiles"]),

    .target(name: "ShaderIR", dependencies: ["EffectModel"]),
    .target(name: "EffectModel", dependencies: ["Support"]),
    .target(name: "Support"),
    .target(name: "SPIRVLinking"),
    .target(name: "StitchFXMotion"),
    .target(name: "StitchFXABI"),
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

/// Tests read their fixtures from the checkout.
func tests(_ name: String, of dependencies: [Target.Dependency], fixtures: Bool = false) -> Target {
    .testTarget(name: name, dependencies: dependencies + ["TestSupport"], exclude: fixtures ? ["Fixtures"] : [])
}

let testTargets: [Target] = [
    tests(
        "CommandTests", of: ["stitchfx", "stitchfx-notify", "EffectWorkers", "ImageFiles", "LiveReload"], fixtures: true
    ),
    tests("BuildPluginTests", of: [], fixtures: true),
    tests("EffectsTests", of: ["Effects", "ImageFiles"]),
    tests("GoldensTests", of: ["StitchFXTesting"]),
    tests("TableScenesTests", of: ["TableScenes", "ImageFiles"]),
    tests("ConformanceTests", of: ["VulkanHost"], fixtures: true),
    tests("ShaderProbesTests", of: ["ShaderProbes"]),
    tests("ShaderToolchainTests", of: []),
    tests("ImageFilesTests", of: ["CLittleCMS", "CTurboJPEG", "ImageFiles"]),
    tests("VulkanHostTests", of: ["VulkanHost"], fixtures: true),
    tests("StitchFXHostTests", of: [], fixtures: true),
    .testTarget(
        name: "SwiftGenerationTests", dependencies: ["SwiftCallReader", "SwiftGeneration", "TestSupport"],
        exclude: ["Fixtures"], swiftSettings: findingSwiftSyntax),
    tests("CompletenessChecksTests", of: ["CompletenessChecks"]),
    .testTarget(
        name: "SwiftCallReaderTests", dependencies: ["SwiftCallReader", "SwiftGeneration", "TestSupport"],
        swiftSettings: findingSwiftSyntax),
    tests("EffectCatalogTests", of: ["EffectCatalog"]),
    tests("MetalFrontEndTests", of: ["MetalFrontEnd"], fixtures: true),
    tests("SPIRVLinkingTests", of: ["SPIRVLinking"]),
    tests("ShaderIRTests", of: ["ShaderIR"]),
    tests("SupportTests", of: ["Support"]),
    .testTarget(name: "StitchFXMotionTests", dependencies: ["StitchFXMotion"]),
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
