import CompletenessChecks
import EffectCatalog
import Findings
import ShaderCalls
import Support
import SwiftCallReader
import SwiftGeneration
import Synchronization

/// All that a build asks of one target. It reads declarations only, so Metal that StitchFX cannot run passes.
struct TargetCheck {
    let findings: [Finding]
    /// Whether a header or a catalog that was not among the given files had a say.
    let readsOtherFiles: Bool
    private let survey: Survey

    init(of paths: [String], reader: BuildReader) throws {
        let files = SourceFiles(paths)
        let read = Mutex(Set(files.shaders.flatMap(Catalog.paths)))
        survey = try Survey(files) { path in
            let (declarations, files) = try reader.read(path)
            read.withLock { $0.formUnion(files) }
            return declarations
        }
        readsOtherFiles = !Set(read.withLock { $0.map(canonicalPath) }).isSubset(of: paths.map(canonicalPath))
        let calls = survey.report(on: try SwiftCalls(reading: files.swift))
        findings = (survey.findings(warmedInSwift: calls.warmed) + calls.findings).sortedByPlace()
    }

    /// Leaves a file that says the same alone, or the target would be compiled again.
    func writeSwift(to path: String, withHost: Bool) throws {
        let text = GeneratedSwift.text(
            effects: survey.effects.map(\.bound), warmUp: try survey.warmUpList(),
            forms: withHost ? [.swiftUI, .host] : [.swiftUI])
        if (try? readFile(at: path)) != Array(text.utf8) { try AtomicFile.write(Data(text.utf8), to: path) }
    }
}
