import EffectModel

/// What an app's calls say of one effect. It stands in for what a catalog does not say.
package struct AppUsage: Sendable {
    /// Whether it reads as a colour effect, and is only ever called as a fill.
    package private(set) var isFill = false
    /// The arguments that every call gives the view's size, its bounds or the time.
    package private(set) var uniforms: [String: Uniform] = [:]
    /// The view's size in points, where a call gives one.
    package private(set) var size: SIMD2<Float>?
    private var values: [String: [WrittenValue]] = [:]
    private var kept: Set<String> = []

    package init(isFill: Bool = false) { self.isFill = isFill }

    /// Calls with other names or the wrong arguments are passed over. The arguments in `parameters` are never bound,
    /// and get no range.
    package init(of declaration: EffectDeclaration, in calls: [ShaderCall], keeping parameters: Set<String> = []) {
        kept = parameters
        let drawn = calls.filter { call in
            call.name == declaration.name && (call.uses.isEmpty || call.uses.contains { $0.form != .compilation })
        }
        func fitting(_ taken: ArraySlice<EffectDeclaration.Argument>) -> [ShaderCall] {
            drawn.filter { call in call.arguments?.elementsEqual(taken) { $0.type ?? $1.type == $1.type } ?? false }
        }
        var taken = declaration.arguments.dropFirst(declaration.kind == .color ? 1 : 0)
        isFill =
            declaration.kind == .color && fitting(taken).isEmpty
            && fitting(declaration.arguments[...]).contains { $0.uses.contains { $0.kind == .fill } }
        if isFill { taken = declaration.arguments[...] }

        let calls = fitting(taken)
        size = calls.flatMap(\.uses).lazy.compactMap(\.view.size).first
        for (position, argument) in taken.enumerated() {
            let passed = calls.map { $0.arguments![position] }
            values[argument.name] = passed.compactMap(\.value).filter(\.isShown)
            let bound = Set(
                passed.filter { $0.meaning != nil || $0.value?.isShown == true }.map { $0.meaning?.uniform })
            if bound.count == 1, !parameters.contains(argument.name) { uniforms[argument.name] = bound.first! }
        }
    }

    /// The value to start a param with, if the calls give one that shows the effect.
    package func value(of argument: EffectDeclaration.Argument) -> [Float]? {
        let all = values[argument.name, default: []]
        guard let value = all.first(where: { $0.range != nil || $0.components.contains { $0 != 0 } }) ?? all.first
        else { return nil }
        guard let range = value.range, argument.role != .choice else { return value.components }
        // At zero most effects do nothing, and at either end of its run so does a transition.
        let isProgress = range == 0...1 && !value.isSlider && argument.name.lowercased().contains("progress")
        guard value.components == [0] || isProgress else { return value.components }
        let middle = range.lowerBound / 2 + range.upperBound / 2
        return [middle == 0 ? range.upperBound / 2 : middle]
    }

    /// The range of a param's sliders, widened to every value that is passed.
    package func range(of name: String) -> ClosedRange<Float>? {
        let all = values[name, default: []]
        guard all.contains(where: \.isSlider), !kept.contains(name) else { return nil }
        let ends = all.flatMap { $0.components + ($0.range.map { [$0.lowerBound, $0.upperBound] } ?? []) }
        return ends.min()!...ends.max()!
    }

}

extension ShaderCall.Meaning {
    /// A time that starts again sooner than this, in seconds, is a param that is animated.
    private static let shortestTime: Float = 60

    package var uniform: Uniform? {
        switch self {
        case .size: .size
        case .bounds, .writtenBounds: .bounds
        case .date: .time
        case .time(let range): range.upperBound - range.lowerBound < Self.shortestTime ? nil : .time
        }
    }
}
