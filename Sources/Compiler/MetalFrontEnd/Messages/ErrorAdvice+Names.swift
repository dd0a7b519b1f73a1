import EffectModel
import Support

/// Advice on names that are missing, or that the library has taken.
extension ErrorAdvice {
    /// The names that our `<metal_stdlib>` gives only from some version on, as Apple's metal_config does.
    private static let laterNames: [MetalVersion: Set<String>] = [
        .metal31: ["nextafter", "nullptr_t"],
        .metal40: [
            "is_array", "is_volatile", "is_abstract", "is_constructible", "add_const", "add_pointer", "remove_extent",
            "common_type", "index_sequence", "make_index_sequence", "pack_float_to_snorm10a2", "pack_half_to_snorm10a2",
            "unpack_snorm10a2_to_float", "unpack_snorm10a2_to_half",
        ],
    ]

    func adviceOnName(_ site: Site) -> Diagnostic? {
        if site.message == "expected namespace name", site.source.word(at: site.offset) == "metal" {
            return including("metal_stdlib", for: site)
        }
        guard let name = site.message.firstMatch(of: /'([\w:]+)'/).map({ String($0.1) }) else { return nil }
        if site.message.hasPrefix("reference to"), site.message.hasSuffix("is ambiguous") {
            return site.cured("Metal's library has that name too, so rename yours")
        }
        if ["quad", "complex", "imaginary"].contains(name), site.message.contains(/redefinition|conflicts with/) {
            return site.reworded("Metal keeps the name '\(name)' for itself; choose another")
        }
        let openings = ["unknown type name", "use of undeclared identifier", "no template named", "no type named"]
        let isInLibrary = site.message.hasPrefix("no member named") && site.message.contains("namespace 'metal'")
        guard isInLibrary || openings.contains(where: site.message.hasPrefix) else { return nil }

        let trait = name.replacing(/_[vt]$/, with: "")
        for (version, names) in Self.laterNames where unit.version < version && !names.isDisjoint(with: [name, trait]) {
            return site.reworded(version.message(for: "'\(name)'", under: unit.version))
        }
        if name == "SwiftUI" { return including("SwiftUI/SwiftUI_Metal.h", for: site) }
        if name == "metal" || site.message.contains("mean 'metal::\(name)'") && !unit.includesLibrary {
            return including("metal_stdlib", for: site)
        }
        return GLSLHabits.cure(for: name).map { advice($0, on: name, at: site) }
    }

    private func including(_ header: String, for site: Site) -> Diagnostic {
        let start = site.source.bytes.starts(with: "\u{feff}".utf8) ? 3 : 0
        let line = "#include <\(header)>"
        return site.cured("add '\(line)'", fixIts: [site.source.fixIt(inserting: line + "\n", at: start)])
    }

    private func advice(_ cure: GLSLHabits.Cure, on name: String, at site: Site) -> Diagnostic {
        let afterName = site.offset + name.utf8.count
        let end = site.source.bytes.dropFirst(afterName).firstIndex(where: ",)[=;".utf8.contains) ?? afterName
        let words = site.source.words(from: afterName, to: end)
        switch cure {
        case .rename(let spelling):
            return site.cured("Metal spells it '\(spelling)'", fixIts: site.fixIts(renaming: name, to: spelling))
        case .remove:
            guard let type = words.first, site.message.hasPrefix("unknown type") else { return site.error }
            return site.cured(
                "Metal has no such qualifier, so remove it",
                fixIts: [site.source.fixIt(replacing: site.offset..<type.range.lowerBound, with: "")])
        case .define(let function, let remark):
            let user = unit.usersDeclarations.first { $0.spans(site.error.place) }?.start
            let first = user.map { site.source.line(at: $0.offset).lowerBound }
            return site.cured(
                "Metal has none, so define it\(remark)",
                fixIts: first.map {
                    [site.source.fixIt(inserting: function + "\n", at: startOfAttributes(before: $0, in: site.source))]
                } ?? [])
        case .rewrite(let cure) where name.hasSuffix("out"):
            guard words.count > 1, let parameter = words.last, site.message.hasPrefix("unknown type") else {
                return site.error
            }
            let reference = site.source.fixIt(inserting: "&", at: parameter.range.lowerBound)
            let isArray = site.source.bytes.dropFirst(end).first == UInt8(ascii: "[")
            let space = site.fixIts(renaming: name, to: "thread")
            return site.cured(cure, fixIts: space.isEmpty || isArray ? space : space + [reference])
        case .rewrite(let cure): return site.cured(cure)
        }
    }

    /// A declaration's range leaves out its attributes, which may be on the line above.
    private func startOfAttributes(before lineStart: Int, in source: SourceBuffer) -> Int {
        let end = source.bytes.prefix(lineStart).lastIndex { $0 > UInt8(ascii: " ") }
        guard let end, source.text(from: end - 1, to: end + 1) == "]]" else { return lineStart }
        return source.line(at: end).lowerBound
    }
}
