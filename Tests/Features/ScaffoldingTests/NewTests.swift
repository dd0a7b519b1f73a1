import CommandSupport
import StitchFXHost
import Support
import TestSupport
import Testing

@Suite struct NewTests {
    @Test(arguments: ["color", "distortion", "layer", "fill"])
    func everyLanguageDrawsOnePictureAndPassesTheChecks(kind: String) throws {
        let (shell, languages) = (try Shell(), ["metal", "c", "swift"])
        for language in languages {
            let outcome = try shell.run("new in_\(language) --kind \(kind) --language \(language)")
            try #require(outcome.status == 0 && outcome.errors.isEmpty, "\(outcome.errors)")
        }
        try shell.write("Same.metal", "half4 same(float2 p, half4 c) { return c; }")
        // A translucent input at a fractional scale, with what lies past its edges.
        let view = " --input pattern:translucent --size 61x47 --scale 1.5 --padding 5 --touch 9,30"
        for flags in [view, view + " --edge clamp"] {
            let pictures = try languages.map { try shell.render("in_\($0)" + flags) }
            #expect(try pictures[0].largestDifference(from: shell.render("Same.metal" + flags)) > 30)
            #expect(pictures.dropFirst().allSatisfy { $0.largestDifference(from: pictures[0]) <= 2 })
        }
        #expect(try shell.run("generate Effects").errors == "")
        let check = try shell.run("check Effects --strict --size 64x64")
        #expect(check.status == 0 && check.output.contains("3 effects"), "\(check.errors)")
    }

    @Test func aPluginsOwnDefaultsStayInForce() throws {
        let shell = try Shell()
        _ = try shell.run("new rings --kind fill --language c")
        let source = try shell.folder.read("Effects/rings.effect.c")
        try shell.folder.write("Effects/rings.effect.c", source.replacing("60, 20, 200", with: "2, 1, 4"))
        #expect(try shell.run("list Effects").output.contains(/spacing +float +2 +from 1 to 4/))
    }

    @Test func keepsTheCatalogsCommentsAndPrintsCommandsThatRun() throws {
        let shell = try Shell()
        try shell.folder.write("My app/catalog.json", "// Ours\n{effects: [{name: 'a', title: 'A', kind: 'fill'}]}\n")
        let outcome = try shell.run("new glow -o", "My app/More")
        let catalog = try shell.folder.read("My app/catalog.json")
        #expect(catalog.hasPrefix("// Ours\n") && catalog.ranges(of: "glow").count == 2)
        let line = "render 'My app/More/glow.metal' -o glow.png"
        #expect(outcome.output.contains("stitchfx " + line))
        try shell.script("\"$0\" " + line)
        #expect(shell.folder.has("glow.png"))
    }

    @Test(arguments: [
        ("2fast", "no identifier"), ("a/b", "no identifier"), ("café", "no identifier"),
        ("class", "keyword in Metal"), ("func --language swift", "keyword in Swift"),
        ("mix", "clashes with a name in Metal's"), ("sinf --language c", "clashes with a name in C's"),
    ])
    func refusesAName(call: String, cause: String) throws {
        let shell = try Shell()
        try shell.expectRefusal("new " + call, status: 2, saying: cause)
        #expect(!shell.folder.has("Effects"))
    }

    @Test func neverOverwritesOrHalfWrites() throws {
        let shell = try Shell()
        try shell.write("Effects/Mine.metal", "half4 glow(float2 p) { return 1; }")
        try shell.folder.write("Effects/catalog.json", "{effects: [{name: 'gone', title: 'G', kind: 'fill'}]}")
        try shell.folder.write("Broken/catalog.json", "{effects: [")
        try shell.folder.write("Linked/keep.txt", "")
        symlink("nowhere/catalog.json", shell.folder["Linked/catalog.json"])
        func files() throws -> [String: [UInt8]?] {
            let paths = try FileManager.default.subpathsOfDirectory(atPath: shell.folder.path).map { shell.folder[$0] }
            return Dictionary(uniqueKeysWithValues: paths.map { ($0, try? readFile(at: FilePath($0))) })
        }
        let before = try files()
        try shell.expectRefusal("new glow --language c", status: 1, saying: "Mine.metal:4")
        try shell.expectRefusal("new mine", status: 1, saying: "'Effects/Mine.metal' exists already")
        try shell.expectRefusal("new gone", status: 1, saying: "has an entry already")
        try shell.expectRefusal("new glow -o Broken", status: 1, saying: "Broken/catalog.json:1")
        try shell.expectRefusal("new glow -o Linked", status: 1, saying: "cannot write 'Linked/catalog.json'")
        try shell.expectRefusal("new glow -o in.png", status: 1, saying: "not a directory")
        #expect(try files() == before)
    }
}
