import ShaderIR
import Support

/// A shader as a fragment shader of GLSL ES 3.00, for WebGL2. `Runtime/es.glsl` has its interface.
package enum WebProgram: Hashable, Sendable, Codable {
    /// The source is whole, and holds no name or path of the Metal's. `loops` are those that may not end, in the order
    /// that a probe counts them.
    case source(String, loops: [SourcePlace])
    /// The reason completes "the effect".
    case inexpressible(because: String)

    package static let ofPlugin = inexpressible(because: "is not written in Metal")

    package static func of(_ shader: ValidShader) throws -> WebProgram {
        try withLargeStack { GLSLWriter(shader, dialect: .es).webProgram() }
    }

    /// ES has no `#include`. Comments are left out, since an export carries this in every program.
    static let runtime = flattened("fragment.glsl").joined(separator: "\n")

    private static func flattened(_ name: String) -> [String] {
        Array(embeddedFiles["GLSL/Runtime/" + name]!).lines.flatMap { line -> [String] in
            let code = String(line.trimmed)
            guard code.hasPrefix("#include") else { return code.isEmpty || code.hasPrefix("//") ? [] : [code] }
            return flattened(String(code.split(separator: "\"")[1]))
        }
    }
}
