import EffectModel
import EffectProject
import StaticChecks
import Support
import SwiftCallReader

/// All that a build asks of one target. It reads declarations only, so Metal that StitchFX cannot run passes.
struct TargetCheck {
    let completeness: CompletenessCheck
    let findings: [Finding]
    /// Whether a header, a catalog or a configuration that was not among the given files had a say, or would have if it
    /// appeared.
    let readsOtherFiles: Bool

    init(of paths: [FilePath], in folder: FilePath, reader: BuildReader) throws {
        let project = try Project(files: paths, ofTargetIn: folder)
        completeness = try CompletenessCheck(
            ProjectIndex(of: project, reader: reader, where: { file, _ in file.kind == .metal }))
        let request = SwiftCallsRequest(of: project)
        let calls = CallReport(ProjectCalls(try SwiftCalls(request), of: request, in: project), in: completeness)
        let all = completeness.findings(warmedInSwift: calls.warmed) + calls.findings
        let isWhole = !all.contains { $0.code == .compile || $0.code == .unreadable }
        findings = try FilteredFindings(all, in: completeness, isPedantic: false) {
            isWhole && !$0.needsDrawing && $0 != .compile
        }.reported

        var dependencies = reader.dependencies.value
        dependencies.files.formUnion(project.files(of: [.metal]).flatMap(project.catalogs.files).map(\.location))
        dependencies.files.formUnion(project.configurations.paths)
        readsOtherFiles = !dependencies.areAll(among: Set(paths.map(\.canonical)))
    }
}

extension Dependencies {
    /// Whether every file that was read or looked for is one of `paths`, which are canonical.
    fileprivate func areAll(among paths: Set<FilePath>) -> Bool {
        isComplete && paths.isSuperset(of: files.map(\.canonical))
            && answers.values.allSatisfy { (try? $0.get().last).map(paths.contains) ?? false }
    }
}
