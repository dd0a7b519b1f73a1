import EffectModel
import EffectProject
import Rendering
import Scaffolding
import Support

extension Command {
    static let new = Command(
        name: "new", summary: "Write a working effect to start from, with its catalog entry and warm-up",
        operand: Operand(name: "NAME", count: 1...1, summary: "the effect's name, such as sheen"),
        optionalFlags: [.kind, .language, .from, .home],
        examples: [
            ("sheen", "A colour effect in Metal: Effects/sheen.metal"),
            ("loading --from shimmer", "A bundled effect, as Effects/loading.metal"),
            ("sway --kind distortion --language swift -o Shaders", "Shaders/sway.effect.swift"),
        ]
    ) { call in
        let name = call.operands[0]
        let isAmongEffects = EffectFinder.localFolder == nil && FilePath(Catalog.fileName).exists
        let folder = call.path(.home) ?? (isAmongEffects ? "." : "Effects")
        let written = try Scaffold(call, named: name, in: folder).write(loader: .reporting)

        var next = [
            ["render", written.operand, "-o", name + ".png"], ["watch", folder.operand, "--serve"],
            ["check", folder.operand],
        ]
        if call[.from] != nil {
            next.append(["generate", folder.operand, "-o", folder.appending("ShaderCatalog.swift").operand])
        }
        let commands = next.map { "    " + commandLine($0) }.joined(separator: "\n")
        let files = written.files.map(\.string).joined(separator: ", ")
        try Console.print("Wrote \(files), and added '\(name)' to \(written.catalog). Next:\n" + commands)
        return .success
    }
}

extension Scaffold {
    fileprivate init(_ call: Invocation, named name: String, in folder: FilePath) throws {
        guard let original = call[.from] else {
            self = try Template(
                name: name, kind: call[.kind].flatMap(EffectKind.init) ?? .color,
                language: call[.language].flatMap(Template.Language.init) ?? .metal
            ).scaffold(in: folder)
            return
        }
        guard call[.kind] == nil, [nil, "metal"].contains(call[.language]) else {
            throw UsageError("--from copies a Metal effect as it is, so it takes no --kind or --language")
        }
        if let scene = SceneKind(rawValue: original) {
            throw UsageError(
                "'\(original)' is a scene, which cannot be copied; its effects can: \(scene.parts.joined(separator: ", "))"
            )
        }
        self = try BundledCopy.scaffold(of: original, named: name, in: folder)
    }
}

extension Flag {
    fileprivate static let from = Flag(
        name: "--from", value: "EFFECT", summary: "Copy this bundled effect or chain, with the headers that it includes"
    )
    fileprivate static let kind = Flag(
        name: "--kind", value: "KIND", choices: EffectKind.allCases.map(\.rawValue),
        summary: "color, distortion, layer or fill (default: color)")
    fileprivate static let language = Flag(
        name: "--language", value: "LANGUAGE", choices: Template.Language.allCases.map(\.rawValue),
        summary: "metal, c or swift (default: metal)")
    fileprivate static let home = Flag(
        name: "--output", shortName: "-o", value: "DIR",
        summary: "The folder (default: ./Effects; if there is none and this folder has a catalog, this one)")
}
