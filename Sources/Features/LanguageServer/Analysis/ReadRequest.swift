import CompilerDriver
import EffectModel
import Support

/// Has a child process read one Metal file, so that no half-typed code can bring the server down.
package struct ReadRequest: ChildRequest {
    /// What the file declares, or else its errors.
    package struct Reply: Codable, Sendable {
        var declarations: Declarations?
        var errors: [Diagnostic] = []
        let inputs: StampedDependencies
    }

    package static let command = "read"

    let file: FilePath
    let settings: CompilerSettings

    package static func serve() throws {
        CurrentProcess.disableBacktraces()
        let parent = ParentProcess<ReadRequest>()
        let toolchain = try Toolchain()
        while let request = try parent.receive() {
            let recorder = DependencyRecorder()
            recorder.willCompile(request.file)
            do {
                let file = try toolchain.open(request.file, settings: request.settings, recorder: recorder)
                parent.send(Reply(declarations: file.declarations, inputs: StampedDependencies(of: recorder)))
            } catch {
                parent.send(Reply(errors: error.diagnostics, inputs: StampedDependencies(of: recorder)))
            }
        }
    }
}
