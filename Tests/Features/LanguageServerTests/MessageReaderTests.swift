import LanguageServer
import Support
import TestSupport
import Testing

struct MessageReaderTests {
    /// Everything up to the end, with nil for each refusal.
    private func read(_ bytes: some Sequence<UInt8>) throws -> [JSON?] {
        let file = try FileDescriptor.anonymousFile(labelled: "messages")
        try file.write(Array(bytes))
        var reader = MessageReader(try FileDescriptor(opening: file.sharedPath, to: .read))
        var messages: [JSON?] = []
        while true {
            do {
                guard let message = try reader.next() else { return messages }
                messages.append(message)
            } catch {
                #expect(error.code == .parseError)
                messages.append(nil)
            }
        }
    }

    private func value(depth: Int, using random: inout SeededGenerator) -> JSON {
        let texts = ["", "é😀", "\"\\\0", "\r\n\r\nContent-Length: 2\r\n\r\n{}", "1", "true"]
        let count = Int.random(in: 0...4, using: &random)
        switch Int.random(in: 0..<(depth > 0 ? 7 : 5), using: &random) {
        case 0: return .null
        case 1: return .bool(.random(using: &random))
        case 2: return .integer(.random(in: .min ... .max, using: &random))
        case 3: return .number(Double(count) + 0.25)
        case 4: return .string(texts.randomElement(using: &random)!)
        case 5: return .array((0..<count).map { _ in value(depth: depth - 1, using: &random) })
        default:
            let members = texts.prefix(count).map { ($0, value(depth: depth - 1, using: &random)) }
            return .object(Dictionary(uniqueKeysWithValues: members))
        }
    }

    /// The padding moves the ends of the reader's chunks through headers and bodies.
    @Test func readsWhatWasFramed() throws {
        for seed in 0..<60 {
            var random = SeededGenerator(seed: seed)
            let padding = JSON.string(String(repeating: " ", count: .random(in: 65_300...65_536, using: &random)))
            let values = [padding] + (0..<5).map { _ in value(depth: 3, using: &random) }
            let messages = values.map { ["jsonrpc": "2.0", "params": $0] as JSON }
            #expect(try read(messages.flatMap { try $0.framed() }) == messages, "seed \(seed)")
        }
    }

    @Test(arguments: [
        "content-length:2\r\n\r\n[]", "Content-Length: 2\n\n[]",
        "Content-Length: 2\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n[]",
        "Content-Type: application/vscode-jsonrpc\r\nContent-Length: 2\r\n\r\n[]",
    ]) func takesHeadersInAnyForm(text: String) throws {
        #expect(try read(text.utf8) == [[]])
    }

    @Test(arguments: [
        "Content-Length: 3\r\n\r\n{]}", "Content-Length: 2\r\n\r\n[1, 2]", "Content-Length: -1\r\n\r\n",
        "Content-Length: 67108865\r\n\r\n", "Content-Length: two\r\n\r\n[]", "Host: a\r\n\r\n",
        "Content-Length: 9000\r\n\r\n" + String(repeating: "[", count: 9000),
    ]) func goesOnAfterAFault(text: String) throws {
        #expect(try read((text + "Content-Length: 2\r\n\r\n[]").utf8) == [nil, []])
    }

    @Test func aMessageThatIsCutOffIsTheEnd() throws {
        let whole = try (["id": 1] as JSON).framed()
        for length in 0..<whole.count { #expect(try read(whole.prefix(length)).isEmpty) }
    }
}
