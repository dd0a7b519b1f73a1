import ShaderIR
import Support

/// The instrument that adds a `SanitizedShader`'s checks.
final class Sanitizer: Instrument {
    /// In points. A sample counts towards the reach if it lands in the view, or in a small view's surroundings up to this size.
    private static let leastSide = 400.0
    /// A float of this size holds about five bits of an angle's phase.
    private static let largeAngle = Double(1 << 21)

    private var sites: [SanitizedShader.Site] = []
    private var indexPlaces: [SourcePlace?] = []
    private let math: ScalarMath
    /// The components of the control param.
    private let halfRounding, trigonometryError, spoiledVariables, spoiledFunctions: Input
    private var variables: [SanitizedShader.Output: Variable] = [:]

    init(_ math: ScalarMath, parameter: Int) {
        self.math = math
        halfRounding = .parameter(parameter, component: 0)
        trigonometryError = .parameter(parameter, component: 1)
        spoiledVariables = .parameter(parameter, component: 2)
        spoiledFunctions = .parameter(parameter, component: 3)
        math.builder.atStart {
            for output in [SanitizedShader.Output.reachX, .reachY, .faults, .index, .count, .samples] {
                variables[output] = math.builder.declare(output.kind.valueType, count: 1)
            }
        }
    }

    private subscript(output: SanitizedShader.Output) -> Term {
        get { math.term(math.builder.load(from: variables[output]!, index: math.constant(0).value), output.kind) }
        set { math.builder.store(newValue.value, in: variables[output]!, index: math.constant(0).value) }
    }

    func outputs(color: [Term]) -> [Value] {
        flag(SanitizedShader.Faults.color, unlessFinite: color)
        flag(
            SanitizedShader.Faults.shownNaN,
            if: color.map { $0.differs(from: $0) }.combined(by: |) & color[3].differs(from: 0))
        let codes = color.enumerated().map { channel, value in
            let code = (value.converted(to: .float).clamped(0, 1) * 255).applying(.roundToEven)
            return code.converted(to: .int).converted(to: .uint) << (8 * channel)
        }
        return SanitizedShader.Output.allCases.map { output in
            output == .color ? codes.reduce(codes[0]) { $0 | $1 }.value : self[output].bits.value
        }
    }

    func attached(to shader: ValidShader) -> SanitizedShader {
        let operations = shader.shader.operations
        let metadata = SanitizedShader.Metadata(
            indexPlaces: indexPlaces, roundsHalves: operations.contains(.input(halfRounding)),
            approximates: operations.contains(.input(trigonometryError)),
            // The optimiser removes what is set before it is read.
            sites: sites.filter { $0.hazard != .unsetVariable || operations.contains(.input(spoiledVariables)) },
            alwaysEnds: LoopBounds(shader).maxCost != nil)
        return SanitizedShader(shader: shader, metadata: metadata)
    }

    func didSample(at position: [Term], color: [Term]) {
        self[.samples] = self[.samples].applying(.add, 1)
        flag(SanitizedShader.Faults.samplePosition, unlessFinite: position)
        let isNear = zip(position, [Input.width, .height].map(math.input)).map { coordinate, side in
            let margin = (side.like(Self.leastSide) - side).applying(.maximum, 0) + 1
            return (coordinate > -margin) & (coordinate < side + margin)
        }.combined(by: &)
        for (axis, output) in [SanitizedShader.Output.reachX, .reachY].enumerated() {
            let distance = position[axis].applying(.subtract, math.position[axis]).magnitude
            self[output] = self[output].applying(.maximum, isNear.select(distance, 0))
        }
    }

    func didIndex(_ index: Term, among count: Term, isOutOfBounds: Term) {
        indexPlaces.append(math.builder.place)
        let shift = Int(SanitizedShader.Faults.bitCount)
        let isFirst = isOutOfBounds & (self[.faults] >> shift).equals(0)
        self[.faults] = isFirst.select(self[.faults] | (indexPlaces.count << shift), self[.faults])
        self[.index] = isFirst.select(index, self[.index])
        self[.count] = isFirst.select(count, self[.count])
    }

    func half(_ exact: Term, rounded: Term) -> Term {
        math.input(halfRounding).differs(from: 0).select(rounded, exact)
    }

    /// Adds the error. Its sign is a hash of the angle, since a real GPU is repeatable. Zero stays exact, as on any
    /// GPU.
    func approximate(_ result: Term, of angle: Term) -> Term {
        let direction = Term(bits: angle.bits * 0x9e37_79b1, as: .float)
        let error = math.input(trigonometryError).signed(as: direction)
        let moved = result.applying(.add, error)
        return ((moved.magnitude <= 1) & (angle.magnitude > 0)).select(moved, result)
    }

    func unset(_ name: String) -> Term? { isSpoiled(.unsetVariable, named: name).select(math.constant(Float(1000)), 0) }

    /// The cases are those reported of Apple's fast maths.
    func result(_ exact: Term, of function: String, _ arguments: [Term]) -> Term {
        let x = arguments[0]
        var wrong = exact.like(Double.nan)
        let isUndefined: Term
        switch function {
        case "atan2": isUndefined = x.equals(0) & arguments[1].equals(0)
        case "tanh": isUndefined = x > 45
        case "pow":
            let exponent = arguments[1].converted(to: .float)
            isUndefined = (x < 0) & exponent.applying(.subtract, (exponent * 0.5).applying(.floor) * 2).equals(1)
            wrong = exact.magnitude
        default:
            let isLarge = x.magnitude > Self.largeAngle
            return isLarge.constant?.bool == false
                ? exact : (isLarge & isSpoiled(.largeAngle, named: function)).select(exact.like(0), exact)
        }
        guard isUndefined.constant?.bool != false else { return exact }
        flag(SanitizedShader.Faults.undefinedMaths, if: isUndefined)
        return (isUndefined & isSpoiled(.undefinedMaths, named: function)).select(wrong, exact)
    }

    private func isSpoiled(_ hazard: SanitizedShader.Hazard, named name: String) -> Term {
        let site = SanitizedShader.Site(hazard: hazard, name: name, place: math.builder.place)
        if !sites.contains(site) { sites.append(site) }
        let count = math.input(hazard == .unsetVariable ? spoiledVariables : spoiledFunctions)
        return (hazard == .largeAngle ? -count : count) > sites.filter { $0.hazard == hazard }.firstIndex(of: site)!
    }

    private func flag(_ fault: UInt32, unlessFinite terms: [Term]) {
        flag(fault, if: ~terms.map(\.isFinite).combined(by: &))
    }

    private func flag(_ fault: UInt32, if condition: Term) {
        self[.faults] = condition.select(self[.faults] | Int(fault), self[.faults])
    }
}

extension SanitizedShader.Output {
    fileprivate var kind: ScalarKind {
        switch self {
        case .reachX, .reachY: .float
        case .color, .faults, .samples: .uint
        case .index, .count: .int
        }
    }
}
