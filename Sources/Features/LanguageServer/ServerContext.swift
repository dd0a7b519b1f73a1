import CompilerDriver
import DynamicChecks
import EffectModel

/// What `stitchfx lsp` is asked for.
package struct ServerOptions: Sendable {
    package var compiler = CompilerSettings()
    package var check = CheckReport.Options()
    /// The gallery's. Zero picks a free one.
    package var port = 0

    package init() {}
}

/// What all of a server's projects and requests share.
struct ServerContext: Sendable {
    let options: ServerOptions
    let client: Client
    let diagnostics: PublishedDiagnostics
    let toolchain = Result { try Toolchain() }

    init(options: ServerOptions, client: Client) {
        self.options = options
        self.client = client
        diagnostics = PublishedDiagnostics(to: client)
    }

    func settings(with documents: Documents) -> CompilerSettings {
        var settings = options.compiler
        settings.unsaved = documents.unsaved
        return settings
    }
}
