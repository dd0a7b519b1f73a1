import Support

/// Which files may say what of a name. It is made from their words alone, many times faster than they could be parsed, and
/// errs towards too many files.
struct WordIndex {
    /// What a file may do with a name.
    enum Role: Int, CaseIterable {
        case mention
        /// Names it after a dot.
        case access
        /// Declares a type or an alias, or adds a conformance to a type.
        case type
        /// Extends the type of this full name.
        case extended
        /// Declares a variable, a function or a case that is not local.
        case member
        /// Assigns to it, mutates it, binds it or passes it `inout`.
        case change
        case global, enumCase, tupleLabel
    }

    /// The words that the next name's role depends on.
    private enum Keyword { case type, `extension`, function, variable, enumCase, `return` }

    private static let keywords = Dictionary(
        uniqueKeysWithValues: [
            (Keyword.type, ["struct", "class", "enum", "actor", "protocol", "typealias"]), (.extension, ["extension"]),
            (.function, ["func"]), (.variable, ["var", "let"]), (.enumCase, ["case"]), (.return, ["return"]),
        ].flatMap { keyword, words in words.map { (hash(of: $0.utf8), keyword) } })

    private static let mutations = Set(SourceIndex.Change.mutations.compactMap { $0.map { hash(of: $0.utf8) } })

    /// For each role, by a word's hash. Two words with one hash only add files.
    private var positions: [[Int: [Int32]]] = Role.allCases.map { _ in [:] }

    init(_ texts: some Sequence<[UInt8]>) {
        for (position, text) in texts.enumerated() { text.withUnsafeBufferPointer { add($0, at: Int32(position)) } }
    }

    /// Their positions, in order. A type's full name has each of its parts in one file.
    func files(with name: String, as role: Role) -> [Int32] {
        // A name in backticks may have several words.
        let parts = name.split(separator: ".").map {
            Self.hash(of: $0.utf8.drop { !$0.isInWord }.prefix(while: \.isInWord))
        }
        let lists = (role == .extended ? [Self.hash(ofPath: parts)] : parts).map {
            positions[role.rawValue][$0, default: []]
        }
        return lists.dropFirst().reduce(lists.first ?? [], Self.intersection)
    }

    static func intersection(_ first: [Int32], _ second: [Int32]) -> [Int32] {
        first.count < second.count ? second.filter(Set(first).contains) : first.filter(Set(second).contains)
    }

    private static func hash(ofPath parts: [Int]) -> Int { parts.reduce(0) { $0 &* 31 &+ $1 } }

    /// FNV-1a. `_amount` is the storage of `amount`.
    private static func hash(of word: some Collection<UInt8>) -> Int {
        word.drop { $0 == UInt8(ascii: "_") }.reduce(0x4bf2_9ce4_8422_2325) { ($0 ^ Int($1)) &* 0x100_0000_01b3 }
    }

    /// Whether it may, after a subscript too.
    private static func startsAssignment(_ text: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
        guard let first = text.first.map({ Unicode.Scalar($0) }) else { return false }
        let endsInEquals = text.dropFirst().first == UInt8(ascii: "=")
        return first == "[" || (first == "=" ? !endsInEquals : endsInEquals && "+-*/".unicodeScalars.contains(first))
    }

    private mutating func note(_ word: Int, as role: Role, in file: Int32) {
        if positions[role.rawValue][word]?.last != file { positions[role.rawValue][word, default: []].append(file) }
    }

    private mutating func add(_ text: UnsafeBufferPointer<UInt8>, at file: Int32) {
        var keyword: Keyword?
        // `var a, b` and `case a, b` go on past a line that has a comma.
        var list: Keyword?
        var (hasComma, startsLine) = (false, false)
        // The last character that is no space, and for each open parenthesis whether it starts a call.
        var previous: Unicode.Scalar = " "
        var isCall: [Bool] = []
        // For each open brace, whether it may start a type. If comments or strings unbalance them, no name counts as local.
        var isInType: [Bool] = []
        var (awaitsType, isBalanced) = (false, true)
        var declared: [Int] = []
        var path: [Int] = []
        var (lastWord, followsReference) = (0, false)
        var offset = 0
        while offset < text.count {
            let start = offset
            while offset < text.count && text[offset].isInWord { offset += 1 }
            guard offset > start else {
                let character = Unicode.Scalar(text[offset])
                switch character {
                case "(": isCall.append(offset > 0 && text[offset - 1].isInWord && keyword != .return)
                case ")": _ = isCall.popLast()
                case "{": isInType.append(exchange(&awaitsType, with: false))
                case "}": if isInType.popLast() == nil { isBalanced = false }
                case ",": hasComma = true
                case "\n":
                    if !hasComma { list = nil }
                    (hasComma, startsLine) = (false, true)
                default: break
                }
                if character > " " && character != "`" { previous = character }
                offset += 1
                continue
            }
            let word = Self.hash(of: text[start..<offset])
            let rest = text[offset...].drop { Unicode.Scalar($0) <= " " || Unicode.Scalar($0) == "`" }
            let next = rest.first.map { Unicode.Scalar($0) }
            let followsKeyword = previous == "_" || keyword == .extension && previous == "."
            let isListed = previous == "," || previous == "(" || startsLine
            let declarer = (followsKeyword ? keyword : nil) ?? (isListed ? list : nil)
            note(word, as: .mention, in: file)
            if previous == "." { note(word, as: .access, in: file) }
            if isCall.last == false && next == ":" { note(word, as: .tupleLabel, in: file) }
            if startsLine && previous != "." { followsReference = false }
            // Neither `$0` nor `a && b` makes a reference.
            if previous == "$" && Unicode.Scalar(text[start]) > "9"
                || previous == "&" && Unicode.Scalar(text[start - 1]) != " "
            {
                followsReference = true
            }
            if followsReference || !(followsKeyword && keyword == .variable) && Self.startsAssignment(rest) {
                note(word, as: .change, in: file)
            }
            if previous == "." && Self.mutations.contains(word) { note(lastWord, as: .change, in: file) }
            switch declarer {
            case .type: note(word, as: .type, in: file)
            case .extension:
                path.append(word)
                note(Self.hash(ofPath: path), as: .extended, in: file)
                for part in next == ":" ? path : [] { note(part, as: .type, in: file) }
            case .function, .variable, .enumCase:
                declared.append(word)
                if isInType.last != false { note(word, as: .member, in: file) }
                if isInType.isEmpty { note(word, as: .global, in: file) }
                if declarer == .enumCase { note(word, as: .enumCase, in: file) }
            case .return, nil: break
            }
            let continuesPath = declarer == .extension && next == "."
            if !continuesPath && !path.isEmpty { path = [] }
            keyword = Self.keywords[word] ?? (continuesPath ? .extension : nil)
            if keyword == .variable || keyword == .enumCase { list = keyword }
            if keyword == .type || keyword == .extension { awaitsType = true }
            // An underscore stands for any word.
            (previous, startsLine, lastWord) = ("_", false, word)
        }
        for word in isBalanced && isInType.isEmpty ? [] : declared {
            note(word, as: .member, in: file)
            note(word, as: .global, in: file)
        }
    }
}
