import Support

/// A trace as text: the source on the left, and on the right what each line computed.
package struct TraceListing {
    /// A longer line has its values below it.
    private static let maxSourceWidth = 80
    /// Lines that computed nothing are shown between those that did, if there are no more than this.
    private static let maxGap = 6
    private static let firstValuesShown = 3

    private let trace: Trace
    private let showsAll: Bool

    /// Unless `showsAll`, a value that a line computes many times is shown for its first few times and its last.
    package init(_ trace: Trace, showsAll: Bool) {
        self.trace = trace
        self.showsAll = showsAll
    }

    /// The listing. It throws if a source file cannot be read.
    package func text() throws -> String {
        try trace.steps.grouped(by: \.place.file.string).map { try listing(of: $0[0].place.file, steps: $0) }
            .joined(separator: "\n\n")
    }

    /// The annotations alone, by file and line. Of a line that has very many, it gives the first few.
    package var lineValues: [SourcePlace: String] {
        Dictionary(grouping: trace.steps) { SourcePlace(file: $0.place.file, line: $0.place.line) }.mapValues { steps in
            let all = annotations(on: steps)
            let rest = all.count > Self.maxGap ? ["\(all.count - Self.maxGap) more"] : []
            return (all.prefix(Self.maxGap) + rest).joined(separator: "; ")
        }
    }

    private func listing(of file: FilePath, steps: [Trace.Step]) throws -> String {
        let source = try lines(of: file)
        let annotations = Dictionary(grouping: steps) { $0.place.line ?? 0 }.mapValues(annotations)
        let numbers = annotations.keys.filter { source.indices.contains($0 - 1) }.sorted()
        let width = numbers.map { source[$0 - 1].count }.filter { $0 <= Self.maxSourceWidth }.max() ?? 0
        let gutter = "\(source.count)".count + 1

        var rows = [file.string]
        func add(_ number: String, _ code: String, _ annotation: String? = nil) {
            let left = String(repeating: " ", count: gutter - number.count) + number + (code.isEmpty ? "" : "  " + code)
            let padding = String(repeating: " ", count: max(0, gutter + 2 + width - left.count))
            rows.append(annotation.map { "\(left)\(padding)  | \($0)" } ?? left)
        }
        for (previous, number) in zip([nil] + numbers, numbers) {
            let gap = (previous.map { $0 + 1 } ?? number)..<number
            if gap.count > Self.maxGap {
                add(":", "")
            } else {
                for line in gap { add("\(line)", source[line - 1]) }
            }
            var own = annotations[number, default: []][...]
            add("\(number)", source[number - 1], source[number - 1].count <= width ? own.popFirst() : nil)
            for annotation in own { add("", "", annotation) }
        }
        return rows.joined(separator: "\n")
    }

    /// The annotations of one source line. Every sample is shown, however many there are.
    private func annotations(on steps: [Trace.Step]) -> [String] {
        steps.grouped { "\($0.place.column ?? 0) \($0.event.label)" }.flatMap { same -> [String] in
            let label = same[0].event.label
            let texts = same.map(\.event.text)
            guard texts.count > 1 else { return ["\(label) \(texts[0])"] }
            if case .sample = same[0].event { return texts.map { "\(label) \($0)" } }
            if Set(texts).count == 1 { return ["\(label) \(texts[0])  (\(texts.count) times)"] }
            let isCut = !showsAll && texts.count > Self.firstValuesShown + 2
            let shown = isCut ? texts.prefix(Self.firstValuesShown) + ["...", texts[texts.count - 1]] : texts[...]
            let count = isCut ? "  (\(texts.count) times)" : ""
            let inOneRow = "\(label) \(shown.joined(separator: ", "))\(count)"
            if inOneRow.count <= Self.maxSourceWidth, !inOneRow.contains("), (") { return [inOneRow] }
            return shown.map { $0 == "..." ? "...\(count)" : "\(label) \($0)" }
        }
    }

    private func lines(of file: FilePath) throws -> [String] {
        String(decoding: try readFile(at: file), as: UTF8.self).trimmingPrefix("\u{feff}").replacing("\t", with: "    ")
            .split(omittingEmptySubsequences: false) { ["\n", "\r\n", "\r"].contains($0) }
            .map { $0.filter { $0 >= " " && $0 != "\u{7f}" } }
    }
}

extension Trace.Event {
    fileprivate var label: String {
        switch self {
        case .value(let name, _): ["if", "while", "switch", "return"].contains(name) ? name : "\(name) ="
        case .sample: "sample"
        case .outOfBounds: "OUT OF BOUNDS:"
        }
    }

    fileprivate var text: String {
        switch self {
        case .value(_, let value): "\(value)"
        case .sample(let position, let color): "\(position) -> \(color)"
        case .outOfBounds(let index, let count): "index \(index) of \(count)"
        }
    }
}
