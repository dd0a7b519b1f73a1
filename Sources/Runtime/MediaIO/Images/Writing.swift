import ImageBridge
import StitchFXHost
import Support

extension Picture {
    /// Writes an 8-bit PNG with straight alpha, or without alpha if the picture is opaque. A failure leaves any
    /// existing file intact.
    package func writePNG(to path: FilePath) throws {
        try AtomicFile.write(to: path) { file in try encodePNG(into: file.write) }
    }

    /// The bytes that `writePNG(to:)` would write.
    package func pngBytes() throws -> [UInt8] {
        var bytes: [UInt8] = []
        try encodePNG { bytes += $0 }
        return bytes
    }

    private func encodePNG(into append: @escaping (UnsafeRawBufferPointer) throws -> Void) throws {
        let hasAlpha = !isOpaque
        var strips = try PNGStrip.all(of: self, hasAlpha: hasAlpha)[...]
        // C holds this while it writes the chunk.
        let chunk = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: strips.map(\.bytes.count).max()!)
        defer { chunk.deallocate() }
        func source(_ bytes: UnsafeMutablePointer<UnsafePointer<UInt8>?>?) -> Int {
            bytes?.pointee = UnsafePointer(chunk.baseAddress)
            return strips.popFirst().map { chunk.initialize(fromContentsOf: $0.bytes) } ?? 0
        }
        var failure = bridge_failure()
        var sinkError: (any Error)?
        func sink(_ bytes: UnsafePointer<UInt8>?, _ count: Int) -> Bool {
            do { try append(UnsafeRawBufferPointer(start: bytes, count: count)) } catch { sinkError = error }
            return sinkError == nil
        }
        let succeeded = bridge_write_png(width, height, hasAlpha, source, sink, &failure)
        guard succeeded else { throw sinkError ?? Diagnostic("cannot encode a PNG: \(text(in: failure.message))") }
    }
}
