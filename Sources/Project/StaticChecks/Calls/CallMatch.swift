import EffectModel
import EffectProject
import Support

/// The result of checking one Swift call against the Metal function that it names.
struct CallMatch {
    let call: ShaderCall
    let declaration: EffectDeclaration
    /// The kinds that the call may use the function as. There are two when nothing tells a `color` from a `fill`.
    private(set) var kinds: [EffectKind]
    private(set) var findings: [Finding] = []

    init(_ call: ShaderCall, to declaration: EffectDeclaration, catalogKind: EffectKind?) {
        self.call = call
        self.declaration = declaration
        let possible: [EffectKind] = declaration.kind == .color ? [.color, .fill] : [declaration.kind]
        let allowed = possible.contains { $0 == catalogKind } ? possible.filter { $0 == catalogKind } : possible
        let used = allowed.filter { kind in call.uses.contains { $0.kind == kind } }
        kinds = allowed
        // The arguments tell the two kinds apart, since a fill's first colour is passed from Swift.
        let matching = allowed.filter { mismatch(as: $0) == nil }
        if !matching.isEmpty { kinds = matching }
        if kinds.contains(where: used.contains) { kinds = kinds.filter(used.contains) }
        // Many people think that the input colour is passed by hand, so an extra colour is likelier than a fill given
        // to `colorEffect`.
        if used == [.color], call.uses.contains(where: \.isCertain) { kinds = used }

        findings = call.uses.filter(\.isCertain).compactMap(wrongKind)
        let isExplainedByKind = !findings.isEmpty && possible.contains { mismatch(as: $0) == nil }
        if !isExplainedByKind, let fault = mismatch(as: kinds[0]) { findings.append(fault) }
    }

    private var name: String { declaration.name }

    /// Why arguments without findings still cannot be verified, or nil if they can.
    var uncheckedReason: String? {
        guard let arguments = call.arguments else { return "its arguments are not written out" }
        if arguments.contains(where: { $0.type == nil }) { return "the type of an argument is not written out" }
        if arguments.count < declaration.passedArguments(as: kinds[0]).count {
            return "it relies on a default argument in Metal, which SwiftUI may not apply"
        }
        return nil
    }

    var matchingUses: [ShaderCall.Use] { call.uses.filter { $0.kind.map(kinds.contains) ?? true } }

    /// Each argument that is passed, with the function's own.
    var pairs: [(parameter: EffectDeclaration.Argument, argument: ShaderCall.Argument)] {
        Array(zip(declaration.passedArguments(as: kinds[0]), call.arguments ?? []))
    }

    /// A shader that is only compiled has none, since its placeholder arguments say nothing of how it is drawn.
    var sites: [CallReport.Site] {
        guard call.arguments != nil else { return [] }
        var site = CallReport.Site(
            place: call.place, values: pairs.reduce(into: [:]) { $0[$1.parameter.name] = $1.argument.value })
        site.meanings = pairs.reduce(into: [:]) { $0[$1.parameter.name] = $1.argument.meaning }
        guard !matchingUses.isEmpty else { return [site] }
        return matchingUses.filter { $0.form != .compilation }.map { use in
            site.maxSampleOffset = use.maxSampleOffset
            site.hasGeneratedOffset = use.form == .generated
            site.view = use.view
            return site
        }
    }

    func wrongKind(_ use: ShaderCall.Use) -> Finding? {
        guard let used = use.kind, !kinds.contains(used) else { return nil }
        let kind = kinds[0]
        let misuse =
            use.form == .compilation
            ? "is compiled as .\(used.usage); use 'compile(as: .\(kind.usage))'"
            : "is used \(used.application); use it \(kind.application)"
        var notes = [declaration.note]
        if (use.place.file, use.place.line) != (call.place.file, call.place.line) {
            notes.append(Diagnostic("the shader is made here", at: call.place, severity: .note))
        }
        return Finding(
            .callKind, effect: name, at: use.place, "'\(name)' is a \(kind) effect, but \(misuse)", notes: notes)
    }

    private func mismatch(as kind: EffectKind) -> Finding? {
        guard let passed = call.arguments else { return nil }
        let expected = declaration.passedArguments(as: kind)
        let images = passed.filter { $0.type == .image }
        let lacksArgument = expected.dropFirst(passed.count).contains { $0.defaultValue == nil }
        var place = call.place
        let message: String
        if images.count > 1 {
            place = images[1].place
            message = "SwiftUI passes one image at most, but this call to '\(name)' has \(images.count); keep one"
        } else if lacksArgument || passed.count > expected.count {
            let count = "\(expected.count) argument\(expected.count == 1 ? "" : "s")"
            let remedy = expected.isEmpty ? "pass none" : "pass \(Self.list(expected.map { $0.type.swiftSpelling }))"
            message = "'\(name)' takes \(count) from Swift, but this call passes \(passed.count); \(remedy)"
        } else if let (parameter, argument) = zip(expected, passed).first(where: { ($1.type ?? $0.type) != $0.type }),
            let type = argument.type
        {
            place = argument.place
            message =
                "'\(name)' takes '\(parameter.name)' as \(parameter.type.metalSpelling), but this call passes "
                + "\(type.swiftSpelling); pass \(parameter.type.swiftSpelling)"
        } else {
            return nil
        }
        let takes = Self.list(expected.map { "\($0.name): \($0.type.swiftSpelling)" })
        let passes = Self.list(passed.map { $0.type?.swiftSpelling ?? "?" })
        var finding = Finding(
            .callArguments, effect: name, at: place, message,
            notes: [
                Diagnostic("the function takes \(takes)", at: declaration.place, severity: .note),
                Diagnostic("the call passes \(passes)", at: call.place, severity: .note),
            ])
        finding.fixIts = call.fixIts(passing: expected)
        return finding
    }

    private static func list(_ items: [String]) -> String { "(\(items.joined(separator: ", ")))" }
}
