import StitchFXHost

/// A picture that lies still on the table.
struct Prop: Sendable {
    let name: String
    let width: Float
    /// From the viewport's centre.
    let center: SIMD2<Float>
    var opacity: Float = 1
}

/// The still artwork on a table: the rail along its far edge, and the props of each of a scene's layouts.
struct TableDecoration: Sendable {
    private let rail: Picture
    private let layouts: [[(prop: Prop, picture: Picture)]]

    /// `layouts` are in the order of the scene's design sizes.
    init(_ layouts: [[Prop]], assets: SceneAssets) throws {
        rail = try assets.picture("rail")
        self.layouts = try layouts.map { try $0.map { ($0, try assets.picture($0.name)) } }
    }

    func layers(on viewport: Viewport) -> [Layer] {
        let props = layouts[viewport.designIndex].map { prop, picture in
            var layer = viewport.artworkLayer(picture, width: prop.width, at: viewport.center + prop.center)
            layer.opacity = prop.opacity
            return layer
        }
        var edge = viewport.artworkLayer(rail, at: [viewport.center.x, 0])
        edge.offset.y = 0
        // Stretch a little past the view, since the ends of a stretched layer are soft.
        edge.scale.x = max(1, 1.01 * viewport.frame.size.x / edge.size.x)
        return props + [edge]
    }
}
