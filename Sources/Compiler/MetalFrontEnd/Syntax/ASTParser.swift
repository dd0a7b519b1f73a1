import Support

/// Parses the output of clang's `-ast-dump=json` into nodes.
struct ASTParser {
    /// The deepest that nodes may nest. A sum of n terms nests about n deep for scalars, and up to 2n for vectors.
    static let nestingLimit = 2000

    /// The names that our headers define as macros for other names, from ours to the user's.
    static let renamedIdentifiers = ["__maybe_unused__": "stitchable", "__stitchfx_std": "std"]

    /// A token, and where a macro's definition has it.
    private typealias Location = (place: SourcePlace, token: Node.Token, spelling: (file: FilePath, offset: Int)?)

    private let patches: SourcePatches
    /// The dump names the copy of a patched or unsaved file. These are the files, as messages spell them.
    private let originals: [FilePath: FilePath]
    private var scanner: JSONScanner
    private var nodes: [Node] = []
    // The dump gives a file or a line only when it differs from the last one printed.
    private var file: FilePath = ""
    private var line = 0

    /// Returns every node, the root first.
    static func parse(_ json: [UInt8], of files: [FilePath], patches: SourcePatches) throws -> [Node] {
        let originals = patches.copies.mapValues { file in files.first { $0.canonical == file } ?? file }
        return try json.withUnsafeBufferPointer { bytes in
            var parser = ASTParser(patches: patches, originals: originals, scanner: JSONScanner(bytes))
            _ = try parser.node(depth: 0)
            return parser.nodes
        }
    }

    private mutating func node(depth: Int) throws(Diagnostic) -> Node {
        guard depth < Self.nestingLimit else {
            throw Diagnostic(
                "this nests more than \(Self.nestingLimit) deep; split it up", at: SourcePlace(file: file, line: line))
        }
        guard scanner.take("{") else { throw scanner.malformed }
        let node = Node()
        nodes.append(node)
        while !scanner.take("}") {
            switch Node.Key(rawValue: try scanner.text()) {
            case nil: try scanner.skipValue()
            case .kind: node.kind = try scanner.text()
            case .id: node.id = try scanner.text()
            case .loc:
                let name = try location()
                (node.place, node.nameToken) = (name?.place, name?.token)
            case .name:
                let name = try scanner.text()
                node.texts.append(
                    (.name, name.utf8.first == UInt8(ascii: "_") ? Self.renamedIdentifiers[name] ?? name : name))
            case .range: try range(of: node)
            case .inner: try children(of: node, depth: depth)
            case .arrayFiller:
                // The elements that were written follow the filler in this same list.
                try children(of: node, depth: depth)
                if !node.inner.isEmpty { node.filler = node.inner.removeFirst() }
            case .bases:
                try scanner.skipValue()
                node.texts.append((.bases, "true"))
            case let key? where scanner.peek() == UInt8(ascii: "{"):
                node.objects.append((key, try self.node(depth: depth + 1)))
            case let key?: node.texts.append((key, try scanner.text()))
            }
        }
        // From version 22, clang repeats here the declaration that a using-declaration names.
        if node.kind == "UsingShadowDecl" { node.inner = [] }
        return node
    }

    private mutating func children(of parent: Node, depth: Int) throws(Diagnostic) {
        guard scanner.take("[") else { throw scanner.malformed }
        while !scanner.take("]") {
            let child = try node(depth: depth + 1)
            if child.kind == "UnusedAttr", child.startInMacro?.file.name == "language.h" { parent.isStitchable = true }
            if child.kind.hasSuffix("Attr") {
                parent.attributes.append(child)
            } else if !child.kind.hasSuffix("Comment") {
                parent.inner.append(child)
            }
        }
    }

    private mutating func range(of node: Node) throws(Diagnostic) {
        guard scanner.take("{") else { throw scanner.malformed }
        while !scanner.take("}") {
            let isBeginning = try scanner.text() == "begin"
            guard let (place, token, spelling) = try location() else { continue }
            if isBeginning {
                (node.start, node.startInMacro) = (token, spelling)
                node.place = node.place ?? place
            } else {
                node.end = token
            }
        }
    }

    private mutating func location() throws(Diagnostic) -> Location? {
        guard scanner.take("{") else { throw scanner.malformed }
        var (offset, length) = (0, 0)
        var column: Int?
        var spelling: Location?
        var expansion: Location?
        while !scanner.take("}") {
            switch try scanner.text() {
            case "offset": offset = Int(try scanner.text()) ?? 0
            case "tokLen": length = Int(try scanner.text()) ?? 0
            case "col": column = Int(try scanner.text())
            case "line": line = Int(try scanner.text()) ?? 0
            case "file":
                file = FilePath(try scanner.text())
                file = originals[file] ?? file
            case "spellingLoc": spelling = try location()
            case "expansionLoc": expansion = try location()
            default: try scanner.skipValue()
            }
        }
        if let (place, name, _) = expansion {
            let token = Node.Token(offset: name.offset, length: name.length, line: name.line, isInMacro: true)
            return (place, token, spelling.map { ($0.place.file, $0.token.offset) })
        }
        guard let column else { return nil }
        let original = patches.originalOffset(offset, in: file)
        let place =
            original.map { patches.sources[file].place(at: $0) } ?? SourcePlace(file: file, line: line, column: column)
        return (
            place, Node.Token(offset: original ?? offset, length: length, line: place.line ?? line, isInMacro: false),
            nil
        )
    }
}
