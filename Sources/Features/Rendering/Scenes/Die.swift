import StitchFXHost

/// Draws a die as a rounded cube, seen from above and in front without perspective.
///
/// The body is the cube's outline in one colour. Each face in sight is lit by its normal and laid over it, and fades
/// out towards the edges, which rounds them.
struct Die: Sendable {
    /// One face of a cube whose side is 1, in the table's coordinates.
    private struct Face {
        let value: Int
        let normal, across, down: SIMD3<Float>

        var isVisible: Bool { normal.dot(Die.towardsEye) > 0 }
        /// The normals of its four neighbours, in order round it.
        var neighbours: [SIMD3<Float>] { [across, down, -across, -down] }
    }

    /// The eye is 33 degrees from the vertical.
    static let towardsEye = SIMD3<Float>(0, 0, 1).turned(by: 0.58, from: 2, to: 1)
    private static let towardsLamp = SIMD3<Float>(-0.5, -0.1, 0.86)
    /// The radius of the edges, as a fraction of the side.
    private static let rounding: Float = 0.11
    /// The values at the right and the front, for each value on top: 1, 2 and 3 run anticlockwise round their corner.
    private static let sideValues = [(3, 2), (1, 3), (2, 1), (1, 2), (3, 1), (2, 3)]

    private let material: Effect
    private let colors: (face: [Float], pip: [Float])
    private let corner, faceMask, glint, shadow: Picture

    init(theme: Theme, assets: SceneAssets) throws {
        material = try assets.effect("dieMaterial")
        colors = theme.die
        corner = try assets.picture("die-corner")
        faceMask = try assets.picture("die-face")
        glint = try assets.picture("die-glint")
        shadow = try assets.picture("die-shadow")
    }

    /// Where an offset on or above the table appears on screen.
    static func projected(_ point: SIMD3<Float>) -> SIMD2<Float> {
        [point.x, point.y * towardsEye.z - point.z * towardsEye.y]
    }

    /// The die, centred in a layer that holds it at any attitude. `value` is on the face that ends on top.
    func layer(showing value: Int, at attitude: DieAttitude, side: Float, on viewport: Viewport) throws -> Layer {
        let size = viewport.snapped(size: .one * 1.62 * side)
        let faces = Self.faces(showing: value, at: attitude).filter(\.isVisible)
        var body = Layer(size: size, sublayers: outline(of: faces, side: side, about: size / 2))
        body.filters = [.init(try material.with(["face": lit(colors.face, by: 0.8), "pips": [], "corner": [0.02]]))]

        let painted = try faces.map { face in
            let light = 0.56 + 0.54 * max(face.normal.dot(Self.towardsLamp), -0.1)
            var layer = viewport.layer(faceMask, size: [side, side], at: .zero)
            let values: KeyValuePairs = [
                "face": lit(colors.face, by: light), "pip": lit(colors.pip, by: 0.3 + 0.7 * light),
                "pips": Self.pips(of: face.value), "corner": [0.02], "pipRadius": [0.085],
            ]
            layer.filters = [.init(try material.with(values))]
            return layer.spanning(
                Self.projected(face.across * side), Self.projected(face.down * side),
                at: size / 2 + Self.projected(face.normal * side / 2))
        }
        return Layer(size: size, sublayers: [body] + painted + glints(on: faces, side: side, about: size / 2))
    }

    /// A wide shadow from the lamp, and a tight one that shows while the die touches the cloth at `ground`.
    func shadows(at attitude: DieAttitude, side: Float, over ground: SIMD2<Float>, height: Float) -> [Layer] {
        let directions = [attitude.yaw, attitude.yaw + .pi / 2].map { SIMD3<Float>(SIMD2(angle: $0), 0) }
        let footprint = directions.map { Self.projected($0 * attitude.extent(along: $0) * 1.5 * side) }
        let gap = height / side + (attitude.extent(along: [0, 0, 1]) - 1) / 2

        func cast(spread: Float, distance: Float, opacity: Float) -> Layer {
            var layer = Layer(size: [side, side], picture: shadow)
            layer.opacity = opacity
            return layer.spanning(footprint[0] * spread, footprint[1] * spread, at: ground + [0.8, 0.5] * distance)
        }
        return [
            cast(spread: 1.1, distance: side * (0.2 + 0.5 * gap), opacity: 0.42),
            cast(spread: 0.98, distance: 0.03 * side, opacity: 0.7 - 2.4 * gap),
        ]
    }

    private static func faces(showing value: Int, at attitude: DieAttitude) -> [Face] {
        let axes = attitude.axes
        let (right, front) = sideValues[value - 1]
        let near = [
            Face(value: right, normal: axes[0], across: -axes[1], down: -axes[2]),
            Face(value: front, normal: axes[1], across: axes[0], down: -axes[2]),
            Face(value: value, normal: axes[2], across: axes[0], down: axes[1]),
        ]
        return near + near.map { Face(value: 7 - $0.value, normal: -$0.normal, across: -$0.across, down: $0.down) }
    }

    /// The cube's outline in white: a smaller cube, with a bar along each outer edge and a disc at each outer corner.
    private func outline(of faces: [Face], side: Float, about center: SIMD2<Float>) -> [Layer] {
        let thickness = 2 * Self.rounding * side
        let inner = side - thickness
        let square = Layer(size: [side, side], color: .white)
        return faces.flatMap { face in
            let middle = center + Self.projected(face.normal * inner / 2)
            // Enlarged, so that no seam shows between faces.
            let fill = square.spanning(
                Self.projected(face.across * 1.08 * inner), Self.projected(face.down * 1.08 * inner), at: middle)
            let edges = face.neighbours.indices.filter { face.neighbours[$0].dot(Self.towardsEye) <= 0 }
            return [fill]
                + edges.flatMap { index in
                    let along = Self.projected(face.neighbours[(index + 1) % 4] * inner)
                    var bar = Layer(size: [side, thickness], color: .white)
                    bar.center = middle + Self.projected(face.neighbours[index] * inner / 2)
                    bar.scale.x = along.length / side
                    bar.rotation = along.angle
                    var disc = Layer(size: [thickness, thickness], picture: corner)
                    disc.center = bar.center + along / 2
                    return [bar, disc]
                }
        }
    }

    /// A highlight on each edge between two faces in sight, as bright as the edge is square to the light.
    private func glints(on faces: [Face], side: Float, about center: SIMD2<Float>) -> [Layer] {
        faces.indices.flatMap { (index: Int) -> [Layer] in
            faces.prefix(index).map { (other: Face) -> Layer in
                let outward = faces[index].normal + other.normal
                let edge = faces[index].neighbours.min { abs($0.dot(outward)) < abs($1.dot(outward)) }!
                let along = Self.projected(edge)
                let facing = max(outward.dot(Self.towardsLamp + Self.towardsEye) / 2.55, 0)
                // It fades in as a face comes into sight.
                let openness = [faces[index], other].map { $0.normal.dot(Self.towardsEye) }.min()!
                var layer = Layer(size: [side, side], picture: glint)
                layer.center = center + Self.projected(outward * side * (0.5 - 0.3 * Self.rounding))
                layer.scale.x = 0.95 * along.length
                layer.rotation = along.angle
                layer.opacity = 0.36 * facing * facing * facing * min(4 * openness, 1)
                return layer
            }
        }
    }

    private func lit(_ color: [Float], by light: Float) -> [Float] { color.prefix(3).map { min($0 * light, 1) } + [1] }

    /// An x and a y for each pip.
    private static func pips(of value: Int) -> [Float] {
        let pairs: [[Float]] = [[0.72, 0.28, 0.28, 0.72], [0.28, 0.28, 0.72, 0.72], [0.28, 0.5, 0.72, 0.5]]
        return pairs.prefix(value / 2).flatMap(\.self) + (value.isMultiple(of: 2) ? [] : [0.5, 0.5])
    }
}
