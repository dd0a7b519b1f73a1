import StitchFXHost

/// A sixth to an eighth of a view's pixels, spread evenly, in which to look for a fault before the whole view is drawn.
///
/// The view is cut into eight columns, and each pair of rows gives its part of one, in turn. So it has pixels of every row,
/// and of anything that is 16 rows high.
struct Subsample {
    /// Bit-reversed, so that the pairs of any few rows lie far apart.
    private static let columnOrder = [0, 4, 2, 6, 1, 5, 3, 7]
    /// The widest vector.
    private static let lanes = 16

    let tiles: [PixelRect]
    let size: (width: Int, height: Int)

    /// Nil for a view that is too small to gain by it.
    init?(of view: (width: Int, height: Int)) {
        guard min(view.width, view.height) >= 128 else { return nil }
        let count = Self.columnOrder.count
        let width = (view.width + count * Self.lanes - 1) / (count * Self.lanes) * Self.lanes
        size = (width, view.height)
        tiles = stride(from: 0, to: view.height, by: 2).map { top in
            let left = (view.width - width) * Self.columnOrder[top / 2 % count] / (count - 1)
            return PixelRect(columns: left..<left + width, rows: top..<min(top + 2, view.height))
        }
    }

    /// Its pixels of a whole view, in the order in which they are drawn.
    func pixels(of whole: Pixels) -> Pixels {
        var colors: [Picture.Pixel] = []
        for tile in tiles {
            for y in tile.rows {
                colors += whole.colors[(y * whole.width + tile.columns.lowerBound)...].prefix(size.width)
            }
        }
        return Pixels(width: size.width, colors: colors)
    }
}
