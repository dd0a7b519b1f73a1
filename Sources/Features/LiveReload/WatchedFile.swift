import EffectModel
import EffectProject
import Support

/// One file of effects: what its last build read, and what came of that.
final class WatchedFile {
    /// What a fault can belong to.
    enum Part: Hashable, Comparable, Codable {
        case whole
        case effect(String)
    }

    /// What a build starts from.
    struct Inputs {
        var sources: [FilePath: FileVersion] = [:]
        var catalogs: [FilePath: FileVersion] = [:]
        /// The file, and then its headers.
        var texts: [SourceText] = []

        /// Most editors empty a file and then fill it, and any look at the project may fall in between.
        var mayBeHalfSaved: Bool {
            [sources, catalogs].joined().contains { $0.value.bytes == [] && !$0.value.isSettled }
        }

        /// If so, a compiler that started after they were read has seen exactly these bytes.
        var areUntouched: Bool { [sources, catalogs].joined().allSatisfy { $0.value.isCurrent(at: $0.key) } }
    }

    /// What the catalogs say of one declaration.
    struct Binding {
        let effect: Result<BoundEffect, Diagnostic>
        /// The catalog that has its entry, or else the nearest.
        let catalog: FilePath?

        /// All that a build depends on.
        var buildInputs: [AnyHashable] {
            do { return try [effect.get().signature, effect.get().description] } catch { return [error] }
        }
    }

    let path: FilePath
    /// Its target's.
    let settings: CompilerSettings
    var inputs = Inputs()
    /// The last good build of each, by name.
    var effects: [String: LiveEffect] = [:]
    /// The faults that belong to no effect that was ever built.
    var faults: [Part: [Diagnostic]] = [:]
    var declarations: [EffectDeclaration] = []
    var bindings: [String: Binding] = [:]
    /// What the compiler has read and looked for, which `#include` lines do not always show.
    var dependencies = Dependencies()
    /// Whether its last build failed as a whole, so that `declarations` are of an earlier one.
    var isBroken = false
    var needsBuild = true
    var needsOptimizing = false
    var editedLine: Int?
    var build: RunningBuild?
    /// The Swift calls that may draw its effects.
    var calls: [ShaderCall] = [] { didSet { haveCallsChanged = haveCallsChanged || calls != oldValue } }
    private var haveCallsChanged = false
    private let chosenNames: Set<String>
    private var catalogs = CatalogSet()

    init(path: FilePath, settings: CompilerSettings, chosenNames: Set<String>) {
        self.chosenNames = chosenNames
        self.path = path
        self.settings = settings
    }

    var isBuilding: Bool { build?.isOptimizing == false }

    /// Takes the files as they are now. If they call for another build, the running one is cancelled.
    func refresh(from versions: FileVersions, catalogs: CatalogSet, prober: FileProber) {
        let earlier = inputs
        var needsBuild = build != nil && !earlier.areUntouched
        self.catalogs = catalogs
        inputs.sources = versions.withIncludes(
            dependencies.files.sorted() + [path], includeFolders: settings.includeFolders)
        inputs.catalogs = versions.versions(of: catalogs.locations(applyingTo: path))
        inputs.texts = ([path] + inputs.sources.keys.filter { $0 != path }.sorted()).compactMap { path in
            inputs.sources[path]?.text.map { SourceText(file: path, text: $0) }
        }
        func hasChanged(_ files: KeyPath<Inputs, [FilePath: FileVersion]>) -> Bool {
            inputs[keyPath: files].contains { !$1.hasSameBytes(as: earlier[keyPath: files][$0]) }
        }

        if !dependencies.hasCurrentAnswers(by: prober) {
            for lookup in dependencies.answers.keys { dependencies.answers[lookup] = prober.answer(to: lookup) }
            markBuilding { _ in true }
            needsBuild = true
        }
        if hasChanged(\.sources) {
            editedLine = Self.firstDifference(earlier.sources[path]?.bytes, inputs.sources[path]?.bytes)
            // To learn of one more file that was read changes nothing that is shown.
            let isEdited = earlier.sources.contains { inputs.sources[$0]?.hasSameBytes(as: $1) == false }
            if isEdited { markBuilding { _ in true } }
            needsBuild = true
        }
        if exchange(&haveCallsChanged, with: false) || hasChanged(\.catalogs)
            || inputs.catalogs.count != earlier.catalogs.count
        {
            let changed = rebind()
            markBuilding(changed.contains)
            needsBuild = needsBuild || build != nil || !changed.isEmpty
        }
        if needsBuild { restartBuild() }
    }

    func restartBuild() {
        build?.process.cancel()
        build = nil
        needsBuild = true
    }

    /// Returns the effects that the catalogs now describe differently.
    func rebind() -> Set<Part> {
        let earlier = bindings
        bindings = Dictionary(declarations.map { ($0.name, binding(of: $0)) }) { first, _ in first }
        let changed = Set(bindings.filter { earlier[$0]?.buildInputs != $1.buildInputs }.keys.map(Part.effect))
        for (name, binding) in bindings where !changed.contains(.effect(name)) {
            effects[name]?.catalog = binding.catalog
            if effects[name]?.isBuilt == true, let bound = try? binding.effect.get() { effects[name]?.bound = bound }
        }
        return changed
    }

    private func binding(of declaration: EffectDeclaration) -> Binding {
        let files = catalogs.files(applyingTo: path)
        let home = files.first { (try? $0.contents.get().entry(named: declaration.name)) != nil } ?? files.first
        return Binding(
            effect: Result {
                try catalogs.bind(
                    declaration, in: path, usage: AppUsage(of: declaration, in: calls, keeping: chosenNames))
            }.mapError(Diagnostic.init(explaining:)),
            catalog: home?.location)
    }

    private func markBuilding(_ isAffected: (Part) -> Bool) {
        for name in effects.keys.filter({ isAffected(.effect($0)) }) { effects[name]?.build = .building }
        faults = faults.filter { !isAffected($0.key) }
    }

    private static func firstDifference(_ old: [UInt8]?, _ new: [UInt8]?) -> Int? {
        guard let old, let new, old != new else { return nil }
        return zip(old, new).prefix { $0 == $1 }.count { $0.0 == UInt8(ascii: "\n") } + 1
    }
}
