import EffectModel
import EffectProject
import Support

/// What is wrong with a project's declarations, whatever the catalogs say.
struct DeclarationFaults: Sendable {
    private(set) var findings: [Finding] = []
    /// The names that are unstitchable or declared twice.
    let faultyNames: Set<String>
    private let effectNames: Set<String>
    private let metalNames: Set<String>
    /// The text of each file that failed. It is empty for what could not be read, which may declare anything.
    private var broken: [(text: [UInt8], mayBeMetal: Bool)] = []

    init(in index: ProjectIndex) {
        effectNames = Set(index.effects.map(\.name))
        metalNames = Set(index.declarations.filter { !$0.key.isPlugin }.values.flatMap(\.names))
        for item in index.items {
            switch item {
            case .unreadable(let error):
                let path = error.place?.file ?? ""
                if path.kind != .catalog && path.kind != .appSwift { broken.append(([], !path.isPlugin)) }
                findings.append(Finding(.unreadable, effect: nil, error: error, orAt: SourcePlace(file: path)))
            case .broken(let file, let error):
                broken.append((index.project.unsaved.readIfPossible(file), !file.isPlugin))
                findings.append(Finding(.compile, effect: nil, error: error, orAt: SourcePlace(file: file)))
            case .unstitchable(let function, let file):
                findings.append(
                    Finding(.signature, effect: function.name, error: function.reason, orAt: SourcePlace(file: file)))
            case .duplicate(let duplicate):
                findings.append(
                    Finding(.duplicate, effect: duplicate.name, error: duplicate.diagnostic, orAt: duplicate.second))
            case .effect, .unloaded, .note: break
            }
        }
        faultyNames = Set(findings.compactMap(\.effect))
        findings += LinkFaults.findings(in: index)
        findings += index.effects.flatMap { effect in
            effect.declaration.undocumentedArguments.map {
                Finding(.undocumented, effect: effect.name, error: $0, orAt: effect.place)
            }
        }
        // Every file that includes a faulty header meets the same fault.
        findings = findings.uniqued { Diagnostic($0.message, at: $0.place.canonical) }
    }

    /// Whether a finding has been made already about what may be an effect of this name.
    func isInDoubt(_ name: String) -> Bool {
        faultyNames.contains(name)
            || (!effectNames.contains(name) && broken.contains { Self.mayDeclare(name, $0.text) })
    }

    /// As `isInDoubt`, for a Metal function. Whatever a plugin declares has no bearing on that.
    func isInDoubt(metalFunction name: String) -> Bool {
        guard !metalNames.contains(name) else { return faultyNames.contains(name) }
        return broken.contains { $0.mayBeMetal && Self.mayDeclare(name, $0.text) }
    }

    /// Macros and headers can declare a name that the file does not spell out.
    private static func mayDeclare(_ name: String, _ text: [UInt8]) -> Bool {
        isMentioned(name, in: text) || text.contains("##".utf8) || !isMentioned("stitchable", in: text)
    }
}
