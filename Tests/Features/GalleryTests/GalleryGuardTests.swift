import CommandSupport
import MediaIO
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
        #expect(try upload(width: 3072).status == 200 && upload(width: 3073).text.contains("limit is 3072"))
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

    @Test func nestingHasALimitOnEveryRouteAndOnTheSocket() throws {
        let server = try Served(Shell())
        let page = try server.visit(awaiting: "flat")
        func wish(with extra: String) throws -> [UInt8] {
            try Wish(effect: "flat").json.dropLast() + Array(#","extra":\#(extra)}"#.utf8)
        }
        func lists(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        func expectRefusal(of message: [UInt8], saying words: String) throws {
            for route in ["/source", "/findings", "/trace", "/swift", "/defaults", "/other"] {
                let reply = try server.ask("POST \(route)", body: message)
                #expect(reply.status == 400 && reply.text.contains(words), "\(route): \(reply.text)")
            }
            page.connection.send(message)
            #expect(try #require(throws: Visitor.Refused.self, performing: page.answer).message.contains(words))
        }
        for opener in ["[", #"{"a":"#, #"["]\"]","#, #"["\\","#] {
            try expectRefusal(of: Array(String(repeating: opener, count: 500).utf8), saying: "more than 16 deep")
        }
        try expectRefusal(of: wish(with: lists(16)), saying: "more than 16 deep")
        // In UTF-16, one byte of this letter is that of a quote.
        let wide = ("[\"\u{122}\"," + lists(500)).utf16.flatMap { [UInt8($0 & 0xff), UInt8($0 >> 8)] }
        for message in [wide, [0xff, 0xfe] + wide, [0x22, 0xc3, 0x22]] {
            try expectRefusal(of: message, saying: "not UTF-8")
        }
        for extra in [lists(15), "\"\(String(repeating: "[", count: 500))\""] {
            page.connection.send(try wish(with: extra))
            #expect(try page.answer().width == 4)
        }
    }

    @Test func aDeeplyNestedValueIsTraced() throws {
        let shell = try Shell()
        let structs = (1...60).map { "struct S\($0) { S\($0 - 1) inner; };\n" }.joined()
        let function = "[[stitchable]] half4 deep(float2 p) { S60 nest = {p.x}; return 1; }"
        try shell.folder.write("Deep.metal", TestToolchain.metalHead + "struct S0 { float x; };\n" + structs + function)
        let server = try Served(shell)
        _ = try server.visit(awaiting: "deep")
        #expect(try server.post("/trace", Wish(effect: "deep")).text.ranges(of: "inner").count >= 60)
    }

    @Test func pastTheLimitOfPagesANewOneIsRefusedAndTheOthersAreServed() throws {
        let server = try Served(Shell())
        // A handshake that fails is no open page.
        let handshake = server.headers.merging(Visitor.upgrade) { $1 }
        for (name, status) in [("Sec-WebSocket-Version", 426), ("Connection", 404)] {
            let connection = try Connection(port: server.port)
            #expect(try connection.ask("GET /socket", headers: handshake.merging([name: "8"]) { $1 }).status == status)
            try connection.finish()
        }
        let pages = try (1...64).map { _ in try server.visit(awaiting: "flat") }
        for changes in [Visitor.upgrade, [:]] {
            let reply = try server.ask("GET /socket", changing: changes)
            #expect(reply.status == 503 && reply.text.contains("the limit is 64"))
        }
        #expect(try server.ask("GET /").status == 200 && server.post("/source", Wish(effect: "flat")).status == 200)
        for page in pages { #expect(try page.frame(Wish(effect: "flat")).width == 4) }

        try pages[0].connection.finish()
        #expect(try server.visit().frame(Wish(effect: "flat")).width == 4)
        withExtendedLifetime(pages) {}
    }

    @Test func moreFramesAtOnceThanDispatchHasThreadsAreAllAnswered() throws {
        let server = try Served(Shell())
        let pages = try (1...40).map { _ in try server.visit(awaiting: "flat", "invert", "scale") }
        let names = ["flat", "invert", "scale"] + (1...11).map { "absent\($0)" }
        for page in pages {
            for name in names { page.connection.send(try Wish(effect: name).json) }
        }
        for page in pages {
            let frames = try names.count { _ in
                do { return try page.answer().width == 4 } catch is Visitor.Refused { return false }
            }
            #expect(frames == 3)
        }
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
        #expect(!server.messages.contains("whoever can"))
    }
}
