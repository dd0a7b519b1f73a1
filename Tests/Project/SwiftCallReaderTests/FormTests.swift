import Testing

@Suite struct FormTests {
    /// Declarations in one file, and a shader in another. Each calls NAME with ARGUMENTS.
    static let forms: [(declarations: String, shader: String)] = [
        ("", "ShaderLibrary.NAME(ARGUMENTS)"),
        ("", "SwiftUI.ShaderLibrary.default.`NAME`(ARGUMENTS)"),
        ("", "ShaderLibrary.bundle(.module).NAME(ARGUMENTS)"),
        ("", #"ShaderLibrary[dynamicMember: "NAME"](ARGUMENTS)"#),
        ("", #"ShaderFunction(library: .default, name: "NAME")(ARGUMENTS)"#),
        ("", #"Shader(function: .init(library: .bundle(.main), name: "NAME"), arguments: [ARGUMENTS])"#),
        ("", ".init(function: ShaderLibrary.NAME, arguments: [] + [ARGUMENTS])"),
        ("", "ShaderLibrary.NAME.dynamicallyCall(withArguments: [ARGUMENTS])"),
        ("extension Bundle { static let fx = find() }", "ShaderLibrary.bundle(.fx).NAME(ARGUMENTS)"),
        ("let library = ShaderLibrary.default", "library.NAME(ARGUMENTS)"),
        ("typealias Library = ShaderLibrary", "Library.NAME(ARGUMENTS)"),
        ("enum A { enum B { static var library: ShaderLibrary = .default } }", "A.B.library.NAME(ARGUMENTS)"),
        ("final class A { static let shared = A(); let fx = ShaderLibrary.default }", "A.shared.fx.NAME(ARGUMENTS)"),
        (
            "extension ShaderLibrary { static var mine: Self { .bundle(.module) } }",
            "ShaderLibrary.mine.NAME(ARGUMENTS)"
        ),
        (
            "extension ShaderLibrary { static func NAME() -> Shader { Self.default.NAME(ARGUMENTS) } }",
            "ShaderLibrary.NAME()"
        ),
        ("extension Shader { static func make(x: Int = 1) -> Shader { ShaderLibrary.NAME(ARGUMENTS) } }", ".make()"),
        (
            """
            @dynamicMemberLookup enum Wrapper {
                static subscript(dynamicMember name: String) -> ShaderFunction {
                    #if SWIFT_PACKAGE
                    ShaderLibrary.bundle(.module)[dynamicMember: name]
                    #else
                    ShaderLibrary.default[dynamicMember: name]
                    #endif
                }
            }
            """, "Wrapper.NAME(ARGUMENTS)"
        ),
        (
            #"func named(_ n: String) -> ShaderFunction { .init(library: .default, name: "\(n)") }"#,
            #"named("NAME")(ARGUMENTS)"#
        ),
        (
            "func make(name: String, _ all: [Shader.Argument]) -> Shader { Shader(function: ShaderLibrary[dynamicMember: name], arguments: all) }",
            #"make(name: "NAME", [ARGUMENTS])"#
        ),
        (
            "let function = ShaderLibrary.NAME; let all: [Shader.Argument] = [ARGUMENTS]",
            "Shader(function: function, arguments: all)"
        ),
        ("extension Screen { var shader: Shader { log(); return ShaderLibrary.NAME(ARGUMENTS) } }", "self.shader"),
        ("let kept: Shader? = { ShaderLibrary.NAME(ARGUMENTS) }()", "(kept!)"),
    ]

    static func screen(_ statements: String) -> String {
        "struct Screen: View { var body: some View { content.visualEffect { view, proxy in\n\(statements)\n} } }"
    }

    @Test(arguments: forms.indices) func eachFormIsFollowed(index: Int) throws {
        func app(_ name: String, _ arguments: String, _ modifier: String) throws -> App {
            let (declarations, shader) = Self.forms[index]
            let fill = { (text: String) in text.replacing("NAME", with: name).replacing("ARGUMENTS", with: arguments) }
            return try App(fill(declarations), Self.screen("view.\(modifier)(\(fill(shader)))"))
        }
        #expect(try app("blur", ".float(1)", "layerEffect").passes)
        #expect(try app("blurr", ".float(1)", "layerEffect").codes == [.callUnknown])
        #expect(try app("blur", ".float(1)", "colorEffect").codes == [.callKind])
        #expect(try app("blur", ".float2(1, 1)", "layerEffect").codes == [.callArguments])
    }

    @Test(arguments: [
        "view.layerEffect(on ? ShaderLibrary.blur(.float(1)) : ShaderLibrary.NAME(.float(2)))",
        "view.layerEffect((on ? ShaderLibrary.blur : ShaderLibrary.NAME)(.float(2)))",
        "let s = if on { ShaderLibrary.blur(.float(1)) } else { ShaderLibrary.NAME(.float(2)) }; view.layerEffect(s)",
        "guard let s = ShaderLibrary.NAME(.float(2)) as Shader? else { return }; view.layerEffect(s)",
        "view\n#if os(iOS)\n.layerEffect(ShaderLibrary.blur(.float(1)))\n#else\n.layerEffect(ShaderLibrary.NAME(.float(1)))\n#endif",
    ]) func everyBranchIsChecked(statements: String) throws {
        #expect(try App(Self.screen(statements.replacing("NAME", with: "blur"))).passes)
        #expect(try App(Self.screen(statements.replacing("NAME", with: "wave"))).codes == [.callKind])
    }

    @Test func aCustomShapeStyleIsAFill() throws {
        let style =
            "struct S: ShapeStyle { func resolve(in _: EnvironmentValues) -> some ShapeStyle { ShaderLibrary.CALL } }"
        #expect(try App(style.replacing("CALL", with: "bars(.floatArray(x))")).passes)
        #expect(try App(style.replacing("CALL", with: "blur(.float(x))")).codes == [.callKind])
    }

    @Test(arguments: [
        "func apply(_ s: Shader) -> some View { layerEffect(s) }; apply(CALL)",
        "struct M { let make: (CGSize) -> Shader; var body: some View { v.layerEffect(make(size)) } }; M { _ in CALL }",
        "struct M { let s: Shader; init() { self.s = CALL }; var body: some View { v.layerEffect(s) } }",
    ]) func aShaderThatIsHandedOnIsFollowed(source: String) throws {
        #expect(try App(source.replacing("CALL", with: "ShaderLibrary.blur(.float(1))")).passes)
        let other = try App(source.replacing("CALL", with: "ShaderLibrary.wave(.float(1))"))
        #expect(other.codes == [.callKind])
    }
}
