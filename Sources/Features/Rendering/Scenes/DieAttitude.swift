import Support

/// How a die is turned. On the table x is to the right, y is towards the player, and z is up.
struct DieAttitude: Sendable {
    private static let quarterRolls: Float = 5
    /// The share of a throw that the die spends rolling. For the rest it rocks on its last face.
    private static let rollingShare = 0.74

    /// Radians about the vertical, clockwise on screen.
    let yaw: Float
    /// Radians by which the axis of the roll is tipped up towards the player.
    private let lean: Float
    /// Radians about the die's own y axis, to the right.
    private let roll: Float

    /// The attitude once `share` of a throw has passed. The die lies flat at 0, and at 1 its z axis is up.
    ///
    /// The axis of the roll always points partly at the eye, so the face at its end stays in sight beside the ones that
    /// roll past. Two rolling faces alone would look like a domino.
    init(at share: Double, startYaw: Float, restYaw: Float) {
        let left = Float(1 - progress(of: share, from: 0, to: Self.rollingShare))
        let rocked = progress(of: share, from: Self.rollingShare, to: 1)
        let rock = Float(0.13 * sin(2 * .pi * rocked) * (1 - rocked) * (1 - rocked))
        lean = 0.6 * left * (1 - left)
        yaw = restYaw + (startYaw - restYaw) * left
        let steady = rock - Self.quarterRolls * .pi / 2 * left * (0.25 + 0.75 * left)

        // A face is edge on once in each quarter roll. Hurry through that, and linger where three faces show.
        let eye = Die.towardsEye.turned(by: -yaw, from: 0, to: 1).turned(by: -lean, from: 1, to: 2)
        let pastEdgeOn = steady - SIMD2(eye.z, eye.x).angle
        roll = steady + 0.2 * Float(sin(4 * Double(pastEdgeOn))) * min(8 * left * (1 - left), 1)
    }

    /// The die's own x, y and z axes on the table.
    var axes: [SIMD3<Float>] {
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map { (axis: SIMD3<Float>) in
            axis.turned(by: roll, from: 2, to: 0).turned(by: lean, from: 1, to: 2).turned(by: yaw, from: 0, to: 1)
        }
    }

    /// How far the die reaches along a direction, from end to end, as a multiple of its side.
    func extent(along direction: SIMD3<Float>) -> Float { axes.reduce(0) { $0 + abs($1.dot(direction)) } }
}
