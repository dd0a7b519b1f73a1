import CommandSupport
import Support
import TestSupport
import Testing

/// What the page's edits leave in a catalog.
struct GalleryEditTests {
    private let shell: Shell

    init() throws {
        shell = try Shell.bare()
        try shell.write(
            "app/A.metal", "float2 shift(float2 p, float by = 2) { return p + float2(by, 0); }",
            "half4 dim(float2 p, half4 c, float by = 2) { return half4(c.rgb / half(by), c.a); }")
    }

    private func post(_ path: String, _ json: String, to server: Served) throws -> Connection.Reply {
        try server.ask("POST " + path, body: Array(json.utf8))
    }

    @Test func savingDefaultsLeavesNoNewFinding() throws {
        let server = try Served(shell, "app")
        _ = try server.visit(awaiting: "shift", "dim")
        #expect(try server.post("/defaults", Wish(effect: "shift", settings: ["by": "30"])).status == 200)
        let catalog = try shell.folder.read("app/catalog.json")
        #expect(try shell.check().faults == [] && catalog.contains("\"maxSampleOffset\": [30, 0]"))

        let refusal = try server.post("/defaults", Wish(effect: "dim", settings: ["by": "0"]))
        #expect(refusal.text.contains("nothing was saved") && refusal.text.contains("[not-finite]"), "\(refusal.text)")
        #expect(try shell.folder.read("app/catalog.json") == catalog)
    }

    @Test func aFixMendsOneEffect() throws {
        try shell.folder.write("app/catalog.json", "{ effects: [] }")
        let server = try Served(shell, "app")
        _ = try server.visit(awaiting: "dim")
        #expect(
            try server.post("/findings", Wish(effect: "dim")).text.contains(
                #""fixable":["not-catalogued","not-warmed"]"#))
        #expect(try server.post("/fix", Wish(effect: "dim")).json() == ["file": "catalog.json"])
        #expect(try shell.check().faults == ["shift not-catalogued", "shift not-warmed"])
    }

    @Test func aChainIsSavedAndSavedAgainWithItsComments() throws {
        let server = try Served(shell, "app")
        _ = try server.visit(awaiting: "shift", "dim")
        func save(_ name: String, isNew: Bool, by value: String) throws -> Connection.Reply {
            let steps = #"[{"effect": "shift", "settings": {}}, {"effect": "dim", "settings": {"by": "\#(value)"}}]"#
            return try post(
                "/chain",
                #"{"name": "\#(name)", "isNew": \#(isNew), "subject": "text", "shared": {}, "steps": \#(steps)}"#,
                to: server)
        }
        #expect(
            try save("dim", isNew: true, by: "4").text.contains("already")
                && save("a b", isNew: true, by: "4").text.contains("named as a function"))
        #expect(!shell.folder.has("app/catalog.json"))
        #expect(try save("pair", isNew: true, by: "4").status == 200 && shell.check().faults == [])
        #expect(try shell.pixel("pair --effects app") == shell.pixel("shift dim --effects app --set dim.by=4"))

        let commented = try shell.folder.read("app/catalog.json").replacing("\"by\": 4", with: "/* keep */ \"by\": 4")
        try shell.folder.write("app/catalog.json", commented)
        try waitUntil { try save("pair", isNew: false, by: "5").status == 200 }
        #expect(try shell.folder.read("app/catalog.json") == commented.replacing("\"by\": 4", with: "\"by\": 5"))
    }

    @Test func besideAnEffectsFolderItServesThat() throws {
        try shell.script("mv app Effects")
        #expect(try Served(shell, "").visit(awaiting: "dim", "shift").effects.map(\.name) == ["shift", "dim"])
    }
}
