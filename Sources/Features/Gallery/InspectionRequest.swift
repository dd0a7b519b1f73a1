import DynamicChecks
import EffectModel
import EffectProject
import Rendering
import Support

/// Asks a child process for an effect's findings, a pixel's trace or an edit of its entry, all of which run the effect's code.
package struct InspectionRequest: ChildRequest {
    /// What the child is to do.
    enum Task: Codable {
        case check
        case trace(at: SIMD2<Float>, steps: [String], values: [[String: ParameterValue]])
        /// These two answer with the catalog's path.
        case fix
        case saveDefaults([String: ParameterValue])
    }

    /// What a task gave.
    package struct Answer: Codable, Sendable {
        /// The body of the response to the page.
        let json: String
        /// Of a trace: what each line computed, by canonical path.
        var lineValues: [SourcePlace: String] = [:]

        fileprivate init(_ body: some Encodable) throws { json = String(decoding: try body.json(), as: UTF8.self) }
    }

    /// The child's one answer.
    package enum Reply: Codable, Sendable {
        case answered(Answer)
        case failed(Diagnostic)
    }

    /// The answer to a check.
    private struct Findings: Encodable {
        let findings: [FindingJSON]
        let fixable: [Finding.Code]
    }

    package static let command = "inspect"

    let task: Task
    let effect: String
    let file: FilePath
    let options: RenderOptions
    let files: ProjectFiles
    /// If not, only `file` may be run as a plugin.
    let runsAllPlugins: Bool

    /// Does the parent's one request.
    package static func serve() throws {
        let parent = ParentProcess<InspectionRequest>()
        guard let request = try parent.receive() else { return }
        // Frames come first.
        CurrentProcess.lowerPriority()
        do { parent.send(.answered(try request.answer())) } catch {
            parent.send(.failed(error.diagnostics[0]))
        }
    }

    private func answer() throws -> Answer {
        switch task {
        case .check:
            let check = try check(at: file)
            let findings = try CheckReport(of: check, options: CheckReport.Options()) { _, _ in }.findings.filter {
                $0.effect == nil || $0.effect == effect
            }
            return try Answer(
                Findings(
                    findings: findings.map { FindingJSON($0, spelling: files.spelling) },
                    fixable: findings.filter(check.canRepair).map(\.code)))
        case .fix:
            let check = try check(at: file)
            if try !startCatalog(ifLackingIn: check) { _ = try check.repair(only: effect, size: nil) { _, _ in } }
            return try Answer(files.spelling(of: catalog()))
        case .saveDefaults(let values):
            let check = try check(at: file)
            let edit = try check.edit(savingDefaults: values, of: effect)
            _ = try startCatalog(ifLackingIn: check)
            var editor = try CatalogEditor(path: catalog())
            try edit(&editor)
            try editor.save()
            return try Answer(files.spelling(of: editor.path))
        case .trace(let point, let steps, let values):
            var report = try TraceReport(
                of: steps, at: point, options: options, values: values, cleanup: CleanupScope()
            ) { _ in }
            report.trace.respellFiles(by: \.canonical)
            let lineValues = TraceListing(report.trace, showsAll: false).lineValues
            report.trace.respellFiles(by: files.spelling)
            var answer = try Answer(report)
            answer.lineValues = lineValues
            return answer
        }
    }

    private func check(at path: FilePath) throws -> ProjectCheck {
        try ProjectCheck(at: path, settings: options.engine.compiler, runsPlugins: runsAllPlugins || path == file)
    }

    /// A project's first catalog gets every effect, since it would make a finding of each that it lacked. Returns whether it wrote one.
    private func startCatalog(ifLackingIn own: ProjectCheck) throws -> Bool {
        guard own.lacksCatalog, case let whole = try check(at: files.root), whole.lacksCatalog else { return false }
        return try !whole.repair(size: nil) { _, _ in }.isEmpty
    }

    /// The one that has the effect's entry, or else the nearest.
    private func catalog() throws -> FilePath {
        let all = CatalogSet().files(applyingTo: file)
        let home = all.first { (try? $0.contents.get().entry(named: effect)) != nil } ?? all.first
        return home?.location ?? file.sibling(Catalog.fileName)
    }
}
