import DynamicChecks
import Support

/// What a lens or a code action runs. Its arguments are a document's URI, and then any effect's name.
enum ServerCommand: String, CaseIterable {
    case preview = "stitchfx.preview"
    case repair = "stitchfx.repair"
}

extension Query {
    func command(_ command: ServerCommand, titled title: String, for effect: String?) -> JSON {
        let arguments = [document.uri, effect].compactMap { $0.map(JSON.string) }
        return ["title": .string(title), "command": .string(command.rawValue), "arguments": .array(arguments)]
    }

    func executeCommand() throws -> JSON {
        let effect = params["arguments"].elements.dropFirst().first?.string
        guard let session else { throw Diagnostic("'\(document.path.name)' is in no project") }
        switch (params["command"].string.flatMap(ServerCommand.init), effect) {
        case (.preview, let effect?): return .string(try preview(effect, in: session))
        case (.repair, _): try repair(effect)
        default: throw ResponseError(.invalidParams, "there is no such command, or it lacks an effect's name")
        }
        return .null
    }

    /// Returns its address.
    private func preview(_ effect: String, in session: ProjectSession) throws -> String {
        let address = try session.preview.address(of: effect, in: document.path)
        let tell: @Sendable () -> Void = { client.show("'\(effect)' is at \(address)", as: .information) }
        if client.supports("window.showDocument.support") {
            client.request("window/showDocument", ["uri": .string(address), "external": true]) {
                if $0["success"] != true { tell() }
            }
        } else {
            tell()
        }
        return address
    }

    /// Has the editor make the edits of `check --fix`.
    private func repair(_ effect: String?) throws {
        guard client.supports("workspace.applyEdit") else {
            throw Diagnostic("this editor takes no edits; run 'stitchfx check --fix'")
        }
        guard let session else { return }
        // A check of its own, which no save or change on the disk cancels.
        let analysis = try session.analysis(supposing: documents)
        let editors = try analysis.check.plannedRepairs(only: effect, size: nil) { _, _ in }.editors
        let edits = editors.map { Edit(changing: documents[$0.path], into: $0.bytes) }
        guard !edits.isEmpty else { return }
        client.request(
            "workspace/applyEdit",
            ["label": "Complete the catalog", "edit": try documents.workspaceEdit(edits, for: client)]
        ) {
            if $0["applied"] != true { client.show("the catalog was not edited; try again", as: .warning) }
        }
    }
}
