import DynamicChecks
import EffectModel
import Support

extension Query {
    /// An effect of this document that can be opened in the gallery.
    struct Previewable {
        let name: String
        /// From 0.
        let line: Int
        var sweep: SweepResult?
    }

    func codeLenses() throws -> JSON {
        guard isMetal || document.path.isPlugin, let analysis = try analysis() else { return [] }
        return .array(
            previews(in: analysis).map { effect in
                var parts = [document.path.isPlugin ? "Run and preview" : "Preview"]
                if let count = effect.sweep?.sampleCount {
                    parts.append("\(count) sample\(count == 1 ? "" : "s") a pixel")
                }
                if let reach = effect.sweep?.reach?.offsetToDeclare {
                    parts.append("reach \(reach.x.shortText) x \(reach.y.shortText) pt")
                }
                let range = documents.range(of: Span(document, document.range(ofLine: effect.line)))
                return [
                    "range": range,
                    "command": command(.preview, titled: parts.joined(separator: " · "), for: effect.name),
                ]
            })
    }

    /// In order. A file that does not compile keeps those that it had, so that its lenses do not come and go.
    func previews(in analysis: Analysis) -> [Previewable] {
        if document.path.isPlugin {
            return document.path.nativeEffectName.map { [Previewable(name: $0, line: 0)] } ?? []
        }
        let declarations = session?.reads.reader(of: document.path)?.lastDeclarations?.effects ?? []
        return declarations.filter { $0.place.file.canonical == document.path }.compactMap { declaration in
            let last = (declaration.place.line ?? 1) - 1
            let lines = document.ranges(ofWord: String(declaration.name.split(separator: "::").last!)).map {
                document.line(at: $0.lowerBound)
            }
            let isCurrent = analysis.effects.contains { $0.declaration.id == declaration.id }
            return (isCurrent ? last : lines.min { abs($0 - last) < abs($1 - last) }).map {
                Previewable(name: declaration.name, line: $0, sweep: analysis.sweeps[declaration.id])
            }
        }
    }

    func inlayHints() throws -> JSON {
        let range = try document.offsets(of: params["range"], in: documents.encoding)
        let lines = document.line(at: range.lowerBound) + 1...document.line(at: range.upperBound) + 1
        let values = session?.preview.tracedValues(in: document) ?? [:]
        return .array(
            values.filter { lines.contains($0.key) }.sorted(by: <).map { line, text in
                let end = document.range(ofLine: line - 1).upperBound
                return [
                    "position": document.position(at: end, in: documents.encoding), "label": .string(text),
                    "paddingLeft": true,
                ]
            })
    }
}
