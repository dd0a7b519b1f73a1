import EffectModel
import Findings
import Support

/// What a set of files declares, whatever the catalogs say.
struct Inventory: Sendable {
    /// One for each name, in the order of the files.
    private(set) var effects: [(declaration: EffectDeclaration, file: String)] = []
    /// Every name that each file declares, stitchable or not.
    private(set) var names: [String: [String]] = [:]
    private(set) var findings: [Finding] = []
    private var faultyNames: Set<String> = []
    private var brokenTexts: [[UInt8]] = []

    init(files: [String], read: @Sendable (String) throws -> Declarations) {
        var libraries: [(file: String, declarations: Declarations)] = []
        for (file, outcome) in zip(files, files.concurrentResults(of: read)) {
            switch outcome {
            case .success(let declarations):
                names[file] = declarations.effects.map(\.name) + declarations.unstitchable.map(\.name)
                if declarations.isLibrary {
                    libraries.append((file, declarations))
                } else {
                    add(declarations, of: file)
                }
            case .failure(let error):
                brokenTexts.append((try? readFile(at: file)) ?? [])
                report(Finding(.compile, effect: nil, error: error, orAt: SourcePlace(file: file)))
            }
        }
        // A library's effect that has a source's name was built from that source.
        let sourceNames = Set(effects.map(\.declaration.name))
        for (file, declarations) in libraries {
            for effect in declarations.effects where !sourceNames.contains(effect.name) { add(effect, of: file) }
        }
    }

    /// Whether a finding has been made already about what may be a function of this name.
    func isInDoubt(_ name: String) -> Bool {
        if faultyNames.contains(name) { return true }
        return !effects.contains { $0.declaration.name == name } && brokenTexts.contains { Self.mayDeclare(name, $0) }
    }

    func isFaulty(_ name: String) -> Bool { faultyNames.contains(name) }

    /// Macros and headers can declare a name that the file does not spell out.
    private static func mayDeclare(_ name: String, _ text: [UInt8]) -> Bool {
        isMentioned(name, in: text) || text.contains("##".utf8) || !isMentioned("stitchable", in: text)
    }

    private mutating func add(_ declarations: Declarations, of file: String) {
        for function in declarations.unstitchable {
            faultyNames.insert(function.name)
            report(Finding(.signature, effect: function.name, error: function.reason, orAt: SourcePlace(file: file)))
        }
        for effect in declarations.effects { add(effect, of: file) }
    }

    private mutating func add(_ effect: EffectDeclaration, of file: String) {
        guard let first = effects.first(where: { $0.declaration.name == effect.name })?.declaration else {
            return effects.append((effect, file))
        }
        guard first.place.canonical != effect.place.canonical else { return }
        faultyNames.insert(effect.name)
        let message = "a second effect is called '\(effect.name)', and SwiftUI finds shaders by name alone; rename one"
        let note = Diagnostic("the first is here", at: first.place, severity: .note)
        report(Finding(.duplicate, effect: effect.name, at: effect.place, message, notes: [note]))
    }

    /// Every file that includes a faulty header meets the same fault.
    private mutating func report(_ finding: Finding) {
        let isKnown = findings.contains {
            $0.message == finding.message && $0.place.canonical == finding.place.canonical
        }
        if !isKnown { findings.append(finding) }
    }
}

extension SourcePlace {
    fileprivate var canonical: SourcePlace { SourcePlace(file: canonicalPath(file), line: line, column: column) }
}
