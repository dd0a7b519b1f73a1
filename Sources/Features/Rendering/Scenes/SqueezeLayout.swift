/// Where the squeeze scene's things lie in a view of one shape. Positions are from the viewport's centre.
struct SqueezeLayout: Sendable {
    static let all = [compact, usual, tall, wide]

    let size: SIMD2<Float>
    /// The centre of the card that is squeezed.
    let card: SIMD2<Float>
    let props: [Prop]

    private static let compact = Self(
        size: [380, 480], card: [0, -12], props: [Prop(name: "print-baccarat", width: 340, center: [0, 176])])

    private static let usual = Self(
        size: [600, 450], card: [0, -12],
        props: compact.props + bankersHand(at: [-212, 0], scale: 0.92)
            + [Prop(name: "chips", width: 150, center: [220, 0])])

    private static let tall = Self(
        size: [290, 620], card: [0, 44],
        props: bankersHand(at: [-54, -188], scale: 1) + [
            Prop(name: "chips", width: 122, center: [84, -196]),
            Prop(name: "print-baccarat", width: 276, center: [0, 244]),
        ])

    private static let wide = Self(
        size: [860, 410], card: [0, -6],
        props: bankersHand(at: [-280, 20], scale: 1.5) + [
            Prop(name: "print-baccarat", width: 300, center: [0, 168]),
            Prop(name: "chips", width: 200, center: [280, 10]),
        ])

    /// Two cards, face down in their box.
    private static func bankersHand(at center: SIMD2<Float>, scale: Float) -> [Prop] {
        let cards = [-35, 35].flatMap { (x: Float) in
            let place = center + [x, -10] * scale
            return [
                Prop(name: "card-shadow", width: 74 * scale, center: place + [1, 2], opacity: 0.6),
                Prop(name: "card-back", width: 62 * scale, center: place),
            ]
        }
        return [Prop(name: "print-banker", width: 160 * scale, center: center)] + cards
    }
}
