import CTurboJPEG
import MediaIO
import StitchFXHost
import Support

/// A frame as it goes to the page: the `FrameHeader` of protocol.d.ts, and then the picture.
struct FrameMessage {
    /// The format that the page asks for.
    enum Encoding: String, Decodable {
        /// Premultiplied RGBA, which unlike straight alpha can hold colour above alpha.
        case exact
        /// A JPEG of the premultiplied colour and, unless all is opaque, one of the alpha.
        case compact
    }

    private static let jpegQuality: Int32 = 88

    let bytes: [UInt8]

    /// `arrival` is when the page's request came.
    init(id: UInt32, _ frame: FrameScheduler.Result, encoding: Encoding, arrival: ContinuousClock.Instant) throws {
        let picture = frame.picture
        let payload: [UInt8]
        var colorByteCount = 0
        switch encoding {
        case .exact: payload = picture.packedBytes()
        case .compact:
            let color = try picture.withUnsafeBytes {
                try picture.jpeg(
                    of: $0, stride: picture.stride, format: TJPF_RGBX, sampling: TJSAMP_420, quality: Self.jpegQuality)
            }
            let alpha = try picture.alphaPlane()?.withUnsafeBytes {
                try picture.jpeg(
                    of: $0, stride: picture.width, format: TJPF_GRAY, sampling: TJSAMP_GRAY, quality: Self.jpegQuality)
            }
            payload = color + (alpha ?? [])
            colorByteCount = color.count
        }
        let times = [frame.drawingTime, ContinuousClock.now - arrival].map { Float($0 / .milliseconds(1)).bitPattern }
        let numbers = [frame.revision, picture.width, picture.height].map(UInt32.init)
        let fields = [id] + numbers + times + [UInt32(colorByteCount)]
        bytes = fields.map(\.littleEndian).withUnsafeBytes { Array($0) } + payload
    }
}

extension Picture {
    /// Nil if every pixel is opaque.
    fileprivate func alphaPlane() -> [UInt8]? {
        guard !isOpaque else { return nil }
        return [UInt8](unsafeUninitializedCapacity: width * height) { plane, count in
            withUnsafeBytes { memory in
                for y in 0..<height {
                    let row = (memory.baseAddress! + y * stride).assumingMemoryBound(to: Pixel.self)
                    let alphas = plane.baseAddress! + y * width
                    for x in 0..<width { alphas[x] = row[x].alpha }
                }
            }
            count = width * height
        }
    }
}
