import Dispatch
import Support

/// One open page. Nothing is drawn unless it asks, and at most one thread of the pool waits for it to read.
final class ClientSession: WebSocketListener, Sendable {
    /// The part of a request for a frame that says how to answer it.
    private struct FrameRequest: Decodable {
        let id: UInt32
        let encoding: FrameMessage.Encoding
    }

    /// The answer to a request that cannot be drawn.
    private struct RefusalMessage: Encodable {
        let type = "refusal"
        let id: UInt32?
        let message: String
    }

    /// What the session's threads share.
    private struct State {
        /// One for each effect with unanswered requests, so that its frames keep their order and hold up no other's.
        var queues: [String?: (queue: DispatchQueue, load: Int)] = [:]
        var owesLibrary = false
        var isOpen = true
    }

    /// The page keeps to half of this.
    private static let mostUnanswered = 32

    private let socket: WebSocket
    private let gallery: GalleryState
    private let scheduler: FrameScheduler
    private let outbox = DispatchQueue(label: "outbox")
    private let state = Locked(State())
    private let encodings = Locked(LibraryMessage.Encodings())
    private let sentLibrary = Locked<[UInt8]>([])

    init(_ socket: WebSocket, of gallery: GalleryState, scheduler: FrameScheduler) {
        self.socket = socket
        self.gallery = gallery
        self.scheduler = scheduler
        gallery.add(self)
        sendLibrary()
    }

    func socketClosed() {
        state.withLock { $0.isOpen = false }
        gallery.remove(self)
    }

    /// A page that is behind gets only the latest.
    func sendLibrary() {
        guard !state.withLock({ exchange(&$0.owesLibrary, with: true) }) else { return }
        outbox.async { [self] in
            state.withLock { $0.owesLibrary = false }
            let message = LibraryMessage(of: gallery.project.snapshot, in: gallery)
            guard let json = try? encodings.withLock(message.json) else { return }
            if sentLibrary.withLock({ exchange(&$0, with: json) }) != json { socket.send(.text(json)) }
        }
    }

    func receive(_ text: [UInt8]) {
        let arrival = ContinuousClock.now
        var id: UInt32?
        do {
            let request = try FrameRequest(message: text)
            id = request.id
            let parameters = try FrameParameters(message: text)
            let queue = try enqueue(parameters.effect)
            queue.async { [self] in
                let answer = state.withLock(\.isOpen) ? answer(request, parameters, since: arrival) : nil
                // The queue's next frame is not drawn until this one is sent, so that none pile up.
                queue.suspend()
                outbox.async { [self] in
                    answer.map(socket.send)
                    dequeue(parameters.effect)
                    queue.resume()
                }
            }
        } catch {
            socket.send(refusal(of: id, for: error))
        }
    }

    private func answer(_ request: FrameRequest, _ parameters: FrameParameters, since arrival: ContinuousClock.Instant)
        -> WebSocket.Message
    {
        do {
            let frame = try scheduler.draw(parameters)
            return .binary(try FrameMessage(id: request.id, frame, encoding: request.encoding, arrival: arrival).bytes)
        } catch {
            return refusal(of: request.id, for: error)
        }
    }

    private func refusal(of id: UInt32?, for error: any Error) -> WebSocket.Message {
        .text((try? RefusalMessage(id: id, message: Diagnostic(explaining: error).message).json()) ?? [])
    }

    private func enqueue(_ effect: String?) throws -> DispatchQueue {
        try state.withLock { state in
            guard state.queues.values.map(\.load).reduce(0, +) < Self.mostUnanswered else {
                throw Diagnostic("\(Self.mostUnanswered) frames are under way already")
            }
            let (queue, load) = state.queues[effect] ?? (DispatchQueue(label: "frames"), 0)
            state.queues[effect] = (queue, load + 1)
            return queue
        }
    }

    private func dequeue(_ effect: String?) {
        state.withLock { $0.queues[effect] = $0.queues[effect].flatMap { $0.load > 1 ? ($0.queue, $0.load - 1) : nil } }
    }
}
