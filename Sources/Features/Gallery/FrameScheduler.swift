import Dispatch
import LiveReload
import Rendering
import StitchFXHost
import Support

/// Has the workers draw what pages ask for, a few frames at a time, and marks what they cannot draw as stale.
final class FrameScheduler: Sendable {
    /// A drawn frame.
    struct Result {
        let picture: Picture
        let revision: Int
        let drawingTime: Duration
    }

    /// A grid asks for many frames at once, and each one under way takes a process.
    private let slots = DispatchSemaphore(value: 3)
    /// A slower frame gives up its slot, so that stuck effects cannot block the rest.
    private static let slotTime = DispatchTimeInterval.milliseconds(250)

    private let gallery: GalleryState
    private let failedFrames = Locked(FailedFrames())
    /// The names that this has marked stale, each with the revision that failed.
    private let staleRevisions = Locked<[String: Int]>([:])
    private let timers = DispatchQueue(label: "frame slots")

    init(_ gallery: GalleryState) { self.gallery = gallery }

    func draw(_ parameters: FrameParameters) throws -> Result {
        let frame = try parameters.frame(edge: gallery.options.view.edge)
        guard let name = parameters.effect else { return try subjectAlone(parameters.subject, in: frame) }
        return try withSlot {
            let snapshot = gallery.project.snapshot
            let item = try gallery.item(named: name, in: snapshot)
            let revision = snapshot.revision(of: item)
            switch item {
            case .scene(let scene):
                return try draw(
                    RenderRequest([.init(subject: .scene(parameters.settings(of: scene)))], frame: frame), of: item,
                    revision: revision)
            case .effect:
                let effects = try parameters.steps().map { try gallery.effect(named: $0.effect, in: snapshot) }
                let values = try zip(parameters.steps(), effects).map {
                    try PageValues($0.settings, of: $1, in: gallery)
                }
                let input = try gallery.subject(parameters.subject)
                defer { withExtendedLifetime((values, input)) {} }
                let steps = zip(effects, values).map { RenderRequest.Step(subject: $0.subject, values: $1.values) }
                return try draw(
                    RenderRequest(steps, input: input.source, frame: frame), of: item,
                    revision: effects.map { snapshot.revision(of: .effect($0)) }.reduce(0, +))
            }
        }
    }

    private func draw(_ request: RenderRequest, of item: GalleryItem, revision: Int) throws -> Result {
        func mark(_ error: Diagnostic?) {
            // A chain's failure cannot be laid on one of its effects.
            guard request.steps.count == 1 else { return }
            staleRevisions.withLock { stale in
                let name = request.name
                guard stale[name].map({ $0 <= revision }) ?? (error != nil) else { return }
                stale[name] = error.map { _ in revision }
                gallery.report(error.map { [$0] } ?? [], drawing: item)
            }
        }
        if let known = failedFrames.value.error(for: request, revision: revision) {
            mark(known)
            throw known
        }
        do {
            let (picture, time) = try gallery.project.workers.draw(request)
            mark(nil)
            return Result(picture: picture, revision: revision, drawingTime: time)
        } catch {
            failedFrames.withLock { $0.add(Diagnostic(explaining: error), for: request, revision: revision) }
            mark(Diagnostic(explaining: error))
            throw error
        }
    }

    private func subjectAlone(_ id: String, in frame: Frame) throws -> Result {
        let subject = try gallery.subject(id)
        defer { withExtendedLifetime(subject) {} }
        let size = try frame.pixelSize()
        let picture = try InputMedia(subject.source, warn: gallery.warn).still(at: frame.time, cleanup: CleanupScope())
        let view = try picture.covering(width: size.width, height: size.height)
        return Result(
            picture: frame.padding == 0 ? view : try Renderer(threadCount: 1).draw([], over: view, in: frame),
            revision: 0, drawingTime: .zero)
    }

    private func withSlot(_ work: () throws -> Result) rethrows -> Result {
        slots.wait()
        let holdsSlot = Locked(true)
        let release: @Sendable () -> Void = { [slots] in
            if holdsSlot.withLock({ exchange(&$0, with: false) }) { slots.signal() }
        }
        let timer = DispatchSource.makeTimerSource(queue: timers)
        timer.setEventHandler(handler: release)
        timer.schedule(deadline: .now() + Self.slotTime)
        timer.activate()
        defer {
            timer.cancel()
            // On this thread, since with many pages open every other thread of the pool may be waiting for a slot.
            release()
        }
        return try work()
    }
}
