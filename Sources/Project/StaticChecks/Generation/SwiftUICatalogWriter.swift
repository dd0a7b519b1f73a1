import EffectModel

/// Writes `ShaderCatalog`, whose factories return a `Shader`, and the `shaderEffect` modifiers.
///
/// Members are `nonisolated`, so that a module whose default is the main actor can call them in `visualEffect`.
struct SwiftUICatalogWriter {
    let factories: [FactoryFunction]
    let chains: [ChainFactory]
    let warmed: [FactoryFunction]

    private static let availability = "@available(iOS 17.0, macOS 14.0, tvOS 17.0, visionOS 1.0, *)"
    /// Each kind gets its own type, since a `VisualEffect` cannot choose its modifier at run time.
    private static let modifierKinds: [EffectKind] = [.color, .distortion, .layer]

    var text: String {
        let members =
            factories.map(shaderFunction) + [offsets] + Self.modifierKinds.map(effectType)
            + chains.map { SwiftUIChainWriter(factory: $0).type } + [warmUp, OffsetGrowth.function]
        return """
            #if canImport(SwiftUI) && !os(watchOS)
            import Foundation
            import SwiftUI

            /// This module's shaders, with their arguments named and typed.
            \(Self.availability)
            enum ShaderCatalog {
            \(members.spaced.text(depth: 1))

                #if SWIFT_PACKAGE && !SWIFT_MODULE_RESOURCE_BUNDLE_UNAVAILABLE
                // SwiftPM may isolate `Bundle.module` to the main actor, though it is a constant that any thread can read.
                @MainActor private static func _bundle() -> Bundle { .module }

                private nonisolated static var _library: ShaderLibrary {
                    ShaderLibrary.bundle(unsafeBitCast(_bundle as @MainActor () -> Bundle, to: (() -> Bundle).self)())
                }
                #else
                private final class _BundleMember {}

                private nonisolated static var _library: ShaderLibrary {
                    let bundle = Bundle(for: _BundleMember.self)
                    return bundle == Bundle.main ? ShaderLibrary.default : ShaderLibrary.bundle(bundle)
                }
                #endif
            }

            \(["View", "VisualEffect"].map(modifiers).spaced.text(depth: 0))
            #endif
            """
    }

    private func shaderFunction(for factory: FactoryFunction) -> [String] {
        function(for: factory, giving: "Shader") { arguments in
            let function = "ShaderFunction(library: _library, name: \(factory.literal))"
            return arguments.map(\.expression).listed("Shader(function: \(function), arguments: [", "])")
        }
    }

    private var offsets: [String] {
        let constants = factories.filter(\.description.kind.takesOffset).map { factory in
            "nonisolated static var \(factory.name.escaped): CGSize { \(factory.maxSampleOffset) }"
        }
        let comment = "/// How far each distortion and layer effect samples, as the catalog promises."
        return [comment, "enum MaxSampleOffset {"] + constants.indented + ["}"]
    }

    private func effectType(for kind: EffectKind) -> [String] {
        let properties = ["let shader: Shader"] + (kind.takesOffset ? ["let maxSampleOffset: CGSize"] : [])
        let functions = factories.filter { $0.description.kind == kind }.map { factory in
            function(for: factory, giving: "Self") { arguments in
                let name = factory.name.plain
                let offset = kind.takesOffset ? ", maxSampleOffset: _needed" : ""
                let needed = kind.takesOffset ? ["let _needed ="] + factory.neededOffset.indented : []
                return needed
                    + arguments.filter { $0.type != nil }.map { "\($0.name.plain): \($0.name.escaped)" }
                    .listed("return Self(shader: ShaderCatalog.\(name)(", ")\(offset))")
            }
        }
        return ["/// A shader for `\(kind.usage)`, to give to `shaderEffect`.", "struct \(kind.typeName): Sendable {"]
            + ([properties] + functions).spaced.indented + ["}"]
    }

    private func function(for factory: FactoryFunction, giving type: String, body: ([ShaderArgument]) -> [String])
        -> [String]
    {
        let arguments = factory.shaderArguments
        let head = arguments.compactMap(\.declaration)
            .listed("nonisolated static func \(factory.name.escaped)(", ") -> \(type) {")
        let notes = arguments.map { ($0.name, $0.note) }
        return factory.documentation(notes: notes) + head + body(arguments).indented + ["}"]
    }

    private var warmUp: [String] {
        let calls = warmed.flatMap { factory in
            let usage = factory.description.kind.usage
            return factory.shaderArguments
                .compactMap { argument in argument.placeholder.map { "\(argument.name.plain): \($0)" } }
                .listed("try await ShaderCatalog.\(factory.name.plain)(", ").compile(as: .\(usage))")
        }
        return [
            "/// Compiles the catalog's warm-up list in its order, so that no first frame waits for the compiler.",
            "/// Before iOS 18 and macOS 15, which cannot compile ahead, it does nothing.",
            "nonisolated static func warmUp() async throws {",
            "    guard #available(iOS 18.0, macOS 15.0, tvOS 18.0, visionOS 2.0, *) else { return }",
        ] + calls.indented + ["}"]
    }

    private func modifiers(of receiver: String) -> [String] {
        let functions = Self.modifierKinds.map { kind in
            let offset = kind.takesOffset ? " maxSampleOffset: effect.maxSampleOffset," : ""
            let arguments = "_ effect: ShaderCatalog.\(kind.typeName), isEnabled: Bool = true"
            return [
                "/// Applies the shader with `\(kind.usage)`\(kind.takesOffset ? " and the catalog's offset" : "").",
                "nonisolated func shaderEffect(\(arguments)) -> some \(receiver) {",
                "    \(kind.usage)(effect.shader,\(offset) isEnabled: isEnabled)",
                "}",
            ]
        }
        let ofChains = chains.compactMap { SwiftUIChainWriter(factory: $0).modifier(of: receiver) }
        return [Self.availability, "extension \(receiver) {"] + (functions + ofChains).spaced.indented + ["}"]
    }
}

extension EffectKind {
    var typeName: String { usage.prefix(1).uppercased() + usage.dropFirst() }
}
