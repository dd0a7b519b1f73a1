import EffectProject
import LiveReload
import Rendering
import Support

/// The checks and traces that pages have asked for. It cancels those that are out of date, and remembers each check.
final class Inspections: Sendable {
    /// All that an answer depends on.
    struct Version: Equatable {
        let revision: Int
        let state: LiveEffect.State
        /// The warm-up list and the other entries make no new revision.
        let catalogs: [FileStamp?]
        let unsavedCatalogs: [String?]

        init(_ effect: LiveEffect, unsaved: UnsavedText) {
            revision = effect.revision
            state = effect.isBuilt ? .current : effect.state
            catalogs = CatalogSet.locations(applyingTo: effect.file).map(\.stamp)
            unsavedCatalogs = CatalogSet.locations(applyingTo: effect.file).map { unsaved[$0] }
        }
    }

    /// Someone who leafs through the effects wants only the last ones.
    private static let mostRunning = 3

    private let gallery: GalleryState
    /// Oldest first. A check stays after it has ended, for its answer. Nil once stopped.
    private let inspections = Locked<[Inspection]?>([])

    init(_ gallery: GalleryState) { self.gallery = gallery }

    func findings(of effect: LiveEffect) throws -> String {
        try answer(.check, about: effect, options: nil).json
    }

    func trace(_ parameters: FrameParameters, of effect: LiveEffect, at point: SIMD2<Float>?) throws
        -> InspectionRequest.Answer
    {
        guard let point else { throw Diagnostic("the message lacks 'at'") }
        guard effect.isBuilt else { throw Diagnostic("'\(effect.name)' has changed; it can be traced once it builds") }
        var options = RenderOptions()
        options.view = ViewOptions(try parameters.frame(edge: gallery.options.view.edge))
        let effects = try parameters.steps().map { try gallery.effect(named: $0.effect) }
        let values = try zip(parameters.steps(), effects).map { try PageValues($0.settings, of: $1, in: gallery) }
        let input = try gallery.subject(parameters.subject)
        defer { withExtendedLifetime((values, input)) {} }
        options.input = input.source
        options.engine.arithmetic = gallery.options.engine.arithmetic
        options.engine.compiler = gallery.options.engine.compiler
        return try answer(
            .trace(at: point, steps: effects.map { "\($0.file):\($0.name)" }, values: values.map(\.values)),
            about: effect, options: options)
    }

    func cancelOutdated(by snapshot: ProjectSnapshot) {
        cancel { inspection in
            guard let effect = snapshot[inspection.request.effect] else { return true }
            return effect.revision != inspection.version?.revision
                || (!effect.isBuilt && effect.state != inspection.version?.state)
        }
    }

    /// Returns once their processes have ended.
    func stop() {
        let all = inspections.withLock { exchange(&$0, with: nil) } ?? []
        for inspection in all { inspection.cancel() }
        for inspection in all { _ = try? inspection.answer() }
    }

    private func answer(_ task: InspectionRequest.Task, about effect: LiveEffect, options: RenderOptions?) throws
        -> InspectionRequest.Answer
    {
        let request = gallery.request(to: task, on: effect, options: options)
        let version = Version(effect, unsaved: gallery.project.unsaved)
        cancel { $0.request.effect == effect.name && $0.version != version }
        let inspection = try inspections.withLock { inspections in
            guard let all = inspections else { throw Diagnostic("the gallery is closing") }
            if case .check = task, let known = all.first(where: { $0.isCheck && $0.request.effect == effect.name }) {
                return known
            }
            for old in all.filter(\.isRunning).dropLast(Self.mostRunning - 1) { old.cancel() }
            let inspection = try Inspection(request, version: version)
            inspections?.append(inspection)
            return inspection
        }
        let result = Result(catching: inspection.answer)
        if !inspection.isCheck || (try? result.get()) == nil { cancel { $0 === inspection } }
        return try result.get()
    }

    private func cancel(where isUnwanted: (Inspection) -> Bool) {
        inspections.withLock { inspections in
            for inspection in inspections ?? [] where isUnwanted(inspection) { inspection.cancel() }
            inspections?.removeAll(where: isUnwanted)
        }
    }
}
