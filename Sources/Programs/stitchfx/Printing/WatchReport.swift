import LiveReload
import Support

/// What `watch` prints. A terminal gets one screen that is kept up to date, and a pipe gets a line for each change.
struct WatchReport {
    /// The status line of an effect or a broken file.
    private struct Row: Equatable {
        /// The coloured symbol that starts a row.
        enum Mark: String {
            case busy = "\u{1b}[33m…"
            case good = "\u{1b}[32m✓"
            case bad = "\u{1b}[31m✗"
        }

        let mark: Mark
        let text: String
        var revision = 0
        var diagnostics: [Diagnostic] = []
    }

    private let heading: String
    /// Follows the heading. It has the gallery's address, so it is never cut off.
    private let remark: String?
    /// Whether each change to the messages prints them all again, for an editor's task.
    private let listsProblems: Bool
    private let isTerminal: Bool
    /// The one that changed last comes last.
    private var rows: [(name: String, row: Row)] = []
    private var warnings: [Diagnostic] = []
    private var messages: [Diagnostic]?

    init(heading: String, remark: String?, listsProblems: Bool) {
        self.listsProblems = listsProblems
        isTerminal = FileDescriptor.standardOutput.isTerminal && !listsProblems
        self.heading = heading
        self.remark = remark
    }

    /// Nil `warnings` are those of last time.
    mutating func show(_ snapshot: ProjectSnapshot, stills: [String: StillWriter.Outcome], warnings: [Diagnostic]?) {
        let present =
            snapshot.stills.map { (name: $0.name, row: Self.row(for: $0, outcome: stills[$0.name])) }
            + snapshot.brokenFiles.map {
                (name: $0.path.string, row: Row(mark: .bad, text: "has errors", diagnostics: $0.diagnostics))
            }
        let before = Dictionary(rows) { first, _ in first }
        let after = Dictionary(present) { first, _ in first }
        let changed = present.filter { before[$0.name] != $0.row }
        let removed = rows.filter { after[$0.name] == nil }
        rows = rows.filter { after[$0.name] == $0.row } + changed

        self.warnings = warnings ?? self.warnings
        let isEmpty = present.isEmpty && !snapshot.isBuilding && snapshot.faults.isEmpty
        let notices = self.warnings + (isEmpty ? [Diagnostic("there are no effects yet", severity: .note)] : [])
        let earlier = messages
        // Many effects may trip on one header or catalog.
        let all = (snapshot.faults + rows.reversed().flatMap(\.row.diagnostics) + notices).uniqued(by: \.self)
        messages = all
        guard !changed.isEmpty || !removed.isEmpty || all != earlier else { return }
        guard !isTerminal else { return print(screen(with: all)) }

        if earlier == nil { print(heading + (remark.map { "; \($0)" } ?? "")) }
        for (name, row) in removed where row.revision > 0 { print("\(name): removed") }
        for (name, row) in changed where row.mark != .busy { print("\(name): \(row.text)") }
        guard !listsProblems else {
            if all != earlier {
                print((["Problems:"] + all.map(\.description) + ["End of problems."]).joined(separator: "\n"))
            }
            return
        }
        let known = Set(earlier ?? [])
        all.filter { !known.contains($0) }.forEach(Console.report)
    }

    /// For when the window has another size.
    func redraw() { if isTerminal, let messages { print(screen(with: messages)) } }

    private static func row(for still: Still, outcome: StillWriter.Outcome?) -> Row {
        let effect = still.steps.first { !$0.isBuilt } ?? still.steps.first { $0.revision == still.revision }!
        var row: Row
        switch (effect.state, outcome) {
        case (.building, _): row = Row(mark: .busy, text: "building")
        case (.stale(let faults), _) where !effect.isBuilt, (_, .failed(let faults)):
            row = Row(mark: .bad, text: "stale", diagnostics: faults)
        case (_, nil): row = Row(mark: .busy, text: "drawing")
        case (_, .drawn(let time, let path, let warning)):
            let times = "built in \(milliseconds(effect.buildTime)), drawn in \(milliseconds(time))"
            let warnings = effect.bound.mismatches + [warning].compactMap(\.self)
            row = Row(mark: .good, text: times + (path.map { ", \($0)" } ?? ""), diagnostics: warnings)
        }
        row.revision = still.revision
        return row
    }

    private static func milliseconds(_ time: Duration) -> String { "\(Int((time / .milliseconds(1)).rounded(.up))) ms" }

    /// The newest rows and the first messages that fit, so that the screen never scrolls. Only the remark wraps.
    private func screen(with messages: [Diagnostic]) -> String {
        let height = FileDescriptor.standardOutput.windowSize.rows ?? 24
        let width = FileDescriptor.standardOutput.windowSize.columns ?? 80
        let remarkLines = remark.map { ["\u{1b}[?7h\($0)\u{1b}[?7l"] } ?? []
        let remarkHeight = ((remark?.count ?? 0) + width - 1) / width
        let room = max(height - 5 - remarkHeight, 2)
        let errors = messages.flatMap { $0.description.split(separator: "\n") }.flatMap { line in
            stride(from: 0, to: line.count, by: width).map { String(line.dropFirst($0).prefix(width)) }
        }
        let shownErrors = errors.prefix(room - min(rows.count, room / 3))
        let shown = rows.suffix(room - shownErrors.count).sorted { $0.name < $1.name }
        let table = textTable(shown.map { ["\($0.row.mark.rawValue)\u{1b}[0m \($0.name)", $0.row.text] })
        let more = shown.count < rows.count ? "  and \(rows.count - shown.count) more" : ""
        let lines = ["\u{1b}[1m\(heading)\u{1b}[0m  (Ctrl-C stops)"] + remarkLines + ["", table, more] + shownErrors
        return "\u{1b}[?7l\u{1b}[H\u{1b}[J" + lines.joined(separator: "\n") + "\u{1b}[?7h"
    }

    private func print(_ text: String) {
        // Nobody is reading any more.
        if (try? Console.print(text)) == nil { CurrentProcess.terminate() }
    }
}
