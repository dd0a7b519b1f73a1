import Goldens
import Support

/// The effects that a golden run draws, and the failures that are known before any is drawn.
struct GoldenSubjects {
    private(set) var effects: [FoundEffect] = []
    private(set) var faults: [GoldenResult] = []

    /// With no `patterns`, every effect is chosen.
    init(at path: String, matching patterns: [String], store: GoldenStore) throws {
        func isChosen(_ name: String) -> Bool { patterns.isEmpty || patterns.contains { Self.matches($0, name) } }
        let workspace = Workspace()
        let files = try EffectFileType.files(at: path)
        try workspace.prepare(toOpen: files)

        var declared: [String] = []
        var broken: [String] = []
        // A source comes before a library, which may have been built from it long ago.
        for source in files.filter({ EffectFileType(of: $0) != .library }) + files.filter(Self.isLibrary) {
            do {
                let contents = try workspace.open(source)
                declared += contents.effects.map(\.name) + contents.unstitchable.map(\.name)
                for function in contents.unstitchable where isChosen(function.name) {
                    fail(function.reason, effect: function.name, in: source)
                }
                for effect in contents.effects where isChosen(effect.name) { add(effect) }
            } catch let error where !(error is WrongCall) {
                guard access(path, R_OK) == 0 else { throw error }
                broken.append(source)
                if patterns.isEmpty || patterns.contains(where: { Self.mayDeclare(source, $0) }) {
                    fail(error, effect: nil, in: source)
                }
            }
        }

        func mayBeBroken(_ name: String) -> Bool { broken.contains { Self.mayDeclare($0, name) } }
        // One file's goldens share their folder with its neighbours'.
        let gone = isFolder(path) ? store.effects.filter { !declared.contains($0) && !mayBeBroken($0) } : []
        faults += gone.filter(isChosen).map { store.orphan($0, notIn: path) }
        for pattern in patterns where !mayBeBroken(pattern) {
            guard (declared + gone).contains(where: { Self.matches(pattern, $0) }) else {
                throw WrongCall(unknown: "effect", pattern, among: declared)
            }
        }
        if effects.isEmpty && faults.isEmpty { throw Diagnostic("'\(path)' has no [[stitchable]] function") }
    }

    private mutating func add(_ effect: FoundEffect) {
        guard let first = effects.first(where: { $0.name == effect.name }) else { return effects.append(effect) }
        let isBuiltCopy = Self.isLibrary(effect.place.file) && !Self.isLibrary(first.place.file)
        guard first.place != effect.place, !isBuiltCopy else { return }
        let fault = Diagnostic(
            "a second '\(effect.name)' cannot share the first's goldens; rename it", at: effect.place,
            notes: [Diagnostic("the first is here", at: first.place, severity: .note)])
        fail(fault, effect: effect.name, in: effect.place.file)
    }

    private mutating func fail(_ error: any Error, effect: String?, in file: String) {
        faults.append(GoldenResult(.error, group: effect, file: file, message: "\(error)"))
    }

    private static func isLibrary(_ path: String) -> Bool { EffectFileType(of: path) == .library }

    /// Namespaces may be left off.
    private static func matches(_ pattern: String, _ name: String) -> Bool {
        fnmatch(pattern, name, 0) == 0 || fnmatch("*::\(pattern)", name, 0) == 0
    }

    /// Whether a file that does not compile has a word that answers to the name.
    private static func mayDeclare(_ source: String, _ pattern: String) -> Bool {
        let name = String(pattern.split(separator: ":").last ?? "")
        let text = String(decoding: (try? readFile(at: source)) ?? [], as: UTF8.self)
        if nativeName(of: source).map({ matches(name, $0) }) == true { return true }
        return text.split { !($0.isLetter || $0.isNumber || $0 == "_") }.contains { matches(name, String($0)) }
    }
}
