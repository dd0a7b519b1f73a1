import EffectModel
import StitchFXABI
import Support

extension Effect {
    func draw(from source: Surface, to target: Surface, in frame: Frame, view: PixelRect) throws {
        var tile = target.tile
        var failure = stitchfx_failure()
        let status = withBlock(reading: source, in: frame, view: view) { draw($0, &tile, &failure) }
        guard status == STITCHFX_OK else { throw HostError(status, failure, from: self) }
    }

    /// Runs a size check on the effect's output, and rewords its error to blame the effect's `maxSampleOffset`.
    package func checkChaining(_ check: () throws -> Void) throws {
        do {
            try check()
        } catch let error as HostError {
            throw HostError(error.code, "cannot chain '\(description.name)' with its maxSampleOffset: \(error.message)")
        }
    }

    /// Calls `body` with the `stitchfx_frame` that the plugin would get if this effect alone were drawn over `input`, which
    /// covers the frame's padding too.
    package func withBlock<Result>(
        over input: Picture, in frame: Frame, _ body: (UnsafePointer<stitchfx_frame>) throws -> Result
    ) throws -> Result {
        let (view, padded) = try frame.regions()
        let source = try input.covering(width: padded.width, height: padded.height)
        defer { withExtendedLifetime(source) {} }
        return try withBlock(
            reading: Surface(padded, at: source.memory.start), in: frame, view: view, body)
    }

    private func withBlock<Result>(
        reading source: Surface, in frame: Frame, view: PixelRect,
        _ body: (UnsafePointer<stitchfx_frame>) throws -> Result
    ) rethrows -> Result {
        // Only a pass's first effect can take its input as an image. It is cropped to the view, to match `size`.
        try withUnsafePointer(to: takesInputAsImage ? source[view].image : stitchfx_image()) { image in
            try withUnsafeTemporaryAllocation(of: stitchfx_value.self, capacity: arguments.count) { params in
                for (index, argument) in arguments.enumerated() {
                    params.initializeElement(at: index, to: argument?.value ?? stitchfx_value(data: image, count: 1))
                }
                return try withUnsafePointer(to: abiFrame(frame, input: source, params: params.baseAddress), body)
            }
        }
    }

    private func abiFrame(_ frame: Frame, input: Surface, params: UnsafePointer<stitchfx_value>?) -> stitchfx_frame {
        let uniforms = stitchfx_uniforms(
            size: (frame.size.x, frame.size.y), time: frame.time, touch: (frame.touch.x, frame.touch.y),
            touch_age: frame.touchAge, params: params)
        return stitchfx_frame(
            struct_size: UInt32(MemoryLayout<stitchfx_frame>.size), scale: frame.scale, uniforms: uniforms,
            input: description.kind == .fill ? stitchfx_image() : input.image,
            input_x: Int32(input.region.columns.lowerBound), input_y: Int32(input.region.rows.lowerBound),
            edge_x: frame.edge.rule, edge_y: frame.edge.rule)
    }
}

extension HostError {
    /// The error for a failed `draw`. `cause`, if given, replaces the plugin's own message.
    package init(_ status: stitchfx_status, _ failure: stitchfx_failure, from effect: Effect, cause: String? = nil) {
        let isLoop = status == STITCHFX_ENDLESS_LOOP
        let fallback = isLoop ? "a loop does not end" : "it gave status \(status) and no reason"
        let cause = cause ?? text(failure.message) ?? fallback
        let place = text(failure.file).map { file in
            let line = failure.line > 0 ? Int(failure.line) : nil
            let column = line != nil && failure.column > 0 ? Int(failure.column) : nil
            return SourcePlace(file: FilePath(file), line: line, column: column)
        }
        self.init(isLoop ? .endlessLoop : .drawFailed, "cannot draw '\(effect.description.name)': \(cause)", at: place)
    }
}
