import EffectModel
import StitchFXABI
import Support

/// One sweep over a picture: an effect, and the colour effects after it, which take each tile while it is in the cache.
struct Pass {
    /// What a thread needs for two tiles: one effect's output and the next one's.
    static let scratchByteCount = 2 * 4 * TileGrid.widestTile * TileGrid.tileHeight

    let effects: ArraySlice<Effect>
    private let frame: Frame
    private let view: Region
    private let input: Surface

    /// Takes as many effects from the start of `chain` as can share a pass.
    init(startOf chain: ArraySlice<Effect>, over input: Surface, in frame: Frame, view: Region) {
        let followers = chain.dropFirst().prefix { $0.description.kind == .color && !$0.takesInputAsImage }
        effects = chain[..<followers.endIndex]
        self.frame = frame
        self.view = view
        self.input = input
    }

    /// Where the pass may draw. It always holds the view, and padding has no part in it.
    var extent: Region { frame.extent(of: effects[effects.startIndex], over: input.region, view: view) }

    func draw(tile output: Surface, scratch: UnsafeMutableRawPointer) throws {
        var source = input
        for index in effects.indices {
            let half = scratch + index % 2 * Self.scratchByteCount / 2
            let target = index == effects.endIndex - 1 ? output : Surface(output.region, at: half)
            try call(effects[index], from: source, to: target)
            source = target
        }
    }

    private func call(_ effect: Effect, from source: Surface, to target: Surface) throws {
        var failure = stitchfx_failure()
        // Only a pass's first effect can take its input as an image. Cut to the view, that lines up with `size`.
        let status = withUnsafePointer(to: effect.takesInputAsImage ? source[view].image : stitchfx_image()) { image in
            withUnsafeTemporaryAllocation(of: stitchfx_value.self, capacity: effect.arguments.count) { params in
                for (index, argument) in effect.arguments.enumerated() {
                    params.initializeElement(at: index, to: argument?.value ?? stitchfx_value(data: image, count: 1))
                }
                var block = block(for: effect, reading: source, params: params.baseAddress)
                var tile = target.tile
                return effect.draw(&block, &tile, &failure)
            }
        }
        guard status == STITCHFX_OK else { throw HostError(status, failure, from: effect) }
    }

    private func block(for effect: Effect, reading source: Surface, params: UnsafePointer<stitchfx_value>?)
        -> stitchfx_frame
    {
        func edge(_ offset: Float) -> UInt32 {
            frame.edge.isClear ?? (offset > 0) ? STITCHFX_EDGE_CLEAR : STITCHFX_EDGE_CLAMP
        }
        let uniforms = stitchfx_uniforms(
            size: (frame.size.x, frame.size.y), time: frame.time, touch: (frame.touch.x, frame.touch.y),
            touch_age: frame.touchAge, params: params)
        return stitchfx_frame(
            struct_size: UInt32(MemoryLayout<stitchfx_frame>.size), scale: frame.scale, uniforms: uniforms,
            input: effect.description.kind == .fill ? stitchfx_image() : source.image,
            input_x: Int32(source.region.columns.lowerBound), input_y: Int32(source.region.rows.lowerBound),
            edge_x: edge(effect.description.maxSampleOffset.x), edge_y: edge(effect.description.maxSampleOffset.y))
    }
}

extension HostError {
    fileprivate init(_ status: stitchfx_status, _ failure: stitchfx_failure, from effect: Effect) {
        let isLoop = status == STITCHFX_ENDLESS_LOOP
        let cause = text(failure.message) ?? (isLoop ? "a loop does not end" : "it gave status \(status) and no reason")
        let place = text(failure.file).map { file in
            let line = failure.line > 0 ? Int(failure.line) : nil
            return SourcePlace(
                file: file, line: line, column: line != nil && failure.column > 0 ? Int(failure.column) : nil)
        }
        self.init(isLoop ? .endlessLoop : .drawFailed, "cannot draw '\(effect.description.name)': \(cause)", at: place)
    }
}
