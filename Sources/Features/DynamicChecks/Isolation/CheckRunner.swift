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

    func prepare(toRead files: [FilePath], settings: CompilerSettings) throws {
        try loader.prepare(toRead: files, settings: settings)
    }

    func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations {
        guard file.isPlugin else { return try loader.toolchain().open(file, settings: settings).declarations }
        // A child process could hand back only one of the compiler's errors.
        if file.kind != .library { _ = try loader.toolchain().library(native: file) }
        switch try run(CheckRequest(task: .describe(plugin: file))) {
        case (.declarations(let declarations), nil): return declarations
        case (.failure(let finding), _): throw Diagnostic(finding.message, at: finding.place)
        case (_, let failure):
            throw Diagnostic("the library \(wording(failure)) while it was loaded", at: SourcePlace(file: file))
        }
    }

    /// Shares the cores among the effects. `progress` is told how many are done and of how many, by one thread at a time.
    func results(of requests: [(effect: ProjectEffect, sweep: SweepRequest)], progress: @Sendable (Int, Int) -> Void)
        throws -> [SweepResult]
    {
        let doneCount = Locked(0)
        progress(0, requests.count)
        return try requests.concurrentMap { effect, request in
            defer {
                doneCount.withLock {
                    $0 += 1
                    progress($0, requests.count)
                }
            }
            return try result(of: request, for: effect)
        }
    }

    /// From the cache, if nothing that it depends on has changed. A crash or a hang is never kept.
    private func result(of sweep: SweepRequest, for effect: ProjectEffect) throws -> SweepResult {
        guard sweep.file.isPlugin else {
            let known: SweepResult? = sweep.cacheKey(for: effect).flatMap {
                try? loader.toolchain().open(sweep.file, settings: sweep.settings).remembered(for: $0)
            }
            return try known ?? result(of: sweep)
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

    private func result(of sweep: SweepRequest) throws -> SweepResult {
        let request = CheckRequest(task: .sweep(sweep))
        let (last, failure) = try run(request)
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

    private func run(_ request: CheckRequest) throws -> (last: CheckRequest.Reply?, failure: ChildFailure?) {
        var last: CheckRequest.Reply?
        do {
            try ChildProcess(output: .discarded).run(request, within: .seconds(timeLimit)) { last = $0 }
            return (last, nil)
        } catch let failure as ChildFailure {
            return (last, failure)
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
