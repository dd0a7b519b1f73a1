import EffectModel
import EffectProject
import Testing

struct FlowTests {
    /// Each reaches `blur` as NAME, with ARGUMENTS, through MODIFIER, and most have a right call of `wave` beside it.
    @Test(arguments: [
        "struct Card { let look: Shader; var body: some View { v.MODIFIER(look) } }; Card(look: ShaderLibrary.NAME(ARGUMENTS))",
        "enum Fx: String { case one = \"NAME\" }; v.MODIFIER(ShaderLibrary[dynamicMember: Fx.one.rawValue](ARGUMENTS))",
        "enum Fx: String, CaseIterable { case NAME }; ForEach(Fx.allCases) { v.MODIFIER(ShaderLibrary[dynamicMember: $0.rawValue](ARGUMENTS)) }",
        """
        enum Fx { case a, b; var name: String { switch self { case .a: return "NAME"; case .b: return "wave" } } }
        struct V { @State var fx = Fx.a; var body: some View { switch fx {
            case .a: v.MODIFIER(ShaderLibrary[dynamicMember: fx.name](ARGUMENTS))
            default: v.distortionEffect(ShaderLibrary[dynamicMember: fx.name](.float(1))) } } }
        """,
        """
        struct Model { let name: String; var isLayer = true; let arguments: [Shader.Argument]
            var shader: Shader { Shader(function: ShaderLibrary[dynamicMember: name], arguments: self.arguments) } }
        let all: [Model] = [.init(name: "NAME", arguments: [ARGUMENTS]), .init(name: "wave", isLayer: false, arguments: [.float(1)])]
        ForEach(all) { model in if model.isLayer { v.MODIFIER(model.shader) } else { v.distortionEffect(model.shader) } }
        """,
        """
        protocol Look { var shader: Shader { get } }
        struct Soft: Look { var shader: Shader { ShaderLibrary.NAME(ARGUMENTS) } }
        struct V { let look: any Look; var body: some View { v.MODIFIER(look.shader) } }
        """,
        """
        protocol Look { var name: String { get } }
        extension Look { func make() -> Shader { ShaderLibrary[dynamicMember: name](ARGUMENTS) } }
        struct Soft: Look { let name = "NAME" }
        func show<L: Look>(_ look: L) -> some View { v.MODIFIER(look.make()) }; show(Soft())
        """,
        """
        extension String { var camel: String { (prefix(1).lowercased() + dropFirst()).replacing(" ", with: "") } }
        extension View { func look(_ title: String) -> some View { MODIFIER(ShaderLibrary[dynamicMember: title.camel](ARGUMENTS)) } }
        a.padding().look(" NAME")
        """,
        "func f() -> some View { var all: [Shader.Argument] = []; all += [ARGUMENTS]; return v.MODIFIER(Shader(function: ShaderLibrary.NAME, arguments: all)) }",
        "func make(_ x: Date) -> Shader { ShaderLibrary.NAME(ARGUMENTS) }; let all = [(\"Title\", make)]; v.MODIFIER(all[i].1(now))",
        """
        extension View { func with<T>(_ value: T?, _ change: (Self, T) -> some View) -> some View { if let value { change(self, value) } } }
        v.with(ShaderLibrary.NAME(ARGUMENTS)) { view, shader in view.MODIFIER(shader) }
        """,
        "struct ShaderLibrary { let library: MTLLibrary }; v.MODIFIER(ShaderLibrary.default.NAME(ARGUMENTS))",
    ])
    func whatPeopleWriteIsFollowed(source: String) throws {
        func app(_ name: String, _ arguments: String, _ modifier: String) throws -> App {
            try App(
                source.replacing("NAME", with: name).replacing("ARGUMENTS", with: arguments).replacing(
                    "MODIFIER", with: modifier))
        }
        let right = try app("blur", ".float(1)", "layerEffect")
        #expect(right.passes, "\(right.messages) \(right.report.unchecked)")
        #expect(try app("blurr", ".float(1)", "layerEffect").codes == [.callUnknown])
        #expect(try app("blur", ".float(1)", "colorEffect").codes == [.callKind])
        #expect(try app("blur", ".float2(1, 1)", "layerEffect").codes == [.callArguments])
    }

    @Test func aCallerThatPicksTheModifierIsNoFault() throws {
        let source = """
            struct Model { let name: String; let isLayer: Bool }
            struct A { let model: Model; func body() -> some View { v.layerEffect(ShaderLibrary[dynamicMember: model.name](.float(1))) } }
            struct B { let model: Model; func body() -> some View { v.distortionEffect(ShaderLibrary[dynamicMember: model.name](.float(1))) } }
            ForEach([Model(name: "blur", isLayer: true), Model(name: "wave", isLayer: false)]) { m in if TEST { A(model: m) } else { B(model: m) } }
            """
        #expect(try App(source.replacing("TEST", with: "m.isLayer")).passes)
        let undecided = try App(source.replacing("TEST", with: "guess(m)"))
        #expect(undecided.codes.isEmpty && undecided.report.unchecked.count == 2)
    }

    @Test(
        arguments: [
            ("tick.date.timeIntervalSince(start)", .time(0...(.infinity))),
            ("start.distance(to: tick.date) * speed", .time(0...(.infinity))),
            ("start.timeIntervalSinceNow", .time(-Float.infinity...0)),
            ("abs(start.timeIntervalSinceNow)", .time(0...(.infinity))),
            ("start.timeIntervalSince1970 - tick.date.timeIntervalSince1970", .time(-Float.infinity...0)),
            ("tick.date.timeIntervalSince1970.truncatingRemainder(dividingBy: 100)", .time(0...100)),
            ("Float(tick.date.timeIntervalSince1970).truncatingRemainder(dividingBy: 100)", .date),
            ("tick.date.timeIntervalSinceReferenceDate * 2", .date), ("sin(tick.date.timeIntervalSince1970)", nil),
            ("proxy.size.width", nil),
        ] as [(String, ShaderCall.Meaning?)])
    func timesAndDates(value: String, meaning: ShaderCall.Meaning?) throws {
        let app = try App(
            "struct V { let start = Date(); var body: some View { TimelineView(.animation) { tick in v.visualEffect { c, proxy in c.layerEffect(ShaderLibrary.blur(.float(\(value)))) } } } }"
        )
        #expect(
            app.swift.calls[0].arguments?[0].meaning == meaning && app.codes == (meaning == .date ? [.dateAsFloat] : [])
        )
    }

    @Test(arguments: [
        ".float2(proxy.size)", ".float2(Float(proxy.size.width), Float(proxy.size.height))",
        ".float2(proxy.frame(in: .local).size)",
    ])
    func theViewsSize(argument: String) throws {
        let app = try App("GeometryReader { proxy in v.layerEffect(ShaderLibrary.mask(.image(a), \(argument))) }")
        #expect(app.sites("mask").first?.meanings == ["centre": .size])
    }

    @Test func aSliderInAnotherViewAndAssignmentsGiveRanges() throws {
        let app = try App(
            """
            struct Controls { @Binding var radius: Double; var body: some View { Row(value: $radius, range: 2...30) } }
            struct V { @State var r = 4.0; @State var a = 0.0
                var body: some View { v.layerEffect(ShaderLibrary.blur(.float(r))).distortionEffect(ShaderLibrary.wave(.float(a))).onTap { a = 9 }; Controls(radius: $r) } }
            """)
        let (radius, amount) = (app.sites("blur").first?.values["radius"], app.sites("wave").first?.values["amount"])
        #expect(radius?.components == [4] && radius?.range == 2...30 && radius?.isSlider == true)
        #expect(amount?.components == [9] && amount?.range == 0...9 && amount?.isSlider == false)
    }

    @Test(
        arguments: [
            ("Color.red.frame(width: 44, height: 20).EFFECT", [44, 20], true, false),
            ("Rectangle().EFFECT.frame(width: 9, height: 8).clipped()", [9, 8], true, true),
            ("Text(a).EFFECT.frame(width: 9, height: 8)", nil, false, false),
            ("Color.red.opacity(0.5).EFFECT", nil, false, false),
            ("Image(\"a\").frame(width: 9, height: 8).padding().EFFECT", nil, false, true),
            ("content.EFFECT", nil, nil, false),
            ("RoundedRectangle(cornerRadius: 9).fill(.red).EFFECT", nil, true, false),
            ("Color.red.clipShape(.rect(cornerRadius: 9)).EFFECT", nil, true, false),
            ("Color.red.clipShape(Circle()).EFFECT", nil, false, false),
            ("Color.red.frame(width: 5, height: 6).visualEffect { view, _ in view.EFFECT }", [5, 6], true, false),
        ] as [(String, SIMD2<Float>?, Bool?, Bool)])
    func theViewUnderAnEffect(source: String, size: SIMD2<Float>?, isOpaque: Bool?, isClipped: Bool) throws {
        let view = try #require(
            App(source.replacing("EFFECT", with: "layerEffect(ShaderLibrary.blur(.float(1)))")).sites("blur").first?
                .view)
        #expect(view.size == size && view.isOpaque == isOpaque && view.isClipped == isClipped)
    }

    @Test(arguments: [
        ("ScrollView { Text(a) }.padding().EFFECT", true), ("ScrollView { Text(a).EFFECT }", false),
        ("VStack { Text(a); List { } }.EFFECT", true),
        ("struct Web: UIViewRepresentable {}; Web().EFFECT", true),
        ("struct List: View { var body: some View { Text(a) } }; List().EFFECT", false),
        ("extension View { func soft() -> some View { EFFECT } }; Text(a).soft(); TextField(a).soft()", true),
        (
            "struct Soft { func body(content: Content) -> some View { content.EFFECT } }; Form { }.modifier(Soft())",
            true
        ),
    ])
    func aViewThatUIKitDraws(source: String, isFaulty: Bool) throws {
        #expect(
            try App(source.replacing("EFFECT", with: "layerEffect(ShaderLibrary.blur(.float(1)))")).codes
                == (isFaulty ? [.platformView] : []))
    }

    @Test func boundsInACanvasFilter() throws {
        let function = App.declare("fade", .color, [("color", .color), ("bounds", .float4)])
        func codes(_ argument: String) throws -> [Finding.Code] {
            try App(
                "Canvas { c, size in c.addFilter(.colorShader(ShaderLibrary.fade(\(argument)))) }",
                functions: [function]
            ).codes
        }
        #expect(
            try codes(".boundingRect") == [.boundsInCanvas] && codes(".float4(0, 0, size.width, size.height)").isEmpty)
    }

    @Test func generatedFactoriesAreCalls() throws {
        let app = try App("v.shaderEffect(.blur(radius: 3)); v.layerEffect(ShaderCatalog.glassFrost())")
        #expect(
            app.passes && app.report.checkedCount == 2 && app.sites("blur").first?.values["radius"]?.components == [3])
        #expect(try App("v.colorEffect(ShaderCatalog.blur())").codes == [.callKind])
    }
}
