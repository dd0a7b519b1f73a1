import EffectModel
import Support

/// A catalog entry made to fit a function whose arguments have been renamed or removed, so that it still draws.
struct FittedEntry {
    private(set) var entry: CatalogEntry
    /// From a name in the entry to the argument's new one.
    private(set) var renames: [String: String] = [:]
    private(set) var warnings: [Diagnostic] = []
    private let declaration: EffectDeclaration

    init(_ written: CatalogEntry, to declaration: EffectDeclaration) throws {
        entry = written
        self.declaration = declaration
        if declaration.exported == nil { try fitBindings() }
        try fitParameters()
    }

    private var names: [String] { declaration.arguments.map(\.name) }

    /// The params that the entry does not list.
    private func unlisted() throws -> [EffectDeclaration.Argument] {
        var known = entry
        known.bindings.removeAll { !names.contains($0.argument) }
        return try EffectSignature(binding: declaration, entry: known).parameters.filter { argument in
            !entry.parameters.contains { $0.name == argument.name }
        }
    }

    private mutating func fitBindings() throws {
        for stale in entry.bindings where !names.contains(stale.argument) {
            let candidates = try unlisted().filter { $0.type == stale.uniform?.type }.map(\.name)
            entry.bindings.removeAll { $0.argument == stale.argument }
            guard let name = candidates.count == 1 ? candidates[0] : nearestName(to: stale.argument, among: candidates)
            else {
                warn(Diagnostic(unknown: "argument", stale.argument, among: names, at: stale.place))
                continue
            }
            entry.bindings.append(.init(argument: name, uniform: stale.uniform, place: stale.place))
            rename(stale.argument, to: name, at: stale.place)
        }
    }

    /// An item is taken as renamed where as many params of its type have no item. They are paired in order.
    private mutating func fitParameters() throws {
        let signature = try EffectSignature(binding: declaration, entry: entry)
        let parameters = signature.parameters.map(\.name)
        let strays = entry.parameters.filter { !parameters.contains($0.name) }
        let open = try unlisted()
        entry.parameters.removeAll { !parameters.contains($0.name) }
        for stray in strays {
            if let uniform = signature.bindings.first(where: { $0.argument == stray.name })?.uniform {
                let remedy = "to make it a param, add \"bind\": { \"\(stray.name)\": \"param\" }"
                warn(Diagnostic("'\(stray.name)' is bound to the uniform \(uniform); \(remedy)", at: stray.place))
                continue
            }
            let fitting = open.filter { (try? stray.description(as: $0.type)) != nil }
            let rivals = strays.filter { item in fitting.contains { (try? item.description(as: $0.type)) != nil } }
            let nearest = nearestName(to: stray.name, among: fitting.map(\.name))
            let paired =
                rivals.count == fitting.count ? zip(rivals, fitting).first { $0.0.name == stray.name }?.1.name : nil
            guard let name = paired ?? nearest, !renames.values.contains(name) else {
                warn(Diagnostic(unknown: "param", stray.name, among: parameters, at: stray.place))
                continue
            }
            var item = stray
            item.name = name
            entry.parameters.append(item)
            rename(stray.name, to: name, at: stray.place)
        }
    }

    private mutating func rename(_ old: String, to new: String, at place: SourcePlace) {
        renames[old] = new
        let message = "'\(declaration.name)' has no '\(old)'; did you mean '\(new)'? 'stitchfx check --fix' renames it"
        warn(Diagnostic(message, at: place))
    }

    private mutating func warn(_ fault: Diagnostic) {
        var warning = fault.with(.warning)
        warning.notes = [declaration.note]
        warnings.append(warning)
    }
}
