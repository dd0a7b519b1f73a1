import Support

/// A multithreaded CPU renderer for effects and layers. Make one and keep it.
///
/// Any thread may call it, and calls run one at a time. The thread count never changes a picture.
public final class Renderer: Sendable {
    /// The most threads that a renderer takes.
    public static let maximumThreadCount = 1024

    public let threadCount: Int
    private let context: Locked<RenderContext>

    /// Starts `threadCount` threads, or one for each core.
    public init(threadCount: Int? = nil) throws {
        let count = threadCount ?? min(ProcessInfo.processInfo.activeProcessorCount, Self.maximumThreadCount)
        guard 1...Self.maximumThreadCount ~= count else {
            throw HostError(.badValue, "the thread count must be from 1 to \(Self.maximumThreadCount), not \(count)")
        }
        self.threadCount = count
        context = Locked(try RenderContext(threadCount: count))
    }

    /// Applies the effects of `chain` to `input`, first to last. The result has the frame's pixels and its padding.
    ///
    /// An input of another size than the view is scaled to cover it. To do that once for many frames, pass
    /// `input.covering(width:height:)` at the frame's `pixelSize()`.
    public func draw(_ chain: [Effect], over input: Picture, in frame: Frame) throws -> Picture {
        var output = try Picture(uninitializedWidth: 1, height: 1)
        try draw(chain, over: input, in: frame, into: &output)
        return output
    }

    /// As `draw(_:over:in:)`, reusing the memory of `output` if it has the right size and no other picture shares it.
    /// After a failure, the pixels of `output` are undefined.
    public func draw(_ chain: [Effect], over input: Picture, in frame: Frame, into output: inout Picture) throws {
        let (view, padded) = try frame.regions()
        let source =
            chain.first?.readsInput == false ? input : try input.covering(width: view.width, height: view.height)
        defer { withExtendedLifetime(source) {} }
        let target = try output.recycle(for: padded)
        try context.withLock { try $0.draw(chain, over: Surface(source), in: frame, view: view, into: target) }
    }

    /// Draws the view with an instrumented effect, which gives `count` words for each pixel. Each row of the view
    /// becomes `count` rows of the result. With `tiles`, which are equally wide, it draws only those, one below another.
    package func drawWords(
        _ count: Int, of effect: Effect, over input: Picture, in frame: Frame, tiles: [PixelRect]? = nil
    ) throws -> [UInt32] {
        let view = try frame.regions().view
        let source = try input.covering(width: view.width, height: view.height)
        defer { withExtendedLifetime(source) {} }
        let width = tiles?.first?.width ?? view.width
        let total = count * width * (tiles?.map(\.height).reduce(0, +) ?? view.height)
        return try [UInt32](unsafeUninitializedCapacity: total) { words, written in
            var start = words.baseAddress!
            let targets = (tiles ?? [view]).map { tile in
                defer { start += count * width * tile.height }
                return Surface(tile, at: start, stride: 4 * count * width)
            }
            let pass = RenderPass(effects: [effect], input: Surface(source), frame: frame, view: view)
            try context.withLock { try $0.run(pass, into: targets.flatMap(\.tiles)) }
            written = total
        }
    }

    /// Draws a layer and its sublayers on a clear view.
    public func draw(_ layer: Layer, in frame: Frame) throws -> Picture {
        var output = try Picture(uninitializedWidth: 1, height: 1)
        try draw(layer, in: frame, into: &output)
        return output
    }

    /// As `draw(_:in:)`, reusing the memory of `output` where it can.
    public func draw(_ layer: Layer, in frame: Frame, into output: inout Picture) throws {
        let padded = try frame.regions().padded
        let target = try output.recycle(for: padded)
        try context.withLock { try Compositor(context: $0).draw(layer, in: frame, into: target) }
    }

    /// Draws each effect once, small and in order, so that its code is paged in before the first real frame and a
    /// failure shows early.
    public func warm(_ effects: [Effect]) throws {
        let grey = try Picture(width: 64, height: 64, filledWith: Picture.Pixel(red: 128, green: 128, blue: 128))
        for effect in effects { _ = try draw([effect], over: grey, in: Frame(fitting: grey)) }
    }
}
