import ShaderIR
import StitchFXABI
import Support

/// The operations whose bits depend on how a kernel does them, as `single_lane.h` exports them.
final class SingleLaneRuntime {
    private typealias Function = @convention(c) (Float, Float, Float) -> Float
    private typealias Sampler =
        @convention(c) (UnsafePointer<stitchfx_image>, Float, Float, Int32, UnsafeMutablePointer<Float>) -> Void

    private static let names: [Operation: String] = [
        .sin: "sin", .cos: "cos", .exp: "exp", .exp2: "exp2", .log: "log", .log2: "log2", .power: "power",
        .atan2: "atan2", .remainder: "fmod", .multiplyAdd: "multiply_add",
    ]

    private let handle: UnsafeMutableRawPointer
    private let functions: [Operation: Function]
    private let sampler: Sampler

    init(path: String) throws {
        guard let handle = dlopen(path, RTLD_NOW | RTLD_LOCAL) else { throw Diagnostic(String(cString: dlerror())) }
        self.handle = handle
        functions = Self.names.mapValues { unsafeBitCast(dlsym(handle, "single_" + $0), to: Function.self) }
        sampler = unsafeBitCast(dlsym(handle, "single_sample"), to: Sampler.self)
    }

    deinit { dlclose(handle) }

    /// Nil for an operation on floats that has only one right answer.
    func evaluate(_ operation: Operation, _ operands: [Constant]) -> Float? {
        guard let function = functions[operation] else { return nil }
        let (a, b, c) = (operands[0], operands[min(1, operands.count - 1)], operands[operands.count - 1])
        return function(a.float.flushed, b.float.flushed, c.float.flushed).flushed
    }

    /// `clear` has a bit for each axis on which what lies past the edge is clear.
    func sample(_ image: stitchfx_image, at pixel: SIMD2<Float>, clear: Int32) -> SIMD4<Float> {
        var color = [Float](repeating: 0, count: 4)
        withUnsafePointer(to: image) { sampler($0, pixel.x, pixel.y, clear, &color) }
        return SIMD4(color)
    }
}
