import Support

/// The editor's open files at one moment.
struct Documents: Sendable {
    var encoding = PositionEncoding.utf16
    /// By canonical path.
    private(set) var open: [FilePath: Document] = [:]
    /// It grows with each change.
    private(set) var generation = 0
    private(set) var unsaved = UnsavedText()

    /// The editor's text if it is open, or else the disk's.
    subscript(path: FilePath) -> Document {
        open[path.canonical] ?? Document(readRegularFile(at: path) ?? [], at: path)
    }

    /// Nil closes it.
    mutating func set(_ document: Document?, at path: FilePath) {
        generation += 1
        open[path.canonical] = document
        // A plugin is compiled from the disk.
        if !path.isPlugin { unsaved[path] = document?.text }
    }

    /// As they would be after the edits.
    func applying(_ edits: [Edit]) -> Documents {
        var edited = self
        for own in edits.grouped(by: \.span.document.path) {
            let old = own[0].span.document
            var bytes = old.bytes
            for edit in own.sorted(by: { $0.span.range.lowerBound > $1.span.range.lowerBound }) {
                bytes.replaceSubrange(edit.span.range, with: edit.text.utf8)
            }
            edited.set(Document(bytes, at: old.path, uri: old.uri, version: old.version), at: old.path)
        }
        return edited
    }

    func extent(of place: SourcePlace) -> Span {
        let document = self[place.file]
        return Span(document, document.extent(of: place))
    }

    func range(of span: Span) -> JSON { span.document.range(span.range, in: encoding) }
    func location(of span: Span) -> JSON { ["uri": .string(span.document.uri), "range": range(of: span)] }
}

/// Some bytes of a document.
struct Span: Hashable, Sendable {
    let document: Document
    let range: Range<Int>

    init(_ document: Document, _ range: Range<Int>) {
        self.document = document
        self.range = range
    }

    var text: String { document[range] }

    /// A cursor just after it counts.
    func touches(_ offset: Int) -> Bool { (range.lowerBound...range.upperBound).contains(offset) }

    static func == (left: Span, right: Span) -> Bool {
        left.range == right.range && left.document.path == right.document.path
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(document.path)
        hasher.combine(range)
    }
}
