import EffectModel
import EffectProject
import StaticChecks
import Support

/// All that can be told of a project without drawing: its effects, its catalogs and its Swift calls. `CheckReport` goes
/// on to draw them.
package struct ProjectCheck: Sendable {
    /// In seconds, for compiling an effect and again for each picture.
    package static let usualTimeLimit = 30

    let completeness: CompletenessCheck
    private(set) var calls: CallReport
    let runner: CheckRunner

    package init(at root: FilePath, settings: CompilerSettings, timeLimit: Int = usualTimeLimit) throws {
        try root.requireReadable()
        guard root.isFolder || root.holdsEffects else {
            throw UsageError("'\(root)' is not \(FileKind.effectChoices); check the folder that has its shaders")
        }
        let project = try Project(
            at: root, kinds: Set(FileKind.allCases), settings: settings)
        runner = CheckRunner(timeLimit: timeLimit)
        completeness = try CompletenessCheck(ProjectIndex(of: project, reader: runner))

        calls = completeness.report(on: SwiftCalls())
        let swiftFiles = project.files(of: [.appSwift])
        guard let caller = swiftFiles.first(where: { Self.mayCallShaders(try? project.unsaved.read($0)) }) else {
            return
        }
        do {
            calls = completeness.report(on: try Self.calls(in: project))
        } catch {
            let remedy = "install the Swift toolchain and stitchfx-lint, or check only the shaders"
            let message = "the Swift calls went unchecked: \(Diagnostic(explaining: error).message); \(remedy)"
            calls.findings.append(Finding(.unreadable, effect: nil, at: SourcePlace(file: caller), message))
        }
    }

    /// Notes on the files' declarations. Their warnings are findings.
    package var notes: [Diagnostic] {
        completeness.index.declarations.sorted { $0.key < $1.key }.flatMap(\.value.notes).filter {
            $0.severity == .note
        }
    }

    /// The findings that need no drawing.
    func findings(demandingCatalog: Bool) -> [Finding] {
        let findings = completeness.findings(warmedInSwift: calls.warmed, demandingCatalog: demandingCatalog)
        return (findings + calls.findings).map { finding in
            var finding = finding
            if finding.code == .compile && finding.place.file.kind == .library { finding.code = .warmFailed }
            return finding
        }
    }

    func sweepRequest(for effect: CataloguedEffect, size: SIMD2<Float>?) -> SweepRequest {
        SweepRequest(
            file: effect.file, name: effect.name, settings: effect.effect.settings, size: size,
            calls: calls.sites[effect.name] ?? [])
    }

    /// True too for a file that cannot be read, or that has zero bytes, as UTF-16 does.
    private static func mayCallShaders(_ text: [UInt8]?) -> Bool {
        text.map { $0.offset(of: "Shader".utf8) != nil || $0.contains(0) } ?? true
    }

    private static func calls(in project: Project) throws -> SwiftCalls {
        let lint = FilePath.besideProgram("stitchfx-lint")
        let child = try ChildProcess<SwiftCallsRequest>(program: [lint.string], output: .kept)
        child.send(SwiftCallsRequest(of: project))
        if let calls = try? child.receive() { return calls }
        throw Diagnostic(
            "\(lint) failed: \(child.firstOutputLines.first ?? "it ended with status \(child.end().status)")")
    }
}
