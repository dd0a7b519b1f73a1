import EffectModel
import Support

/// A call, checked against its command's row of the table.
struct Invocation {
    private(set) var operands: [String] = []
    private var values: [Flag: [String]] = [:]

    init(of command: Command, arguments: [String]) throws {
        let flags = command.flags + [.help]
        let spellings = flags.flatMap(\.spellings)
        var rest = arguments[...]
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            }
            guard word.hasPrefix("-"), word != "-" else {
                operands.append(word)
                continue
            }
            // As a compiler's do, -I and -D may have their values joined on.
            if word.count > 2,
                Flag.compiler.contains(where: { flags.contains($0) && $0.shortName == String(word.prefix(2)) })
            {
                rest.insert(contentsOf: [String(word.prefix(2)), String(word.dropFirst(2))], at: rest.startIndex)
                continue
            }
            let name = String(word.prefix { $0 != "=" })
            guard let flag = flags.first(where: { $0.spellings.contains(name) }) else {
                throw UsageError(unknown: "flag", name, among: spellings)
            }
            var value = name == word ? nil : String(word.dropFirst(name.count + 1))
            if let placeholder = flag.value {
                // Whatever is not one of our flags is a value, so negative numbers need no care.
                if value == nil, let next = rest.first, !spellings.contains(next) { value = rest.popFirst() }
                guard let value, !value.isEmpty else {
                    throw UsageError("\(name) needs a value: \(name) \(placeholder)")
                }
                guard flag.choices.isEmpty || flag.choices.contains(value) else {
                    throw UsageError(unknown: "\(name) value", value, among: flag.choices)
                }
            } else if value != nil {
                throw UsageError("\(name) takes no value")
            }
            values[flag, default: []].append(value ?? "")
        }
        if !has(.help) { try checkIsComplete(for: command) }
    }

    private func checkIsComplete(for command: Command) throws {
        let usage = "usage: \(command.usage)"
        if operands.count < command.operand.count.lowerBound {
            throw UsageError("\(command.operand.name) is missing; \(usage)")
        }
        if operands.count > command.operand.count.upperBound {
            throw UsageError("'\(operands[command.operand.count.upperBound])' is one argument too many; \(usage)")
        }
        if let missing = command.requiredFlags.first(where: { !has($0) }) {
            throw UsageError("\(missing.spellings[0]) is missing; \(usage)")
        }
    }

    func has(_ flag: Flag) -> Bool { values[flag] != nil }

    /// Every value of a flag that may be repeated.
    func all(_ flag: Flag) -> [String] { values[flag] ?? [] }

    /// The last value given.
    subscript(flag: Flag) -> String? { all(flag).last }

    /// The one operand, for a command that takes a PATH.
    var root: FilePath? { operands.first.map { FilePath($0) } }

    func paths(_ flag: Flag) -> [FilePath] { all(flag).map { FilePath($0) } }
    func path(_ flag: Flag) -> FilePath? { paths(flag).last }

    /// The last value as `parse` reads it. `expected` completes "it takes", for when that gives nil.
    func value<Value>(_ flag: Flag, expected: String, _ parse: (String) -> Value?) throws -> Value? {
        guard let text = self[flag] else { return nil }
        guard let value = parse(text) else { throw UsageError("\(flag.name) takes \(expected), not '\(text)'") }
        return value
    }

    func point(_ flag: Flag) throws -> SIMD2<Float>? {
        try value(flag, expected: "two numbers, such as 120,80") { Numbers.pair(in: $0, separators: ",") }
    }

    func size(_ flag: Flag) throws -> SIMD2<Float>? {
        try value(flag, expected: "a width and a height above 0, such as 640x360") { text in
            Numbers.pair(in: text, separators: "xX×").flatMap { $0.min() > 0 ? $0 : nil }
        }
    }

    func integer(_ flag: Flag, in range: ClosedRange<Int>) throws -> Int? {
        try value(flag, expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
            Int(text).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}
