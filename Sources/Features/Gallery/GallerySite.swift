import LiveReload
import Support

/// Serves a project's effects to the page, by the routes of Page/protocol.d.ts. No plugin runs in this process.
package final class GallerySite: HTTPHandler {
    /// Is given what each line computed for a pixel that a page has picked, and the text that it was computed from.
    package typealias TraceHandler = @Sendable (_ lineValues: [SourcePlace: String], _ sources: [SourceText]) -> Void

    /// The body of a POST about one effect.
    private struct EffectRequest: Decodable {
        let effect: String
        let settings: [String: String]?
        let at: SIMD2<Float>?
    }

    private static let requestByteLimit = 1 << 16

    package let socketPath = "/socket"
    private let gallery: GalleryState
    private let scheduler: FrameScheduler
    private let inspections: Inspections
    private let didTrace: TraceHandler

    /// The scenes are shown with the bundled effects alone.
    package init(
        project: LiveProject, isBundled: Bool, warn: @escaping DiagnosticHandler,
        didTrace: @escaping TraceHandler = { _, _ in }
    ) {
        self.didTrace = didTrace
        gallery = GalleryState(project: project, isBundled: isBundled, warn: warn)
        scheduler = FrameScheduler(gallery)
        inspections = Inspections(gallery)
        project.subscribe { [gallery, inspections] snapshot in
            gallery.notifySessions()
            inspections.cancelOutdated(by: snapshot)
        }
    }

    /// Ends the processes that it started itself.
    package func stop() { inspections.stop() }

    package func listener(for socket: WebSocket) -> any WebSocketListener {
        ClientSession(socket, of: gallery, scheduler: scheduler)
    }

    package func respond(to request: HTTPRequest) throws -> HTTPResponse {
        guard request.method == "POST" else { return try Page.file(for: request) }
        if request.path == "/subject" {
            return try HTTPResponse(json: gallery.subjects.add(upload: request.body(limit: Subjects.uploadByteLimit)))
        }
        let body = try request.body(limit: Self.requestByteLimit)
        if request.path == "/chain" {
            return try HTTPResponse(json: ["file": CatalogEdits(in: gallery).save(CatalogEdits.Chain(message: body))])
        }
        let asked = try EffectRequest(message: body)

        if request.path == "/source", case .scene = try gallery.item(named: asked.effect) {
            return try HTTPResponse(json: gallery.files.sources(of: nil))
        }
        let effect = try gallery.effect(named: asked.effect)
        switch request.path {
        case "/source": return try HTTPResponse(json: gallery.files.sources(of: effect))
        case "/findings": return try HTTPResponse(encodedJSON: inspections.findings(of: effect))
        case "/trace":
            let parameters = try FrameParameters(message: body)
            let traced = try gallery.effect(named: parameters.steps().last?.effect ?? effect.name)
            let answer = try inspections.trace(parameters, of: effect, at: asked.at)
            didTrace(answer.lineValues, traced.sources)
            return HTTPResponse(encodedJSON: answer.json)
        case "/swift":
            return try HTTPResponse(json: [
                "text": PageValues(asked.settings ?? [:], of: effect, in: gallery).swiftCall()
            ])
        case "/program": return try HTTPResponse(json: ProgramMessage(of: effect))
        case "/defaults":
            return try HTTPResponse(json: [
                "file": CatalogEdits(in: gallery).saveDefaults(asked.settings ?? [:], of: effect.name)
            ])
        case "/fix": return try HTTPResponse(json: ["file": CatalogEdits(in: gallery).fix(effect.name)])
        default: throw HTTPError(404, "there is nothing at this address")
        }
    }
}
