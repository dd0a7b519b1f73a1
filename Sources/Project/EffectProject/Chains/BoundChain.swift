import EffectModel
import Support

/// A catalog's chain joined with its effects.
package struct BoundChain: Sendable {
    /// A param of one step, named like `2.radius`, or one that steps share, which has its bare name.
    package struct Parameter: Sendable {
        /// With the chain's value as its default.
        package let description: ParameterDescription
        package let nameInSteps: String
        /// Counted from 0.
        package let steps: [Int]
    }

    package let entry: CatalogChain
    /// As their own entries describe them.
    package let effects: [BoundEffect]
    /// For each step, what the chain gives it.
    package private(set) var values: [[String: ParameterValue]] = []
    /// The shared ones first.
    package private(set) var parameters: [Parameter] = []

    package var name: String { entry.name }
    package var subject: FilePath? { entry.subject ?? effects[0].subject }

    /// Those that its own item names.
    package var namedPictures: [FilePath] {
        [entry.subject].compactMap(\.self) + values.flatMap { $0.values.compactMap(\.file).sorted() }
    }

    /// `effects` are its steps'. Throws at the place where the chain does not fit them.
    package init(_ entry: CatalogChain, effects: [BoundEffect]) throws {
        self.entry = entry
        self.effects = effects
        var sharers: [String: [Int]] = [:]
        for (index, (step, effect)) in zip(entry.steps, effects).enumerated() {
            if index > 0 && effect.description.kind == .fill {
                throw Diagnostic(
                    "'\(step.effect)' is a fill, which ignores its input; make it the first step", at: step.place)
            }
            let own = effect.description.parameters
            let shared = entry.sharedSettings.filter { setting in
                own.contains { $0.name == setting.key } && !step.settings.contains { $0.key == setting.key }
            }
            for setting in shared { sharers[setting.key, default: []].append(index) }
            values.append(
                try Dictionary(
                    uniqueKeysWithValues: (step.settings + shared).map { ($0.key, try Self.value($0, among: own)) }))
        }
        for setting in entry.sharedSettings {
            parameters.append(try sharedParameter(setting, of: sharers[setting.key] ?? []))
        }
        for index in effects.indices {
            for own in effects[index].description.parameters where sharers[own.name]?.contains(index) != true {
                parameters.append(parameter(own, of: [index], named: "\(index + 1).\(own.name)"))
            }
        }
    }

    /// The steps, each with the chain's values as its defaults.
    package var steps: [BoundEffect] {
        zip(effects, values).map { effect, values in
            var step = effect
            for (index, own) in effect.description.parameters.enumerated() {
                step.description.parameters[index].defaultValue = values[own.name]?.numbers ?? own.defaultValue
                step.pictures[own.name] = values[own.name]?.file ?? effect.pictures[own.name]
            }
            return step
        }
    }

    private func sharedParameter(_ setting: JSON5Node.Member, of steps: [Int]) throws -> Parameter {
        let all = steps.flatMap { effects[$0].description.parameters.filter { $0.name == setting.key } }
        guard let first = all.first else {
            let names = effects.flatMap(\.description.parameters).map(\.name).uniqued(by: \.self)
            if names.contains(setting.key) {
                throw Diagnostic("every step sets '\(setting.key)' itself; remove it here", at: setting.keyPlace)
            }
            throw Diagnostic(unknown: "param", setting.key, among: names, at: setting.keyPlace)
        }
        guard all.allSatisfy({ $0.type == first.type }) else {
            throw Diagnostic(
                "the steps' params called '\(setting.key)' differ in type; set it in each step", at: setting.keyPlace)
        }
        return parameter(first, of: steps, named: setting.key)
    }

    private func parameter(_ own: ParameterDescription, of steps: [Int], named name: String) -> Parameter {
        var description = own
        description.name = name
        description.defaultValue = values[steps[0]][own.name]?.numbers ?? own.defaultValue
        return Parameter(description: description, nameInSteps: own.name, steps: steps)
    }

    private static func value(_ setting: JSON5Node.Member, among parameters: [ParameterDescription]) throws
        -> ParameterValue
    {
        guard let own = parameters.first(where: { $0.name == setting.key }) else {
            throw Diagnostic(unknown: "param", setting.key, among: parameters.map(\.name), at: setting.keyPlace)
        }
        if own.type == .image { return .file(try setting.node.picture()) }
        if own.type == .data {
            throw Diagnostic("'\(own.name)' is data; give it a file with --set", at: setting.keyPlace)
        }
        let item = CatalogEntry.Parameter(
            name: own.name, place: setting.keyPlace, isGuess: false, defaultValue: setting.node, minimum: nil,
            maximum: nil, step: nil)
        return .numbers(try item.description(as: own.type, over: own, calling: "value").defaultValue)
    }
}
