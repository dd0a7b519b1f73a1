/// Where the craps scene's things lie in a view of one shape. Positions are from the viewport's centre.
struct CrapsLayout: Sendable {
    static let all = [usual, tall, wide]

    let size: SIMD2<Float>
    /// The length of a die's edge.
    let side: Float
    /// Where each die starts and stops. The first is the further from the eye.
    let paths: [(start: SIMD2<Double>, end: SIMD2<Double>)]
    let props: [Prop]

    private static let usual = Self(
        size: [540, 480], side: 68, paths: [([-208, 10], [-30, -26]), ([-120, 96], [92, -4])],
        props: [
            Prop(name: "print-low-points", width: 234, center: [-117, -156]),
            Prop(name: "print-high-points", width: 234, center: [117, -156]),
            Prop(name: "print-come", width: 170, center: [0, -100]),
            Prop(name: "print-field", width: 270, center: [0, 104]),
            Prop(name: "print-pass-line", width: 400, center: [0, 188]),
            Prop(name: "chips", width: 140, center: [208, 92]),
        ])

    private static let tall = Self(
        size: [340, 720], side: 72, paths: [([-104, 170], [-52, -52]), ([-10, 272], [70, 0])],
        props: [
            Prop(name: "print-low-points", width: 308, center: [0, -272]),
            Prop(name: "print-high-points", width: 308, center: [0, -198]),
            Prop(name: "print-come", width: 170, center: [0, -134]),
            Prop(name: "print-field", width: 306, center: [0, 118]),
            Prop(name: "print-pass-line", width: 320, center: [0, 204]),
            Prop(name: "chips", width: 130, center: [100, 294]),
        ])

    private static let wide = Self(
        size: [800, 380], side: 72, paths: [([-332, 16], [30, -8]), ([-236, 84], [160, 12])],
        props: [
            Prop(name: "print-low-points", width: 270, center: [-135, -114]),
            Prop(name: "print-high-points", width: 270, center: [135, -114]),
            Prop(name: "print-come", width: 190, center: [-170, -8]),
            Prop(name: "print-field", width: 290, center: [-225, 124]),
            Prop(name: "print-pass-line", width: 420, center: [162, 126]),
            Prop(name: "chips", width: 150, center: [316, -4]),
        ])
}
