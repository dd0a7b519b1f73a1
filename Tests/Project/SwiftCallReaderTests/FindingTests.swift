import Testing

@Suite struct FindingTests {
    @Test func anUnknownNameSuggestsTheNearest() throws {
        let app = try App("\n  view.distortionEffect(ShaderLibrary.wvae(.float(1)), maxSampleOffset: .zero)")
        #expect(app.messages == ["no [[stitchable]] function is named 'wvae'; did you mean 'wave'?"])
        #expect(app.report.findings.map { [$0.place.line, $0.place.column] } == [[2, 25]])
        #expect(try App("ShaderLibrary.frost()").messages.first?.hasSuffix("did you mean 'glass::frost'?") == true)
    }

    @Test func aBrokenOrDoubledFunctionStartsNoCascade() throws {
        let call = "view.colorEffect(ShaderLibrary.wave())"
        for app in [
            try App(call, functions: [], broken: ["wave"]), try App(call, functions: App.functions + App.functions),
        ] {
            #expect(app.codes.isEmpty && app.report.checkedCount == 0)
            #expect(app.report.unchecked.map(\.reason) == ["'wave' has a fault of its own"])
        }
    }

    @Test func theWrongModifierIsOneFinding() throws {
        let app = try App("view.colorEffect(ShaderLibrary.blur(.float(1)))")
        #expect(app.messages == ["'blur' is a layer effect, but is used with 'colorEffect'; use it with 'layerEffect'"])
        #expect(try App("Circle().fill(ShaderLibrary.tint(.float(1)))").codes == [.callKind])
        #expect(try App("view.colorEffect(ShaderLibrary.bars(.floatArray(x)))").codes == [.callKind])
        #expect(try App("context.addFilter(.colorShader(ShaderLibrary.blur(.float(1))))").codes == [.callKind])
        #expect(try App("context.fill(path, with: .shader(ShaderLibrary.bars(.floatArray(x))))").passes)
    }

    @Test func compilingWarmsAndHasAUsage() throws {
        let wrong = try App("try await ShaderLibrary.blur(.float(0)).compile(as: .shapeStyle)")
        #expect(
            wrong.messages == [
                "'blur' is a layer effect, but is compiled as .shapeStyle; use 'compile(as: .layerEffect)'"
            ])
        let right = try App("let s = ShaderLibrary.blur(.float(0)); try await s.compile(as: .layerEffect)")
        #expect(right.passes && right.warmed == ["blur"] && right.report.sites.isEmpty)
        #expect(try App("view.layerEffect(ShaderLibrary.blur(.float(0)))").warmed.isEmpty)
    }

    @Test func compilingInALoopWarmsEach() throws {
        let app = try App(
            """
            let all = [ShaderLibrary.blur(.float(0)), ShaderLibrary.wave(.float(0))]
            for shader in all where isLayer(shader) { try await shader.compile(as: .layerEffect) }
            for (shader, usage) in [(ShaderLibrary.tint(.float(0)), Shader.UsageType.colorEffect)] {
                try await shader.compile(as: usage)
            }
            view.fill(ShaderLibrary.bars(.floatArray([])))
            """)
        #expect(app.codes.isEmpty && app.warmed == ["blur", "wave", "tint"])
    }

    @Test func aWrongCountShowsBothLists() throws {
        let app = try App("view.layerEffect(ShaderLibrary.blur(.boundingRect, .float(1)))")
        #expect(app.messages == ["'blur' takes 1 argument from Swift, but this call passes 2; pass (.float)"])
        #expect(
            app.report.findings.first?.notes.map(\.message) == [
                "the function takes (radius: .float)", "the call passes (.float4, .float)",
            ])
        #expect(try App("view.layerEffect(ShaderLibrary.blur())").codes == [.callArguments])
        #expect(try App("view.layerEffect(ShaderLibrary.blur(a, b))").codes == [.callArguments])
    }

    @Test func anArrayBringsItsOwnCount() throws {
        #expect(try App("view.fill(ShaderLibrary.stripes(.boundingRect, .colorArray(c)))").passes)
        #expect(
            try App("view.fill(ShaderLibrary.stripes(.boundingRect, .colorArray(c), .float(n)))").codes == [
                .callArguments
            ])
        #expect(
            try App("view.fill(ShaderLibrary.stripes(.boundingRect, .floatArray(c)))").messages == [
                "'stripes' takes 'colors' as a half4 pointer and its count, but this call passes .floatArray; pass .colorArray"
            ])
    }

    @Test func oneImageAtMost() throws {
        #expect(try App("view.layerEffect(ShaderLibrary.mask(.image(a), .float2(b)))").passes)
        #expect(
            try App("view.layerEffect(ShaderLibrary.mask(.image(a), .image(b)))").messages == [
                "SwiftUI passes one image at most, but this call to 'mask' has 2; keep one"
            ])
    }

    @Test func aCallTellsAFillFromAColorEffect() throws {
        let fill = "view.foregroundStyle(ShaderLibrary.tint(.color(.red), .float(1)))"
        let app = try App(fill)
        #expect(app.passes && app.fills == ["tint"])
        #expect(app.sites("tint").first?.values.keys.sorted() == ["amount", "color"])
        #expect(try App(fill, "view.colorEffect(ShaderLibrary.tint(.float(1)))").fills.isEmpty)
        #expect(try App(fill, settled: ["tint": .color]).codes == [.callKind])
        #expect(try App("view.colorEffect(ShaderLibrary.tint(.color(.red), .float(1)))").codes == [.callArguments])
    }

    @Test func aDefaultInMetalIsNotTrusted() throws {
        var function = App.declare("blur", .layer, [("radius", .float)])
        function.arguments[0].defaultValue = [4]
        let app = try App("view.layerEffect(ShaderLibrary.blur())", functions: [function])
        #expect(app.codes.isEmpty && app.report.unchecked.count == 1)
    }

    @Test func aFactoryIsWrongOnce() throws {
        let app = try App(
            "func make(_ x: Double) -> Shader { ShaderLibrary.blur(.float(x), .float(x)) }",
            "a.layerEffect(make(1)); b.layerEffect(make(2))")
        #expect(app.codes == [.callArguments] && app.report.checkedCount == 1)
    }
}
