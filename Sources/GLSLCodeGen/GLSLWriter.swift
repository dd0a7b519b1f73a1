import ShaderIR
import Support

/// An invocation draws one pixel, so each of the IR's values is one GLSL variable, such as `v7`.
final class GLSLWriter {
    let shader: Shader
    let loopBounds: LoopBounds
    /// Outermost first.
    var openScopes: [OpenScope] = []
    var watchedLoops: [SourcePlace] = []
    var parameterCount = 0
    var needsQuads = false
    private var needsInt64 = false
    private let isPortable: Bool
    private var lines: [String] = []

    init(_ valid: ValidShader) {
        shader = valid.shader
        loopBounds = LoopBounds(valid)
        isPortable = valid.arithmetic.isPortable
    }

    func kernel() -> GPUKernel {
        shader.body.statements.forEach(write)
        line("fx_report_loops();")
        if let color = shader.body.yielded { line("fx_write(place, \(color.map(name).joined(separator: ", ")));") }
        // The other pixels of a quad have to run too, but no further out, where they might loop as no real pixel does.
        let reasonsToSkip =
            [needsQuads ? "any(greaterThan(place, frame.last | 1))" : "!fx_is_drawn(place)"]
            + (watchedLoops.isEmpty ? [] : ["fx_has_failed()"])
        let source = """
            #version 450
            #define FX_PORTABLE \(isPortable ? 1 : 0)
            #define FX_QUADS \(needsQuads ? 1 : 0)
            #define FX_INT64 \(needsInt64 ? 1 : 0)
            #define FX_PARAM_COUNT \(parameterCount)
            #include "kernel.glsl"

            void main() {
            ivec2 place = fx_place();
            if (\(reasonsToSkip.joined(separator: " || "))) return;
            \(lines.joined(separator: "\n"))
            }

            """
        return GPUKernel(source: source, needsInt64: needsInt64, needsQuads: needsQuads, loops: watchedLoops)
    }

    func line(_ text: String) { lines.append(text) }

    func write(_ statement: Statement) {
        switch statement {
        case .compute(let value): writeComputation(of: value)
        case .declare(let variable):
            line("\(name(shader[variable].type)) a\(variable.index)[\(shader[variable].count)] = {};")
        case .load(let value, let variable, let index): define(value, as: "a\(variable.index)[\(name(index))]")
        case .store(let value, let variable, let index): line("a\(variable.index)[\(name(index))] = \(name(value));")
        case .branch(let branch): write(branch)
        case .scope(let scope): write(scope)
        }
    }

    func define(_ value: Value, as expression: String) {
        let type = shader[value].type
        line("\(type == .float ? "precise " : "")\(name(type)) \(name(value)) = \(expression);")
    }

    func name(_ value: Value) -> String {
        guard let constant = shader[value].constant else { return "v\(value.index)" }
        let digits = String(constant.bits & (constant.type.bitWidth == 64 ? .max : 0xffff_ffff), radix: 16)
        switch constant.type {
        case .bool: return "\(constant.bool)"
        // The compiler reads a double first, so the shortest text for a float could round twice.
        case .float: return constant.float.isFinite ? "(\(Double(constant.float)))" : "uintBitsToFloat(0x\(digits)u)"
        default: return "\(name(constant.type))(0x\(digits)\(constant.type.bitWidth == 64 ? "ul" : "u"))"
        }
    }

    func name(_ type: ValueType) -> String {
        needsInt64 = needsInt64 || type.bitWidth == 64
        switch type {
        case .long: return "int64_t"
        case .ulong: return "uint64_t"
        case .color: return "vec4"
        default: return "\(type)"
        }
    }
}
