/// What the source tells of the view that an effect is applied to. Whatever it does not tell is nil.
package struct AppliedView: Hashable, Sendable, Codable {
    /// In points.
    package var size: SIMD2<Float>?
    /// Whether it covers its whole rectangle, as a colour or a photo does and as text does not.
    package var isOpaque: Bool?
    /// Whether nothing outside its rectangle is seen, since it is clipped later or fills the screen.
    package var isClipped = false
    /// The name of a view in it that UIKit or AppKit draws.
    package var platformView: String?

    package init() {}
}
