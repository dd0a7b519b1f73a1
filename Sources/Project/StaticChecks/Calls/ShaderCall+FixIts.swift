import EffectModel
import EffectProject
import Support

extension ShaderCall {
    /// The fewest edits that give it these arguments. Those that are right stay as they are written.
    func fixIts(passing expected: [EffectDeclaration.Argument]) -> [FixIt] {
        guard let passed = arguments?.map(\.type), !passed.contains(nil), !isFactory, let ranges = layout.arguments,
            ranges.count == passed.count, let listStart = layout.listStart
        else { return [] }
        var removed = Set<Int>()
        var added = Set<Int>()
        let wanted = expected.map { Optional($0.type) }
        if passed.count == wanted.count {
            removed = Set(passed.indices.filter { passed[$0] != wanted[$0] })
            added = removed
        } else {
            // A difference keeps the last of equal elements, and a call most often lacks or has too many at its end.
            for change in wanted.reversed().difference(from: passed.reversed()) {
                switch change {
                case .remove(let offset, _, _): removed.insert(passed.count - 1 - offset)
                case .insert(let offset, _, _): added.insert(wanted.count - 1 - offset)
                }
            }
        }
        // Each gap between two arguments that stay is written anew, if it changes.
        let kept = zip(passed.indices.filter { !removed.contains($0) }, wanted.indices.filter { !added.contains($0) })
        let fixed = [(-1, -1)] + kept + [(passed.count, wanted.count)]
        return zip(fixed, fixed.dropFirst()).compactMap { before, after in
            let texts = expected[(before.1 + 1)..<after.1].map { $0.swiftArgument(passing: $0.name) }
            let gone = ranges[(before.0 + 1)..<after.0]
            if let first = gone.first, let last = gone.last, !texts.isEmpty {
                return FixIt(from: first.start, to: last.end, text: texts.joined(separator: ", "))
            }
            guard !texts.isEmpty || !gone.isEmpty else { return nil }
            if before.0 >= 0 {
                let start = ranges[before.0].end
                return FixIt(from: start, to: gone.last?.end ?? start, text: texts.map { ", " + $0 }.joined())
            }
            guard after.0 < ranges.count else {
                return FixIt(from: listStart, to: gone.last?.end ?? listStart, text: texts.joined(separator: ", "))
            }
            return FixIt(from: ranges[0].start, to: ranges[after.0].start, text: texts.map { $0 + ", " }.joined())
        }
    }
}

extension EffectDeclaration.Argument {
    /// The `Shader.Argument` that passes a Swift expression to it.
    package func swiftArgument(passing value: String) -> String {
        name == "bounds" && type == .float4 ? ".boundingRect" : "\(type.swiftSpelling)(\(value))"
    }
}
