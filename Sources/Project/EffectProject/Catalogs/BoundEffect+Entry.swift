import EffectModel
import Support

extension BoundEffect {
    /// Throws a `Diagnostic` at the place where the entry cannot be made to fit the declaration. `usage` gives what the
    /// entry leaves out or only guesses.
    package init(_ declaration: EffectDeclaration, entry written: CatalogEntry? = nil, usage: AppUsage = AppUsage())
        throws
    {
        let fitted = try written.map { try FittedEntry($0, to: declaration) }
        let entry = fitted?.entry
        let signature = try EffectSignature(binding: declaration, entry: entry, usage: usage)
        let arguments = signature.parameters

        let guesses = GuessedDefaults(signature: signature, parameters: arguments)
        let parameters = arguments.map { ParameterDescription(name: $0.name, type: $0.type, defaultValue: guesses[$0]) }
        var description = EffectDescription(name: declaration.name, kind: signature.kind, parameters: parameters)
        description.reads = Set(signature.bindings.map(\.uniform))
        description = try (declaration.exported ?? description).overridden(
            by: entry, isPlugin: declaration.exported != nil)

        var mismatches = fitted?.warnings ?? []
        var guessed: Set<String> = []
        for (index, argument) in arguments.enumerated() {
            let item = entry?.parameters.first { $0.name == argument.name }
            if let entry, item == nil {
                let message =
                    "the entry for '\(declaration.name)' lacks its param '\(argument.name)'; add it to \"parameters\""
                mismatches.append(Diagnostic(message, at: entry.place, severity: .warning))
            }
            guard item?.isGuess ?? true, argument.type.isNumeric else { continue }
            if item == nil, let range = usage.range(of: argument.name) { description.parameters[index].range = range }
            let value = usage.value(of: argument)
            if item != nil || value == nil && argument.defaultValue == nil { guessed.insert(argument.name) }
            let parameter = description.parameters[index]
            description.parameters[index].defaultValue = parameter.clamped(value ?? parameter.defaultValue)
        }
        self.init(signature: signature, description: description, mismatches: mismatches)
        self.guessed = guessed
        subject = entry?.subject
        viewSize = usage.size
        for item in entry?.parameters ?? []
        where arguments.contains(where: { $0.name == item.name && $0.type == .image }) {
            if let node = item.defaultValue, case .string = node.value { pictures[item.name] = try node.picture() }
        }
        renames = fitted?.renames ?? [:]
    }
}
