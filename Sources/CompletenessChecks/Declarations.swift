import EffectModel
import Support

/// What one file declares.
package struct Declarations: Sendable, Codable {
    struct Unstitchable: Sendable, Codable {
        let name: String
        let reason: Diagnostic
    }

    private(set) var effects: [EffectDeclaration]
    private(set) var unstitchable: [Unstitchable] = []
    private(set) var isLibrary = false

    /// `unstitchable` are the `[[stitchable]]` functions that SwiftUI could not stitch.
    package init(effects: [EffectDeclaration], unstitchable: [(name: String, reason: Diagnostic)]) {
        self.effects = effects
        self.unstitchable = unstitchable.map(Unstitchable.init)
    }

    /// The effects of a plugin library, each as the function that takes its params.
    package init(exported descriptions: [EffectDescription], by library: String) {
        let place = SourcePlace(file: library)
        isLibrary = true
        effects = descriptions.map { effect in
            let input = EffectDeclaration.Argument(name: "input colour", type: .color, place: place)
            let parameters = effect.parameters.map {
                EffectDeclaration.Argument(name: $0.name, type: $0.type, place: place, defaultValue: $0.defaultValue)
            }
            let arguments = (effect.kind == .color ? [input] : []) + parameters
            return EffectDeclaration(name: effect.name, place: place, kind: effect.kind, arguments: arguments)
        }
    }
}
