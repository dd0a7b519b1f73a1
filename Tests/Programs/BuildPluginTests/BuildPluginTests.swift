import CompilerDriver
import Support
import TestSupport
import Testing

/// The first build compiles the plugin's tool, so every step shares one package, and leaves it building.
struct BuildPluginTests {
    private let catalog = "Sources/App/catalog.json"
    private let shader = "Sources/App/Shaders/Glow.metal"
    private let package: ScratchPackage

    init() throws { package = try ScratchPackage() }

    @Test func anotherPackageIsGuarded() throws {
        try goesRedAndThenGreen()
        try runsTheGeneratedSwift()
        try rendersThroughTheLibrary()
        try noticesAShaderComeAndGo()
        try noticesAHeaderOutsideTheTarget()
        try noticesTheCatalogGo()
        try readsSwiftCalls()
        try refusesALinkThatLeadsNowhere()
        try noticesAHeaderThatWasOnlyTestedFor()
        try servesAPackageForMacOS14()
    }

    private func servesAPackageForMacOS14() throws {
        let plan = try package.planForMac()
        #expect(plan.status == 0, "\(plan.errors)")
        try package.write("Package.swift", package.read("Package.swift").replacing(".v14", with: ".v13"))
        let refusal = try package.planForMac()
        #expect((refusal.errors + String(decoding: refusal.output, as: UTF8.self)).contains("requires macos 14.0"))
    }

    private func goesRedAndThenGreen() throws {
        try changing(catalog, to: "{ \"version\": 1 }") {
            // A failed build stays failed.
            for _ in 1...2 {
                try package.expectBuild(failingWith: [
                    ("Glow.metal:5", "not-catalogued"), ("Glow.metal:5", "not-warmed"),
                ])
            }
        }
    }

    private func runsTheGeneratedSwift() throws {
        #expect(try package.runApp().hasPrefix("no plugin has the effect 'glow'"))
    }

    private func rendersThroughTheLibrary() throws {
        let file = try TestToolchain.toolchain().open(FilePath(package[shader]))
        let plugin = try file.library(of: file.bind(file.effects[0]), BuildOptions(.bytecode(.chosen())))
        // The app adds a quarter of 255 to (100, 50, 0).
        #expect(try package.runApp(plugin.string) == "164 114 64 255\n")
    }

    private func noticesAShaderComeAndGo() throws {
        let added = "Sources/App/Shaders/New Ones/Flat.metal"
        try package.write(added, "#include <metal_stdlib>\n[[stitchable]] float2 flat(float2 p) { return p; }\n")
        try package.expectBuild(failingWith: [("Flat.metal:2", "not-catalogued"), ("Flat.metal:2", "not-warmed")])
        try package.write(added, "float absent();\nfloat helper() { return absent(); }\n")
        try package.expectBuild(failingWith: [("Flat.metal:2", "link")])
        try package.write(added, "// Nothing yet.\n")
        try package.expectCleanBuild()
        try changing(shader, to: nil) {
            try package.expectBuild(failingWith: [
                ("GlowView.swift:6", "call-unknown"), ("catalog.json:3", "not-declared"),
            ])
        }
    }

    private func noticesAHeaderOutsideTheTarget() throws {
        let header = "Include/Deep/Amount.h"
        try changing(header, to: "typedef int Amount;\n") {
            try package.expectBuild(failingWith: [("Glow.metal:5", "signature")])
        }
        try changing(header, to: nil) { try package.expectBuild(failingWith: [("Glow.metal:2", "compile")]) }
    }

    private func noticesTheCatalogGo() throws {
        try changing(catalog, to: nil) { try package.expectBuild(failingWith: [("Glow.metal:5", "not-catalogued")]) }
    }

    private func readsSwiftCalls() throws {
        let view = "Sources/App/GlowView.swift"
        try changing(view, to: package.read(view).replacing(".colorEffect", with: ".distortionEffect")) {
            try package.expectBuild(failingWith: [("GlowView.swift:6", "call-kind")])
        }
        try changing(view, to: package.read(view).replacing(".bundle(.module)", with: "")) {
            try package.expectBuild(failingWith: [("GlowView.swift:6", "call-library")])
            try package.write(".stitchfx.json", "{ severity: { 'call-library': 'off' } }")
            try package.expectCleanBuild()
            unlink(package[".stitchfx.json"])
            try package.expectBuild(failingWith: [("GlowView.swift:6", "call-library")])
        }
    }

    private func refusesALinkThatLeadsNowhere() throws {
        let link = package["Sources/App/Shaders/Linked.metal"]
        try #require(symlink("Gone.metal", link) == 0)
        defer { unlink(link) }
        try package.expectBuild(failingWith: [("Linked.metal", "unreadable")])
    }

    private func noticesAHeaderThatWasOnlyTestedFor() throws {
        let test = "#if __has_include(\"../../../Flag.h\")\n#error flagged\n#endif\n"
        try changing(shader, to: test + package.read(shader)) {
            try package.expectCleanBuild()
            try package.write("Flag.h", "")
            try package.expectBuild(failingWith: [("Glow.metal:2", "compile")])
        }
    }

    /// Nil removes the file. Once it is put back, the package must build.
    private func changing(_ path: String, to text: String?, _ body: () throws -> Void) throws {
        let original = try package.read(path)
        if let text { try package.write(path, text) } else { unlink(package[path]) }
        try body()
        try package.write(path, original)
        try package.expectCleanBuild()
    }
}
