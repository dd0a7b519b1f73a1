import ShaderIR
import Support

/// A shader as GLSL for a compute pipeline, which keeps to `stitchfx_vulkan.h`.
package struct GPUKernel: Sendable {
    /// The files that kernels include, by paths such as `Runtime/kernel.glsl`. Pass glslc `-I .../Runtime`.
    package static var runtimeFiles: [EmbeddedFile] { embeddedFiles }

    package let source: String
    package let needsInt64: Bool
    package let needsQuads: Bool
    /// The loops that may not end, in the order that the failure word counts them.
    package let loops: [SourcePlace]

    package init(_ shader: ValidShader) throws {
        self = try withLargeStack { GLSLWriter(shader).kernel() }
    }

    init(source: String, needsInt64: Bool, needsQuads: Bool, loops: [SourcePlace]) {
        (self.source, self.needsInt64, self.needsQuads, self.loops) = (source, needsInt64, needsQuads, loops)
    }
}
