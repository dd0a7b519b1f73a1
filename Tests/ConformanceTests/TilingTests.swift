import ShaderToolchain
import StitchFXABI
import StitchFXHost
import Support
import TestSupport
import Testing

/// A pixel depends on its own place alone, never on the tile or the thread that draws it.
struct TilingTests {
    private static let effects =
        ["colorKind", "distortionKind", "layerKind", "fillKind"].map { ("Pictures/Kinds.metal", $0) }
        + ["divergentTaps", "accessPatterns"].map { ("Pictures/Sampling.metal", $0) }
        + [("Paper/Pixels.metal", "derivatives")]

    @Test(arguments: effects)
    func anyThreadCountGivesTheSameBytes(file: String, effect: String) throws {
        let scene = Scene(over: try .pattern(width: 333, height: 211), values: ["which": .number(2)])
        for engine in Engine.processors {
            let pictures = try [1, 2, 3, 16].map {
                try engine.load(effect, from: Fixture(file).path, threadCount: $0)([scene])[0]
            }
            #expect(pictures.compactMap { $0.mismatch(with: pictures[0], as: .bits) } == [], "on \(engine)")
        }
    }

    @Test(arguments: effects)
    func aQuickBuildGivesTheSameBytes(file: String, effect: String) throws {
        // A copy, since the cache would answer for the fixture itself with its tuned library.
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let source = try TestToolchain.toolchain().open(
            folder.write("Copy.metal", "#include \"\(Fixture(file).path)\""))
        let bound = try source.bind(#require(source.effects.first { $0.name == effect }))
        let input = try Picture.pattern(width: 67, height: 21)
        let pictures = try [Kernels.quick(.chosen()), .only(.chosen())].map {
            let plugin = try Plugin(path: source.library(of: bound, kernels: $0))
            return try Renderer().draw(plugin.effects, over: input, in: Frame(fitting: input))
        }
        #expect(pictures[0] == pictures[1])
    }

    /// The host cuts tiles one way, so this calls the plugin itself.
    @Test(arguments: effects)
    func anyTileIsPartOfTheWholeAndWritesNothingElse(file: String, effect: String) throws {
        let input = Pixels(try .pattern(width: 150, height: 20))
        // Only a colour effect is never asked for pixels around its input.
        let margin = effect == "colorKind" ? 0 : 5
        let (columns, rows) = (-margin..<150 + margin, -margin..<20 + margin)
        var random = SeededGenerator(seed: 1)
        func part(of range: Range<Int>) -> Range<Int> {
            let start = Int.random(in: range, using: &random)
            return start..<Int.random(in: start + 1...range.upperBound, using: &random)
        }
        for engine in Engine.processors {
            let plugin = try BarePlugin(path: engine.library(of: effect, from: Fixture(file).path))
            let whole = try plugin.drawFenced(columns: columns, rows: rows, over: input)
            for _ in 0..<60 {
                let (across, down) = (part(of: columns), part(of: rows))
                let expected = Pixels(width: across.count + 2, height: down.count + 2) { x, y in
                    let isInside = (1...across.count).contains(x) && (1...down.count).contains(y)
                    return isInside
                        ? whole[x + across.lowerBound + margin, y + down.lowerBound + margin] : BarePlugin.fence
                }
                let tile = try plugin.drawFenced(columns: across, rows: down, over: input)
                try #require(
                    tile.mismatch(with: expected, as: .bits) == nil, "columns \(across), rows \(down) on \(engine)")
            }
        }
    }
}

/// A plugin's first effect, with its default params, called through the C interface.
private final class BarePlugin {
    static let fence: UInt32 = 0x1234_5678

    private let library: UnsafeMutableRawPointer
    private let effect: stitchfx_effect

    init(path: String) throws {
        typealias Entry = @convention(c) () -> UnsafePointer<stitchfx_plugin>
        library = try #require(dlopen(path, RTLD_NOW))
        let entry = unsafeBitCast(try #require(dlsym(library, "stitchfx_entry")), to: Entry.self)
        effect = try #require(entry().pointee.effects[0]).pointee
    }

    deinit { dlclose(library) }

    /// Draws a tile into the middle of a picture that has one pixel of `fence` all round it.
    func drawFenced(columns: Range<Int>, rows: Range<Int>, over input: Pixels) throws -> Pixels {
        let (width, inputHeight) = (columns.count + 2, input.words.count / input.width)
        var words = [UInt32](repeating: Self.fence, count: width * (rows.count + 2))
        let params = try (0..<Int(effect.parameter_count)).map {
            try #require(effect.parameters[$0]).pointee.default_value
        }
        let status = bytes(of: input.words).withUnsafeBufferPointer { inputBytes in
            params.withUnsafeBufferPointer { params in
                words.withUnsafeMutableBytes { output in
                    var frame = stitchfx_frame()
                    frame.struct_size = UInt32(MemoryLayout<stitchfx_frame>.size)
                    frame.scale = 1
                    frame.uniforms = stitchfx_uniforms(
                        size: (Float(input.width), Float(inputHeight)), time: 1, touch: (9, 4), touch_age: 1,
                        params: params.baseAddress)
                    frame.input = stitchfx_image(
                        pixels: inputBytes.baseAddress, width: Int32(input.width), height: Int32(inputHeight),
                        stride: 4 * input.width)
                    frame.edge_y = STITCHFX_EDGE_CLEAR
                    var tile = stitchfx_tile(
                        x: Int32(columns.lowerBound), y: Int32(rows.lowerBound), width: Int32(columns.count),
                        height: Int32(rows.count),
                        pixels: output.assumingMemoryBound(to: UInt8.self).baseAddress?.advanced(by: 4 * (width + 1)),
                        stride: 4 * width)
                    var failure = stitchfx_failure()
                    return effect.draw(&frame, &tile, &failure)
                }
            }
        }
        try #require(status == STITCHFX_OK)
        return Pixels(width: width, words: words)
    }
}
