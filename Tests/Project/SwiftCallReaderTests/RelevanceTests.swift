import EffectProject
import StaticChecks
import Testing

/// Only the files that can matter are parsed. In each case here, a file matters though it names no shader type.
struct RelevanceTests {
    private static let view = """
        struct Wavy: View {
            var amount: Double
            var body: some View { Text("").distortionEffect(ShaderLibrary.wave(.float(amount)), maxSampleOffset: .zero) }
        }
        """

    @Test(arguments: [
        ["enum Theme { static let glow = ShaderLibrary.blur(.float(1)) }", "let a = view.fill(Theme.glow)"],
        ["func glow() -> Shader { ShaderLibrary.blur(.float(1)) }", "let kept = glow()", "let a = view.fill(kept)"],
        ["typealias Fx = ShaderLibrary", "let a = view.fill(Fx.blur(.float(1)))"],
        ["enum Theme { static let all = ShaderLibrary.default }", "let a = view.fill(Theme.all.blur(.float(1)))"],
    ])
    func aShaderIsFollowedIntoOtherFiles(sources: [String]) throws {
        #expect(try App(sources[0], sources[1], sources.dropFirst(2).joined()).codes == [.callKind])
    }

    @Test(arguments: [
        "enum Names { static let first = \"a\", chosen = \"waev\" }",
        "enum Names {}\nextension Names { static var `chosen`: String { \"waev\" } }",
        "enum Outer { enum Inner { static let chosen = \"waev\" } }\ntypealias Names = Outer.Inner",
        "let Names = (other: 1, chosen : \"waev\")",
    ])
    func aNameIsFoundInAnotherFile(source: String) throws {
        let app = try App("let a = ShaderLibrary[dynamicMember: Names.chosen](.float(1))", source)
        #expect(app.messages.count == 1 && app.messages.joined().contains("'waev'"))
    }

    @Test(arguments: ["name = other", "name += other", "pick(&name)", "name.append(other)"])
    func aChangeIsFoundInAnotherFile(statement: String) throws {
        let call =
            "struct Model { var name = \"wave\" }\nlet a = v.distortionEffect(ShaderLibrary[dynamicMember: Model().name](.float(1)), maxSampleOffset: .zero)"
        let change = "extension Model { mutating func f() { \(statement) } }"
        #expect(try App(call, "").passes && !App(call, change).passes)
    }

    @Test func aValueIsFoundAtACallersCaller() throws {
        let app = try App(Self.view, "func make(_ x: Double) -> some View { Wavy(amount: x) }", "let a = make(7)")
        #expect(app.sites("wave").map { $0.values["amount"]?.components } == [[7]])
    }

    @Test func aSyntaxErrorCountsOnlyWhereItMayHideSomething() throws {
        #expect(try App(Self.view, "struct Other { let a = ( }").swift.unread.isEmpty)
        #expect(try App(Self.view, "let a = Wavy(amount: (").swift.unread.count == 1)
    }
}
