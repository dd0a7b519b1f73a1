import EffectLoader
import EffectProject
import MediaIO
import Rendering
import StitchFXHost
import Support

/// What `trace` prints.
package struct TraceReport: Encodable {
    private enum CodingKeys: CodingKey { case effect, pixel, color, steps, droppedSteps, notFinite }

    let effect: String
    let pixel: SIMD2<Int>
    package var trace: Trace
    /// What the kernel drew there, if it could.
    private let drawn: Picture.Pixel?

    /// Traces the pixel at `point` in one step of what `RenderJob` finds for `names`: the last, unless `step` gives its number.
    /// `values` add to each step's settings.
    package init(
        of names: [String], step: Int? = nil, at point: SIMD2<Float>, options: RenderOptions,
        values: [[String: ParameterValue]] = [], cleanup: CleanupScope, warn: @escaping DiagnosticHandler
    ) throws {
        let loader = EffectLoader.withPrebuiltEffects(isMetalOnly: names.count == 1, warn: warn)
        try EffectFinder(loader: loader, options: options).refuseScene(names[0], to: "trace")
        var job = try RenderJob(names, options: options, over: InputMedia(options.input, warn: warn), loader: loader)
        let position = (step ?? job.sources.count) - 1
        guard position < job.sources.count else {
            throw UsageError("there is no step \(position + 1); the last is \(job.sources.count)")
        }
        for (index, own) in values.enumerated() {
            for (name, value) in own { try job.chain.effects[index].give(name, value) }
        }
        job.chain.effects.removeSubrange((position + 1)...)
        let source = job.sources[position]
        effect = source.name
        pixel = try job.frame.pixel(at: point)
        let tracer = try Tracer(
            file: loader.source(of: source), effect: source.bound(), arithmetic: options.engine.arithmetic)
        let (input, padded) = try job.input(toStep: position, cleanup: cleanup)
        trace = try tracer.trace(job.chain.effects[position], at: pixel, over: input, in: padded)
        drawn = trace.unfinishedLoop == nil ? (try? job.drawStill(cleanup: cleanup))?[pixel.x, pixel.y] : nil
    }

    private var color: TracedValue? { trace.color.map { color in .parts(color.indices.map { .half(color[$0]) }) } }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(effect, forKey: .effect)
        try container.encode(pixel, forKey: .pixel)
        try container.encode(color, forKey: .color)
        try container.encode(trace.steps, forKey: .steps)
        try container.encode(trace.droppedStepCount, forKey: .droppedSteps)
        try container.encodeIfPresent(trace.nonFinite, forKey: .notFinite)
    }

    package func text(all: Bool) throws -> String {
        var lines = [try TraceListing(trace, showsAll: all).text(), ""]
        if trace.droppedStepCount > 0 {
            lines.append("Only the first \(Trace.stepLimit) values are shown; \(trace.droppedStepCount) more follow.")
        }
        if let origin = trace.nonFinite { lines.append("\(origin.place): not finite from here: \(origin.description)") }
        if let color, let codes = trace.pixel {
            lines.append("\(effect) at pixel \(pixel.x),\(pixel.y) gives \(color), stored as \(codes.text)")
        }
        return lines.joined(separator: "\n")
    }

    /// The kernel works out constants when it is compiled, and so may differ in a last bit, which noise magnifies.
    package var mismatch: String? {
        guard let traced = trace.pixel, let drawn, zip(traced.codes, drawn.codes).contains(where: { abs($0 - $1) > 1 })
        else { return nil }
        return "the picture has \(drawn.text) here: the shader magnifies rounding errors, "
            + "or takes a derivative where its neighbours do not"
    }
}

extension Picture.Pixel {
    fileprivate var codes: [Int] { [red, green, blue, alpha].map(Int.init) }
    fileprivate var text: String { codes.map(String.init).joined(separator: ", ") }
}

extension Frame {
    fileprivate func pixel(at point: SIMD2<Float>) throws -> SIMD2<Int> {
        let (width, height) = try pixelSize()
        let pixel = (point * scale).rounded(.down)
        guard all(pixel .>= 0), all(pixel .< SIMD2(Float(width), Float(height))) else {
            throw UsageError(
                "--at \(point.text(joinedBy: ",")) is outside the view, which is \(size.text(joinedBy: "x")) points")
        }
        return SIMD2<Int>(pixel)
    }
}
