import EffectProject
import Support
import TestSupport
import Testing

struct PropertyListTests {
    private static let letters = Array("aZ09_$./-+ \"\\\n\t;=,(){}é波😀*'")

    /// A value, and its text with any spacing and comments.
    private func random(depth: Int, using random: inout SeededGenerator) -> (value: PropertyList, text: String) {
        func gap() -> String { ["", " ", "\t", " /* ; \" */ ", "\r\n", " // } \n"].randomElement(using: &random)! }
        func string() -> (String, String) {
            let plain = String(
                (0..<Int.random(in: 0...6, using: &random)).map { _ in Self.letters.randomElement(using: &random)! })
            if !plain.isEmpty, plain.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "_$.".contains($0)) }) {
                return (plain, plain)
            }
            let units = plain.utf16.map { "\\U" + String(String(0x10000 + Int($0), radix: 16).dropFirst()) }.joined()
            return (
                plain,
                "\""
                    + (Bool.random(using: &random) ? units : plain.escaping(["\\": "\\\\", "\"": "\\\"", "\n": "\\n"]))
                    + "\""
            )
        }
        let count = Int.random(in: 0...4, using: &random)
        switch depth == 0 ? 0 : Int.random(in: 0...2, using: &random) {
        case 0:
            let (plain, text) = string()
            return (.text(plain), gap() + text + gap())
        case 1:
            let elements = (0..<count).map { _ in self.random(depth: depth - 1, using: &random) }
            return (
                .list(elements.map(\.value)),
                "(" + elements.map(\.text).joined(separator: ",") + (count % 2 == 1 ? "," : "") + gap() + ")"
            )
        default:
            let keys = (0..<count).map { _ in string() }
            let members = keys.map { ($0, self.random(depth: depth - 1, using: &random)) }
            let text = members.map { gap() + $0.1 + gap() + "=" + $1.text + ";" }.joined()
            return (.dictionary(Dictionary(members.map { ($0.0, $1.value) }) { $1 }, line: 0), "{" + text + gap() + "}")
        }
    }

    private func withoutLines(_ value: PropertyList) -> PropertyList {
        switch value {
        case .text: value
        case .list(let elements): .list(elements.map(withoutLines))
        case .dictionary(let members, _): .dictionary(members.mapValues(withoutLines), line: 0)
        }
    }

    @Test func whatIsWrittenIsRead() throws {
        for seed in 0..<300 {
            var generator = SeededGenerator(seed: seed)
            let (value, text) = random(depth: 4, using: &generator)
            #expect(withoutLines(try PropertyList(Array(text.utf8), file: "p")) == value, "\(seed): \(text)")
        }
    }

    @Test func aDamagedProjectIsReadOrRefusedAtAPlace() throws {
        let folder = try ScratchFolder()
        try folder.write("App/A.metal", "")
        let whole = Array(
            XcodeFixture.text(targets: [
                .init("App", files: ["App/A.metal"], settings: "MTL_HEADER_SEARCH_PATHS = \"$(SRCROOT)/App\";")
            ]).utf8)
        var refusals = 0
        for seed in 0..<200 {
            var random = SeededGenerator(seed: seed)
            var bytes = whole
            let start = Int.random(in: bytes.indices, using: &random)
            let end = seed % 4 == 0 ? bytes.count : min(start + Int.random(in: 0...3, using: &random), bytes.count)
            bytes.replaceSubrange(
                start..<end, with: Array("{}();=\"\\/*x\u{ff}".utf8).shuffled(using: &random).prefix(seed % 3))
            try folder.write("App.xcodeproj/project.pbxproj", Data(bytes))
            let faults = try Project(at: FilePath(folder.path)).unreadable
            refusals += faults.count
            #expect(faults.allSatisfy { $0.place?.file.name == "project.pbxproj" && $0.place?.line != nil }, "\(seed)")
        }
        #expect(refusals > 100)
    }

    @Test(arguments: [
        ("{\n<<<<<<< HEAD\n", "p:2:1: error: a merge has left a conflict"), ("{ a = b }", "p:1:9: error: expected ';'"),
        (String(repeating: "(", count: 100_000), "nest more than 32"),
        ("{ a = \"b; }", "p:1:7: error: this text has no closing"),
    ])
    func aFaultHasItsPlace(text: String, words: String) {
        let error = #expect(throws: Diagnostic.self) { try PropertyList(Array(text.utf8), file: "p") }
        #expect(error?.description.contains(words) == true, "\(error?.description ?? "")")
    }
}
