import CommandSupport
import TestSupport
import Testing

struct TargetCheckTests {
    private static let dim = "half4 dim(float2 p, half4 c) { return c / 2; }"
    private static let flags = "--no-catalog --size 8x8"

    let shell: Shell

    init() throws { shell = try Shell() }

    private func call(_ path: String, library: String = "ShaderLibrary") throws {
        try shell.folder.write("app/" + path, "let v = Color.red.colorEffect(\(library).dim())")
    }

    private func project(_ targets: XcodeFixture.Target...) throws {
        try shell.folder.write("app/A.xcodeproj/project.pbxproj", XcodeFixture.text(targets: targets))
    }

    @Test func twoAppsMayShareANameAndGetACatalogEach() throws {
        try shell.write("app/One/A.metal", Self.dim)
        try shell.write("app/Two/A.metal", "float2 dim(float2 p) { return p + 1; }")
        try call("One/V.swift")
        try project(.init("One", files: ["One/A.metal", "One/V.swift"]), .init("Two", files: ["Two/A.metal"]))
        let checked = try shell.check("--fix --size 8x8")
        #expect(checked.faults.isEmpty && checked.effects.count == 2 && checked.calls.checked == 1)
        #expect(
            try shell.folder.read("app/Two/catalog.json").contains("distortion")
                && shell.folder.has("app/One/catalog.json"))
        #expect(try shell.run("build app -o plugins").errors.contains("would replace"))
    }

    @Test func aCalledShaderMustBeInTheCallersTarget() throws {
        try shell.write("app/A.metal", Self.dim)
        try shell.write("app/B.metal", "half4 other(float2 p) { return 1; }")
        try shell.write("app/Dead.metal", "half4 dead(float2 p) { return oops; }")
        try call("V.swift")
        try project(.init("App", files: ["V.swift", "B.metal"]))
        #expect(
            try shell.check(Self.flags).findings.map { $0.message.contains("A.metal, which is in no target") } == [true]
        )
        try project(.init("App", files: ["V.swift"]), .init("Widget", files: ["A.metal"]))
        #expect(
            try shell.check(Self.flags).findings.map { $0.message.contains("in the target 'Widget' and not in 'App'") }
                == [true])
        try project(.init("App", files: ["V.swift", "A.metal"]))
        let outcome = try shell.run("check app " + Self.flags)
        #expect(outcome.status == 0 && outcome.errors.contains("app/Dead.metal: note: this file is in no target"))
    }

    @Test func aFileInNoTargetDefinesNothing() throws {
        try shell.folder.write("app/A.metal", "float red();\n[[stitchable]] half4 a(float2 p) { return red(); }")
        for name in ["Red", "Red copy"] { try shell.folder.write("app/\(name).metal", "float red() { return 1; }") }
        try project(.init("App", files: ["A.metal", "Red.metal"]))
        #expect(try shell.check(Self.flags).faults.isEmpty)
        try project(.init("App", files: ["A.metal"]))
        #expect(try shell.check(Self.flags).faults == ["- link"])
    }

    @Test func theDefaultLibraryIsTheApps() throws {
        try shell.write("app/Sources/Kit/A.metal", Self.dim)
        try shell.folder.write("app/Package.swift", "let package = Package(targets: [.target(name: \"Kit\")])")
        try call("Sources/Kit/V.swift")
        #expect(try shell.check(Self.flags)["dim"].message.hasSuffix("use ShaderLibrary.bundle(.module)"))
        try shell.folder.write("app/Sources/Kit/V.swift", "let v = a.colorEffect(ShaderLibrary.dim(.float(1)))")
        #expect(try Set(shell.check(Self.flags).faults) == ["dim call-library", "dim call-arguments"])
        try shell.folder.write(
            "app/Sources/Kit/V.swift",
            "#if SWIFT_PACKAGE\nlet all = ShaderLibrary.bundle(.module)\n#else\nlet all = ShaderLibrary.default\n#endif\nlet v = a.colorEffect(all.dim())"
        )
        #expect(try shell.check(Self.flags).faults.isEmpty)

        try shell.folder.write("app/Package.swift", "let package = Package(name: \"None\")")
        try call("Sources/Kit/V.swift")
        let files = ["Sources/Kit/A.metal", "Sources/Kit/V.swift"]
        try project(.init("Kit", files: files, product: "framework"))
        #expect(try shell.check(Self.flags)["dim"].message.contains("Bundle(for:"))
        try project(.init("Kit", files: files, product: "framework"), .init("App", files: [files[0]]))
        #expect(try shell.check(Self.flags).faults.isEmpty)
    }

    @Test func everyCommandTakesItsSettingsFromTheProject() throws {
        try shell.folder.write("app/Include/Red.h", "#define RED (BASE * 2)")
        try shell.folder.write(
            "app/S/A.metal",
            "#include \"Red.h\"\n[[stitchable]] half4 a(float2 p) { return half4([] { return RED; }() / 255.0, 0, 0, 1); }"
        )
        let settings =
            "MTL_HEADER_SEARCH_PATHS = Include; MTL_PREPROCESSOR_DEFINITIONS = \"BASE=4\"; IPHONEOS_DEPLOYMENT_TARGET ="
        try project(.init("App", files: ["S/A.metal"], settings: settings + "18.0;"))
        #expect(try shell.pixel("app/S/A.metal")[0] == 8)
        let watcher = try Watcher(shell, "app/S")
        try watcher.wait(for: "a", toBe: 8)
        try project(.init("App", files: ["S/A.metal"], settings: settings.replacing("=4", with: "=5") + "18.0;"))
        try watcher.wait(for: "a", toBe: 10)
        try project(.init("App", files: ["S/A.metal"], settings: settings + "17.0;"))
        #expect(try shell.check(Self.flags).findings.map { $0.message.contains("came with iOS 18") } == [true])
    }

    @Test func aDamagedProjectFailsTheCheck() throws {
        try shell.write("app/A.metal", Self.dim)
        try shell.folder.write("app/A.xcodeproj/project.pbxproj", "{\n<<<<<<< ours")
        #expect(try shell.check(Self.flags).findings.map { "\($0.code) \($0.line ?? 0)" } == ["unreadable 2"])
        #expect(try shell.run("render app/A.metal -o a.png --size 4x4").errors.contains("warning: a merge has left"))
    }
}
