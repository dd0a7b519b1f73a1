import Support

extension ProjectSnapshot {
    init(of files: [ProjectFile]) {
        self.init()
        isBuilding = files.contains { $0.needsBuild || $0.isBuilding }
        brokenFiles = files.filter { !$0.faults.isEmpty }.map { file in
            let diagnostics = file.faults.sorted { $0.key < $1.key }.flatMap(\.value)
            return BrokenFile(path: file.path, diagnostics: diagnostics, sources: file.texts)
        }
        let all = files.flatMap(\.effects)
        var namesakes = Dictionary(grouping: all, by: \.name)
        effects = all.compactMap { namesakes.removeValue(forKey: $0.name).map(Self.choice) }
    }

    /// A source comes before a library, which may have been built from it long ago. Two files may include one function.
    private static func choice(among namesakes: [LiveEffect]) -> LiveEffect {
        let fromSource = namesakes.filter { !$0.sources.isEmpty }
        let rivals = fromSource.isEmpty ? namesakes : fromSource
        var first = rivals[0]
        guard rivals.count > 1 else { return first }
        let places = rivals.map { SourcePlace(file: canonicalPath($0.place.file), line: $0.place.line) }
        guard Set(places).count > 1 else { return first }
        let notes = rivals.dropFirst().map { Diagnostic("another is here", at: $0.place, severity: .note) }
        let message = "\(rivals.count) effects are called '\(first.name)'; rename one"
        first.build = .stale([Diagnostic(message, at: first.place, notes: notes)])
        return first
    }
}
