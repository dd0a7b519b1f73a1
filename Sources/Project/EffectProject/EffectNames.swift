import EffectModel
import Support

/// The one rule on effects that share a name, which every command follows:
///
/// - Two files that include one function give one effect, however they spell its header's path.
/// - A library's effect gives way to a source's, since it may have been built from that long ago.
/// - Metal functions of different targets have nothing to do with each other.
/// - Any other two are duplicates.
package struct EffectNames: Sendable {
    /// A second effect with a name that is taken.
    package struct Duplicate: Sendable {
        package let name: String
        package let first, second: SourcePlace

        package var diagnostic: Diagnostic {
            error("a second effect is called '\(name)', and SwiftUI finds shaders by name alone; rename one")
        }

        /// An error at the second, with a note at the first.
        package func error(_ message: String) -> Diagnostic {
            Diagnostic(message, at: second, notes: [Diagnostic("the first is here", at: first, severity: .note)])
        }
    }

    /// What `add` made of an effect.
    package enum Outcome: Sendable {
        case new
        /// An effect that has been added already stands for it.
        case repeated
        case duplicate(Duplicate)
    }

    private var declarations: [String: [(place: SourcePlace, file: FilePath, targets: [Int])]] = [:]
    private let isOneLibrary: Bool

    /// With `isOneLibrary`, targets make no difference, as for outputs that are named after effects.
    package init(isOneLibrary: Bool = true) { self.isOneLibrary = isOneLibrary }

    /// The order in which to add the effects of some files: the sources, and then the libraries.
    package static func inOrder<Item>(_ items: [Item], file: (Item) -> FilePath) -> [[Item]] {
        [items.filter { file($0).kind != .library }, items.filter { file($0).kind == .library }]
    }

    /// Whether a library's effect of this name would give way.
    package func hasSource(for name: String) -> Bool {
        declarations[name]?.first.map { $0.file.kind != .library } ?? false
    }

    /// The targets that one function was added for.
    func targets(having name: String, at place: SourcePlace) -> [Int] {
        let all = declarations[name] ?? []
        return (all.count == 1 ? all : all.filter { $0.place.canonical == place.canonical }).flatMap(\.targets).uniqued(
            by: \.self)
    }

    /// `file` is the one that was compiled or loaded, and `place` may be in a header of it.
    package mutating func add(_ name: String, at place: SourcePlace, from file: FilePath, in targets: [Int] = [0])
        -> Outcome
    {
        let earlier = declarations[name] ?? []
        let isReadTwice = earlier.contains {
            ($0.file != file || $0.targets != targets) && $0.place.canonical == place.canonical
        }
        if file.kind == .library && hasSource(for: name) { return .repeated }
        declarations[name, default: []].append((place, file, targets))
        if isReadTwice { return .repeated }
        let rival = earlier.first {
            isOneLibrary || $0.file.isPlugin || file.isPlugin || $0.targets.contains(where: targets.contains)
        }
        return rival.map { .duplicate(Duplicate(name: name, first: $0.place, second: place)) } ?? .new
    }
}
