import EffectProject
import MediaIO
import StitchFXHost
import Support

/// Draws the cases of effects, and compares or records them.
package struct GoldenRun {
    /// What is done with the pictures that are drawn.
    package enum Mode {
        case compare(tolerance: Int)
        /// `picture` decodes a bundled subject or a file, to be copied into the store for an effect that has no cases yet.
        case record(picture: (FilePath) throws -> Picture)
    }

    private static let remedy = "run again with --record"

    private let store: GoldenStore
    private let mode: Mode
    private let renderer: Renderer
    /// What the store's cases read as the run starts. One effect's case may read another's golden.
    private let inputs: InputFiles

    package init(_ mode: Mode, in store: GoldenStore) throws {
        self.mode = mode
        self.store = store
        renderer = try Renderer()
        inputs = InputFiles(store.inputPaths())
    }

    /// One result for each case, or one for the effect if no case can be drawn. Every fault becomes a result. `first`
    /// is evaluated only to record an effect that has no case yet.
    package func results(
        for effect: String, first: @autoclosure () -> FirstCase = FirstCase(), load: () throws -> GoldenSubject
    )
        -> [GoldenResult]
    {
        let path = store.casesPath(of: effect)
        func failure(_ error: any Error, name: String? = nil) -> GoldenResult {
            GoldenResult(status: .error, group: effect, name: name, file: path, message: "\(error)")
        }
        do {
            let loaded = try load()
            if case .record(let picture) = mode {
                if !path.mayExist { try first().write(to: path, in: store, reading: picture) }
                if let pinned = try CaseFile(readFile(at: path), file: path).pinning(loaded.parameters) {
                    try AtomicFile.write(pinned, to: path)
                }
            }
            guard path.mayExist else {
                let message = "'\(effect)' has no golden; to make one, \(Self.remedy)"
                return [GoldenResult(status: .missing, group: effect, file: store.folder(of: effect), message: message)]
            }
            let cases = try CaseFile(readFile(at: path), file: path).cases
            let inputs = inputs.adding(cases.flatMap(\.files))
            let results = cases.map { one in
                do {
                    return try result(of: one, showing: loaded, protecting: inputs)
                } catch {
                    return failure(error, name: one.name)
                }
            }
            return results + orphans(of: effect, cases: cases)
        } catch {
            return [failure(error)]
        }
    }

    private func result(of one: GoldenCase, showing subject: GoldenSubject, protecting inputs: InputFiles) throws
        -> GoldenResult
    {
        let golden = try locatingErrors(at: one.place) { try Golden(one.name, of: subject.name, in: store) }
        let picture = try one.draw(subject, with: renderer)
        guard case .compare(let tolerance) = mode else {
            return try locatingErrors(at: one.place) { try golden.record(picture, protecting: inputs) }
        }
        return try golden.compare(with: picture, tolerance: tolerance, remedy: Self.remedy)
    }

    /// The pictures in an effect's folder that none of its cases draws or reads.
    private func orphans(of effect: String, cases: [GoldenCase]) -> [GoldenResult] {
        let folder = store.folder(of: effect)
        let used = Set(
            cases.flatMap { $0.files + ["\(folder)/\($0.name).png", "\(folder)/\($0.name).excess.png"] }.map(
                \.canonical))
        let message = "no case in cases.json draws or reads this picture; add its case, or delete it"
        return folder.children.filter {
            $0.name.hasSuffix(".png") && !$0.name.hasPrefix(".") && !used.contains($0.canonical)
        }.map {
            GoldenResult(status: .orphaned, group: effect, name: $0.stem, file: $0, message: message)
        }
    }
}
