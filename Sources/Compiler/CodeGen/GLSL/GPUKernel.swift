import ShaderIR
import Support

/// A shader as GLSL for a compute pipeline, with the interface that `stitchfx_vulkan.h` describes.
package struct GPUKernel: Sendable {
    /// The files that kernels include, by paths such as `Runtime/kernel.glsl`. Pass glslc `-I .../Runtime`.
    package static var runtimeFiles: [EmbeddedFile] { embeddedFiles.below("GLSL") }

    package let source: String
    package let needsInt64: Bool
    package let needsQuads: Bool
    /// The loops that may not end, in the order that the failure word counts them.
    package let loops: [SourcePlace]
    package let tilesPerWorkgroup: Int

    package static func of(_ shader: ValidShader) throws -> GPUKernel {
        try withLargeStack { GLSLWriter(shader, dialect: .vulkan).kernel() }
    }
}
