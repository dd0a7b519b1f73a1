import CompletenessChecks
import Findings
import ShaderCalls
import Support

/// Runs effects in child processes, so that a crash or a hang is a finding. Any number of threads may use it.
package struct Examiner: Sendable {
    package static let usualTimeLimit = 30

    private let command: [String]
    private let timeLimit: Int

    /// `command` must pass the one argument that is added to it to `Errand.run`. `timeLimit` is in seconds, for
    /// compiling an effect and again for each picture.
    package init(command: [String], timeLimit: Int) {
        self.command = command
        self.timeLimit = timeLimit
    }

    /// Throws a `Diagnostic` if the library will not load.
    package func declarations(ofLibrary path: String) throws -> Declarations {
        let (last, death) = try run(Errand(task: .describe(library: path), timeLimit: timeLimit))
        switch last {
        case .declarations(let declarations): return declarations
        case .failure(let finding): throw Diagnostic(finding.message, at: finding.place)
        default: throw Diagnostic("the library \(death) while it was loaded", at: SourcePlace(file: path))
        }
    }

    package func verdict(on assignment: Assignment) throws -> Verdict {
        let errand = Errand(task: .examine(assignment), timeLimit: timeLimit)
        let (last, death) = try run(errand)
        switch last {
        case .verdict(let verdict): return verdict
        case .failure(let finding): return Verdict(findings: [finding])
        case .drawing(let finding, isGuess: true) where !assignment.isLibrary:
            return Verdict(doubts: [.unfinished(assignment.name, at: finding.place)])
        case .drawing(var finding, _):
            finding.message = "'\(assignment.name)' \(death) while it drew"
            return Verdict(findings: [finding])
        default:
            let fault = Diagnostic("'\(assignment.name)' \(death) before it drew")
            return Verdict(findings: [errand.finding(for: fault, code: .warmFailed)])
        }
    }

    /// `death` words how the child ended, for when `last` is no answer.
    private func run(_ errand: Errand) throws -> (last: Errand.Message?, death: String) {
        let path = FileManager.default.temporaryDirectory.appending(path: "stitchfx-errand-\(UUID()).json").path
        try JSONEncoder.forAnyFloat.encode(errand).write(to: URL(filePath: path), options: .withoutOverwriting)
        defer { unlink(path) }
        let result = try Subprocess.run(command[0], command.dropFirst() + [path])
        let line = result.output.split(separator: UInt8(ascii: "\n")).last
        let death =
            switch result.status - 128 {
            case SIGALRM: "passed the time limit of \(timeLimit) s"
            case 1...64: "crashed (\(String(cString: strsignal(result.status - 128)).lowercased()))"
            default: "ended the process with status \(result.status)"
            }
        return (line.flatMap { try? JSONDecoder.forAnyFloat.decode(Errand.Message.self, from: Data($0)) }, death)
    }
}
