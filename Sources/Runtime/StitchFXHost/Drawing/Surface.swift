import StitchFXABI
import Support

/// An unowned view of pixels, and the region that they cover.
struct Surface {
    let region: PixelRect
    private let start: UnsafeMutableRawPointer
    private let stride: Int

    /// Rows start at `start`. The default stride is that of a `Picture` of the region's size.
    init(_ region: PixelRect, at start: UnsafeMutableRawPointer, stride: Int? = nil) {
        self.region = region
        self.start = start
        self.stride = stride ?? Picture.stride(forWidth: region.width)
    }

    init(_ picture: Picture) { self.init(picture.bounds, at: picture.memory.start) }

    /// The pixels of `part`, which lies within the region.
    subscript(part: PixelRect) -> Surface {
        let x = part.columns.lowerBound - region.columns.lowerBound
        let y = part.rows.lowerBound - region.rows.lowerBound
        return Surface(part, at: start + y * stride + 4 * x, stride: stride)
    }

    /// Its parts, for the threads to share.
    var tiles: [Surface] {
        let grid = TileGrid(region)
        return (0..<grid.count).map { self[grid[$0]] }
    }

    /// The first pixel of row `y`, which is in the region's coordinates.
    func row(_ y: Int) -> UnsafeMutablePointer<UInt32> {
        (start + (y &- region.rows.lowerBound) &* stride).assumingMemoryBound(to: UInt32.self)
    }

    var image: stitchfx_image {
        stitchfx_image(pixels: tile.pixels, width: Int32(region.width), height: Int32(region.height), stride: stride)
    }

    var tile: stitchfx_tile {
        stitchfx_tile(
            x: Int32(region.columns.lowerBound), y: Int32(region.rows.lowerBound), width: Int32(region.width),
            height: Int32(region.height), pixels: start.assumingMemoryBound(to: UInt8.self), stride: stride)
    }

    /// Makes every pixel outside `kept` clear.
    func clear(around kept: PixelRect) {
        if (kept.width, kept.height) == (region.width, region.height) { return }
        let left = kept.columns.lowerBound - region.columns.lowerBound
        let right = left + kept.width
        for y in region.rows {
            let row = start + (y - region.rows.lowerBound) * stride
            memset(row, 0, 4 * (kept.rows.contains(y) ? left : right))
            memset(row + 4 * right, 0, 4 * (region.width - right))
        }
    }

    /// Copies the pixels of `source`, whose region lies within this one.
    func copy(_ source: Surface) {
        let target = self[source.region]
        for y in 0..<source.region.height {
            memcpy(target.start + y * stride, source.start + y * source.stride, 4 * source.region.width)
        }
    }
}
