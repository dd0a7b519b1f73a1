import ImageFiles
import StitchFXHost
import Support
import TestSupport
import Testing

@Suite(.serialized) struct GalleryGuardTests {
    @Test func onlyLocalhostAndNumericHostsAreAnswered() throws {
        let server = try Served(Shell())
        for host in ["localhost:9000", "LOCALHOST", "127.0.0.1:1", "[::1]:9000", "[::1]"] {
            #expect(try server.ask("GET /", changing: ["Host": host]).status == 200, "\(host)")
        }
        for host in ["localhost.example:9000", "127.0.0.1.example", "example", "localhost:1:2", nil] {
            #expect(try server.ask("GET /", changing: ["Host": host]).status >= 400, "\(host ?? "none")")
        }
        #expect(
            try server.ask("GET /").head.contains("Content-Security-Policy: default-src 'none'; script-src 'self';"))
    }

    @Test func theSocketAndChangesNeedThePagesOwnOrigin() throws {
        let server = try Served(Shell())
        _ = try server.visit(awaiting: "flat")
        func statuses(origin: String?) throws -> [Int] {
            let sender = ["Host": "localhost:9000", "Origin": origin]
            return try [
                server.ask("GET /socket", changing: sender.merging(Visitor.upgrade) { $1 }),
                server.ask("POST /defaults", changing: sender, body: Wish(effect: "flat").json),
            ].map(\.status)
        }
        for origin in ["http://localhost:9001", "http://localhost:9000.example", "null", nil] {
            #expect(try statuses(origin: origin) == [403, 403])
        }
        #expect(try server.ask("GET /defaults").status == 404)
        #expect(!server.shell.folder.has("catalog.json"))
        #expect(try statuses(origin: "http://localhost:9000") == [101, 200])
    }

    @Test func noPathFromThePageIsOpenedAndNoOutsideHeaderIsShown() throws {
        let shell = try Shell()
        try shell.folder.write("Outside.h", "// private words\n")
        try shell.folder.write("Project/Inside.h", "// open words\n#include \"../Outside.h\"\n")
        try shell.write(
            "Project/Show.metal",
            "half4 show(float2 p, texture2d<half> image, device const void *bytes, int n) { return 1; }\n#include \"Inside.h\""
        )
        let server = try Served(shell, "Project")
        let page = try server.visit(awaiting: "show")
        let source = try server.post("/source", Wish(effect: "show")).text
        #expect(source.contains("open words") && !source.contains("private words"))
        for path in ["/in.png", "/../in.png", "/%2e%2e/Outside.h", "/Show.metal", "/protocol.d.ts"] {
            #expect(try server.ask("GET \(path)").status == 404, "\(path)")
        }
        for path in ["in.png", shell.folder["in.png"]] {
            #expect(try page.refusal(of: Wish(effect: "show", subject: path)).contains("no picture"))
            #expect(try page.refusal(of: Wish(effect: "show", settings: ["image": path])).contains("no picture"))
            #expect(try page.refusal(of: Wish(effect: "show", settings: ["bytes": path])).contains("cannot set"))
            #expect(try server.post("/trace", Wish(effect: "show", settings: ["image": path])).status == 400)
        }
        #expect(try server.post("/source", Wish(effect: "../Flat.metal")).status == 400)
        // As `--set` reads it, this name would be the image's.
        #expect(try page.frame(Wish(effect: "show", settings: ["show.image": "missing.png"])).width == 4)
    }

    @Test func uploadsFramesAndMessagesHaveLimits() throws {
        let server = try Served(Shell())
        let page = try server.visit(awaiting: "flat")
        func upload(width: Int) throws -> Connection.Reply {
            try server.ask("POST /subject", body: Picture(width: width, height: 1).pngBytes())
        }
        #expect(try upload(width: 2048).status == 200 && upload(width: 2049).text.contains("limit is 2048"))
        #expect(try server.ask("POST /subject", changing: ["Content-Length": "20000001"]).status == 413)
        #expect(try server.ask("POST /subject", body: Array("GIF89a".utf8)).text.contains("convert it to PNG"))
        #expect(try server.ask("POST /swift", changing: ["Content-Length": "65537"]).status == 413)

        #expect(try page.frame(Wish(effect: "flat", size: [4096, 1])).width == 4096)
        #expect(try page.refusal(of: Wish(effect: "flat", size: [4097, 1])).contains("limit is 4096"))

        let longest = (try Wish(effect: "flat").json + [UInt8](repeating: 32, count: 65536)).prefix(65536)
        page.connection.send(longest.prefix(10), bits: 0x01)
        page.connection.send(longest.dropFirst(10), bits: 0x80)
        #expect(try page.answer().width == 4)
        page.connection.send(longest + [32])
        while try page.connection.receive().opcode != 8 {}
    }

    @Test func damagedRequestsAreAnsweredAndMarkNothingStale() throws {
        let server = try Served(Shell())
        let page = try server.visit(awaiting: "flat")
        for value in ["", "1,2", "nan", "#ff0000"] {
            #expect(try page.refusal(of: Wish(effect: "flat", settings: ["red": value])).contains("param 'red'"))
        }
        var generator = SeededGenerator(seed: 5)
        let whole = try Wish(effect: "flat", settings: ["red": "0.25"], size: [12, 34]).json
        for _ in 1...300 {
            var damaged = whole
            damaged[whole.indices.randomElement(using: &generator)!] = "-e.09\",[}".utf8.randomElement(
                using: &generator)!
            page.connection.send(damaged)
            do { _ = try page.answer() } catch is Visitor.Refused {}
            #expect(page.effects.allSatisfy { $0.state != "stale" })
        }
    }

    @Test func addressesThatCannotBeUsedAreNamed() throws {
        let server = try Served(Shell())
        let shell = server.shell
        try shell.expectRefusal("watch . --serve --port \(server.port)", status: 1, saying: "address already in use")
        try shell.expectRefusal("watch . --serve --port 65536", status: 2, saying: "0 to 65535")
        try shell.expectRefusal("watch . --serve --host example", status: 2, saying: "a numeric address")
        try shell.expectRefusal("watch . --port 1", status: 2, saying: "--port needs --serve")
        #expect(!server.messages.contains("whoever can reach"))
    }
}
