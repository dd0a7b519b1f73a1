import DynamicChecks
import EffectModel
import Rendering
import Support

/// Asks a child process for an effect's findings or for a pixel's trace, both of which run the effect's code.
package struct InspectionRequest: ChildRequest {
    /// What the child is to do.
    enum Task: Codable {
        case check
        case trace(at: SIMD2<Float>, values: [String: ParameterValue])
    }

    /// The child's one answer.
    package enum Reply: Codable, Sendable {
        /// The body of the response to the page.
        case json(String)
        case failed(Diagnostic)
    }

    package static let command = "inspect"

    let task: Task
    let effect: String
    let file: FilePath
    let options: RenderOptions
    let files: ProjectFiles

    /// Does the parent's one request.
    package static func serve() throws {
        let parent = ParentProcess<InspectionRequest>()
        guard let request = try parent.receive() else { return }
        // Frames come first.
        CurrentProcess.lowerPriority()
        do { parent.send(.json(String(decoding: try request.answer(), as: UTF8.self))) } catch {
            parent.send(.failed(error.diagnostics[0]))
        }
    }

    private func answer() throws -> [UInt8] {
        switch task {
        case .check:
            let check = try ProjectCheck(at: file, settings: options.engine.compiler)
            let findings = try CheckReport(of: check, options: CheckReport.Options()) { _, _ in }.findings
            return try [
                "findings": findings.filter { $0.effect == nil || $0.effect == effect }.map {
                    FindingJSON($0, spelling: files.spelling)
                }
            ].json()
        case .trace(let point, let values):
            var report = try TraceReport(
                of: "\(file):\(effect)", at: point, options: options, values: values, cleanup: CleanupScope()
            ) { _ in }
            report.trace.respellFiles(by: files.spelling)
            return try report.json()
        }
    }
}
