import Support

extension Project {
    /// The project without the Metal that no target builds, since a fault there harms no app, and with a note on each file
    /// that is left out. Metal stays if there is no other, or if a catalog has an entry that only it can declare.
    package func passingOverUnbuiltFiles() -> (project: Project, notes: [Diagnostic]) {
        let built = targets.filter { $0.kind != .unbuilt }.flatMap(\.files).filter { $0.kind == .metal }
        func isCatalogued(_ file: FilePath) -> Bool {
            let text = unsaved.readIfPossible(file)
            return catalogs.files(applyingTo: file).flatMap { (try? $0.contents.get())?.entries ?? [] }.contains {
                entry in
                isMentioned(entry.name, in: text) && !built.contains { $0.mentions(entry.name) }
            }
        }
        var project = self
        var passed: [FilePath] = []
        for index in targets.indices where targets[index].kind == .unbuilt {
            let metal = targets[index].files.filter { $0.kind == .metal && !built.isEmpty && !isCatalogued($0) }
            project.targets[index].files.removeAll(where: metal.contains)
            project.targets[index].excluded += metal
            passed +=
                metal + targets[index].swift.filter { $0.mentions("ShaderLibrary") || $0.mentions("ShaderFunction") }
        }
        let message = "this file is in no target, so it is passed over"
        return (project, passed.map { Diagnostic(message, at: SourcePlace(file: $0), severity: .note) })
    }
}

extension Project {
    /// The project with its plugins passed over, for a caller that must run none of the user's native code.
    package func passingOverPlugins() -> Project {
        var project = self
        for index in targets.indices {
            project.targets[index].excluded += targets[index].files.filter(\.isPlugin)
            project.targets[index].files.removeAll(where: \.isPlugin)
        }
        return project
    }
}
