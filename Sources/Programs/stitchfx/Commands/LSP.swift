import EffectModel
import LanguageServer
import Support

extension Command {
    static let lsp = Command(
        name: "lsp", summary: "Serve an editor by the Language Server Protocol, on standard input and output",
        operand: .none,
        optionalFlags: [.pedantic, .noCatalog, .galleryPort, .stdio] + Flag.compiler,
        examples: [
            ("--no-catalog", "For an app that keeps no catalog"),
            ("--port 8080", "Previews on a port that SSH forwards"),
        ]
    ) { call in
        var options = ServerOptions()
        options.compiler = try CompilerSettings(call)
        options.check.demandsCatalog = !call.has(.noCatalog)
        options.check.isPedantic = call.has(.pedantic)
        options.port = try call.integer(.galleryPort, in: 0...65535) ?? 0
        let server = LanguageServer(options: options, output: try .takeStandardOutput())
        try CurrentProcess.onTermination { die in
            server.stop()
            die()
        }
        return server.run(reading: .standardInput) ? .success : .failure
    }
}

extension Flag {
    fileprivate static let galleryPort = Flag(
        name: "--port", value: "N", summary: "The gallery's port (default: a free one)")
    fileprivate static let stdio = Flag(name: "--stdio", summary: "Changes nothing; some editors add it")
}
