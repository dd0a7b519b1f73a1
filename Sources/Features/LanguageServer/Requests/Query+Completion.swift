import EffectModel
import MetalFrontEnd
import StaticChecks
import Support

extension Query {
    /// The protocol's numbers for the kinds of completion.
    private enum Kind {
        static let method: JSON = 2, function: JSON = 3, field: JSON = 5, keyword: JSON = 14, reference: JSON = 18
    }

    /// What C++ or our headers have, and Metal lacks.
    private static let hiddenWords: Set<String> = [
        "asm", "catch", "char16_t", "char32_t", "color_of", "delete", "double", "dynamic_cast", "goto", "new",
        "register", "std",
        "thread_local", "throw", "try", "typeid", "virtual", "wchar_t",
    ]
    /// Keywords of Metal's that clangd takes for macros.
    private static let keywords: Set<String> = [
        "constant", "device", "fragment", "kernel", "stitchable", "thread", "threadgroup", "vertex",
    ]

    func completion() throws -> JSON {
        let cursor = try cursor()
        let typed = Span(document, document.word(at: cursor).lowerBound..<cursor)
        if document.path.kind == .appSwift { return try shaderNames(completing: typed) }
        guard isMetal else { return .null }
        // clangd would filter by what is typed, and a vector's length shows only in all of its members.
        let isMember = document.bytes[..<typed.range.lowerBound].last == .dot
        return try askClangd { turn in
            let more: JSON = params["context"] == .null ? [:] : ["context": params["context"]]
            let items = try turn.request(
                "completion", at: isMember ? typed.range.lowerBound : cursor, in: document, more)["items"].elements
            guard !items.contains(where: { $0["filterText"] == "xyzw" }) else {
                return ["isIncomplete": true, "items": .array(swizzles(among: items, completing: typed))]
            }
            let known = session?.reads.reader(of: document.path)?.lastDeclarations
            let ownNames = Set(known?.symbols.definitions.map(\.symbol.name) ?? [])
            return [
                "isIncomplete": false,
                "items": .array(try items.compactMap { try item(from: $0, ownNames: ownNames, cursor: cursor) }),
            ]
        }
    }

    // MARK: Metal

    private func item(from theirs: JSON, ownNames: Set<String>, cursor: Int) throws -> JSON? {
        guard let name = theirs["filterText"].string, theirs["kind"] != Kind.reference,
            !Self.hiddenWords.contains(name),
            !["__", "_N", "STITCHFX_", "operator"].contains(where: name.hasPrefix)
        else { return nil }
        var item = theirs
        for key in ["label", "detail"] {
            item[key] = theirs[key].string.map { .string(inMetalSpelling($0.trimmed)) } ?? .null
        }
        item["score"] = .null
        item["insertText"] = .null
        var text = inMetalSpelling(theirs["textEdit"]["newText"].string ?? name)
        if Self.keywords.contains(name) { item["kind"] = Kind.keyword }
        if !ownNames.contains(name), let entry = entry(for: theirs, named: name) {
            item["documentation"] = .string(entry.summary)
            if let parameters = entry.parameters, name != "as_type" {
                item["label"] = "\(name)(\(parameters.joined(separator: ", ")))"
                if item["detail"].string?.hasPrefix("[") == true { item["detail"] = .null }
                if text != name {
                    text = "\(name)(\(parameters.enumerated().map { "${\($0 + 1):\($1)}" }.joined(separator: ", ")))"
                }
            }
        }
        let range = try document.offsets(of: theirs["textEdit"]["range"], in: .utf8)
        item["textEdit"] = documents.textEdit(
            Edit(span: Span(document, range.lowerBound..<max(range.upperBound, cursor)), text: text))
        return item
    }

    /// Nil for a variable that has the name of one of the library's functions.
    private func entry(for item: JSON, named name: String) -> LibraryEntry? {
        guard let entry = LibraryEntry[name] else { return nil }
        guard entry.parameters != nil else { return entry }
        guard item["kind"] == Kind.method else { return item["kind"] == Kind.function ? entry : nil }
        // A texture's `sample` has several forms, and a layer's has one.
        return item["label"].string.flatMap(LibrarySignature.init)?.entry ?? LibraryEntry[name, parameterCount: 2]
            ?? entry
    }

    private func swizzles(among items: [JSON], completing typed: Span) -> [JSON] {
        // A packed vector has no fields, and at least two components.
        let length = max(2, items.count { $0["kind"] == Kind.field })
        let types = Dictionary(items.map { ($0["filterText"], $0["detail"].string ?? "") }) { $1 }
        return Swizzles.useful(forLength: length, typed: typed.text).uniqued(by: \.self).enumerated().map {
            order, name in
            [
                "label": .string(name), "kind": Kind.field,
                "detail": .string(inMetalSpelling(types[.string(name)] ?? "")),
                "sortText": "\(100 + order)", "textEdit": documents.textEdit(Edit(span: typed, text: name)),
            ]
        }
    }

    // MARK: Swift

    /// After a library and a dot, or in the name of a `ShaderFunction`.
    private func shaderNames(completing typed: Span) throws -> JSON {
        let before = document[max(0, typed.range.lowerBound - 200)..<typed.range.lowerBound]
        let isQuoted = before.contains(/ShaderFunction\(\s*library:[^"]*name:\s*"$/)
        guard isQuoted || isLibrary(endingWith: before), let analysis = try session?.latest ?? analysis() else {
            return .null
        }
        let hasArguments =
            document.bytes[document.word(at: typed.range.upperBound).upperBound...].first == UInt8(ascii: "(")
        let items = analysis.effects.filter { isQuoted || !$0.name.contains("::") }.uniqued(by: \.name).map {
            effect -> JSON in
            let kind = effect.bound.signature.kind
            let arguments = effect.declaration.passedArguments(as: kind)
            func call(_ value: (Int, String) -> String) -> String {
                let list = arguments.enumerated().map { $1.swiftArgument(passing: value($0 + 1, $1.name)) }
                return "\(effect.name)(\(list.joined(separator: ", ")))"
            }
            let text = isQuoted || hasArguments ? effect.name : call { client.takesSnippets ? "${\($0):\($1)}" : $1 }
            return [
                "label": .string(isQuoted ? effect.name : call { $1 }), "filterText": .string(effect.name),
                "kind": Kind.function,
                "detail": "\(kind.rawValue) effect", "insertTextFormat": client.takesSnippets ? 2 : 1,
                "textEdit": documents.textEdit(Edit(span: typed, text: text)),
            ]
        }
        return ["isIncomplete": false, "items": .array(items)]
    }

    /// Whether the text ends with a `ShaderLibrary` and a dot. A variable counts if this file declares it as one.
    private func isLibrary(endingWith text: String) -> Bool {
        if text.contains(/ShaderLibrary(\s*\.\s*default|(\s*\.\s*bundle)?\(([^()]|\([^()]*\))*\))?\s*\.$/) {
            return true
        }
        guard let name = text.firstMatch(of: /(\w+)\s*\.$/)?.1 else { return false }
        return document.ranges(ofWord: String(name)).contains { range in
            document[range.upperBound..<document.range(ofLine: document.line(at: range.upperBound)).upperBound]
                .contains(/^\s*(:\s*ShaderLibrary\b|=\s*ShaderLibrary(\.default\s*$|\.bundle\(|\())/)
        }
    }
}
