import EffectProject
import MediaIO
import StitchFXHost
import Support

/// One case of a `cases.json`: the input, frame and params of a golden. The defaults of missing keys are part
/// of the stored format, and never change.
struct GoldenCase {
    static let keys = ["input", "size", "scale", "time", "touch", "touchAge", "edge", "padding", "set"]

    let name: String
    let place: SourcePlace
    /// The case's own, and then those at the top of the file.
    private let layers: [Fields]
    let settings: [JSON5Node.Member]

    init(_ member: JSON5Node.Member, sharing shared: Fields) throws {
        name = member.key
        place = member.keyPlace
        layers = [try Fields(of: member.node, keys: Self.keys), shared]
        settings = try layers.flatMap { try $0["set"]?.members() ?? [] }.uniqued(by: \.key)
    }

    /// The files that it reads.
    var files: [FilePath] { ([self["input"]].compactMap(\.self) + settings.map(\.node)).compactMap { try? path($0) } }

    func draw(_ subject: GoldenSubject, with renderer: Renderer) throws -> Picture {
        var subject = subject
        for setting in settings { try locatingErrors(at: setting.keyPlace) { try apply(setting, to: &subject) } }
        guard let node = self["input"] else { throw Diagnostic("this case needs an \"input\"", at: place) }
        let input = try locatingErrors(at: node.place) { try Picture(contentsOfFile: path(node)) }
        let frame = try frame(over: input, usualScale: scaleNamed(by: path(node)))
        let size = try locatingErrors(at: place, frame.pixelSize)
        return try renderer.draw(subject.effects, over: Self.cover(size, with: input), in: frame)
    }

    private subscript(key: String) -> JSON5Node? { layers.compactMap { $0[key] }.first }

    private func frame(over input: Picture, usualScale: Float) throws -> Frame {
        func pair(_ key: String) throws -> SIMD2<Float>? {
            guard let node = self[key] else { return nil }
            guard try node.floats().count == 2 else { throw Diagnostic("\"\(key)\" is [x, y]", at: node.place) }
            return SIMD2(try node.floats())
        }
        let scale = try self["scale"]?.float() ?? usualScale
        var frame = try pair("size").map { Frame(size: $0, scale: scale) } ?? Frame(fitting: input, scale: scale)
        frame.time = try self["time"]?.float() ?? 0
        frame.touch = try pair("touch") ?? frame.size / 2
        frame.touchAge = try self["touchAge"]?.float() ?? 0
        frame.padding = try self["padding"]?.float() ?? 0
        let edge = try self["edge"]?.choice(of: ["clamp", "clear"], called: "edge")
        frame.edge = edge == "clamp" ? .clamp : .clear
        return frame
    }

    private func apply(_ setting: JSON5Node.Member, to subject: inout GoldenSubject) throws {
        func color(_ node: JSON5Node) throws -> [Float] {
            if case .string(let text) = node.value, let color = ColorNotation.color(hex: text) { return color }
            throw Diagnostic("'\(setting.key)' takes a colour here: \"#rrggbb\" or \"#rrggbbaa\"", at: node.place)
        }
        let name = setting.key
        let value: ParameterValue =
            switch try subject.parameter(named: name).type {
            case .image, .data: .file(try path(setting.node))
            case .color: .numbers(try color(setting.node))
            case .colorArray: .numbers(try setting.node.elements().flatMap(color))
            default: .numbers(try setting.node.floats())
            }
        guard try subject.set(name, to: value) else {
            throw Diagnostic("'\(name)' is outside its range in the catalog; change one or the other")
        }
    }

    private func path(_ node: JSON5Node) throws -> FilePath { place.file.sibling(try node.string()) }

    /// Scales by nearest neighbour, in integers: the host's filter may improve, and a golden's input must not.
    private static func cover(_ size: (width: Int, height: Int), with input: Picture) throws -> Picture {
        let isWider = input.width * size.height > size.width * input.height
        let from = isWider ? input.height : input.width
        let to = isWider ? size.height : size.width
        func source(_ index: Int, of count: Int, in length: Int) -> Int {
            ((2 * index + 1 - count) * from + length * to) / (2 * to)
        }
        return try Picture(width: size.width, height: size.height) { x, y in
            input[source(x, of: size.width, in: input.width), source(y, of: size.height, in: input.height)]
        }
    }
}

/// Rethrows an error of `body` at `place`, unless it has a place already.
func locatingErrors<Value>(at place: SourcePlace, _ body: () throws -> Value) throws -> Value {
    do {
        return try body()
    } catch {
        guard var fault = (error as? any Diagnosable)?.diagnostic else { throw error }
        fault.place = fault.place ?? place
        throw fault
    }
}
