import EffectModel
import Rendering
import StitchFXHost
import Support

extension Flag {
    static let input = Flag(
        name: "--input", value: "FILE",
        summary: "A PNG, a JPEG, a video, subject:NAME or pattern:NAME (default: the entry's subject)")
    static let size = Flag(name: "--size", value: "WxH", summary: "The view in points (default: the input's pixels)")
    static let scale = Flag(
        name: "--scale", value: "N", summary: "Pixels to a point (default: 1, or the 2 of an input named NAME@2x)")
    static let time = Flag(
        name: "--time", value: "S",
        summary: "The time in seconds (default: \(ViewOptions.stillTime); a clip starts at 0)")
    static let touch = Flag(name: "--touch", value: "X,Y", summary: "The touch in points (default: the centre)")
    static let touchAge = Flag(
        name: "--touch-age", value: "S",
        summary: "Seconds since the touch (default: \(ViewOptions.stillTouchAge); a clip starts at 0)")
    static let set = Flag(
        name: "--set", value: "[EFFECT.]NAME=VALUE", summary: "A param: 4, 1,2, '#rrggbb[aa]' or a file; repeatable")
    static let edge = Flag(
        name: "--edge", value: "clamp|clear", choices: ["clamp", "clear"],
        summary: "What samples find past the edge (default: clear)")
    static let padding = Flag(name: "--padding", value: "N", summary: "Points to show around the view (default: 0)")
    static let effects = Flag(name: "--effects", value: "DIR", summary: "A folder to look in for names; repeatable")
    static let background = Flag(
        name: "--background", value: "COLOR", summary: "Composite over black, white or '#rrggbb[aa]' (default: clear)")
    static let picture = Flag(
        name: "--output", shortName: "-o", value: "OUT",
        summary: "The PNG, JPEG or WebP, or render's clip; - is standard output")

    /// Those that `RenderOptions` reads, but for `backends`.
    static let drawing =
        [input, size, scale, time, touch, touchAge, set, edge, padding] + arithmetic + [threads, effects] + compiler
}

extension Command.Operand {
    static let effects = Self(
        name: "EFFECT", count: 1...Int.max,
        summary: """
            a name (looked for in --effects DIR, then ./Effects, then the bundled ones), a .metal,
            .effect.c, .effect.swift or .so file with one effect, or FILE:NAME. Several make a chain, applied
            left to right. A scene (roulette, squeeze or craps) may come first
            """)
    static let metalEffect = Self(
        name: "EFFECT", count: 1...1, summary: "a name, a .metal file with one effect, or FILE:NAME")
}

extension RenderOptions {
    init(_ call: Invocation) throws {
        func number(_ flag: Flag, _ expected: String, where suits: (Float) -> Bool = { _ in true }) throws -> Float? {
            try call.value(flag, expected: expected) { Numbers.one(in: $0).flatMap { suits($0) ? $0 : nil } }
        }
        self.init()
        engine = try EngineOptions(call)
        effectFolders = call.paths(.effects)
        input = try call[.input].map(InputSource.init) ?? .sample
        settings = try call.all(.set).map { text in
            guard let setting = Setting(text) else {
                throw UsageError("--set takes [EFFECT.]NAME=VALUE, not '\(text)'")
            }
            return setting
        }
        view.size = try call.size(.size)
        view.touch = try call.point(.touch)
        view.scale = try number(.scale, "a number above 0") { $0 > 0 }
        view.time = try number(.time, "a number of seconds")
        view.touchAge = try number(.touchAge, "a number of seconds")
        view.padding = try number(.padding, "a number of points from 0 up") { $0 >= 0 } ?? 0
        view.edge = call[.edge] == "clamp" ? .clamp : .clear
    }
}

extension Invocation {
    /// The colour that `--background` puts under what is drawn.
    func background() throws -> Picture.Pixel? {
        let names = ["black": "#000000", "white": "#ffffff"]
        return try value(.background, expected: "black, white, '#rrggbb[aa]' or red,green,blue[,alpha] from 0 to 1") {
            text in
            let codes = ColorNotation.color(typed: names[text.lowercased()] ?? text)?.map {
                UInt8(($0 * 255).rounded())
            }
            return codes.map { Picture.Pixel(red: $0[0], green: $0[1], blue: $0[2], alpha: $0[3]) }
        }
    }
}
