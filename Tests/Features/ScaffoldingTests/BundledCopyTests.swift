import CommandSupport
import Support
import TestSupport
import Testing

@Suite struct BundledCopyTests {
    @Test func everyBundledEffectLinksBesideTheOthersAndTheUsersHelpers() throws {
        let shell = try Shell()
        try shell.folder.write("App/Common.h", "#error this is the user's\n")
        try shell.folder.write(
            "App/Mine.metal",
            "#include <metal_stdlib>\nfloat luma(float3 c) { return 0; }\nfloat hash(int2 c) { return 0; }\n")
        let names = try Shell.bundledNames()
        for (index, original) in (names + ["ripple"]).enumerated() {
            let outcome = try shell.run("new copy\(index) -o App --from \(original)")
            try #require(outcome.status == 0 && outcome.errors.isEmpty, "\(original): \(outcome.errors)")
        }
        let check = try shell.run("check App --size 32x32")
        #expect(check.status == 0 && check.output.contains("\(names.count + 1) effects"), "\(check.errors)")
        #expect(!shell.folder.has("App/StitchFXCommon2.h"))
    }

    @Test(arguments: ["glow", "wipe", "meshGradient", "progressiveBlur", "cardCurlShade"])
    func aCopyDrawsWhatTheOriginalDoes(original: String) throws {
        let shell = try Shell()
        let outcome = try shell.run("new mine --from \(original) -o", "My app")
        let command = try #require(outcome.output.firstMatch(of: /stitchfx (render .*)/)).1
        try shell.script("\"$0\" \(command) --size 96x64; \"$0\" render \(original) --size 96x64 -o theirs.png")
        #expect(
            try readFile(at: FilePath(shell.folder["mine.png"])) == readFile(at: FilePath(shell.folder["theirs.png"])))
    }

    @Test func aHeaderIsSharedUnlessItHasBeenEdited() throws {
        let shell = try Shell()
        _ = try shell.run("new one --from shimmer")
        let header = try shell.folder.read("Effects/StitchFXCommon.h")
        try shell.folder.write("Effects/StitchFXCommon.h", "\u{feff}" + header.replacing("\n", with: "\r\n"))
        #expect(try shell.run("new two --from shimmer").output.hasPrefix("Wrote Effects/two.metal, and"))

        try shell.folder.write("Effects/StitchFXCommon.h", header + "// Mine\n")
        _ = try shell.run("new three --from shimmer")
        #expect(try shell.folder.read("Effects/StitchFXCommon.h") == header + "// Mine\n")
        #expect(try shell.folder.read("Effects/StitchFXCommon2.h") == header)
        #expect(try shell.folder.read("Effects/three.metal").contains("#include \"StitchFXCommon2.h\""))
    }

    @Test(arguments: [
        ("a --from shimer", "did you mean 'shimmer'"), ("a --from roulette", "is a scene"),
        ("a --from glow --kind fill", "takes no --kind"), ("a --from glow --language c", "or --language"),
        ("luma --from glow", "clashes with a name"), ("a-b --from glow", "no identifier"),
    ])
    func refusesACall(call: String, cause: String) throws {
        let shell = try Shell()
        try shell.expectRefusal("new " + call, status: 2, saying: cause)
        #expect(!shell.folder.has("Effects"))
    }

    /// Over the usual opaque photo a glow shows nothing, and a wipe goes to the same picture.
    @Test(arguments: [("glow", "return view;", "if (view.a >= 1.0h)"), ("wipe", "return color;", "constexpr sampler")])
    func aFirstGoldenUsesTheEntrysPictures(original: String, fault: String, before: String) throws {
        let shell = try Shell()
        _ = try shell.run("new mine --from \(original)")
        #expect(try shell.run("test Effects --record").status == 0 && shell.run("test Effects").status == 0)
        let source = try shell.folder.read("Effects/mine.metal")
        try shell.folder.write("Effects/mine.metal", source.replacing(before, with: fault + before))
        #expect(try shell.run("test Effects").output.contains("1 mismatch"))
    }

    @Test func aChainsNameIsTaken() throws {
        let shell = try Shell()
        _ = try shell.run("new soft --from progressiveBlur")
        try shell.expectRefusal("new soft", status: 1, saying: "'soft' is a chain already")
        #expect(!shell.folder.has("Effects/soft.metal"))
    }
}
