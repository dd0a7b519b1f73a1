import EffectModel
import EffectProject
import Support
import Testing

private typealias Arguments = KeyValuePairs<String, ParameterType>

/// `entry` is the rest of a catalog's entry, and stands on that file's second line.
private func bind(_ arguments: Arguments, as kind: EffectKind = .layer, entry: String? = nil) throws -> BoundEffect {
    let place = SourcePlace(file: "f.metal", line: 1)
    let declaration = EffectDeclaration(
        name: "f", place: place, kind: kind, arguments: arguments.map { .init(name: $0, type: $1, place: place) })
    let catalog = try entry.map { try Catalog(Array("{effects: [{name: 'f', title: 'F',\n\($0)}]}".utf8), file: "c") }
    return try BoundEffect(declaration, entry: catalog?.entries[0])
}

private func parameter(_ type: ParameterType, _ item: String) throws -> ParameterDescription {
    try bind(["p": type], entry: "kind: 'layer', parameters: [{name: 'p', \(item)}]").description.parameters[0]
}

@Suite struct BindingTests {
    @Test func bindsByNameAndTypeInAnyOrderAndCase() throws {
        let effect = try bind(
            ["c": .color, "iMouse": .float2, "size": .float, "TIME": .float, "frame": .float4, "touchage": .float],
            as: .color)
        #expect(
            effect.signature.sources == [
                .inputColor, .uniform(.touch), .parameter(0), .uniform(.time), .uniform(.bounds), .uniform(.touchAge),
            ])
        #expect(effect.description.parameters.map(\.name) == ["size"])
        #expect(effect.description.reads == [.touch, .time, .bounds, .touchAge])
    }

    @Test func theNameListedFirstWins() throws {
        let effect = try bind(["resolution": .float2, "viewSize": .float2])
        #expect(effect.signature.sources == [.parameter(0), .uniform(.size)])
    }

    @Test func bindOverridesNames() throws {
        let effect = try bind(
            ["seconds": .float, "time": .float, "size": .float2, "resolution": .float2],
            entry: "kind: 'layer', bind: {seconds: 'time', size: 'param'}, parameters: [{name: 'time', default: 2}]")
        #expect(effect.signature.sources == [.uniform(.time), .parameter(0), .parameter(1), .uniform(.size)])
        #expect(
            effect.mismatches.map(\.headline) == [
                "c:1:19: warning: the entry for 'f' lacks its param 'size'; add it to \"parameters\""
            ])
    }

    @Test func theCatalogsKindMakesAFillOfAColourEffect() throws {
        let effect = try bind(["tint": .color], as: .color, entry: "kind: 'fill'")
        #expect(effect.signature.kind == .fill)
        #expect(effect.signature.sources == [.parameter(0)])
    }

    @Test(arguments: [
        ("kind: 'color'", "2:7: error: 'f' has the signature of a layer effect; change its kind to \"layer\""),
        ("kind: 'layer', bind: {amount: 'tim'}", "2:31: error: unknown uniform 'tim'; did you mean 'time'?"),
        ("kind: 'layer', bind: {amount: 'size'}", "2:23: error: 'amount' is of type float, but size is a float2"),
        ("kind: 'layer', parameters: [{name: 'amount'}]", "2:36: error: the param 'amount' needs a \"default\""),
    ])
    func placesADisagreement(entry: String, message: String) {
        #expect(fault { try bind(["time": .float, "amount": .float], entry: entry) } == "c:" + message)
    }
}

@Suite struct ParameterValueTests {
    @Test(
        arguments: [
            (.float, "2.5", [2.5]), (.float3, "[1, 2, 3]", [1, 2, 3]), (.floatArray, "[]", []), (.image, "null", []),
            (.color, "'#FF0000'", [1, 0, 0, 1]), (.color, "'#ffffff33'", [0.2, 0.2, 0.2, 0.2]),
            (.colorArray, "[[1, 0.5, 0, 0.5], '#0000ff']", [0.5, 0.25, 0, 0.5, 0, 0, 1, 1]),
        ] as [(ParameterType, String, [Float])])
    func readsADefault(type: ParameterType, text: String, expected: [Float]) throws {
        #expect(try parameter(type, "default: \(text)").defaultValue == expected)
    }

    @Test func aLimitIsOneNumberOrOneForEachComponent() throws {
        let described = try parameter(.float2, "default: [1, 2], min: 0, max: [3, 4], step: 0.5")
        #expect((described.minimum, described.maximum, described.step) == ([0, 0], [3, 4], 0.5))
    }

    @Test(
        arguments: [
            (.float2, "default: 1", "so its default is a list of 2 numbers"),
            (.float, "default: 1e39", "not finite"),
            (.float, "default: 9, max: 8", "is above its max"),
            (.floatArray, "default: [1, -1], min: 0", "is below its min"),
            (.float, "default: 1, min: 2, max: 0", "the min of 'p' is above its max"),
            (.float, "default: 1, step: 0", "a step must be above 0"),
            (.color, "default: 'red'", "takes a colour"),
            (.color, "default: [255, 0, 0]", "takes a colour"),
            (.color, "default: '#000000', min: 0", "has no range"),
            (.image, "default: 'mask.gif'", "the path of a PNG or a JPEG"),
        ] as [(ParameterType, String, String)])
    func refuses(type: ParameterType, item: String, words: String) {
        let message = fault { try parameter(type, item) }
        #expect(message.hasPrefix("c:2:") && message.contains(words))
    }

    @Test func coloursAreShownAsTheyWereWritten() {
        let colors = ["#12ab9f", "#12ab9f40", "#00000000"]
        #expect(ColorNotation.hex(of: colors.flatMap { ColorNotation.color(hex: $0)! }) == colors)
    }

    @Test func aDefaultArgumentComesBeforeAGuess() throws {
        let place = SourcePlace(file: "f")
        let radius = EffectDeclaration.Argument(
            name: "radius", type: .float2, place: place, defaultValue: [0.25, .infinity])
        let effect = try BoundEffect(EffectDeclaration(name: "f", place: place, kind: .layer, arguments: [radius]))
        #expect(effect.description.parameters[0].defaultValue == [0.25, .greatestFiniteMagnitude])
    }

    @Test func startingValuesShowSomething() throws {
        let effect = try bind([
            "progress": .float, "blur_radius": .float, "maxSamples": .float, "from": .color, "to": .color,
            "start": .float2, "end": .float2, "stops": .floatArray, "colors": .colorArray,
        ])
        let starts = effect.description.parameters.map(\.defaultValue)
        #expect(starts[0...2] == [[0.5], [8], [16]])
        #expect(starts[3] != starts[4] && starts[5] != starts[6])
        #expect(starts[7].count >= 2 && starts[8].count >= 8)
    }

    @Test(arguments: [
        ("bind: {amout: 'time'}", "2:23: warning: 'f' has no 'amout'; did you mean 'amount'?"),
        ("parameters: [{name: 'sway', default: 3}]", "2:36: warning: 'f' has no 'sway'; did you mean 'amount'?"),
        ("parameters: [{name: 'tint', default: '#ff0000'}]", "2:36: warning: unknown param 'tint'"),
        ("parameters: [{name: 'time'}]", "2:36: warning: 'time' is bound to the uniform time; to make it a param"),
    ])
    func aNameThatIsGoneStopsNoPicture(entry: String, message: String) throws {
        let effect = try bind(["time": .float, "amount": .float], entry: "kind: 'layer', " + entry)
        #expect(effect.mismatches.first?.headline.hasPrefix("c:" + message) == true, "\(effect.mismatches)")
    }
}
