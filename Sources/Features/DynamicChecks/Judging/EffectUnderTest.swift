import CodeGen
import CompilerDriver
import EffectLoader
import EffectModel
import EffectProject
import Rendering
import StaticChecks
import StitchFXHost
import Support

/// An effect that a check draws, compiled and loaded.
final class EffectUnderTest {
    let source: ProjectEffect
    /// Nil if the result of its sweep cannot be kept.
    let cacheKey: [[UInt8]]?
    let description: EffectDescription
    let signature: EffectSignature
    let entry: CatalogEntry?
    /// Nil for a plugin, which cannot be instrumented.
    let probed: ProbedEffect?
    /// The params whose defaults are guesses.
    let guessed: Set<String>
    /// Whether the trials that are being drawn have guessed values.
    var usesGuesses = false

    /// Whether an image param has no picture of its own, so that it is the input and the effect may well change nothing.
    let lacksPicture: Bool

    private let pictures: [String: Picture]
    private let file: FilePath
    private let makePlain: () throws -> Effect
    private var plain: Effect?
    private let context: SweepContext
    /// Whether a fault that covers next to nothing is wanted, so that every pixel has to be drawn.
    let isPedantic: Bool
    private let report: (Finding, _ isGuess: Bool) -> Void

    /// Before each trial is drawn, `report` gets the finding to complete if this process then dies.
    init(_ request: SweepRequest, context: SweepContext, report: @escaping (Finding, _ isGuess: Bool) -> Void) throws {
        self.report = report
        file = request.file
        isPedantic = request.isPedantic
        self.context = context
        let loader = context.loader
        let index = try ProjectIndex(ofFile: file, settings: request.settings, reader: context)
        guard var effect = index.effects.first(where: { $0.name == request.name }) else {
            throw Diagnostic("'\(request.name)' is no longer declared; check again")
        }
        effect.usage = AppUsage(isFill: request.isFill)
        let bound = try effect.bound()
        signature = bound.signature
        source = effect
        let key = request.cacheKey(for: effect)
        // One that cannot be read has its own finding.
        let pictures = bound.pictures.compactMapValues { try? Picture(named: $0) }
        self.pictures = pictures
        // A picture may have been saved meanwhile.
        cacheKey = pictures.isEmpty || key == request.cacheKey(for: effect) ? key : nil
        lacksPicture = bound.description.parameters.contains { $0.type == .image && pictures[$0.name] == nil }
        entry = try effect.entry()
        // Swift code can pass what the catalog's ranges would clamp.
        makePlain = { [effect] in
            guard !effect.file.isPlugin else { return try loader.load(effect, BuildOptions(.kernel(.chosen()))) }
            // A host draws no further outside the view than the effect promises.
            var unbounded = bound.withoutRanges
            unbounded.description.maxSampleOffset = SIMD2(repeating: 4096)
            return try Plugin(
                library: loader.source(of: effect).library(of: unbounded, BuildOptions(.bytecode(.chosen())))
            ).effects[0]
        }
        if file.isPlugin { plain = try makePlain() }
        probed = file.isPlugin ? nil : try ProbedEffect(file: loader.source(of: effect), effect: bound.withoutRanges)

        var description = bound.description
        // A plugin gets every uniform, and need not say which it reads.
        if file.isPlugin && description.reads.isEmpty { description.reads = Set(Uniform.allCases) }
        self.description = description
        guessed = bound.guessed
    }

    var place: SourcePlace { signature.declaration.place }

    /// Nil for a plugin.
    func measure(_ trial: Trial, as variant: ProbedEffect.Variant = .exactHalf, in subsample: Subsample? = nil) throws
        -> Measurement?
    {
        try probed(for: trial)?.measure(
            over: input(of: trial), in: trial.frame, with: context.renderer(), as: variant, tiles: subsample?.tiles)
    }

    func origin(ofNonFiniteAt pixel: SIMD2<Int>, in trial: Trial) throws -> NonFiniteOrigin? {
        try probed(for: trial)?.origin(
            ofNonFiniteAt: pixel, over: input(of: trial), in: trial.frame, as: .exactHalf)
    }

    func pixels(_ trial: Trial) throws -> Pixels { try measure(trial).map(Pixels.init) ?? draw(trial) }

    /// Draws as a host does, into a picture that starts as `sentinel`.
    func draw(_ trial: Trial, onto sentinel: Picture.Pixel = .clear, over other: Picture? = nil) throws -> Pixels {
        let plain = try self.plain ?? makePlain()
        self.plain = plain
        willDraw(trial)
        let input = try other ?? input(of: trial)
        var output = try Picture(width: input.width, height: input.height, filledWith: sentinel)
        try context.renderer().draw([applying(trial, to: plain)], over: input, in: trial.frame, into: &output)
        return Pixels(output)
    }

    func input(of trial: Trial) throws -> Picture {
        try context.input(of: trial)
    }

    /// A finding that `trial` shows, with `flags` added to its reproduction.
    func finding(
        _ code: Finding.Code, at place: SourcePlace? = nil, _ message: String, in trial: Trial, flags: [String] = []
    ) -> Finding {
        var finding = Finding(code, effect: description.name, at: place ?? self.place, message)
        finding.effectFile = file
        let open = description.parameters.map(\.name).filter { name in
            guessed.contains(name) || entry?.parameters.contains { $0.name == name } != true
        }
        let stem = description.name.split { !$0.isLetter && !$0.isNumber && $0 != "_" }.joined(separator: "-")
        finding.reproduction =
            ["render", (file.string.hasPrefix("-") ? "./" : "") + "\(file):\(description.name)"]
            + trial.flags(for: description, setting: Set(open)) + (probed?.roundsHalves == true ? ["--exact-half"] : [])
            + flags
            + ["-o", "\(stem)-\(code.rawValue).png"]
        for parameter in description.parameters {
            guard let value = trial.values[parameter.name], parameter.clamped(value) != value else { continue }
            let remark =
                "the call's '\(parameter.name)' is outside the catalog's range; widen that, or render clamps it"
            finding.notes.append(Diagnostic(remark, at: entry?.place, severity: .note))
        }
        return finding
    }

    private func applying(_ trial: Trial, to effect: Effect) throws -> Effect {
        var effect = try trial.applied(to: effect)
        for (name, picture) in pictures { try effect.set(name, to: picture) }
        return effect
    }

    private func willDraw(_ trial: Trial) { report(finding(.warmFailed, "", in: trial), usesGuesses) }

    private func probed(for trial: Trial) throws -> ProbedEffect? {
        guard var probed else { return nil }
        willDraw(trial)
        probed.effect = try applying(trial, to: probed.effect)
        return probed
    }
}

extension Pixels {
    init(_ measurement: Measurement) { self.init(width: measurement.width, colors: measurement.colors) }
}
