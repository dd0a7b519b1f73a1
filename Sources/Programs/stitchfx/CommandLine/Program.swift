import DynamicChecks
import Gallery
import LanguageServer
import LiveReload
import Rendering
import Support

/// Picks the command, runs it, and turns what it throws into a message and a status.
struct Program {
    static let stitchfx: Program = Program(
        commands: [
            .render, .watch, .lsp, .export, .list, .new, .build, .generate, .warm, .check, .test, .trace, .emit, .bench,
            .devices,
            .completions, .manual,
        ],
        hiddenCommands: [
            .prebuild, .child(BuildRequest.command, BuildRequest.serve),
            .child(CheckRequest.command, CheckRequest.serve),
            .child(ReadRequest.command, ReadRequest.serve), .child(InspectionRequest.command, InspectionRequest.serve),
            .child(WorkerRequest.command) { try RenderWorker.serve(warn: Console.report) },
        ])
    /// Those that stand in place of a command.
    static let ownFlags: [Flag] = [.help, .version]

    let commands: [Command]
    /// Those that the program or its packaging calls, which help leaves out.
    let hiddenCommands: [Command]

    func run(_ arguments: [String]) -> ExitStatus {
        CurrentProcess.resetInheritedState()
        do {
            return try dispatch(arguments)
        } catch {
            Console.report(error)
            return error is UsageError ? .usageError : .failure
        }
    }

    private func dispatch(_ arguments: [String]) throws -> ExitStatus {
        guard let first = arguments.first else {
            Console.tell(help)
            return .usageError
        }
        let rest = Array(arguments.dropFirst())
        if first == Flag.version.name {
            try Console.print("stitchfx \(productVersion)")
        } else if first == "help" || Flag.help.spellings.contains(first) {
            try Console.print(rest.first.map { try command(named: $0).help } ?? help)
        } else {
            let command = try command(named: first)
            let invocation = try Invocation(of: command, arguments: rest)
            guard invocation.has(.help) else { return try command.run(invocation) }
            try Console.print(command.help)
        }
        return .success
    }

    private func command(named name: String) throws -> Command {
        if let command = (commands + hiddenCommands).first(where: { $0.name == name }) { return command }
        throw UsageError(unknown: "command", name, among: commands.map(\.name) + Self.ownFlags.map(\.name))
    }
}
