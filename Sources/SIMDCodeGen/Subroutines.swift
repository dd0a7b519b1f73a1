/// The C functions that a kernel's repeated calls became. Copies of one Metal function can differ, in what was folded
/// away or in what varies, so two calls share a function only if they were written to the same text.
final class Subroutines {
    private var numbers: [String: Int] = [:]
    private var entries: [(text: String, callerCount: Int)] = []

    static func name(_ number: Int) -> String { "fx_subroutine\(number)" }

    /// `text` is the parameter list and the body, which calls `callees`.
    func number(of text: String, calling callees: [Int]) -> Int {
        if let known = numbers[text] { return known }
        count(callees)
        numbers[text] = entries.count
        entries.append((text, 0))
        return entries.count - 1
    }

    /// Each comes after those that it calls.
    func source(forKernelCalling callees: [Int]) -> String {
        count(callees)
        return entries.enumerated().map { number, entry in
            "\(entry.callerCount > 1 ? "FX_OUTLINE" : "FX_INLINE") _Bool \(Self.name(number))\(entry.text)\n"
        }.joined()
    }

    private func count(_ callees: [Int]) {
        for callee in callees { entries[callee].callerCount += 1 }
    }
}
