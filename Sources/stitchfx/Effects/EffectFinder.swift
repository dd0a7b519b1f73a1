import Support
import TableScenes

/// Resolves an `EFFECT`: a name, a file with one effect, or `FILE:NAME`.
struct EffectFinder {
    let workspace: Workspace
    /// Where to look for names first.
    let folders: [String]

    func find(_ text: String) throws -> FoundEffect {
        if EffectFileType(of: text) != nil { return try onlyEffect(in: text) }
        if let colon = text.indices.last(where: { text[$0] == ":" && EffectFileType(of: text[..<$0]) != nil }) {
            return try effect(named: String(text[colon...].dropFirst()), inFile: String(text[..<colon]))
        }
        guard text.contains("/") || text.contains(".") else { return try effect(named: text) }
        if isFolder(text) {
            throw WrongCall("'\(text)' is a folder; name one of its effects, with --effects '\(text)'")
        }
        return try onlyEffect(in: text)
    }

    private func onlyEffect(in path: String) throws -> FoundEffect {
        let contents = try workspace.open(path)
        guard let first = contents.effects.first else {
            guard contents.unstitchable.isEmpty else { throw Diagnostics(contents.unstitchable.map(\.reason)) }
            throw Diagnostic(
                "no effect here; mark a function [[stitchable]]", at: SourcePlace(file: path), notes: contents.notes)
        }
        let names = contents.effects.map(\.name) + contents.unstitchable.map(\.name)
        guard names.count == 1 else {
            let all = names.joined(separator: ", ")
            throw WrongCall("'\(path)' has \(names.count) effects (\(all)); choose one, as in '\(path):\(first.name)'")
        }
        return first
    }

    private func effect(named name: String, inFile path: String) throws -> FoundEffect {
        var search = Search(name: name)
        search.add(try workspace.open(path))
        guard let effect = try search.result() else { throw WrongCall(unknown: "effect", name, among: search.seen) }
        return effect
    }

    private func effect(named name: String) throws -> FoundEffect {
        var search = Search(name: name)
        if let effect = try usersEffect(&search) { return effect }
        guard SceneKind(rawValue: name) == nil else {
            throw WrongCall("'\(name)' is a scene, which can only start a chain; put it first")
        }
        return try bundledEffect(named: name, seen: search.seen)
    }

    /// Nil if there is none, or if an effect of the user's has its name.
    func scene(named name: String) throws -> SceneKind? {
        var search = Search(name: name)
        guard let scene = SceneKind(rawValue: name), try usersEffect(&search) == nil else { return nil }
        return scene
    }

    private func usersEffect(_ search: inout Search) throws -> FoundEffect? {
        for folder in folders + [workspace.localFolder].compactMap(\.self) {
            if let effect = try look(in: folder, &search) { return effect }
        }
        return nil
    }

    /// Nil if `folder` has none of that name.
    func effect(named name: String, inFolder folder: String) throws -> FoundEffect? {
        var search = Search(name: name)
        return try look(in: folder, &search)
    }

    /// `seen` are other names to suggest, should there be none.
    func bundledEffect(named name: String, seen: [String] = []) throws -> FoundEffect {
        var search = Search(name: name)
        if let effect = try look(in: workspace.bundledFolder(), &search) { return effect }
        let others = search.seen + SceneKind.allCases.map(\.rawValue)
        throw WrongCall(unknown: "effect", name, among: seen + others.filter { !seen.contains($0) })
    }

    /// Files that spell the name out come first, so the rest are parsed only when a macro made it or it is not here.
    /// A source comes before a library, which may have been built from it long ago.
    private func look(in folder: String, _ search: inout Search) throws -> FoundEffect? {
        var files = try EffectFileType.files(at: folder)
        // A Swift file's effect has the file's name, so no other need be compiled.
        search.note(files.filter { EffectFileType(of: $0) == .swift }.compactMap(nativeName))
        files.removeAll { EffectFileType(of: $0) == .swift && nativeName(of: $0) != search.name }
        let likely = files.filter { nativeName(of: $0) == search.name || file($0, mentions: search.name) }
        let rounds = [false, true].map { isBuilt in likely.filter { (EffectFileType(of: $0) == .library) == isBuilt } }
        for round in rounds + [files.filter { !likely.contains($0) }] {
            try workspace.prepare(toOpen: round)
            var fault: (any Error)?
            for path in round {
                do {
                    search.add(try workspace.open(path))
                } catch {
                    if likely.contains(path) { fault = fault ?? error }
                }
            }
            if let effect = try search.result() { return effect }
            // To go on might draw another effect of the same name in place of the broken one.
            if let fault { throw fault }
        }
        return nil
    }
}

/// What has turned up so far for one name.
private struct Search {
    let name: String
    private(set) var seen: [String] = []
    private var matches: [FoundEffect] = []
    private var refusal: Diagnostic?

    init(name: String) { self.name = name }

    mutating func note(_ names: [String]) { seen += names.filter { !seen.contains($0) } }

    mutating func add(_ contents: Workspace.Contents) {
        note(contents.effects.map(\.name))
        // Two files may include one function.
        matches += contents.effects.filter { effect in
            answers(effect.name) && !matches.contains { $0.name == effect.name && $0.place == effect.place }
        }
        refusal = refusal ?? contents.unstitchable.first { answers($0.name) }?.reason
    }

    func result() throws -> FoundEffect? {
        let exact = matches.filter { $0.name == name }
        let best = exact.isEmpty ? matches : exact
        if best.isEmpty, let refusal { throw refusal }
        guard best.count > 1 else { return best.first }
        let notes = best.map { Diagnostic("'\($0.name)' is here", at: $0.place, severity: .note) }
        throw Diagnostic("\(best.count) effects are called '\(name)'; choose one as FILE:NAME", notes: notes)
    }

    /// Namespaces may be left off.
    private func answers(_ fullName: String) -> Bool { fullName == name || fullName.hasSuffix("::" + name) }
}
