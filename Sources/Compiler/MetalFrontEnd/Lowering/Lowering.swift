import EffectModel
import ShaderIR
import Support

/// Turns one effect's syntax tree into IR, walking it as an interpreter would and inlining each call. Metal has no
/// recursion, so a variable has one place at a time, and references are resolved at compile time.
final class Lowering {
    /// The state of a call that is being inlined.
    struct Frame {
        let function: Node
        var this: Place?
        /// What a lambda captured, by the variables' ids.
        var captures: [String: Place] = [:]
        /// The parameters of a recursive `constexpr` function whose values are known.
        var constants: [ObjectIdentifier: Term] = [:]
        var result: Place?
        var returnLabel: Label?
        var breakLabel: Label?
        var continueLabel: Label?
    }

    /// The most expressions and values that a shader may have, after inlining and before optimisation.
    static let sizeLimit = 500_000
    /// How deep a `constexpr` function may call itself.
    static let recursionLimit = 64
    /// Arrays that are indexed at run time live on a drawing thread's stack, once for each lane.
    private static let arrayScalarLimit = 16384

    let linker: Linker?
    let math: ScalarMath
    let memory: Memory
    var builder: Builder { math.builder }

    var frames: [Frame] = []
    var places: [ObjectIdentifier: Place] = [:]
    /// By the id of the storage that a closure's value points at.
    var closures: [Int: [Capture]] = [:]
    /// The buffers whose address has been taken, by their key among a pointer's targets.
    var buffers: [Int: Buffer] = [:]
    var expressionCount = 0
    var discardLabel: Label?
    var imageParameter: Int?

    init(linker: Linker?, arithmetic: Arithmetic) {
        self.linker = linker
        math = ScalarMath(arithmetic)
        memory = Memory(math)
    }

    var frame: Frame {
        get { frames[frames.count - 1] }
        set { frames[frames.count - 1] = newValue }
    }

    /// Writes the whole effect, and returns its colour.
    func color(of function: Node, signature: EffectSignature) throws -> [Term] {
        builder.place = function.place
        frames = [Frame(function: function.unit.root)]
        let color = try memory.allocate(.vector(.half, 4), for: function)
        try builder.scope { label in
            discardLabel = label
            let values = try arguments(for: signature, function: function)
            let arguments = try zip(function.parameters, values).map {
                guard case .reference(let referent) = $0.type() else {
                    return try memory.temporary($1, of: $0.type(), for: $0)
                }
                return try dereference($1, as: referent, for: $0)
            }
            let returned = try inline(function, arguments: arguments, returning: function.resultType, call: function)
            let result = try read(returned, for: function)
            builder.place = function.place
            try memory.store(signature.kind == .distortion ? sampleLayer(at: result) : result, in: color, for: function)
            return []
        }
        return try memory.load(color, for: function).terms
    }

    func optimizedShader(for function: Node, yielding results: [Value]) throws -> ValidShader {
        let shader = builder.finish(yielding: results).optimized()
        var arrayScalars = 0
        for case .declare(let variable) in shader.body.allStatements { arrayScalars += shader[variable].count }
        guard arrayScalars <= Self.arrayScalarLimit else {
            throw function.error(
                "the arrays that '\(function.name)' indexes at run time hold over \(Self.arrayScalarLimit) numbers")
        }
        return try ValidShader(shader)
    }

    /// The floats of a default argument, if they fold to constants.
    static func constantComponents(of expression: Node) -> [Float]? {
        let lowering = Lowering(linker: nil, arithmetic: Arithmetic(halfRounding: .never, isPortable: true))
        lowering.frames = [Frame(function: expression)]
        guard expression.type().component?.isFloating == true, let terms = try? lowering.value(expression).terms else {
            return nil
        }
        let shader = lowering.builder.finish(yielding: terms.map(\.value)).optimized()
        let components = (shader.body.yielded ?? []).compactMap { shader[$0].constant?.float }.filter(\.isFinite)
        return components.count == terms.count ? components : nil
    }

    private func arguments(for signature: EffectSignature, function: Node) throws -> [Datum] {
        var arguments = [Datum(math.position)]
        if signature.kind == .layer { arguments.append(.nothing) }
        for (argument, source) in zip(signature.declaration.arguments, signature.sources) {
            switch source {
            case .inputColor:
                arguments.append(Datum(channels(of: builder.compute(.inputColor, [], as: .color), as: .half)))
            case .uniform(let uniform): arguments.append(datum(for: uniform))
            case .parameter(let index):
                arguments += try data(forParameter: index, of: argument.type, function: function)
            }
        }
        return arguments
    }

    private func datum(for uniform: Uniform) -> Datum {
        switch uniform {
        case .size: Datum([.width, .height].map(math.input))
        case .bounds: Datum([math.constant(Float(0)), math.constant(Float(0))] + [.width, .height].map(math.input))
        case .time: .scalar(math.input(.time))
        case .touch: Datum([.touchX, .touchY].map(math.input))
        case .touchAge: .scalar(math.input(.touchAge))
        }
    }

    private func data(forParameter index: Int, of type: ParameterType, function: Node) throws -> [Datum] {
        var components: [Term] { (0..<type.componentCount).map { math.input(.parameter(index, component: $0)) } }
        switch type {
        case .float: return [.scalar(components[0])]
        case .float2, .float3, .float4: return [Datum(components)]
        case .color: return [Datum(components.map { $0.converted(to: .half) })]
        case .floatArray, .colorArray, .data:
            let start = Place.buffer(Buffer(parameter: index, type: type), offset: math.constant(0), .void)
            return [.pointer(try address(of: start, for: function)), .scalar(math.input(.parameterCount(index)))]
        case .image:
            imageParameter = index
            return [.scalar(math.constant(Self.imageTexture))]
        }
    }
}
