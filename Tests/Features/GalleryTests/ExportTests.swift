import CommandSupport
import Support
import TestSupport
import Testing

struct ExportTests {
    private let shell: Shell

    init() throws {
        shell = try Shell.bare()
        try shell.folder.write("outside/secret.h", "#define TOP_SECRET 9\n")
        try shell.folder.write(
            "fx/a.metal", fill("a", "TOP_SECRET /* a remark */", head: "#include \"../outside/secret.h\""))
    }

    private func has(_ words: String) throws -> Bool {
        try shell.run(command: ["grep", "-rqF", words, "site"]).status == 0
    }

    @Test func itLeavesOutTheSourceAndTheMachinesPathsUnlessAsked() throws {
        try shell.folder.write(
            "fx/catalog.json",
            "{ effects: [{ name: 'a', title: 'A', kind: 'fill', subject: '\(shell.folder["in.png"])' }] }")
        #expect(try shell.run("export -o site", "\(shell.folder["fx"])").output == "Exported to site: a\n")
        #expect(try has("in.png") && !has("a remark") && !has(shell.folder.path) && !has("https://"))
        #expect(try shell.run("export -o site --source", "\(shell.folder["fx"])").status == 0)
        #expect(try has("a remark") && !has("define TOP_SECRET") && !has(shell.folder.path))
        #expect(try shell.run("export fx -o site").status == 0 && !has("a remark"))
    }

    @Test func itNamesWhatItCannotExport() throws {
        try shell.folder.write("fx/plain.effect.c", cFill())
        try shell.write("fx/Wide.metal", "half4 wide(float2 p) { return half(ulong(p.x) * 0x100000001ul >> 33); }")
        try shell.folder.write("fx/catalog.json", "{ chains: [{ name: 'both', steps: [{ effect: 'wide' }] }] }")
        let outcome = try shell.run("export fx -o site")
        #expect(outcome.status == 0 && outcome.output == "Exported to site: a\n")
        for words in [
            "'plain' is not exported, since it is not written in Metal", "'wide' is not exported, since it uses 64-bit",
            "'both' is not exported",
        ] {
            #expect(outcome.errors.contains(words), "\(outcome.errors)")
        }
        try shell.write("fx/Bad.metal", "half4 bad(float2 p) { return oops; }")
        try shell.write("fx/Stuck.metal", "half4 stuck(float2 p) { while (p.x > 0) p.y += 1; return p.y; }")
        let broken = try shell.run("export fx -o site")
        #expect(
            broken.status == 1 && broken.errors.contains("oops") && broken.errors.contains("'stuck' is not exported"))
        try shell.expectRefusal(
            "export fx/Wide.metal -o other", status: 1, saying: "has no effect that can be exported")
        #expect(!shell.folder.has("other"))
    }

    @Test func itReplacesOnlyAnEarlierExport() throws {
        try shell.folder.write("site/index.html", "mine")
        try shell.expectRefusal("export fx -o site", status: 1, saying: "is not an earlier export")
        try shell.expectRefusal("export fx -o in.png", status: 1, saying: "is not an earlier export")
        #expect(try shell.folder.read("site/index.html") == "mine")

        try shell.script(
            "mv site/index.html site/.keep; $0 export fx -o site; echo mine >site/CNAME; echo mine >site/programs/1.json"
        )
        #expect(try shell.run("export fx -o site").status == 0 && shell.folder.has("site/CNAME"))
        try shell.folder.write("fx/b.metal", fill("b", "1"))
        try shell.expectRefusal("export fx -o site", status: 1, saying: "programs/1.json' is not of an earlier export")

        try shell.folder.write("site/stitchfx-export.json", #"{"files": ["../in.png"]}"#)
        try shell.expectRefusal("export fx -o site", status: 1, saying: "nothing was written")
        #expect(try shell.folder.has("in.png") && shell.folder.read("site/programs/1.json") == "mine\n")
    }
}
