import EffectModel
import EffectProject
import StaticChecks
import SwiftSyntax

/// A SwiftUI call that draws or compiles its operand, if that turns out to be a shader.
struct ShaderApplication {
    let operand: ExprSyntax
    let name: TokenSyntax
    let arguments: LabeledExprListSyntax
    let kind: EffectKind?
    let form: ShaderCall.Use.Form

    var call: FunctionCallExprSyntax? { arguments.parent?.as(FunctionCallExprSyntax.self) }

    /// The calls that take a `ShapeStyle`.
    private static let styleCalls: Set = [
        "fill", "stroke", "strokeBorder", "foregroundStyle", "backgroundStyle", "background", "overlay", "border",
        "tint", "AnyShapeStyle",
    ]

    /// The results of a custom `ShapeStyle`'s `resolve(in:)`, which SwiftUI draws as fills.
    static func all(resolving style: SwiftDeclaration) -> [ShaderApplication] {
        guard let function = style.node.as(FunctionDeclSyntax.self),
            function.signature.parameterClause.mentions("EnvironmentValues")
        else { return [] }
        let results = function.body?.statements.results ?? []
        return results.map {
            ShaderApplication(operand: $0, name: function.name, arguments: [], kind: .fill, form: .modifier)
        }
    }
}

extension ShaderApplication {
    init?(_ call: FunctionCallExprSyntax) {
        guard let token = call.calledExpression.lastName, let first = call.arguments.first else { return nil }
        self.name = token
        arguments = call.arguments
        let name = token.name
        if name == "compile" && call.arguments.labels == ["as"] {
            form = .compilation
            guard let shader = call.calledExpression.base else { return nil }
            operand = shader
            kind = EffectKind.allCases.first { Origin(first.expression).isConstant($0.usage) }
            return
        }
        // A canvas has `.shader` for shading, and `.colorShader` and the like for filters.
        let isShading = name == "shader" && Origin(call.calledExpression).isConstant(name)
        let effect = [EffectKind.color, .distortion, .layer].first {
            name == $0.usage || name == "\($0.rawValue)Shader"
        }
        form = name == "shaderEffect" ? .generated : effect != nil && name != effect?.usage ? .canvasFilter : .modifier
        guard first.label == nil, isShading || Self.styleCalls.contains(name) || effect != nil || form == .generated
        else { return nil }
        operand = first.expression
        kind = form == .generated ? nil : effect ?? .fill
    }
}
