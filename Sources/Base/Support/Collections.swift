extension Sequence {
    /// The first element of each key, in order.
    package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }

    /// The elements of each key, in the order of each group's first.
    package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [[Element]] {
        Dictionary(grouping: enumerated()) { key($0.element) }.values.sorted { $0[0].offset < $1[0].offset }
            .map { $0.map(\.element) }
    }
}

extension Dictionary {
    /// The value for `key`, which is made and kept if there is none. `make` must not use this dictionary.
    package mutating func memoized(_ key: Key, make: () throws -> Value) rethrows -> Value {
        let value = try self[key] ?? make()
        self[key] = value
        return value
    }
}

extension StringProtocol {
    /// Without the white space at its ends.
    package var trimmed: String {
        String(drop(while: \.isWhitespace).reversed().drop(while: \.isWhitespace).reversed())
    }
}

extension [UInt8] {
    /// The text's lines as a compiler counts them, without a byte-order mark.
    package var lines: [Substring] {
        String(decoding: self, as: UTF8.self).trimmingPrefix("\u{feff}").split(omittingEmptySubsequences: false) {
            $0 == "\n" || $0 == "\r" || $0 == "\r\n"
        }
    }
}
