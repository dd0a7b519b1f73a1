import CodeGen
import LiveReload
import MediaIO
import Rendering
import StitchFXHost
import Support

/// A gallery that needs no server: the page, and files that stand for the server's answers.
package struct GalleryExport {
    /// What the user asks of an export.
    package struct Options {
        let includesSource: Bool

        package init(includesSource: Bool) { self.includesSource = includesSource }
    }

    /// By their paths in the export's folder.
    package private(set) var files: [String: [UInt8]] = [:]
    package private(set) var names: [String] = []
    /// A warning for each effect that a browser cannot draw, and the errors of those that are broken.
    package private(set) var omissions: [Diagnostic] = []

    /// Waits until the project is built.
    package init(of project: LiveProject, options: Options) throws {
        while project.snapshot.isBuilding { Thread.sleep(for: .milliseconds(10)) }
        let gallery = GalleryState(project: project, isBundled: false) { _ in }
        let whole = project.snapshot
        omissions = whole.faults + whole.brokenFiles.flatMap(\.diagnostics)
        let reasons = whole.effects.concurrentResults { Self.omission(of: $0, in: gallery) }.map { try? $0.get() }
        let left = Set(zip(whole.effects, reasons).filter { $1?.isEmpty == false }.map(\.0.name))
        omissions += reasons.flatMap { $0 ?? [] }
        for chain in whole.chains {
            guard let step = chain.steps.first(where: { left.contains($0.name) }) else { continue }
            let message = "'\(chain.bound.name)' is not exported, since its step '\(step.name)' is not"
            omissions.append(Diagnostic(message, at: chain.bound.entry.place, severity: .warning))
        }
        omissions = omissions.uniqued(by: \.self)

        var snapshot = ProjectSnapshot()
        snapshot.isBuilding = false
        snapshot.effects = whole.effects.filter { !left.contains($0.name) }
        snapshot.chains = whole.chains.filter { left.isDisjoint(with: $0.steps.map(\.name)) }
        names = snapshot.stills.map(\.name)
        files = Page.exportedFiles
        var encodings = LibraryMessage.Encodings()
        files["library.json"] = try LibraryMessage(of: snapshot, in: gallery, export: options).json(reusing: &encodings)
        for (index, effect) in snapshot.effects.enumerated() {
            files["programs/\(index).json"] = try ProgramMessage(of: effect).json()
            if options.includesSource { files["sources/\(index).json"] = try gallery.files.sources(of: effect).json() }
        }
        // Encoded again, so that a photo's location and other metadata stay behind.
        let pictures = try gallery.subjects.offered(in: snapshot).concurrentMap {
            try InputMedia($0.source) { _ in }.still(at: 0, cleanup: CleanupScope()).pngBytes()
        }
        for (index, png) in pictures.enumerated() { files["pictures/\(index).png"] = png }
    }

    /// Empty if it can be exported. It is drawn once, so that no visitor's GPU is given a loop that never ends.
    private static func omission(of effect: LiveEffect, in gallery: GalleryState) -> [Diagnostic] {
        func omission(_ reason: String, _ severity: Diagnostic.Severity) -> Diagnostic {
            Diagnostic("'\(effect.name)' is not exported, since it \(reason)", at: effect.place, severity: severity)
        }
        if case .stale(let faults) = effect.state { return faults + [omission("does not build", .error)] }
        if let obstacle = gallery.obstacle(toWebGL: effect) { return [omission(obstacle, .warning)] }
        guard case .source(_, let loops) = effect.program, !loops.isEmpty else { return [] }
        do {
            _ = try gallery.project.workers.draw(
                RenderRequest([.init(subject: effect.subject)], frame: Frame(size: [400, 400], scale: 0.05)))
            return []
        } catch {
            return error.diagnostics + [omission("does not draw", .error)]
        }
    }
}
