import CDeflate
import ImageBridge
import StitchFXHost
import Support

/// Some rows of a PNG, filtered and compressed with no help from the other strips, so that all cores can share a picture.
struct PNGStrip: Sendable {
    /// Small enough to stay in a core's cache. It does not depend on the cores, so neither does the file.
    private static let pixelCount = 1 << 16
    private static let paethFilter: UInt8 = 4

    /// Whole deflate blocks.
    private(set) var bytes: [UInt8]
    private let checksum: UInt
    private let filteredCount: Int

    /// Together they are a zlib stream.
    static func all(of picture: Picture, hasAlpha: Bool) throws -> [PNGStrip] {
        let rowCount = max(1, pixelCount / picture.width)
        var strips = try Array(stride(from: 0, to: picture.height, by: rowCount)).concurrentMap { top in
            let rows = top..<min(top + rowCount, picture.height)
            return try PNGStrip(
                deflating: filtered(rows, of: picture, hasAlpha: hasAlpha), isLast: rows.upperBound == picture.height)
        }
        let checksum = strips.reduce(1) { adler32_combine($0, $1.checksum, $1.filteredCount) }
        strips[0].bytes.insert(contentsOf: [0x78, 0x01], at: 0)
        strips[strips.count - 1].bytes += withUnsafeBytes(of: UInt32(checksum).bigEndian, Array.init)
        return strips
    }

    private init(deflating filtered: [UInt8], isLast: Bool) throws {
        filteredCount = filtered.count
        checksum = UInt(isal_adler32(1, filtered, UInt64(filtered.count)))
        let capacity = 2 * filtered.count + 1024
        let output = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity + deflate_level_1_bytes)
        let stream = UnsafeMutablePointer<isal_zstream>.allocate(capacity: 1)
        defer {
            output.deallocate()
            stream.deallocate()
        }
        isal_deflate_init(stream)
        stream.pointee.level = 1
        (stream.pointee.level_buf, stream.pointee.level_buf_size) = (output, UInt32(deflate_level_1_bytes))
        (stream.pointee.next_out, stream.pointee.avail_out) = (output + deflate_level_1_bytes, UInt32(capacity))
        stream.pointee.flush = UInt16(SYNC_FLUSH)
        // In filtered pixels, a match from further back than a run costs more bits than it saves.
        stream.pointee.hist_bits = 1
        let statuses = filtered.withUnsafeBufferPointer { input in
            let start = UnsafeMutablePointer(mutating: input.baseAddress)
            // With no history, ISA-L hashes an address along with its first bytes, and its output varies from run to
            // run. So two bytes go alone, and are the history of the rest.
            (stream.pointee.next_in, stream.pointee.avail_in) = (start, 2)
            let first = [isal_deflate(stream), isal_deflate_set_dict(stream, start, 2)]
            stream.pointee.avail_in = UInt32(input.count - 2)
            stream.pointee.end_of_stream = isLast ? 1 : 0
            return first + [isal_deflate(stream)]
        }
        guard statuses.allSatisfy({ $0 == COMP_OK }), stream.pointee.avail_out > 0 else {
            throw Diagnostic("cannot compress a PNG: ISA-L gave \(statuses)")
        }
        bytes = Array(UnsafeBufferPointer(start: output + deflate_level_1_bytes, count: Int(stream.pointee.total_out)))
    }

    private static func filtered(_ rows: Range<Int>, of picture: Picture, hasAlpha: Bool) -> [UInt8] {
        let channels = hasAlpha ? 4 : 3
        let count = channels * picture.width
        // Two rows, each with a pixel of zeros before it and a spare byte after.
        var scratch = [UInt8](repeating: 0, count: 2 * (count + 8))
        return [UInt8](unsafeUninitializedCapacity: rows.count * (count + 1)) { output, written in
            picture.withBridgedPixels { pixels in
                scratch.withUnsafeMutableBufferPointer { scratch in
                    var (above, row) = (scratch.baseAddress! + 4, scratch.baseAddress! + count + 12)
                    for y in max(rows.lowerBound - 1, 0)..<rows.upperBound {
                        copy(pixels.row(y), to: row, width: pixels.width, hasAlpha: hasAlpha)
                        if rows.contains(y) {
                            output[written] = paethFilter
                            subtractPaeth(
                                from: row, above: above, into: output.baseAddress! + written + 1, count: count,
                                channels: channels)
                            written += count + 1
                        }
                        swap(&above, &row)
                    }
                }
            }
        }
    }

    private static func copy(
        _ pixels: UnsafeRawPointer, to row: UnsafeMutablePointer<UInt8>, width: Int, hasAlpha: Bool
    ) {
        let target = UnsafeMutableRawPointer(row)
        guard hasAlpha else {
            // Each pixel overwrites the alpha of the one before.
            for x in 0..<width {
                (target + 3 &* x).storeBytes(of: (pixels + 4 &* x).loadUnaligned(as: UInt32.self), as: UInt32.self)
            }
            return
        }
        target.copyMemory(from: pixels, byteCount: 4 * width)
        bridge_unpremultiply(row, width)
    }

    /// The predictor is put so that no step needs more than a byte, and the loop is vectorised 16 wide.
    private static func subtractPaeth(
        from row: UnsafePointer<UInt8>, above: UnsafePointer<UInt8>, into output: UnsafeMutablePointer<UInt8>,
        count: Int, channels: Int
    ) {
        let (lefts, corners) = (row - channels, above - channels)
        for index in 0..<count {
            let (low, high, corner) = (min(lefts[index], above[index]), max(lefts[index], above[index]), corners[index])
            let (rise, fall) = (max(high, corner) &- corner, corner &- min(low, corner))
            let upper = fall <= rise &>> 1 ? high : corner
            output[index] = row[index] &- (rise <= fall &>> 1 ? low : upper)
        }
    }
}
