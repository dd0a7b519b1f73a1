import EffectModel
import EffectProject
import Support

/// Finds the function that a Swift call names, as SwiftUI would at run time.
struct CallLookup {
    /// What a call's name leads to.
    enum Outcome {
        case effect(CataloguedEffect)
        /// The function is in a library where the call does not look.
        case misplaced(CataloguedEffect, Finding)
        case unchecked(because: String)
        case fault(Finding)
    }

    private let check: CompletenessCheck
    private let calls: ProjectCalls
    /// SwiftUI cannot call a plugin.
    private let effects: [String: [CataloguedEffect]]
    private var targets: [Target] { check.index.project.targets }

    init(of calls: ProjectCalls, in check: CompletenessCheck) {
        self.check = check
        self.calls = calls
        effects = Dictionary(grouping: check.effects.filter { !$0.file.isPlugin }, by: \.name)
    }

    func outcome(of call: ShaderCall) -> Outcome {
        guard let name = call.name else { return .unchecked(because: "the function's name is not written out") }
        if check.declared.isInDoubt(metalFunction: name) {
            return .unchecked(because: "'\(name)' has a fault of its own")
        }
        let order = calls.searchOrder(of: call)
        let namesakes = effects[name, default: []]
        for group in order {
            let found = namesakes.filter { $0.effect.targets.contains(where: group.contains) }
            if let first = found.first, found.allSatisfy({ $0.takesTheSame(as: first) }) { return .effect(first) }
            if !found.isEmpty { return .unchecked(because: "several targets have a '\(name)'") }
        }
        if order.joined().contains(where: { otherFile(of: $0, mentioning: name) != nil }) {
            return .unchecked(because: "'\(name)' may be in a file that is not checked")
        }
        if call.library == .elsewhere { return .unchecked(because: "'\(name)' may be in a library built elsewhere") }
        if let effect = namesakes.first {
            return .misplaced(effect, misplaced(call, at: effect.declaration.place, in: effect.effect.targets[0]))
        }
        for target in targets.indices where targets[target].kind == .unbuilt {
            guard let file = otherFile(of: target, mentioning: name) else { continue }
            return .fault(misplaced(call, at: SourcePlace(file: file), in: target))
        }
        let names = Set(effects.keys).union(check.declared.faultyNames).sorted()
        let nearest = names.first { $0.hasSuffix("::\(name)") } ?? nearestName(to: name, among: names)
        if nearest == nil, call.library == .main, order.joined().isEmpty {
            return .unchecked(because: "'\(name)' may be in the app that links this library")
        }
        let remedy = nearest.map { "did you mean '\($0)'?" } ?? "declare it in a .metal file, or correct the name"
        return .fault(
            Finding(
                .callUnknown, effect: name, at: call.place, "no [[stitchable]] function is named '\(name)'; \(remedy)"))
    }

    private func otherFile(of target: Int, mentioning name: String) -> FilePath? {
        targets[target].otherMetal.first { $0.mentions(name) }
    }

    /// The finding for a call whose function is in a library that it does not look in.
    private func misplaced(_ call: ShaderCall, at place: SourcePlace, in position: Int) -> Finding {
        let name = "'\(call.name ?? "")'"
        let owner = targets[position]
        let ownerName = owner.name.map { "'\($0)'" } ?? "this target"
        let own = calls.targets(of: call)
        let caller = own.first.flatMap { targets[$0].name }.map { "'\($0)'" } ?? "this target"
        let message =
            switch owner.kind {
            case .unbuilt, .folder:
                "\(name) is in \(place.file.name), which is in no target, so the view would be blank; add that file to \(caller)"
            case .package where own.contains(position), .framework where own.contains(position):
                "\(name) is in the library of \(ownerName), and ShaderLibrary.default is the app's, so the view would be blank; "
                    + "use ShaderLibrary.bundle(\(owner.kind == .package ? ".module" : "Bundle(for: AClassOfTheFramework.self)"))"
            case .package, .framework:
                "\(name) is in the library of \(ownerName), where this call does not look, so the view would be blank; "
                    + "have \(ownerName) make its bundle public, and use ShaderLibrary.bundle with that"
            case .app:
                "\(name) is in the target \(ownerName) and not in \(caller), so the view would be blank; add \(place.file.name) to \(caller)"
            }
        let note = Diagnostic("\(name) is declared here", at: place, severity: .note)
        return Finding(.callLibrary, effect: call.name, at: call.place, message, notes: [note])
    }
}

extension CataloguedEffect {
    fileprivate func takesTheSame(as other: CataloguedEffect) -> Bool {
        declaration.kind == other.declaration.kind
            && declaration.arguments.map(\.type) == other.declaration.arguments.map(\.type)
    }
}
