import CompilerDriver
import EffectLoader
import EffectModel
import EffectProject
import StaticChecks
import Support

/// Loads plugins and draws effects in child processes, so that a crash or a hang is a finding. Any number of threads may
/// use it.
struct CheckRunner: DeclarationReader {
    /// Seconds for compiling an effect, and again for each picture.
    let timeLimit: Int
    /// It only finds the toolchain.
    let loader = EffectLoader { _ in }
    let workers: CheckWorkers

    func prepare(toRead files: [FilePath], settings: CompilerSettings) throws {
        try loader.prepare(toRead: files, settings: settings)
    }

    func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations {
        guard file.isPlugin else { return try declarations(inMetal: file, settings: settings) }
        // A child process could hand back only one of the compiler's errors.
        if file.kind != .library { _ = try loader.toolchain().library(native: file) }
        switch try workers.run(CheckRequest(task: .describe(plugin: file)), on: nil, within: .seconds(timeLimit)) {
        case (.declarations(let declarations), nil): return declarations
        case (.failure(let finding), _): throw Diagnostic(finding.message, at: finding.place)
        case (_, let failure):
            throw Diagnostic("the library \(wording(failure)) while it was loaded", at: SourcePlace(file: file))
        }
    }

    private func declarations(inMetal file: FilePath, settings: CompilerSettings) throws -> Declarations {
        if let known = try loader.toolchain().openFromCache(file, settings: settings) { return known.declarations }
        switch try workers.read(file, by: CheckRequest(task: .read(metal: file, settings))) {
        case (.declarations(let declarations), _): return declarations
        case (.errors(let errors), _): throw Diagnostics(errors)
        case (_, let failure): throw Diagnostic("reading it \(wording(failure))", at: SourcePlace(file: file))
        }
    }

    /// Shares the cores among the effects. `progress` is told how many are done and of how many, by one thread at a time.
    func results(of requests: [(effect: ProjectEffect, sweep: SweepRequest)], progress: @Sendable (Int, Int) -> Void)
        throws -> [SweepResult]
    {
        let doneCount = Locked(0)
        progress(0, requests.count)
        return try workers.share(requests.map(\.sweep.file)) { position, worker in
            try workers.cancellation.check()
            defer {
                doneCount.withLock {
                    $0 += 1
                    progress($0, requests.count)
                }
            }
            return try result(of: requests[position].sweep, for: requests[position].effect, on: worker)
        }
    }

    /// From the cache, if nothing that it depends on has changed. A crash or a hang is never kept.
    private func result(of sweep: SweepRequest, for effect: ProjectEffect, on worker: Int) throws -> SweepResult {
        guard sweep.file.isPlugin else {
            let known: SweepResult? = sweep.cacheKey(for: effect).flatMap {
                try? loader.toolchain().openFromCache(sweep.file, settings: sweep.settings)?.remembered(for: $0)
            }
            return try known ?? result(of: sweep, on: worker)
        }
        // A library's path stands for its bytes.
        func key() -> [[UInt8]]? {
            guard let key = sweep.cacheKey(for: effect),
                let library = try? loader.toolchain().library(native: sweep.file)
            else { return nil }
            return key + [Array(library.name.utf8)]
        }
        guard let inputs = key() else { return try result(of: sweep) }
        return try Toolchain.remembered(for: inputs) {
            try result(of: sweep)
        } keeps: { result in
            !result.findings.contains { [.warmFailed, .compile].contains($0.code) } && key() == inputs
        }
    }

    private func result(of sweep: SweepRequest, on worker: Int? = nil) throws -> SweepResult {
        let request = CheckRequest(task: .sweep(sweep))
        let (last, failure) = try workers.run(request, on: worker, within: .seconds(timeLimit))

        let death = "'\(sweep.name)' \(wording(failure))"
        func result(saying message: String) -> SweepResult {
            SweepResult(findings: [request.finding(for: Diagnostic(message), code: .warmFailed)])
        }
        switch (last, failure) {
        case (.result(let result), nil): return result
        case (.result, _): return result(saying: "\(death) after it drew")
        case (.failure(let finding), _): return SweepResult(findings: [finding])
        // A guess may well make a loop long, but it cannot make compiled Metal crash.
        case (.drawing(let finding, isGuess: true), .timedOut) where !sweep.file.isPlugin:
            return SweepResult(caution: .unfinished(sweep.name, at: finding.place))
        case (.drawing(var finding, _), _):
            finding.message = "\(death) while it drew"
            return SweepResult(findings: [finding])
        default: return result(saying: "\(death) before it drew")
        }
    }

    /// Says how a child ended.
    private func wording(_ failure: ChildFailure?) -> String {
        switch failure {
        case .timedOut: "passed the time limit of \(timeLimit) s"
        case .ended(.killed(let signal)): "crashed (\(signal.description.lowercased()))"
        case .ended(.exited(let status)): "ended the process with status \(status)"
        default: "ended the process with status 0"
        }
    }
}
