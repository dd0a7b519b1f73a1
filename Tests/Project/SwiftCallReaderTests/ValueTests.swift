import EffectProject
import StaticChecks
import Testing

@Suite struct ValueTests {
    private func value(_ argument: String, with members: String = "") throws -> WrittenValue? {
        let app = try App("struct A { \(members)\nvar shader: Shader { ShaderLibrary.any(\(argument)) } }")
        return try #require(app.swift.calls.first?.arguments?.first).value
    }

    @Test(
        arguments: [
            (".float(-1_000.5)", [-1000.5]), (".float(0x10 - 0b11)", [13]), (".float(1 + 2 * (3 - 1) / 8)", [1.5]),
            (".float(Float(count) / 2)", [1.5]), (".float(2 * .pi)", [2 * Float(Double.pi)]),
            (".float(size.height)", [4]),
            (".float2(1, 2)", [1, 2]), (".float2(size)", [3, 4]), (".float2(CGPoint.zero)", [0, 0]),
            ("Shader.Argument.float4(1, 2, 3, Self.gap)", [1, 2, 3, 8]), (".floatArray([1, 1 / 2])", [1, 0.5]),
            (".color(Color(red: 1, green: 0.5, blue: 0, opacity: 0.5))", [0.5, 0.25, 0, 0.5]),
            (".colorArray([.white.opacity(0.5), Color(white: 0.25)])", [0.5, 0.5, 0.5, 0.5, 0.25, 0.25, 0.25, 1]),
        ] as [(String, [Float])]) func fixedValues(argument: String, components: [Float]) throws
    {
        let members = "let count = 3; let size: CGSize = .init(width: 3, height: 4); static let gap = 8.0"
        let value = try #require(try value(argument, with: members))
        #expect(value.components == components && value.isFixed)
    }

    @Test(arguments: [
        ".float(time)", ".float(Float(count / 2))", ".float(1.0 / 0)", ".float(1e60)", ".float2(1, x)",
        ".color(.accentColor)", ".color(theme.red)",
    ])
    func unknownValues(argument: String) throws {
        #expect(try value(argument, with: "let count = 3") == nil)
    }

    @Test(arguments: [
        "@State private var x = 4.0", "var x: Double { on ? 4 : 5 }",
        "let x: Double; init(x: Double = 4) { self.x = x }",
    ]) func valuesThatMayChangeAreNotFixed(member: String) throws {
        let value = try #require(try value(".float(x * 2)", with: member))
        #expect(value.components == [8] && !value.isFixed)
    }

    @Test func aSystemColorIsOnlyNear() throws {
        let value = try #require(try value(".color(.blue)"))
        #expect(value.components == [0, 122 / 255, 1, 1] && !value.isFixed)
    }

    @Test func aSliderGivesARange() throws {
        let members = "@State var x = 4.0; @State var y = 1.0; var body: some View { Slider(value: $x, in: -1...9) }"
        #expect(try value(".float(Float(x))", with: members)?.range == -1...9)
        #expect(try value(".float(x * -2)", with: members)?.range == -18...2)
        #expect(try #require(try value(".float(y)", with: members)).range == nil)
    }

    @Test func eachUseOfAFactoryHasItsOwnValuesAndOffset() throws {
        let app = try App(
            """
            func soft(by radius: Double = 2) -> Shader { ShaderLibrary.blur(.float(radius)) }
            a.layerEffect(soft(by: 30), maxSampleOffset: CGSize(width: 5, height: 6))
            b.layerEffect(soft(), maxSampleOffset: .zero)
            c.layerEffect(soft(by: r), maxSampleOffset: proxy.size)
            """)
        let sites = app.sites("blur")
        #expect(sites.map { $0.values["radius"]?.components } == [[30], [2], nil])
        #expect(sites.map { $0.values["radius"]?.isFixed } == [true, true, nil])
        #expect(sites.map(\.maxSampleOffset?.components) == [[5, 6], [0, 0], nil])
        #expect(sites.map(\.maxSampleOffset?.place.line) == [2, 3, nil])
    }
}
