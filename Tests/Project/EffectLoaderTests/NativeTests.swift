import CommandSupport
import Support
import TestSupport
import Testing

@Suite struct NativeTests {
    @Test func cIsFoundByNameHoweverItIsSaved() throws {
        let shell = try Shell()
        try shell.folder.write("Effects/a b/warm.Effect.C", "\u{feff}" + cFill().replacing("\n", with: "\r\n"))
        try shell.folder.write("Effects/broken.effect.c", "oops")
        try shell.folder.write("Effects/libother.so", "no library")
        #expect(try shell.pixel("warm") == [51, 0, 0, 255])
        #expect(try shell.pixel("warm --set red=1") == [255, 0, 0, 255])
        try shell.expectRefusal("trace warm --at 1,1", status: 2, saying: "needs a Metal source")
        let broken = try shell.run("render broken -o a.png")
        #expect(broken.status == 1 && broken.errors.hasPrefix("Effects/broken.effect.c:1:1: error"))
    }

    @Test func aBuildFollowsItsHeadersEvenWhenItFails() throws {
        let (folder, toolchain) = (try ScratchFolder(), try TestToolchain.toolchain())
        let source = try folder.write("a.effect.c", "#include \"outer.h\"\n" + cFill("return LEVEL;"))
        let files: [FilePath] = try [
            FilePath(source), folder.write("outer.h", "#include \"inner.h\""), folder["inner.h"],
        ]
        let missing = DependencyRecorder()
        #expect(throws: Diagnostics.self) { try toolchain.library(native: FilePath(source), recorder: missing) }
        #expect(missing.dependencies.files == Set(files.dropLast()))
        #expect(missing.dependencies.answers[.header("inner.h", folder: FilePath(folder.path))] == .found([]))

        let libraries = try ["0", "1", "0", "0"].map { level in
            try folder.write("inner.h", "#define LEVEL \(level)")
            let recorder = DependencyRecorder()
            defer { #expect(recorder.dependencies.files == Set(files)) }
            return try toolchain.library(native: FilePath(source), recorder: recorder)
        }
        #expect(libraries.map { $0 == libraries[0] } == [true, false, true, true])
    }

    @Test(arguments: [
        ("a.effect.c", cFill("return rde;"), "a.effect.c:3:74: error: use of undeclared identifier 'rde'"),
        ("a.effect.c", cFill("return mix(1, 2);"), "error: no matching function for call to 'mix'"),
        ("a.effect.c", cFill(""), "a.effect.c:3:68: error: non-void function"),
        ("a.effect.c", cFill("return far();", head: "float far(void);"), "a.effect.c:3: error: 'far' is not defined"),
        ("a.effect.c", "", "a.effect.c: error: no effect here"),
        ("a.effect.swift", "import StitchFXEffect\n", "a.effect.swift: error: no effect here; put @main"),
        ("a.effect.swift", "\nlet a: Int = b\n", "a.effect.swift:2:14: error: cannot find 'b'"),
        ("a.effect.swift", "import StitchFXEffect\nstruct A: FillEffect {}", "'color(at:uniforms:)'"),
    ])
    func errorsAreAtTheUsersLine(name: String, source: String, message: String) throws {
        let shell = try Shell()
        try shell.folder.write(name, source)
        try shell.expectRefusal("render \(name) -o a.png", status: 1, saying: message)
    }

    @Test func swiftParamsReachTheEffectAndItsInit() throws {
        let shell = try Shell()
        let source = """
            import StitchFXEffect
            @main struct Shader: FillEffect {
                @Param(in: 0...1, step: 0.1) var red: Float = 0.2
                let green: Float
                @Param var pair: SIMD2<Float> = [0, 0.4]
                @ColorParam var ink = [0, 0, 0.6, 1]
                init() { green = _pair.wrappedValue.y }
                func color(at position: SIMD2<Float>, uniforms: Uniforms) -> SIMD4<Float> {
                    position.x < 1 ? [red, green, ink.z, 1] : [.nan, -1, .infinity, 2]
                }
            }
            """
        try shell.folder.write("app/a b.EFFECT.SWIFT", "\u{feff}" + source.replacing("\n", with: "\r\n"))
        let picture = try shell.render("--effects app --size 2x1", "a b")
        #expect(picture[0, 0].bytes == [51, 102, 153, 255] && picture[1, 0].bytes == [0, 0, 255, 255])
        let settings = "--effects app --size 2x1 --set red=1 --set pair=1,0.2 --set ink=#000007"
        #expect(try shell.render(settings, "a b")[0, 0].bytes == [255, 51, 7, 255])
        #expect(try shell.run("list app").output.contains("from 0 to 1 by 0.1"))
        #expect(try shell.run("build app -o built").output == "built/a b.so\n")
        #expect(try shell.render("--size 2x1", "built/a b.so")[0, 0].bytes == [51, 102, 153, 255])
    }

    @Test func lookingForSwiftLeavesNoTemporaryFile() throws {
        var shell = try Shell()
        try shell.script(
            "mkdir bin tmp; printf '#!/bin/sh\\nexec %s \"$@\"' $(command -v swiftc) > bin/swiftc; chmod +x bin/*")
        try shell.folder.write("a.effect.swift", "import StitchFXEffect\n")
        // A swiftc that the cache has not met.
        shell.environment["PATH"] = shell.folder["bin"] + ":" + ProcessInfo.processInfo.environment["PATH"]!
        shell.environment["TMPDIR"] = shell.folder["tmp"]
        try shell.expectRefusal("render a.effect.swift -o a.png", status: 1, saying: "put @main")
        #expect(try FileManager.default.contentsOfDirectory(atPath: shell.folder["tmp"]) == [])
    }

    @Test func onlyTheSwiftEffectThatIsNamedNeedsSwift() throws {
        var shell = try Shell()
        try shell.folder.write("Effects/sway.effect.swift", "")
        shell.environment["STITCHFX_CLANG"] = try TestToolchain.toolchain().clangPath.string
        shell.environment["PATH"] = shell.folder.path
        try shell.expectRefusal("render sway -o a.png", status: 1, saying: "cannot find swiftc")
        try shell.expectRefusal("render swey -o a.png", status: 2, saying: "did you mean 'sway'?")
    }

    @Test func anEntryOverridesThePluginAndIsBuiltIn() throws {
        let shell = try Shell()
        try shell.folder.write("app/warm.effect.c", cFill())
        try shell.catalogue(["warm": ("fill", "parameters: [{name: 'red', default: 0.4, max: 0.8}]")])
        #expect(try shell.pixel("--effects app warm") == [102, 0, 0, 255])
        #expect(try shell.run("warm app").output.hasPrefix("warm "))
        #expect(try shell.run("test app --record").status == 0 && shell.run("test app").status == 0)
        #expect(try shell.run("build app -o built").status == 0)
        #expect(try shell.pixel("built/warm.so") == [102, 0, 0, 255])
        for folder in ["app", "built"] { #expect(try shell.run("list \(folder)").output.contains("from 0 to 0.8")) }

        try shell.folder.write("app/warm.effect.c", cFill("return (float4){0, red, 0, 1};"))
        #expect(try shell.run("test app").status == 1)
    }

    @Test(arguments: [
        ("layer", "{name: 'red', default: 1}"), ("fill", "{name: 'rad', default: 1}"), ("fill", ""),
        ("fill", "{name: 'red', default: 2}"), ("fill", "{name: 'red', default: [1, 1]}"),
    ])
    func anEntryThatDisagrees(kind: String, parameter: String) throws {
        let shell = try Shell()
        try shell.folder.write("app/warm.effect.c", cFill())
        try shell.catalogue(["warm": (kind, "parameters: [\(parameter)]")])
        #expect(try shell.check().faults == ["warm catalog-mismatch"])
    }

    @Test func checkFindsFaultsAndWritesEntries() throws {
        let shell = try Shell()
        // In Metal, an argument of this name would be bound to the uniform.
        let source = cFill("return (float4){red, time, 0, 1};", head: "STITCHFX_FLOAT(time, 0, 0, 1);")
        try shell.folder.write("app/warm.effect.c", source)
        #expect(try shell.check().faults == ["- not-catalogued"])
        #expect(try shell.check("--fix --size 16x16").faults == [])
        #expect(try shell.pixel("--effects app warm --set time=1") == [51, 255, 0, 255])

        try shell.folder.write("app/twin/warm.effect.c", source)
        try shell.folder.write("app/broken.effect.c", cFill("return rde;"))
        #expect(try shell.check().faults == ["- compile", "warm duplicate"])
    }
}
