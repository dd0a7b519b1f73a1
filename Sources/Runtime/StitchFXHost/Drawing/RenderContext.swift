/// The threads and buffers that a renderer keeps from frame to frame, and the loop that draws a chain pass by pass. The
/// renderer's lock serialises access.
final class RenderContext: @unchecked Sendable {
    private let pool: ThreadPool
    /// `RenderPass.scratchByteCount` for each thread. It is touched only when a pass has several effects.
    private let scratch: AlignedMemory
    /// Ping-pong buffers for the output of every pass but the last.
    private var intermediates: [AlignedMemory?] = [nil, nil]
    var scaledPictures = ScaledPictureCache()

    init(threadCount: Int) throws {
        scratch = try AlignedMemory(byteCount: threadCount * RenderPass.scratchByteCount)
        pool = try ThreadPool(threadCount: threadCount)
    }

    func draw(_ chain: [Effect], over input: Surface, in frame: Frame, view: PixelRect, into output: Surface) throws {
        guard !chain.isEmpty else {
            output.clear(around: view)
            return output.copy(input)
        }
        var remaining = chain[...]
        var source = input
        for passIndex in 0... {
            let end = remaining.dropFirst().prefix(while: \.canJoinPass).endIndex
            let pass = RenderPass(effects: remaining[..<end], input: source, frame: frame, view: view)
            remaining = remaining[end...]
            if remaining.isEmpty {
                let visible = pass.extent.clipped(to: output.region)
                output.clear(around: visible)
                return try run(pass, into: output[visible].tiles)
            }
            // Draw the whole extent, since the next effect may sample outside the view.
            source = try intermediate(passIndex % 2, covering: pass.extent, after: pass)
            try run(pass, into: source.tiles)
        }
    }

    func forEachTile(of surface: Surface, _ body: (Surface) -> Void) throws {
        let tiles = surface.tiles
        try pool.forEach(tiles.count) { index, _ in body(tiles[index]) }
    }

    func run(_ pass: RenderPass, into tiles: [Surface]) throws {
        try pool.forEach(tiles.count) { index, thread in
            try pass.draw(tile: tiles[index], scratch: scratch.start + thread * RenderPass.scratchByteCount)
        }
    }

    private func intermediate(_ index: Int, covering region: PixelRect, after pass: RenderPass) throws -> Surface {
        try pass.effects[pass.effects.startIndex].checkChaining {
            try Picture.checkSize(width: region.width, height: region.height)
        }
        let byteCount = Picture.stride(forWidth: region.width) * region.height
        if intermediates[index]?.byteCount ?? 0 < byteCount {
            // Free the old buffer first, to lower peak memory.
            intermediates[index] = nil
            intermediates[index] = try AlignedMemory(byteCount: byteCount)
        }
        return Surface(region, at: intermediates[index]!.start)
    }
}
