import Support

/// The ffmpeg filters that turn stored frames into what a player shows: square pixels, cropped, and upright.
///
/// ffmpeg's automatic handling is switched off, since it varies between versions.
struct VideoGeometry: Sendable {
    /// The 2x2 part of a display matrix, which takes (x, y) to (ax + cy, bx + dy).
    private struct Orientation {
        var a = 1.0, b = 0.0, c = 0.0, d = 1.0

        /// ffprobe prints three rows, each an offset with a colon and then three numbers.
        init(_ text: String?) {
            let numbers = (text ?? "").split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
            guard numbers.count == 9 else { return }
            (a, b) = (numbers[0], numbers[1])
            (c, d) = (numbers[3], numbers[4])
        }

        private var isOblique: Bool { min(abs(a), abs(b)) > 0.01 * max(abs(a), abs(b)) }
        var isSideways: Bool { !isOblique && abs(b) > abs(a) }

        var filters: [String] {
            if isOblique { return ["rotate=\(atan2(b, a))"] }
            guard isSideways else { return (a < 0 ? ["hflip"] : []) + (d < 0 ? ["vflip"] : []) }
            return ["transpose=" + (c < 0 ? "clock" : "cclock") + ((b < 0) == (c < 0) ? "_flip" : "")]
        }
    }

    /// A later frame whose aspect ratio is this close to the first's is stretched, rather than given thin bars.
    private static let aspectTolerance = 0.02

    let width, height: Int
    /// Whether frames are shown just as they are stored.
    let isAsStored: Bool
    /// The options that go before ffmpeg's input.
    let options: [String]
    private let scale, pad: String
    private let cropAndRotate: [String]

    /// Nil if the stream has no size.
    init?(_ stream: ProbeReport.Stream, of path: FilePath) {
        guard let storedWidth = stream.width, let storedHeight = stream.height, storedWidth > 0, storedHeight > 0 else {
            return nil
        }
        let ratio = ProbeReport.numbers(in: stream.sampleAspectRatio)
        let pixelAspect = ratio.count == 2 && ratio.allSatisfy { $0 > 0 } ? ratio[0] / ratio[1] : 1
        let crop = ContainerCrop.read(from: path, width: storedWidth, height: storedHeight)
        func stretched(_ length: Double) -> Int { Int(min(length * (crop?.pixelAspect ?? pixelAspect), 1e9).rounded()) }
        let wholeWidth = stretched(Double(storedWidth))
        let shownWidth = crop.map { stretched($0.size.x) } ?? wholeWidth
        let shownHeight = crop.map { Int($0.size.y) } ?? storedHeight
        let orientation = Orientation(stream.sideDataList?.compactMap(\.displaymatrix).first)
        width = orientation.isSideways ? shownHeight : shownWidth
        height = orientation.isSideways ? shownWidth : shownHeight

        // Only an ffmpeg that reports a crop applies it, or knows the option.
        let reportsCrop = stream.sideDataList?.contains { $0.cropLeft != nil } == true
        // Rebuilding the filters when the size changes would reset their frame count and drop the frame that they hold.
        options = ["-reinit_filter", "0", "-noautorotate"] + (reportsCrop ? ["-apply_cropping", "codec"] : [])
        // A picture of another size is fitted within the first, as in a player's window.
        let aspect = "dar/\(Double(storedWidth) * pixelAspect / Double(storedHeight))"
        let fittedWidth = "max(1,\(wholeWidth)*if(lt(\(aspect),\(1 - Self.aspectTolerance)),\(aspect),1))"
        let fittedHeight = "max(1,\(storedHeight)/if(gt(\(aspect),\(1 + Self.aspectTolerance)),\(aspect),1))"
        scale = "scale=w='\(fittedWidth)':h='\(fittedHeight)':eval=frame"
        pad = "pad=\(wholeWidth):\(storedHeight):-1:-1:eval=frame"
        let cropFilter = crop.map { "crop=\(shownWidth):\(shownHeight):\(stretched($0.corner.x)):\(Int($0.corner.y))" }
        cropAndRotate = [cropFilter].compactMap(\.self) + orientation.filters
        isAsStored = cropAndRotate.isEmpty && wholeWidth == storedWidth
    }

    /// The filters, the first of which also converts to `pixelFormat` with `scaleOptions`.
    func filters(to pixelFormat: String, scaleOptions: [String]) -> [String] {
        [([scale] + scaleOptions).joined(separator: ":"), "format=\(pixelFormat)", pad] + cropAndRotate
    }
}
