import EffectModel
import EffectProject
import Support

/// Writes the Swift file that has a typed factory for each effect, and `warmUp`.
package enum GeneratedSwift {
    /// The framework that a generated catalog is for.
    package enum Form: String, CaseIterable, Sendable {
        /// `ShaderCatalog`, under `#if canImport(SwiftUI)`.
        case swiftUI = "swiftui"
        /// `PluginCatalog`, under `#if canImport(StitchFXHost)`. In SwiftPM that is true as soon as any target has built
        /// the host, so a build plugin should ask for this form only where the target depends on it.
        case host
    }

    /// Returns the file. The order of `effects` does not matter. Names in `warmUp` that match no effect are ignored.
    package static func text(
        effects: [BoundEffect], chains: [BoundChain] = [], warmUp: [String], forms: Set<Form> = Set(Form.allCases)
    ) -> String {
        let effects = effects.uniqued(by: \.description.name).sorted { $0.description.name < $1.description.name }
        let names = factoryNames(for: effects.map(\.description.name))
        let factories = zip(names, effects).map(FactoryFunction.init)
        let chains = ChainFactory.all(of: chains, over: factories)
        let warmed = warmUp.compactMap { name in factories.first { $0.description.name == name } }
        let sections = Form.allCases.filter(forms.contains).map { form in
            switch form {
            case .swiftUI: SwiftUICatalogWriter(factories: factories, chains: chains, warmed: warmed).text
            case .host: HostCatalogWriter(factories: factories, chains: chains, warmed: warmed).text
            }
        }
        return ([heading] + sections).joined(separator: "\n\n") + "\n"
    }

    /// `effects` are in order.
    static func factoryNames(for effects: [String]) -> [SwiftName] {
        SwiftName.distinct(for: effects, avoiding: ["warmUp"])
    }

    private static let heading = """
        \(GeneratedMark.text) Do not edit: change the shaders or catalog.json, and generate it again.
        // swift-format-ignore-file
        // swiftlint:disable all
        """
}
