import Support

/// What one file declares.
package struct Declarations: Sendable, Codable {
    /// A `[[stitchable]]` function that SwiftUI could not stitch.
    package struct Unstitchable: Sendable, Codable {
        package let name: String
        package let reason: Diagnostic

        package init(name: String, reason: Diagnostic) {
            self.name = name
            self.reason = reason
        }
    }

    /// In the order of the source.
    package var effects: [EffectDeclaration]
    package var unstitchable: [Unstitchable] = []
    /// Notes on what was passed over, and warnings on what Apple does not document.
    package var notes: [Diagnostic] = []
    package var symbols = Symbols()
    /// False for a file that was passed over with errors in it, and so may define more than `symbols` has.
    package var isComplete = true

    package init(effects: [EffectDeclaration]) { self.effects = effects }

    /// The effects of a plugin. `file` is a library, or its C or Swift.
    package init(exported descriptions: [EffectDescription], by file: FilePath) {
        effects = descriptions.map { description in
            let place = SourcePlace(file: file)
            let input = EffectDeclaration.Argument(name: "input colour", type: .color, place: place)
            let parameters = description.parameters.map {
                EffectDeclaration.Argument(name: $0.name, type: $0.type, place: place, defaultValue: $0.defaultValue)
            }
            let arguments = (description.kind == .color ? [input] : []) + parameters
            var effect = EffectDeclaration(
                name: description.name, place: place, kind: description.kind, arguments: arguments)
            effect.exported = description
            return effect
        }
    }

    /// Every name, stitchable or not.
    package var names: [String] { effects.map(\.name) + unstitchable.map(\.name) }
}
