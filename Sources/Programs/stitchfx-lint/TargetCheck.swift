import EffectModel
import EffectProject
import StaticChecks
import Support
import SwiftCallReader

/// All that a build asks of one target. It reads declarations only, so Metal that StitchFX cannot run passes.
struct TargetCheck {
    let completeness: CompletenessCheck
    let findings: [Finding]
    /// Whether a header or a catalog that was not among the given files had a say, or would have if it appeared.
    let readsOtherFiles: Bool

    init(of paths: [FilePath], reader: BuildReader) throws {
        let project = Project(files: paths)
        completeness = try CompletenessCheck(
            ProjectIndex(of: project, reader: reader, where: { file, _ in file.kind == .metal }))
        let calls = completeness.report(on: try SwiftCalls(SwiftCallsRequest(of: project)))
        let all = completeness.findings(warmedInSwift: calls.warmed) + calls.findings
        findings = all.filter { [completeness] in completeness.waiver(for: $0) == nil }.sortedByPlace()

        var dependencies = reader.dependencies.value
        dependencies.files.formUnion(project.files(of: [.metal]).flatMap(project.catalogs.files).map(\.location))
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
