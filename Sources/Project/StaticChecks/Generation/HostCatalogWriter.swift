import EffectModel
import EffectProject

/// Writes `PluginCatalog`, whose factories return the host's `Effect`. They take only params, since uniforms come from
/// the `Frame`.
struct HostCatalogWriter {
    let factories: [FactoryFunction]
    let chains: [ChainFactory]
    let warmed: [FactoryFunction]

    var text: String {
        let warming = warmed.map { "self.\($0.name.plain)()" }.listed("try renderer.warm([", "])")
        return """
            #if canImport(StitchFXHost)
            import StitchFXHost

            /// The effects of this module's shaders, from plugins that were built from them.
            struct PluginCatalog: Sendable {
                /// None of the plugins has the effect that a factory stands for.
                struct MissingEffect: Swift.Error, CustomStringConvertible {
                    let name: String

                    nonisolated var description: String { "no plugin has the effect '\\(name)'; build it with 'stitchfx build'" }
                }

                private let _effects: [String: StitchFXHost.Effect]

                /// Where two plugins have an effect of one name, the first has its way.
                nonisolated init(plugins: [StitchFXHost.Plugin]) {
                    let pairs = plugins.flatMap { $0.effects }.map { ($0.description.name, $0) }
                    _effects = Dictionary(pairs) { first, _ in first }
                }

                /// Loads every effect from the folder that `stitchfx build` wrote.
                nonisolated init(folder: String) throws {
            \(factories.map(\.literal).listed("let names: [String] = [", "]").text(depth: 2))
                    self.init(plugins: try names.map { try StitchFXHost.Plugin(path: "\\(folder)/\\($0).so") })
                }

                /// Draws each effect of the catalog's warm-up list once, in its order.
                nonisolated func warmUp(on renderer: StitchFXHost.Renderer) throws {
            \(warming.text(depth: 2))
                }

            \((factories.map(function) + chains.map(chainFunction) + [Self.lookUp]).spaced.text(depth: 1))
            }
            #endif
            """
    }

    private static let lookUp = [
        "private nonisolated func _effect(named name: String) throws -> StitchFXHost.Effect {",
        "    guard let effect = _effects[name] else { throw MissingEffect(name: name) }",
        "    return effect",
        "}",
    ]

    private func function(for factory: FactoryFunction) -> [String] {
        let parameters = factory.arguments.compactMap { name, source in
            if case .parameter(let index) = source { (name, factory.description.parameters[index]) } else { nil }
        }
        let head = parameters.map { "\($0.escaped): \(Self.typeAndDefault(of: $1))" }
            .listed("nonisolated func \(factory.name.escaped)(", ") throws -> StitchFXHost.Effect {")
        let found = "try _effect(named: \(factory.literal))"
        let settings = parameters.map { Self.statement(setting: $1, to: $0.escaped) }
        let body = settings.isEmpty ? [found] : ["var _made = \(found)"] + settings + ["return _made"]
        let notes = parameters.map { ($0, $1.rangeNote ?? Self.notes[$1.type]) }
        return factory.documentation(notes: notes) + head + body.indented + ["}"]
    }

    private func chainFunction(for factory: ChainFactory) -> [String] {
        let head = factory.arguments.compactMap { argument in
            argument.parameter.map { "\(argument.name.escaped): \(Self.typeAndDefault(of: $0))" }
        }
        .listed("nonisolated func \(factory.name.escaped)(", ") throws -> [StitchFXHost.Effect] {")
        let steps = factory.steps.enumerated().flatMap {
            factory.passed(to: $0, withUniforms: false).listed("self.\($1.name.plain)(", "),")
        }
        return factory.documentation + head + (["try ["] + steps.indented + ["]"]).indented + ["}"]
    }

    private static let notes: [ParameterType: String] = [
        .color: "Red, green, blue and alpha, premultiplied.",
        .colorArray: "Red, green, blue and alpha of each, premultiplied.",
        .image: "Nil stands for the effect's input.",
    ]

    private static func typeAndDefault(of parameter: ParameterDescription) -> String {
        let numbers = parameter.defaultValue
        let colors = ColorNotation.colors(in: numbers).map { "SIMD4<Float>(\($0.literals))" }
        return switch parameter.type {
        case .float: "Float = \(numbers.literals)"
        case .float2, .float3, .float4, .color: "SIMD\(numbers.count)<Float> = [\(numbers.literals)]"
        case .floatArray: "[Float] = [\(numbers.literals)]"
        case .colorArray: "[SIMD4<Float>] = [\(colors.joined(separator: ", "))]"
        case .data: "[UInt8] = []"
        case .image: "StitchFXHost.Picture? = nil"
        }
    }

    private static func statement(setting parameter: ParameterDescription, to value: String) -> String {
        let set = "try _made.set(\(parameter.name.debugDescription),"
        return switch parameter.type {
        case .float, .floatArray: "\(set) to: \(value))"
        case .float2, .float3, .float4, .color:
            "\(set) to: [\(components(of: value, count: parameter.defaultValue.count))])"
        case .colorArray: "\(set) to: \(value).flatMap { [\(components(of: "$0", count: 4))] })"
        case .data: "\(set) toBytes: \(value))"
        case .image: "if let _picture = \(value) { \(set) to: _picture) }"
        }
    }
}
