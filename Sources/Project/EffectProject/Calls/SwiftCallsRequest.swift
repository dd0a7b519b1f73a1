import Support

/// Asks `stitchfx-lint` for the shader calls in Swift files, since only it links the toolchain's parser.
package struct SwiftCallsRequest: ChildRequest {
    package typealias Reply = SwiftCalls

    /// One file, with the modules that it is compiled in.
    package struct File: Codable, Sendable {
        package let path: FilePath
        /// Positions among the project's targets.
        package var targets: [Int]
        /// Whether other modules can import it, as they cannot an app.
        package var isImportable: Bool
    }

    package static let command = "calls"

    package let files: [File]
    package let unsaved: UnsavedText

    /// The Swift under the project's path, and the rest of that of each target that has Metal there. With no project, a
    /// Metal file's Swift is what lies beside it.
    package init(of project: Project) {
        var files: [File] = []
        var positions: [FilePath: Int] = [:]
        for (number, target) in project.targets.enumerated() where target.kind != .unbuilt {
            var others: [FilePath] = []
            if target.files.contains(where: { $0.kind == .metal }) {
                let beside = project.onlyFile?.parent.children.filter {
                    $0.kind == .appSwift && !$0.isManifest && $0.isRegularFile
                }
                others = target.definition?.members(of: .appSwift).map(\.shortened) ?? beside ?? []
            }
            for path in target.swift + others.filter({ (try? project.configurations.excludes($0)) == false }) {
                let position = positions.memoized(path.canonical) { files.count }
                if position == files.count { files.append(File(path: path, targets: [], isImportable: false)) }
                if files[position].targets.last != number { files[position].targets.append(number) }
                if target.kind != .app { files[position].isImportable = true }
            }
        }
        self.files = files
        unsaved = project.unsaved
    }

    /// The first file that may call a shader. One that cannot be read may, and so may one with zero bytes, as UTF-16 has.
    package var firstCaller: FilePath? {
        files.map(\.path).first { path in
            (try? unsaved.read(path)).map { text in
                ["hader", "Effect(", "\0"].contains { text.offset(of: $0.utf8) != nil }
            } ?? true
        }
    }

    package static var program: FilePath { .besideProgram("stitchfx-lint") }

    package func send(cancellation: Cancellation = Cancellation()) throws -> SwiftCalls {
        let child = try ChildProcess<SwiftCallsRequest>(program: [Self.program.string], output: .kept)
        child.send(self)
        if let calls = try? cancellation.running({ try child.receive() }, stoppedBy: child.cancel) { return calls }
        try cancellation.check()
        throw Diagnostic(
            "\(Self.program) failed: \(child.firstOutputLines.first ?? "it ended with status \(child.end().status)")")
    }
}
