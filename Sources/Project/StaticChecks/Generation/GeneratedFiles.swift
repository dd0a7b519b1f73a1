import EffectModel
import EffectProject
import Support

/// Holds a project's generated Swift against its shaders, and reads calls of its factories as the calls that they make.
struct GeneratedFiles {
    private let check: CompletenessCheck
    private let calls: ProjectCalls
    /// With their contents. A build's own is not among them.
    private let files: [(file: SwiftCallsRequest.File, bytes: [UInt8])]
    /// Each target's effects, by their factories' names.
    private var factories: [[String: CataloguedEffect]] = []
    private var chainFactories: [[ChainFactory]] = []

    init(in check: CompletenessCheck, calls: ProjectCalls) {
        self.check = check
        self.calls = calls
        let unsaved = check.index.project.unsaved
        files = calls.files.filter { calls.swift.generated.contains($0.path) }.map {
            ($0, unsaved.readIfPossible($0.path))
        }
        guard calls.swift.calls.contains(where: \.isFactory) else { return }
        factories = check.index.project.targets.indices.map { target in
            let effects = self.effects(of: [target]).sorted { $0.name < $1.name }
            return Dictionary(
                uniqueKeysWithValues: zip(GeneratedSwift.factoryNames(for: effects.map(\.name)).map(\.plain), effects))
        }
        let chains = check.chains.map(\.bound)
        chainFactories = factories.map { own in
            ChainFactory.all(
                of: chains, over: own.map { FactoryFunction(name: SwiftName(plain: $0), effect: $1.bound) })
        }
    }

    var findings: [Finding] {
        let own = Set(check.index.project.files(of: [.appSwift]))
        return files.filter { own.contains($0.file.path) }.compactMap(staleness)
            + check.index.project.targets.indices.compactMap(unusedWarmUp).filter { own.contains($0.place.file) }
    }

    func chain(calledBy call: ShaderCall) -> ChainFactory? {
        call.isFactory
            ? calls.targets(of: call).flatMap { chainFactories[$0] }.first { $0.name.plain == call.name } : nil
    }

    /// The calls that a factory makes, with the catalog's defaults and offsets. Any other call is returned as it is.
    func expanding(_ call: ShaderCall) -> [ShaderCall] {
        guard let chain = chain(calledBy: call) else { return [expanding(effectCall: call)] }
        return chain.steps.indices.map { step in
            var made = call
            made.name = chain.steps[step].name.plain
            made.arguments = chain.arguments.flatMap { taken in
                taken.uses.filter { $0.step == step }.map { use in
                    let given = call.arguments?.first { $0.label == taken.name.plain }
                    var argument = given ?? ShaderCall.Argument(type: nil, place: call.place)
                    argument.label = use.label.plain
                    if given == nil {
                        argument.value = taken.parameter.map {
                            WrittenValue($0.defaultValue, isFixed: true, at: call.place)
                        }
                    }
                    return argument
                }
            }
            return expanding(effectCall: made)
        }
    }

    private func expanding(effectCall call: ShaderCall) -> ShaderCall {
        let targets = calls.targets(of: call)
        guard call.isFactory, let effect = targets.lazy.compactMap({ factories[$0][call.name ?? ""] }).first else {
            return call
        }
        let factory = FactoryFunction(name: SwiftName(plain: call.name!), effect: effect.bound)
        let description = effect.bound.description
        var furthest = description.parameters.map(\.defaultValue)
        var isOffsetKnown = true
        var made = call
        made.name = effect.name
        made.arguments = zip(factory.arguments, effect.declaration.arguments.suffix(factory.arguments.count)).map {
            taken, declared in
            let given = call.arguments?.first { $0.label == taken.name.plain }
            var argument = given ?? ShaderCall.Argument(type: nil, place: call.place)
            argument.type = declared.type
            if !declared.type.accepts(count: argument.value?.components.count ?? -1) { argument.value = nil }
            if taken.source == .uniform(.bounds) { argument.meaning = .bounds }
            guard case .parameter(let index) = taken.source, declared.type.isNumeric else { return argument }
            if given == nil { argument.value = WrittenValue(furthest[index], isFixed: true, at: call.place) }
            if let value = argument.value, value.isFixed {
                furthest[index] = value.components
            } else {
                isOffsetKnown = false
            }
            return argument
        }
        // A file without `_offset` gives the catalog's promise whatever the values are.
        let isConstant = files.contains {
            $0.file.targets.contains(where: targets.contains) && $0.bytes.offset(of: "_offset(".utf8) == nil
        }
        let offset = isConstant ? description.maxSampleOffset : OffsetGrowth(of: description).offset(for: furthest)
        for index in made.uses.indices where made.uses[index].form == .generated {
            made.uses[index].kind = description.kind
            made.uses[index].maxSampleOffset = WrittenValue(
                [offset.x, offset.y], isFixed: isConstant || isOffsetKnown, at: call.place)
        }
        return made
    }

    private func effects(of targets: [Int]) -> [CataloguedEffect] {
        check.effects.filter { !$0.file.isPlugin && $0.effect.targets.contains(where: targets.contains) }.uniqued(
            by: \.name)
    }

    private func staleness(of file: SwiftCallsRequest.File, bytes: [UInt8]) -> Finding? {
        let written = GeneratedFacts(bytes)
        let targets = check.index.project.targets
        let all = effects(of: file.targets)
        // It may have been generated from one file or folder of its target.
        let sources = Set(all.filter { written.details[$0.name] != nil }.map(\.file))
        let folder = sources.count > 1 ? FilePath.commonFolder(of: Array(sources)) : nil
        let covered = all.filter { effect in
            sources.contains(effect.file) || folder.flatMap(effect.file.relative) != nil
        }
        let fresh = GeneratedFacts(
            Array(
                GeneratedSwift.text(
                    effects: covered.map(\.bound), chains: check.chains.map(\.bound),
                    warmUp: (try? check.warmUpList()) ?? [], forms: written.forms
                ).utf8))
        func isUnknown(_ name: String) -> Bool {
            check.isInDoubt(name) || file.targets.contains { targets[$0].otherMetal.contains { $0.mentions(name) } }
        }
        let names = Set(written.details.keys).union(fresh.details.keys).sorted()
        let changed = names.filter { written.details[$0] != fresh.details[$0] || written.calls[$0] != fresh.calls[$0] }
        let known = changed.filter { !isUnknown($0) }
        func finding(_ name: String?, _ problem: String) -> Finding {
            let remedy = "run 'stitchfx generate' again, with -o \(file.path.name)"
            return Finding(
                .staleGenerated, effect: name, at: SourcePlace(file: file.path, line: 1), "\(problem); \(remedy)")
        }
        if let name = known.first(where: { written.calls[$0] != nil && written.calls[$0] != fresh.calls[$0] }) {
            let change = fresh.calls[name] == nil ? "is gone" : "now has another signature"
            return finding(name, "this file calls '\(name)', which \(change), so the view would be blank")
        }
        if let name = known.first {
            return finding(name, "this file does not say of '\(name)' what its shader and its catalog now do").with(
                .warning)
        }
        if changed.isEmpty, written.chains != fresh.chains, check.chainFindings.isEmpty {
            return finding(nil, "this file's chains are not the catalog's").with(.warning)
        }
        guard changed.isEmpty, written.warmUps != fresh.warmUps else { return nil }
        return finding(nil, "this file's warmUp() is not the catalog's warm-up list").with(.warning)
    }

    private func unusedWarmUp(in target: Int) -> Finding? {
        let file = files.first {
            $0.file.targets.contains(target) && GeneratedFacts($0.bytes).forms.contains(.swiftUI)
        }?.file.path
        let use = calls.swift.calls.first { $0.isFactory && calls.targets(of: $0).contains(target) }
        guard let place = file.map({ SourcePlace(file: $0, line: 1) }) ?? use?.place else { return nil }
        let others = calls.files.filter { $0.targets.contains(target) && !calls.swift.generated.contains($0.path) }
        let isApp = [.app, .folder].contains(check.index.project.targets[target].kind)
        let listed = Set((try? check.warmUpList()) ?? [])
        guard use != nil || isApp && !others.isEmpty,
            effects(of: [target]).contains(where: { listed.contains($0.name) }),
            !others.contains(where: { calls.swift.warmUpCallers.contains($0.path) })
        else { return nil }
        let message =
            "ShaderCatalog.warmUp() is never called, so each effect's first frame waits for the compiler; "
            + "call it at launch, as in .task { try? await ShaderCatalog.warmUp() }"
        return Finding(.warmUpNotCalled, effect: nil, at: place, message)
    }
}
