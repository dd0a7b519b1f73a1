import MetalFrontEnd

extension Query {
    func signatureHelp() throws -> JSON {
        let cursor = try cursor()
        guard isMetal else { return .null }
        return try askClangd { turn in
            var help = try turn.request("signatureHelp", at: cursor, in: document)
            let theirs = help["signatures"].elements
            guard !theirs.isEmpty else { return .null }
            // A vector's constructors are templates, which say little.
            if theirs[0]["label"].string?.hasPrefix("vec(") == true, let type = vectorType(constructedAt: cursor) {
                let all = Self.constructors(of: type)
                help["signatures"] = .array(
                    all.filter { $0["parameters"].elements.count > help["activeParameter"].integer ?? 0 })
                help["activeSignature"] = 0
            } else {
                // Before the first comma any overload fits, and the one for `float` reads most easily.
                let isPlain = { (one: JSON) in
                    help["activeParameter"] == 0 && one["parameters"].elements.first?["label"] == "float"
                }
                help["signatures"] = .array(
                    (theirs.filter(isPlain) + theirs.filter { !isPlain($0) }).map(Self.signature))
            }
            return help["signatures"] == [] ? .null : help
        }
    }

    private static func signature(from theirs: JSON) -> JSON {
        let label = inMetalSpelling(theirs["label"].string ?? "")
        let parameters = theirs["parameters"].elements.map { inMetalSpelling($0["label"].string ?? "") }
        // A function of the user's names its parameters, and of the library's only a layer's does.
        guard
            !parameters.contains(where: { $0.contains(/[\s&*]\w+$/) })
                || parameters == ["float2 position"] && label.hasPrefix("sample("),
            let library = LibrarySignature(label)
        else {
            return signature(
                label, parameters, summary: theirs["documentation"]["value"].string ?? theirs["documentation"].string)
        }
        return signature(library.text, library.parameters, summary: library.entry.summary)
    }

    private static func signature(_ label: String, _ parameters: [String], summary: String? = nil) -> JSON {
        var signature: JSON = [
            "label": .string(label), "parameters": .array(parameters.map { ["label": .string($0)] }),
        ]
        signature["documentation"] = summary.map(JSON.string) ?? .null
        return signature
    }

    /// The nearest type before a parenthesis that is open at the cursor, as in `float2(` or `float2 p(`.
    private func vectorType(constructedAt cursor: Int) -> String? {
        var depth = 0
        for offset in (0..<cursor).reversed() {
            depth +=
                ")}".utf8.contains(document.bytes[offset]) ? 1 : "({".utf8.contains(document.bytes[offset]) ? -1 : 0
            guard depth < 0 else { continue }
            if let match = document[max(0, offset - 80)..<offset].firstMatch(of: /(?:^|\W)([a-z]+[234])(\s+\w+)?\s*$/) {
                return String(match.1)
            }
            depth = 0
        }
        return nil
    }

    /// Every way to split a type such as `float4` into scalars and shorter vectors.
    private static func constructors(of type: String) -> [JSON] {
        let scalar = type.dropLast()
        func splits(of letters: Substring) -> [[String]] {
            guard !letters.isEmpty else { return [[]] }
            return (1...letters.count).flatMap { count in
                splits(of: letters.dropFirst(count)).map {
                    ["\(scalar)\(count > 1 ? "\(count)" : "") \(letters.prefix(count))"] + $0
                }
            }
        }
        return (splits(of: "xyzw".prefix(type.last?.wholeNumberValue ?? 0)) + [["\(scalar) all"]]).map {
            signature("\(type)(\($0.joined(separator: ", ")))", $0)
        }
    }
}
