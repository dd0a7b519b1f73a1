import EffectModel
import EffectProject
import Support

extension CompletenessCheck {
    /// The typed factories of its Metal effects, and `warmUp()`.
    package func generatedSwift(forms: Set<GeneratedSwift.Form>) throws -> String {
        GeneratedSwift.text(
            effects: effects.map(\.bound), chains: chains.map(\.bound), warmUp: try warmUpList(), forms: forms)
    }

    /// Whether a generated file says what `generatedSwift` now would, though an older release may have written it.
    package func isCurrent(_ file: [UInt8]) throws -> Bool {
        let written = GeneratedFacts(file)
        return try !written.forms.isEmpty && written == GeneratedFacts(Array(generatedSwift(forms: written.forms).utf8))
    }

    /// Reads the Metal at `root` for `generatedSwift`, and loads no plugin. It throws the findings that would make a
    /// factory wrong or absent, and warns of gaps in the catalog.
    package init(
        toGenerateAt root: FilePath, settings: CompilerSettings, reader: any DeclarationReader, warn: DiagnosticHandler
    ) throws {
        try root.requireReadable()
        guard root.isFolder || root.kind == .metal else {
            throw UsageError("'\(root)' is neither a .metal file nor a folder")
        }
        let (project, notes) = try Project(at: root, kinds: FileKind.effects.union([.catalog]), settings: settings)
            .passingOverUnbuiltFiles()
        notes.filter { $0.place?.file.kind == .metal }.forEach(warn)
        try self.init(ProjectIndex(of: project, reader: reader, asOneLibrary: true, plugins: { _ in [] }))

        // The app's own code, which is not read here, may warm an effect. Plugins get no factories, but may have entries.
        let plugins = project.files(of: FileKind.effects).filter(\.isPlugin)
        let findings = findings().filter { finding in
            let mayBeInPlugin =
                finding.code == .notDeclared && plugins.contains { $0.spells(effect: finding.effect ?? "") }
            return finding.code != .notWarmed && !mayBeInPlugin
        }
        let ofChains = chainFindings
        let faults = findings.filter {
            ofChains.contains($0) || $0.code != .notCatalogued && $0.code != .notDeclared && $0.severity == .error
        }
        guard faults.isEmpty else { throw Diagnostics(faults.map(\.diagnostic)) }
        guard !effects.isEmpty else { throw Diagnostic("'\(root)' has no [[stitchable]] function") }
        for gap in findings { warn(gap.diagnostic.with(.warning)) }
    }
}
