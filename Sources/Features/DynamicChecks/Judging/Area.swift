/// How much of a view something covers.
struct Area {
    let fraction: Float
    /// Whether it is more than a row and a column, or an eighth of a tiny view, and half a percent of the view.
    let isSeen: Bool

    init(_ count: Int, in view: Pixels) {
        fraction = Float(count) / Float(view.colors.count)
        isSeen = count > min(view.width + view.height, view.colors.count / 8) && fraction >= 0.005
    }

    init(fraction: Float) {
        self.fraction = fraction
        isSeen = true
    }

    var isMost: Bool { fraction >= 0.5 }

    var text: String { (fraction < 0.01 ? "under 1%" : "\(Int((100 * fraction).rounded()))%") + " of the view" }
}
