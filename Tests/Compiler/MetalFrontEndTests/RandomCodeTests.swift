import TestSupport
import Testing

@Suite struct RandomCodeTests {
    /// Each makes clang read a patched copy of its file.
    private static let patched = [
        "constant int2 n# = 2; void a#() { float a[n#.x]; }",
        "constant constexpr float2 k# = float3(1).zy;",
        "struct S# { int f() const { return 1; } int f() constant { return 2; } };",
        "struct C# { C#(float2) {} }; C# c#() { return 1; }",
    ]

    @Test(arguments: 0..<4) func errorsKeepTheirPlacesAmongPatches(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        var (lines, expected) = ([""], [String]())
        for number in 0..<12 {
            if Bool.random(using: &random) { lines.append("") }
            var line = lines.removeLast() + String(repeating: " ", count: .random(in: 1...3, using: &random))
            switch Int.random(in: 0..<4, using: &random) {
            case 0:
                let place = "Shader.metal:\(lines.count + 2):\(line.utf8.count + 14)"
                expected.append("\(place): error: 'double' is not supported in Metal; use 'float'")
                line += "typedef/*é*/double D\(number);"
            default: line += Self.patched.randomElement(using: &random)!.replacing("#", with: "\(number)")
            }
            lines.append(line)
        }
        let outcome = try Case("patches\n" + lines.joined(separator: "\n") + "\nvoid last(float &x);").outcome()
        let last = "Shader.metal:\(lines.count + 2):18: error: a reference must name its address space"
        #expect(outcome.dropLast() == expected[...] && outcome.last?.hasPrefix(last) == true, "\(lines) \(outcome)")
    }

    /// Writes and reads a struct through pointers of other types, beside an array of its bytes.
    @Test(arguments: 0..<4) func aCastPointerSeesMetalsLayout(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let types = [("uchar", 1), ("ushort", 2), ("uint", 4), ("ulong", 8)]
        var bytes = [UInt8](repeating: 0, count: 48)
        var statements: [String] = []
        for step in 0..<16 {
            let (type, size) = types.randomElement(using: &random)!
            let index = Int.random(in: 0..<bytes.count / size, using: &random)
            let element = "((thread \(type) *)s)[\(index)\(Bool.random(using: &random) ? " + zero" : "")]"
            let range = index * size..<(index + 1) * size
            if step < 10 {
                let value = UInt64.random(in: 0...(.max >> (64 - 8 * size)), using: &random)
                bytes.replaceSubrange(range, with: (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) })
                statements.append("\(element) = \(value)ul;")
            } else {
                let value = bytes[range].reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
                statements.append("same += \(element) == \(value)ul;")
            }
        }
        let code = """
            struct S { ulong a; uchar2 b; ushort c[3]; int d; packed_uchar3 e; char f; };
            int f(int zero) { S s[2] = {}; int same = 0; \(statements.joined(separator: " "))
              return same + (s[1].c[2] == \(Int(bytes[38]) | Int(bytes[39]) << 8)) + (s[0].e[1] == \(bytes[21])); }
            SHOW(f(p.x))
            """
        #expect(try Case("casts\n" + code).outcome() == ["show draws 8"], "\(code)")
    }
}
