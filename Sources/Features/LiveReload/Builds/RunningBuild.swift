import CodeGen
import CompilerDriver
import EffectModel
import Support

/// A child process that compiles one file.
typealias BuildProcess = ChildProcess<BuildRequest>

/// One run of the compiler on one file.
final class RunningBuild {
    let process: BuildProcess
    let isOptimizing: Bool
    let start = ContinuousClock.now
    /// What it has given a library or a fault for.
    fileprivate var answered: Set<WatchedFile.Part> = []
    fileprivate var hasDeclared = false
    fileprivate var dependencies = Dependencies()

    init(_ process: BuildProcess, isOptimizing: Bool) {
        self.process = process
        self.isOptimizing = isOptimizing
    }
}

extension BuildProcess {
    /// Passes on each reply, and blocks until nothing is left of the process. Returns the cause, if it ended early.
    func follow(_ handle: (BuildRequest.Reply) -> Void) -> String? {
        do {
            while let reply = try receive() { handle(reply) }
            return nil
        } catch {
            try? Toolchain().removeAbandonedWork()
            guard case ChildFailure.ended(let termination) = error else { return "the compiler's report was cut short" }
            let cause =
                if case .killed(let signal) = termination { "\(signal)" } else { "status \(termination.status)" }
            return (["the compiler crashed (\(cause))"] + firstOutputLines).joined(separator: "\n")
        }
    }
}

extension WatchedFile {
    /// Takes a step of its build. Returns false, and takes nothing, if the reply may be of other bytes than `inputs`.
    func take(_ reply: BuildRequest.Reply, revision: () -> Int) -> Bool {
        guard let build else { return false }
        build.dependencies.formUnion(reply.dependencies)
        dependencies.formUnion(reply.dependencies)
        guard inputs.areUntouched, dependencies.files.isSubset(of: inputs.sources.keys) else { return false }

        switch reply.outcome {
        case .effectBuilt(let name, let library, _) where build.isOptimizing:
            if effects[name]?.isBuilt == true { effects[name]?.library = library }
        // If optimising fails, the first library is still right.
        case _ where build.isOptimizing: break
        case .declared(let declared):
            declare(declared)
            for function in declared.unstitchable.uniqued(by: \.name) {
                fail(.effect(function.name), [function.reason])
            }
        case .effectBuilt(let name, let library, let program):
            take(library, program, for: name, revision: revision)
            needsOptimizing = true
        case .pluginBuilt(let library, let descriptions):
            declare(Declarations(exported: descriptions, by: path))
            for description in descriptions { take(library, .ofPlugin, for: description.name, revision: revision) }
        case .failed(let part, let diagnostics): fail(part, diagnostics)
        }
        return true
    }

    /// `crash` is why the process ended early, if it did.
    func finishBuild(crash: String?) {
        guard let build else { return }
        defer { self.build = nil }
        guard !build.isOptimizing, !build.answered.contains(.whole) else { return }
        // A process may also end with status 0 before it has reported on everything.
        let fault = [Diagnostic(crash ?? "the compiler ended without an answer", at: SourcePlace(file: path))]
        guard build.hasDeclared else { return fail(.whole, fault) }
        let unanswered = declarations.map { Part.effect($0.name) }.filter { !build.answered.contains($0) }
        for part in unanswered { fail(part, fault) }
        guard unanswered.isEmpty else { return }
        dependencies.files = build.dependencies.files
        dependencies.answers = dependencies.answers.filter { build.dependencies.answers[$0.key] != nil }
    }

    /// Marks the part's effects stale. If it has none that was ever built, the fault is the file's.
    func fail(_ part: Part, _ diagnostics: [Diagnostic]) {
        build?.answered.insert(part)
        let names = effects.keys.filter { part == .whole || part == .effect($0) }
        for name in names {
            effects[name]?.build = .stale(diagnostics)
            effects[name]?.failedSources = inputs.texts
        }
        if part == .whole {
            faults = [:]
            isBroken = true
        }
        if names.isEmpty { faults[part] = diagnostics }
    }

    private func declare(_ declared: Declarations) {
        build?.hasDeclared = true
        isBroken = false
        declarations = declared.effects
        _ = rebind()
        let parts = Set(declared.names.map(Part.effect))
        effects = effects.filter { parts.contains(.effect($0.key)) }
        faults = faults.filter { parts.contains($0.key) }
    }

    private func take(_ library: FilePath, _ program: WebProgram?, for name: String, revision: () -> Int) {
        guard let build, let binding = bindings[name] else { return }
        let bound: BoundEffect
        do { bound = try binding.effect.get() } catch { return fail(.effect(name), [error]) }
        build.answered.insert(.effect(name))
        faults[.effect(name)] = nil
        if let old = effects[name], old.isBuilt, old.description == bound.description,
            old.library == library || old.sources == inputs.texts
        {
            return
        }
        effects[name] = LiveEffect(
            file: path, bound: bound, catalog: binding.catalog, library: library, program: program,
            revision: revision(),
            sources: inputs.texts,
            buildTime: .now - build.start)
    }
}
