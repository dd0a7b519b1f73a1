import EffectModel
import Support

/// One run of the compiler on one file.
final class Build {
    let process: BuildProcess
    let start = ContinuousClock.now
    /// What it has had a library or a fault for. The empty name stands for the whole file.
    fileprivate var answered: Set<String> = []
    fileprivate var dependencies: Set<String> = []

    init(_ process: BuildProcess) { self.process = process }
}

extension ProjectFile {
    /// `descriptions` are what a library with no name holds. Returns false, and takes nothing, if the report may be of
    /// other bytes than `inputs`.
    func take(_ report: BuildReport, descriptions: [EffectDescription], revision: () -> Int) -> Bool {
        guard let build else { return false }
        build.dependencies.formUnion(report.dependencies.map(tidied))
        dependencies.formUnion(build.dependencies)
        guard inputs.areUntouched, dependencies.isSubset(of: inputs.sources.keys) else { return false }

        switch report.outcome {
        case .declared(let all, let unstitchable):
            declarations = all
            _ = rebind()
            keepOnly(all.map(\.name) + unstitchable.keys)
            for (name, reason) in unstitchable { fail(name, [reason]) }
        case .built(let name?, let library):
            guard let bound = bindings[name]?.effect else { return false }
            succeed(bound.description, library: library, revision: revision)
            failedNames.remove(name)
        case .built(nil, let library):
            keepOnly(descriptions.map(\.name))
            for description in descriptions { succeed(description, library: library, revision: revision) }
        case .failed(let name, let diagnostics):
            fail(name, diagnostics)
            if let name, bindings[name]?.effect != nil { failedNames.insert(name) }
        }
        return true
    }

    /// `crash` is why the process ended early, if it did.
    func finishBuild(crash: String?) {
        guard let build else { return }
        defer { self.build = nil }
        guard let crash else {
            if !build.answered.contains("") { dependencies = build.dependencies }
            return
        }
        let fault = [Diagnostic(crash, at: SourcePlace(file: path))]
        guard !build.answered.isEmpty else { return fail(nil, fault) }
        for name in declarations.map(\.name) where !build.answered.contains(name) { fail(name, fault) }
    }

    /// With no name, every effect fails.
    func fail(_ name: String?, _ diagnostics: [Diagnostic]) {
        build?.answered.insert(name ?? "")
        let indices = effects.indices.filter { name == nil || effects[$0].name == name }
        for index in indices { (effects[index].build, effects[index].failedSources) = (.stale(diagnostics), texts) }
        if name == nil { (faults, failedNames) = ([:], []) }
        if indices.isEmpty { faults[name ?? ""] = diagnostics }
    }

    private func keepOnly(_ names: [String]) {
        effects.removeAll { !names.contains($0.name) }
        faults = faults.filter { names.contains($0.key) }
        failedNames.formIntersection(names)
    }

    private func succeed(_ description: EffectDescription, library: String, revision: () -> Int) {
        guard let build else { return }
        let name = description.name
        let isReplacement = !build.answered.insert(name).inserted
        faults[name] = nil
        if let index = effects.firstIndex(where: { $0.name == name }) {
            let old = effects[index]
            if isReplacement || (old.isBuilt && old.description == description && old.sources == texts) {
                if isReplacement { effects[index].library = library }
                return
            }
            effects.remove(at: index)
        }
        let bound = bindings[name]?.effect
        effects.append(
            LiveEffect(
                file: path, place: bound?.signature.declaration.place ?? SourcePlace(file: path),
                description: description, bound: bound, catalog: bindings[name]?.catalog, library: library,
                revision: revision(), sources: texts, buildTime: .now - build.start))
        effects.sort { ($0.place.line ?? 0, $0.name) < ($1.place.line ?? 0, $1.name) }
    }
}
