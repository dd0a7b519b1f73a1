import EffectModel
import EffectProject
import LiveReload
import Support

/// The page's edits to a catalog. Each returns the file, as the page spells it.
struct CatalogEdits {
    /// The `ChainToSave` of protocol.d.ts.
    struct Chain: Decodable {
        let name: String
        let isNew: Bool
        let subject: String?
        let shared: [String: String]
        let steps: [FrameParameters.Step]
    }

    /// An edit draws the effect to see what it needs, which may take as long as a check of the whole project.
    private static let timeLimit = 600

    private let gallery: GalleryState

    init(in gallery: GalleryState) throws {
        guard !gallery.isBundled else {
            throw Diagnostic("these effects are bundled, so they have no catalog of yours")
        }
        self.gallery = gallery
    }

    func saveDefaults(_ settings: [String: String], of name: String) throws -> FilePath {
        // Another save may have started a build a moment ago.
        let effect = try gallery.effectOnceBuilt(named: name)
        guard effect.isBuilt else { throw Diagnostic("'\(name)' has changed; save its defaults once it builds") }
        return try run(.saveDefaults(PageValues(settings, of: effect, in: gallery).lastingValues()), on: effect)
    }

    func fix(_ name: String) throws -> FilePath { try run(.fix, on: gallery.effect(named: name)) }

    func save(_ chain: Chain) throws -> FilePath {
        let snapshot = gallery.project.snapshot
        let saved = snapshot.chains.first { $0.bound.name == chain.name }
        guard snapshot[chain.name] == nil, saved == nil || !chain.isNew else {
            throw Diagnostic("an effect or a chain is called '\(chain.name)' already; choose another name")
        }
        guard (1...CatalogChain.stepLimit).contains(chain.steps.count) else {
            throw Diagnostic("a chain has from 1 to \(CatalogChain.stepLimit) steps")
        }
        let effects = try chain.steps.map { try gallery.effect(named: $0.effect) }
        func settings(_ texts: [String: String], of effect: LiveEffect) throws -> [ChainDraft.Setting] {
            let values = try PageValues(texts, of: effect, in: gallery).lastingValues()
            return effect.description.parameters.compactMap { own in
                values[own.name].map { ChainDraft.Setting(of: own, to: $0) }
            }
        }
        var draft = ChainDraft(name: chain.name)
        draft.effects = effects.map(\.name)
        draft.settings = try zip(chain.steps, effects).map { try settings($0.settings, of: $1) }
        draft.shared = try effects.flatMap { try settings(chain.shared, of: $0) }.uniqued(by: \.parameter.name)
        draft.subject = try chain.subject.map(gallery.subject).flatMap {
            $0.upload == nil && !$0.isVideo && $0.id != "input" ? $0.reference : nil
        }

        let lists = effects.map { CatalogSet.locations(applyingTo: $0.file) }
        let common = lists[0].first { location in lists.allSatisfy { $0.contains(location) } }
        let path = saved?.catalog ?? common ?? gallery.files.folder.appending(Catalog.fileName)
        func edited() throws -> CatalogEditor {
            var editor = try CatalogEditor(path: path)
            try editor.setChain(draft)
            _ = try BoundChain(
                Catalog(editor.bytes, file: path).chains.first { $0.name == chain.name }!, effects: effects.map(\.bound)
            )
            return editor
        }
        _ = try edited()
        if snapshot.effects.allSatisfy({ $0.catalog == nil }) { _ = try run(.fix, on: effects[0]) }
        var editor = try edited()
        try editor.save()
        return gallery.files.spelling(of: path)
    }

    private func run(_ task: InspectionRequest.Task, on effect: LiveEffect) throws -> FilePath {
        let answer = try Inspection(gallery.request(to: task, on: effect), timeLimit: Self.timeLimit).answer().json
        return try JSONDecoder().decode(FilePath.self, from: Data(answer.utf8))
    }
}
