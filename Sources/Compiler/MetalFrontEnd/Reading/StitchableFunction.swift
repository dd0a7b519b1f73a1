import EffectModel
import Support

/// A `[[stitchable]]` function, with its signature read as SwiftUI would.
struct StitchableFunction {
    let node: Node
    let declaration: EffectDeclaration

    static func name(of function: Node) -> String {
        ((function.scope.path ?? []) + [function.name]).joined(separator: "::")
    }

    init(_ function: Node) throws(Diagnostic) {
        var rest = function.parameters[...]
        guard rest.popFirst()?.type() == .vector(.float, 2) else {
            throw function.error("the first argument of '\(function.name)' must be the position, a float2")
        }
        let kind: EffectKind
        switch (function.resultType, rest.first?.type()) {
        case (.vector(.float, 2, false), _): kind = .distortion
        case (.vector(.half, 4, false), .layer): kind = .layer
        case (.vector(.half, 4, false), .vector(.half, 4, false)): kind = .color
        case (.vector(.half, 4, false), _): kind = .fill
        default: throw function.error("'\(function.name)' must return half4, or float2 if it is a distortion")
        }
        if kind == .layer { rest.removeFirst() }
        var arguments: [EffectDeclaration.Argument] = []
        let comments = ArgumentComments(of: function)
        let roles = ArgumentRoles(of: function)
        while let parameter = rest.popFirst() {
            let name = parameter.name.isEmpty ? "argument\(rest.startIndex)" : parameter.name
            let type = try Self.type(of: parameter, named: name)
            if parameter.type().pointee != nil, rest.popFirst()?.type() != .scalar(.int) {
                throw parameter.error("SwiftUI passes '\(name)' as a pointer and then a count; add an 'int' after it")
            }
            if type == .image, arguments.contains(where: { $0.type == .image }) {
                throw parameter.error("SwiftUI passes one image at most, and '\(name)' is a second")
            }
            let defaultValue = parameter.inner.first.flatMap(Lowering.constantComponents)
            arguments.append(
                .init(
                    name: name, type: type, place: parameter.place ?? SourcePlace(file: function.unit.path),
                    defaultValue: defaultValue, isUsed: parameter.flag(.isUsed), role: roles[parameter],
                    suggestion: type == .float ? comments.suggestion(for: parameter) : nil))
            if type == .float { arguments[arguments.count - 1].suggestedRange = comments.range(for: parameter) }
            arguments[arguments.count - 1].isStruct = type == .data && parameter.type() != .pointer(.void)
        }
        node = function
        declaration = EffectDeclaration(
            name: Self.name(of: function), place: function.place ?? SourcePlace(file: function.unit.path), kind: kind,
            arguments: arguments)
    }

    /// Shadertoy's `iResolution` has three components, and the view's size has two.
    var resolutionNote: Diagnostic? {
        declaration.arguments.first { $0.name == "iResolution" && $0.type == .float3 }.map {
            let message =
                "as a float3, 'iResolution' is a param like any other; take 'float2 iResolution' for the view's size"
            return Diagnostic(message, at: $0.place, severity: .note)
        }
    }

    private static func type(of parameter: Node, named name: String) throws(Diagnostic) -> ParameterType {
        let remedy: String
        switch parameter.type() {
        case .scalar(.float): return .float
        case .vector(.float, let count, false): return [.float2, .float3, .float4][count - 2]
        case .vector(.half, 4, false): return .color
        case .pointer(.scalar(.float)): return .floatArray
        case .pointer(.vector(.half, 4, false)): return .colorArray
        case .pointer(.void), .pointer(.record), .reference(.record): return .data
        case .texture(.half): return .image
        case .layer: remedy = "the layer must come straight after the position, in a function that returns half4"
        case .scalar: remedy = "take a float and convert it"
        case .vector(.half, 3, _): remedy = "take a half4 for a colour, or a float3"
        case .vector(_, let count, _): remedy = "take a float\(count) and convert it"
        case .pointer: remedy = "take a 'device const' pointer to float, half4 or void"
        case .texture: remedy = "take a texture2d<half>"
        case .reference: remedy = "take it by value"
        default: remedy = "take a float, float2, float3, float4, half4, array, data or texture2d<half>"
        }
        let spelling = inMetalSpelling(parameter.spelling(.type))
        throw parameter.error("SwiftUI cannot pass '\(name)' as '\(spelling)'; \(remedy)")
    }
}

extension Node {
    /// A function's result type, taken from a `return` if it has one, since the dump's own text leaves aliases
    /// unresolved.
    var resultType: MetalType {
        func returned(in node: Node) -> Node? {
            if node.kind == "ReturnStmt" { return node.inner.first }
            // A lambda, or a method of a local struct, returns for itself.
            return node.kind == "LambdaExpr" || node.isFunction ? nil : node.inner.lazy.compactMap(returned).first
        }
        if let result = body.flatMap(returned) { return result.type() }
        return scope.type(spelled: resultSpelling)
    }
}
