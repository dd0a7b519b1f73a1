import CompilerDriver
import EffectLoader
import EffectModel
import EffectProject
import StaticChecks
import StitchFXHost
import Support

/// One effect to warm and sweep.
struct SweepRequest: Sendable, Codable {
    let file: FilePath
    let name: String
    var settings: CompilerSettings
    /// The view in points, if not the entry's or the usual one.
    let size: SIMD2<Float>?
    let isFill: Bool
    /// Whether to look for what does no visible harm too.
    let isPedantic: Bool
    let calls: [CallReport.Site]
    /// The values that chains give it, one set for each step.
    let stepValues: [[String: [Float]]]
    /// An entry that `--fix` would write, to be swept as well.
    var draft: EntryDraft?
    /// The digest of the program that asks.
    var program = Toolchain.programDigest
}

/// What sweeping one effect showed.
package struct SweepResult: Sendable, Codable {
    /// Waived or not.
    package internal(set) var findings: [Finding] = []
    /// The furthest that it sampled, in points. Nil if it takes no samples, or they could not be measured.
    package internal(set) var reach: SIMD2<Float>?
    /// The most samples of the view that a pixel takes at the usual values. Nil as for `reach`.
    package internal(set) var sampleCount: Int?
    /// Those that the request's draft would bring, and that there are not without it.
    var draftFindings: [Finding] = []
    /// A warning, if the sweep was cut short through no fault of the effect's.
    var caution: Diagnostic?
}

/// The part of a check that runs a user's code, and so may crash or never end.
package struct CheckRequest: ChildRequest {
    /// What the child is to do.
    enum Task: Codable {
        case describe(plugin: FilePath)
        case read(metal: FilePath, CompilerSettings)
        case sweep(SweepRequest)
    }

    /// A step of the task. All but `drawing` are its last.
    package enum Reply: Codable, Sendable {
        /// The finding to complete, should the child die before its next reply.
        case drawing(Finding, isGuess: Bool)
        case declarations(Declarations)
        case errors([Diagnostic])
        case result(SweepResult)
        case failure(Finding)
    }

    package static let command = "sweep"

    let task: Task

    /// Does the parent's requests, until one has loaded a plugin.
    package static func serve() throws {
        CurrentProcess.disableBacktraces()
        let parent = ParentProcess<CheckRequest>()
        let context = SweepContext()
        while let request = try parent.receive() {
            do {
                parent.send(try request.perform(in: context, for: parent))
            } catch {
                parent.send(.failure(request.finding(for: error)))
            }
            if request.file.isPlugin { return }
        }
    }

    private var file: FilePath {
        switch task {
        case .describe(let file), .read(let file, _): file
        case .sweep(let sweep): sweep.file
        }
    }

    func finding(for error: any Error, code: Finding.Code = .compile) -> Finding {
        if let host = error as? HostError { return finding(for: host.diagnostic, code: .warmFailed) }
        let effect: String? = if case .sweep(let sweep) = task { sweep.name } else { nil }
        return Finding(code, effect: effect, error: error, orAt: SourcePlace(file: file))
    }

    private func perform(in context: SweepContext, for parent: ParentProcess<CheckRequest>) throws -> Reply {
        let loader = context.loader
        switch task {
        case .describe(let path): return .declarations(try loader.declarations(in: path, settings: CompilerSettings()))
        case .read(let path, let settings):
            do {
                return .declarations(try context.declarations(in: path, settings: settings))
            } catch {
                return .errors(error.diagnostics)
            }
        case .sweep(let request):
            let effect = try EffectUnderTest(request, context: context) { parent.send(.drawing($0, isGuess: $1)) }
            let result = try EffectCheck(of: effect, for: request).result
            // Only this process knows all the Metal files that it has read.
            if let key = effect.cacheKey, !request.file.isPlugin {
                try loader.source(of: effect.source).remember(result, for: key)
            }
            return .result(result)
        }
    }
}
