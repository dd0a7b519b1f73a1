import ShaderIR
import Support

/// Translates a shader to GLSL. An invocation draws one pixel at a time, so each IR value is one variable, such as
/// `v7`.
final class GLSLWriter {
    /// A compute shader for Vulkan, or a fragment shader of GLSL ES 3.00.
    enum Dialect { case vulkan, es }

    /// A shader up to this cost is light: starting an invocation would be much of a pixel's time. So one invocation
    /// draws several pixels of a column, and computes what they share only once.
    private static let maxLightCost = 1500
    private static let lightTilesPerWorkgroup = 8

    let shader: Shader
    let dialect: Dialect
    let loopBounds: LoopBounds
    /// Outermost first.
    var openScopes: [OpenScope] = []
    var fuelledLoops: [SourcePlace] = []
    var parameterCount = 0
    /// From each list that is shared to the list whose global variable holds it.
    var sharedTables: [Value: Value] = [:]
    private var needsInt64 = false
    lazy var magnifiedValues = shader.magnifiedValues(hasCoarseSines: dialect == .es)
    private lazy var cancellableSums = shader.cancellableSums
    private let isLight: Bool
    private var columnValues = Set<Value>()
    private var columnLines: [String] = []
    private var pixelLines: [String] = []

    init(_ valid: ValidShader, dialect: Dialect) {
        self.dialect = dialect
        shader = valid.shader
        loopBounds = LoopBounds(valid)
        isLight = dialect == .vulkan && loopBounds.maxCost ?? .max <= Self.maxLightCost
    }

    func kernel() -> GPUKernel {
        let tables = writeBody()
        let source = """
            #version 450
            \(definitions)
            #include "kernel.glsl"
            \(tables.joined(separator: "\n"))
            void main() {
            ivec2 pixel;
            if (!fx_start(pixel)\(fuelledLoops.isEmpty ? "" : " || fx_has_failed()")) return;
            \(columnLines.joined(separator: "\n"))
            \(isLight ? "do " : ""){
            \(pixelLines.joined(separator: "\n"))
            }\(isLight ? " while (fx_step_down(pixel));" : "")
            fx_report_loops();
            }

            """
        return GPUKernel(
            source: source, needsInt64: needsInt64, needsQuads: shader.needsQuads, loops: fuelledLoops,
            tilesPerWorkgroup: isLight ? Self.lightTilesPerWorkgroup : 1)
    }

    func webProgram() -> WebProgram {
        let tables = writeBody()
        guard !needsInt64 else { return .inexpressible(because: "uses 64-bit integers, which WebGL2 lacks") }
        let source = """
            #version 300 es
            \(definitions)
            \(WebProgram.runtime)
            \(tables.joined(separator: "\n"))
            void main() {
            ivec2 pixel = fx_pixel();
            \(pixelLines.joined(separator: "\n"))
            \(fuelledLoops.isEmpty ? "" : "fx_report_loops();")
            }

            """
        return .source(source, loops: fuelledLoops)
    }

    /// Returns the definitions of the shared tables.
    private func writeBody() -> [String] {
        let tables = shareTables()
        shader.body.statements.forEach(write)
        if let color = shader.body.yielded { line("fx_write(pixel, \(color.map(name).joined(separator: ", ")));") }
        return tables
    }

    /// What the runtime must know of the body, once that is written.
    private var definitions: String {
        """
        #define FX_PORTABLE \(shader.arithmetic.isPortable ? 1 : 0)
        #define FX_QUADS \(shader.needsQuads ? 1 : 0)
        #define FX_INT64 \(needsInt64 ? 1 : 0)
        #define FX_PARAM_COUNT \(parameterCount)
        """
    }

    func line(_ text: String) { pixelLines.append(text) }

    /// Adds the line that defines `value`, hoisted out of the pixel loop if a whole column shares it.
    func line(_ text: String, defining value: Value) {
        let info = shader[value]
        guard isLight, let operation = info.operation, operation != .input(.pixelY), operation != .inputColor,
            info.operands.allSatisfy({ shader[$0].isInvariant || columnValues.contains($0) })
        else { return line(text) }
        columnValues.insert(value)
        columnLines.append(text)
    }

    func write(_ statement: Statement) {
        switch statement {
        case .compute(let value): writeComputation(of: value)
        case .declare(let variable) where dialect == .es:
            let (type, count, array) = (name(shader[variable].type), shader[variable].count, "a\(variable.index)")
            line("\(type) \(array)[\(count)];\nfor (int i = 0; i < \(count); i++) \(array)[i] = \(type)(0);")
        case .declare(let variable):
            // glslc applies a variable's own `= {}` only once, at the function's start. A copy is made each time.
            let type = "\(name(shader[variable].type))[\(shader[variable].count)]"
            line("const \(type) zeros\(variable.index) = {};\n\(type) a\(variable.index) = zeros\(variable.index);")
        case .load(let value, let variable, let index): define(value, as: element(of: variable, at: index))
        case .store(let value, let variable, let index): line("\(element(of: variable, at: index)) = \(name(value));")
        case .branch(let branch): write(branch)
        case .scope(let scope): write(scope)
        }
    }

    private func element(of variable: Variable, at index: Value) -> String {
        "a\(variable.index)[\(shader[index].constant == nil ? "FX_INDEX(\(name(index)))" : name(index))]"
    }

    func define(_ value: Value, as expression: String) {
        let type = shader[value].type
        let isKept =
            type == .float && dialect == .es && (shader.arithmetic.isPortable || cancellableSums.contains(value))
        let expression = isKept ? "FX_KEEP(\(expression))" : expression
        line(
            "\(type == .float && dialect == .vulkan ? "precise " : "")\(name(type)) \(name(value)) = \(expression);",
            defining: value)
    }

    func name(_ value: Value) -> String {
        guard let constant = shader[value].constant else { return "v\(value.index)" }
        let digits = String(constant.bits & (constant.type.bitWidth == 64 ? .max : 0xffff_ffff), radix: 16)
        switch constant.type {
        case .bool: return "\(constant.bool)"
        // glslc parses a literal as a double first, so a float's shortest digits could round twice.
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
