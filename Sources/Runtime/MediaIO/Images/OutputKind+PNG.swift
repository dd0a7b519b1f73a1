import ImageBridge
import StitchFXHost
import Support

extension OutputKind {
    package static let png = OutputKind("a PNG", header: { $0.starts(with: ImageFormat.pngSignature) })

    /// A PNG that still has our chunk, and no other, between its header and its pixels, or that release 0.1.0 drew.
    package static let drawnPNG = OutputKind(
        "a picture that StitchFX drew",
        matches: { path in
            let chunks = try readFile(at: path, upTo: 53).dropFirst(37)
            guard chunks.starts(with: "IDAT".utf8) else {
                return chunks.starts(with: BRIDGE_OWN_CHUNK.utf8) && chunks.dropFirst(12).elementsEqual("IDAT".utf8)
            }
            let bytes = try readFile(at: path)
            return (try? Picture(fileContents: bytes, name: path.string))?.unmarkedPNG() == bytes
        })
}

extension Picture {
    fileprivate func unmarkedPNG() -> [UInt8] {
        var png: [UInt8] = []
        var straight = straightBytes()
        straight.withUnsafeMutableBufferPointer { start in
            _ = bridge_write_unmarked_png(
                bridge_pixels(start: start.baseAddress, width: width, height: height, stride: 4 * width)
            ) {
                png += UnsafeBufferPointer(start: $0, count: $1)
                return true
            }
        }
        return png
    }
}
