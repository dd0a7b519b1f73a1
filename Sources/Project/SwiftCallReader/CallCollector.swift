import EffectModel
import EffectProject
import Support
import SwiftSyntax

/// Finds the expressions that make shaders, and pairs each with the modifiers that it reaches.
struct CallCollector {
    /// A shader that gets to a modifier.
    private typealias Arrival = (shader: Origin, use: ShaderCall.Use)

    /// A value is worth less time than a name.
    private static let stepsForValue = 2000

    private let resolver: ExpressionResolver
    private var index: SourceIndex { resolver.index }
    /// In source order. One expression gives a call for each name and list of arguments that can reach it.
    private(set) var calls: [ShaderCall] = []
    private(set) var openKinds: Set<EffectKind> = []

    init(_ index: SourceIndex) {
        resolver = ExpressionResolver(index)
        let files = index.filesThatHandleShaders()
        let candidates = files.flatMap(\.calls)
        let styles = files.flatMap(\.members).filter { $0.name == "resolve" }.flatMap(ShaderApplication.all)
        let applications = (candidates.compactMap(ShaderApplication.init) + styles).filter(mayTakeShader)
        var arrivals = Dictionary(grouping: applications.flatMap { self.arrivals(at: $0) }, by: \.shader.expression.id)

        // A branch that no caller here takes may be taken by another module's, so it is followed without deciding.
        resolver.decidesConditions = false
        let unreached = candidates.filter { call in
            arrivals[call.id] == nil && resolver.query { $0.makesShader(Origin(call)) }
        }
        let decided = Set(arrivals.keys)
        if !unreached.isEmpty {
            let all = applications.flatMap { self.arrivals(at: $0) }.filter {
                !decided.contains($0.shader.expression.id)
            }
            arrivals.merge(Dictionary(grouping: all, by: \.shader.expression.id)) { $0 + $1 }
            for call in unreached where arrivals[call.id] == nil { arrivals[call.id] = [] }
        }

        let mutated = index.mutated.flatMap { base in resolver.query { $0.origins(of: Origin(base)) } }
        let mutatedCalls = Set(mutated.map(\.expression.id))
        let isAnyMutated = index.extendsArguments || mutated.contains { $0.isUnknown && $0.type == "Shader" }
        resolver.decidesConditions = true
        calls = index.parsedFiles.flatMap(\.calls).flatMap { syntax -> [ShaderCall] in
            guard let reached = arrivals[syntax.id] else { return [] }
            let mayBeMutated =
                mutatedCalls.contains(syntax.id)
                || isAnyMutated && (reached.isEmpty || reached.contains(where: \.shader.isMutable))
            return calls(
                at: syntax, reached: reached, isDecided: decided.contains(syntax.id),
                hasArguments: !mayBeMutated && !syntax.hasError)
        }
    }

    /// Most of what is given to `background` and its like is a view or a colour.
    private func mayTakeShader(_ application: ShaderApplication) -> Bool {
        guard application.kind == .fill, application.form == .modifier else { return true }
        let operand = Origin(application.operand)
        let declared = resolver.query {
            $0.declarations(of: operand.part(operand.call?.calledExpression ?? operand.expression))
        }
        return declared.first?.type.map { $0.contains("Shader") || $0.contains("ShapeStyle") } ?? true
    }

    private mutating func arrivals(at application: ShaderApplication) -> [Arrival] {
        let operand = Origin(
            application.operand, as: application.form == .generated ? "ShaderCatalog.Effect" : "Shader")
        var origins = resolver.query { $0.origins(of: operand) }
        let isSingle = origins.uniqued(by: \.expression.id).count == 1
        // The conditions around the modifier matter only where they may pick among several shaders or names.
        let isPlain =
            origins.count == 1
            && resolver.query { $0.shaders(madeBy: origins[0], withArguments: false) }.allSatisfy(\.isNameLiteral)
            && origins[0].expression.ancestors.contains(application.operand.parent!)
        if !isPlain {
            origins = resolver.query { resolver in
                resolver.decidesAtCallers = resolver.decidesConditions && !isSingle
                return resolver.reaching(operand, within: nil).flatMap(resolver.origins)
            }
        }
        let shaders = origins.filter { origin in resolver.query { $0.makesShader(origin) } }
        if resolver.decidesConditions, application.form != .compilation, let kind = application.kind,
            origins.contains(where: { origin in
                resolver.identity(of: origin) != .absent
                    && !shaders.contains { $0.expression.id == origin.expression.id }
                    && (kind != .fill
                        || origin.isUnknown && origin.type == "Shader" && resolver.type(of: operand) == "Shader")
            })
        {
            openKinds.insert(kind)
        }
        guard !shaders.isEmpty else { return [] }
        // The user's own function with the same name could do anything with the shader.
        let namesakes = index.membersOfAnyType(named: application.name.name)
        if namesakes.contains(where: { $0.parameters(given: application.arguments.given) != nil }) { return [] }
        return shaders.map { shader in
            var use = ShaderCall.Use(kind: application.kind, place: place(of: application.name), form: application.form)
            let isWrittenThere = shader.expression.ancestors.contains(application.operand.parent!)
            use.isCertain = resolver.decidesConditions && (isSingle || isWrittenThere)
            use.maxSampleOffset = application.arguments[label: "maxSampleOffset"].flatMap { size in
                written(resolver.query { $0.pair(Origin(size, as: "CGSize").assuming(shader)) }, at: size)
            }
            use.offsetRange = application.arguments[label: "maxSampleOffset"].flatMap {
                index.file(of: $0)?.range(from: $0, to: $0)
            }
            if application.form == .modifier || application.form == .generated, application.kind != .fill,
                let call = application.call
            {
                use.view = resolver.query { $0.view(under: Origin(call).assuming(shader)) }
            }
            return (shader, use)
        }
    }

    private func calls(at syntax: FunctionCallExprSyntax, reached: [Arrival], isDecided: Bool, hasArguments: Bool)
        -> [ShaderCall]
    {
        var starts = reached.map { (shader: $0.shader, use: Optional($0.use)) }
        if starts.isEmpty {
            let alone = resolver.query { $0.reaching(Origin(syntax), within: nil) }
            starts = (alone.isEmpty ? [Origin(syntax).step(to: syntax, as: nil, isFixed: false)] : alone).map {
                ($0, nil)
            }
        }
        let made = starts.flatMap { start, use in
            resolver.query { resolver in
                let shaders = resolver.shaders(madeBy: start)
                // The names may still be found without the arguments.
                let found =
                    !resolver.isOutOfSteps
                    ? shaders
                    : resolver.query { inner in
                        let named = inner.shaders(madeBy: start, withArguments: false)
                        return inner.isOutOfSteps ? [ShaderExpression()] : named
                    }
                return found.map { (shader: $0, use: use) }
            }
        }
        let names = Set(made.map(\.shader.name))
        let pairs = made.map { shader, use in
            // An empty name is a placeholder, not a real function.
            var call = ShaderCall(
                name: shader.name == "" ? nil : shader.name, place: place(of: syntax),
                arguments: hasArguments ? shader.arguments?.map { argument($0, of: shader, in: syntax) } : nil,
                library: shader.library)
            call.isUnreached = !isDecided && !reached.isEmpty && !shader.isNameLiteral
            call.isCertain =
                !call.isUnreached
                && (names.count == 1 || shader.isFixed && (shader.isNameFixed || !names.contains(nil)))
            call.isFactory = shader.isFactory
            return (call: call, use: use, shader: shader)
        }
        let calls = pairs.grouped(by: \.call).map { same in
            var call = same[0].call
            call.uses = same.compactMap(\.use).uniqued(by: \.self)
            call.layout = layout(of: syntax, making: same.map(\.shader))
            return call
        }
        // Beside a type of the user's with that name, a call is SwiftUI's only if it looks or is used like one.
        let isDoubtful = index.hasUnrelatedShaderLibrary && reached.isEmpty
        return calls.filter { !isDoubtful || $0.arguments?.contains { $0.type != nil } == true }
    }

    private func layout(of call: FunctionCallExprSyntax, making shaders: [ShaderExpression]) -> ShaderCall.Layout {
        var layout = ShaderCall.Layout()
        layout.names = shaders.map { $0.nameToken.flatMap { index.file(of: $0)?.place(of: $0) } }.uniqued(by: \.self)
        guard shaders[0].isDirect, let file = index.file(of: call), let opening = call.leftParen else { return layout }
        layout.arguments = call.arguments.map { file.range(from: $0, to: $0.expression) }
        layout.listStart = file.range(from: opening, to: opening).end
        return layout
    }

    private func argument(_ origin: Origin, of shader: ShaderExpression, in call: FunctionCallExprSyntax)
        -> ShaderCall.Argument
    {
        let node = origin.expression.parent == nil ? ExprSyntax(call) : origin.expression
        guard shader.isFactory else {
            let (type, value, meaning) = resolver.query(steps: Self.stepsForValue) { $0.argument(origin) }
            return ShaderCall.Argument(
                type: type, place: place(of: node), value: written(value, at: node), meaning: meaning)
        }
        let (value, meaning) = resolver.query { $0.plainArgument(origin) }
        var argument = ShaderCall.Argument(
            type: nil, place: place(of: node), value: written(value, at: node), meaning: meaning)
        argument.label = node.parent?.as(LabeledExprSyntax.self)?.label?.name
        return argument
    }

    private func written(_ numbers: NumericValue?, at node: ExprSyntax) -> WrittenValue? {
        guard let numbers, numbers.values.allSatisfy({ Float($0).isFinite }) else { return nil }
        let range = numbers.range.map { Float($0.lowerBound)...Float($0.upperBound) }
        var value = WrittenValue(
            numbers.values.map(Float.init), isFixed: numbers.isFixed,
            range: range.flatMap { ($0.upperBound - $0.lowerBound).isFinite ? $0 : nil }, at: place(of: node))
        value.isSlider = numbers.isSlider && value.range != nil
        return value
    }

    private func place(of node: some SyntaxProtocol) -> SourcePlace {
        guard let file = index.file(of: node) else { preconditionFailure("a node outside every file has no place") }
        return file.place(of: node)
    }
}
