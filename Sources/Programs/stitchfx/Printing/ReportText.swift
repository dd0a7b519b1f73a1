import DynamicChecks
import EffectModel
import EffectProject
import StaticChecks
import Support

extension Finding {
    /// Its reproduction, as a shell reads it.
    var command: String? { reproduction.map(commandLine) }

    var text: String { diagnostic.description + (command.map { "\n    " + $0 } ?? "") }
}

extension CheckReport {
    func summary(after repairs: [Repair], listsUnchecked: Bool) -> [String] {
        var lines = Set(repairs.map(\.file)).sorted().map { file in
            let added = repairs.filter { $0.file == file }.map(\.added)
            let parts = [
                counted(added.count { $0 == .entry }, "entry", "entries"),
                counted(added.count { $0 == .parameters }, "entry's missing params", "entries' missing params"),
                counted(added.count { $0 == .rename }, "new name"),
                counted(added.count { $0 == .warmup }, "warm-up"),
            ]
            return "Added to \(file): \(parts.compactMap(\.self).joined(separator: ", "))."
        }
        let guesses = repairs.flatMap { repair in repair.guessed.map { "\(repair.effect).\($0)" } }
        if !guesses.isEmpty {
            lines.append("These defaults are guesses, so set them: \(guesses.joined(separator: ", ")).")
        }

        let groups = Finding.Code.allCases.flatMap { code in findings.filter { $0.code == code }.grouped(by: \.severity)
        }
        let rows = groups.compactMap { alike -> [String]? in
            let names = alike.map { $0.effect ?? $0.place.file.string }.uniqued(by: \.self)
            let list = (names.prefix(4) + (names.count > 4 ? ["and \(names.count - 4) more"] : [])).joined(
                separator: ", ")
            return counted(alike.count, alike[0].severity.rawValue).map { [$0, alike[0].code.rawValue, list] }
        }
        if !rows.isEmpty { lines.append(textTable(rows, indent: "  ")) }

        let hint = calls.unchecked.isEmpty || listsUnchecked ? "" : "; --list-unchecked says where and why"
        lines.append("Swift calls: \(calls.checkedCount) checked, \(calls.unchecked.count) unchecked\(hint).")
        let subjects = [counted(effects.count, "effect") ?? "no effect", counted(calls.checkedCount, "Swift call")]
        let faults = [counted(count(of: .error), "error"), counted(count(of: .warning), "warning")].compactMap(\.self)
        let silenced = [(waived.count, "waived"), (suppressedCount, "suppressed"), (acceptedCount, "in the baseline")]
        let outcome = (faults.isEmpty ? ["no findings"] : faults) + silenced.filter { $0.0 > 0 }.map { "\($0) \($1)" }
        lines.append(
            "Checked \(subjects.compactMap(\.self).joined(separator: " and ")): \(outcome.joined(separator: ", ")).")
        if let undrawn = counted(undrawnCount, "effect") {
            lines.append("\(undrawn) will be drawn and swept only once the errors above are mended.")
        }

        return lines
    }

    /// Nil for none.
    private func counted(_ count: Int, _ one: String, _ many: String? = nil) -> String? {
        count == 0 ? nil : "\(count) \(count == 1 ? one : many ?? one + "s")"
    }
}
