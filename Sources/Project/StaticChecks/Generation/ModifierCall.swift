import EffectModel
import EffectProject

extension GeneratedSwift {
    /// The SwiftUI modifier that applies `effect`, with the defaults of `parameters` written out. It needs no generated
    /// file. Uniforms, images and data are left as variables.
    package static func modifier(applying effect: BoundEffect, with parameters: [ParameterDescription]) -> String {
        var effect = effect
        effect.description.maxSampleOffset = OffsetGrowth(of: effect.description).offset(
            for: parameters.map(\.defaultValue))
        effect.description.parameters = parameters
        let kind = effect.description.kind
        let name = SwiftName.distinct(for: [effect.description.name], avoiding: ["bundle"])[0]
        let factory = FactoryFunction(name: name, effect: effect)
        let arguments = factory.shaderArguments
        let lines = arguments.enumerated().map { index, argument in
            (argument.literal ?? argument.expression) + (index < arguments.count - 1 ? "," : "")
                + (argument.literal == nil ? "" : "  // \(argument.name.plain)")
        }
        let function = "ShaderFunction(library: .default, name: \(factory.literal))"
        let isDynamicMember = name.escaped == effect.description.name
        let opening = isDynamicMember ? "ShaderLibrary.\(name.plain)(" : "Shader(function: \(function), arguments: ["
        let ending = (isDynamicMember ? ")" : "])") + (kind.takesOffset ? "," : "")
        let shader = lines.isEmpty ? [opening + ending] : [opening] + lines.indented + [ending]
        let offset = kind.takesOffset ? ["maxSampleOffset: \(factory.maxSampleOffset)"] : []
        let modifier = kind == .fill ? "foregroundStyle" : kind.usage
        return ([".\(modifier)("] + (shader + offset).indented + [")"]).text(depth: 0)
    }
}
