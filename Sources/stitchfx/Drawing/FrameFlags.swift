import StitchFXHost

/// The flags that describe the view and the moment. They are read before the input, whose size may complete them.
struct FrameFlags {
    /// At zero, most effects have yet to start.
    static let time: Float = 1
    static let touchAge: Float = 0.35

    private let size, touch: SIMD2<Float>?
    private let scale, time, touchAge, padding: Float
    private let edge: Frame.Edge

    init(_ call: Invocation) throws {
        func number(_ flag: Flag, _ expected: String, where suits: (Float) -> Bool = { _ in true }) throws -> Float? {
            try call.value(flag, expected: expected) { Numbers.one(in: $0).flatMap { suits($0) ? $0 : nil } }
        }
        size = try call.value(.size, expected: "a width and a height above 0, such as 640x360") { text in
            Numbers.pair(in: text, separators: "xX×").flatMap { $0.min() > 0 ? $0 : nil }
        }
        touch = try call.value(.touch, expected: "two numbers, such as 120,80") {
            Numbers.pair(in: $0, separators: ",")
        }
        scale = try number(.scale, "a number above 0") { $0 > 0 } ?? 1
        time = try number(.time, "a number of seconds") ?? Self.time
        touchAge = try number(.touchAge, "a number of seconds") ?? Self.touchAge
        padding = try number(.padding, "a number of points from 0 up") { $0 >= 0 } ?? 0
        edge = call[.edge].map { $0 == "clear" ? .clear : .clamp } ?? .automatic
    }

    func frame(over input: Picture) -> Frame {
        var frame = size.map { Frame(size: $0, scale: scale) } ?? Frame(fitting: input, scale: scale)
        frame.time = time
        frame.touch = touch ?? frame.touch
        frame.touchAge = touchAge
        frame.padding = padding
        frame.edge = edge
        return frame
    }
}
