/// A rectangle of pixels, in coordinates whose origin is the view's top left pixel.
package struct PixelRect: Equatable {
    package var columns: Range<Int>
    package var rows: Range<Int>

    package init(columns: Range<Int>, rows: Range<Int>) {
        self.columns = columns
        self.rows = rows
    }

    package var width: Int { columns.count }
    package var height: Int { rows.count }

    var isEmpty: Bool { columns.isEmpty || rows.isEmpty }

    func union(_ other: PixelRect) -> PixelRect {
        func span(_ a: Range<Int>, _ b: Range<Int>) -> Range<Int> {
            min(a.lowerBound, b.lowerBound)..<max(a.upperBound, b.upperBound)
        }
        return PixelRect(columns: span(columns, other.columns), rows: span(rows, other.rows))
    }

    package func clipped(to other: PixelRect) -> PixelRect {
        PixelRect(columns: columns.clamped(to: other.columns), rows: rows.clamped(to: other.rows))
    }
}
