import CTurboJPEG
import CWebP
import StitchFXHost
import Support

/// A format that one picture can be written in.
package enum StillFormat: Sendable {
    case png, jpeg, webP

    /// On the scale of libjpeg and libwebp, which ends at 100.
    static let quality: Int32 = 90

    /// By the name's extension. One with none is a PNG.
    package init?(of path: FilePath) {
        let formats: [String: StillFormat] = ["": .png, "png": .png, "jpg": .jpeg, "jpeg": .jpeg, "webp": .webP]
        guard let format = formats[path.pathExtension] else { return nil }
        self = format
    }

    /// If not, it gets the premultiplied colour, which is the picture over black.
    package var hasAlpha: Bool { self != .jpeg }

    package var kind: OutputKind {
        switch self {
        case .png: .png
        case .jpeg: OutputKind("a JPEG", header: { $0.starts(with: [0xff, 0xd8]) })
        case .webP:
            OutputKind("a WebP", header: { $0.starts(with: "RIFF".utf8) && $0.dropFirst(8).starts(with: "WEBP".utf8) })
        }
    }

    /// A failure leaves any existing file intact.
    package func write(_ picture: Picture, to path: FilePath) throws {
        switch self {
        case .png: try picture.writePNG(to: path)
        case .webP: try AtomicFile.write(picture.webP(), to: path)
        case .jpeg:
            // Colour at full resolution, since text and thin lines are what views are made of.
            let bytes = try picture.withUnsafeBytes {
                try picture.jpeg(
                    of: $0, stride: picture.stride, format: TJPF_RGBX, sampling: TJSAMP_444, quality: Self.quality)
            }
            try AtomicFile.write(bytes, to: path)
        }
    }
}

extension Picture {
    /// `pixels` has as many as the picture.
    package func jpeg(of pixels: UnsafeRawBufferPointer, stride: Int, format: TJPF, sampling: TJSAMP, quality: Int32)
        throws
        -> [UInt8]
    {
        let compressor = tjInitCompress()
        defer { tjDestroy(compressor) }
        var jpeg: UnsafeMutablePointer<UInt8>?
        var count: UInt = 0
        defer { tjFree(jpeg) }
        let status = tjCompress2(
            compressor, pixels.assumingMemoryBound(to: UInt8.self).baseAddress, Int32(width), Int32(stride),
            Int32(height), format.rawValue, &jpeg, &count, Int32(sampling.rawValue), quality, 0)
        guard status == 0 else {
            throw Diagnostic("cannot encode a JPEG: \(String(cString: tjGetErrorStr2(compressor)))")
        }
        return Array(UnsafeBufferPointer(start: jpeg, count: Int(count)))
    }

    func requireWebPSize() throws {
        guard max(width, height) > WEBP_MAX_DIMENSION else { return }
        throw Diagnostic(
            "a WebP has at most \(WEBP_MAX_DIMENSION) pixels on a side, and this is \(width) x \(height); write a PNG")
    }

    fileprivate func webP() throws -> [UInt8] {
        try requireWebPSize()
        var bytes: UnsafeMutablePointer<UInt8>?
        defer { WebPFree(bytes) }
        let count = WebPEncodeRGBA(
            straightBytes(), Int32(width), Int32(height), Int32(4 * width), Float(StillFormat.quality), &bytes)
        guard count > 0 else { throw Diagnostic("libwebp cannot encode this picture; write a PNG") }
        return Array(UnsafeBufferPointer(start: bytes, count: count))
    }
}
