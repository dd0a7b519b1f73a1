import EffectProject
import Support
import SwiftOperators
import SwiftParser
import SwiftSyntax

/// A parsed file, with every branch of every `#if`.
final class SwiftFile {
    /// A file that has been read, and may never need parsing.
    typealias Text = (source: SwiftCallsRequest.File, bytes: [UInt8])

    let source: SwiftCallsRequest.File
    let tree: Syntax
    /// `SourceIndex` adds these in source order, as it walks the tree.
    var calls: [FunctionCallExprSyntax] = []
    var members: [SwiftDeclaration] = []
    var aliases: [TypeAliasDeclSyntax] = []
    private lazy var lines = SourceLocationConverter(fileName: source.path.string, tree: tree)

    init(_ source: SwiftCallsRequest.File, tree: Syntax) {
        self.source = source
        self.tree = tree
    }

    static func parse(_ text: [UInt8]) -> Syntax {
        let bytes = text.dropFirst(text.starts(with: [0xef, 0xbb, 0xbf]) ? 3 : 0)
        // An operator of the user's own is no error, and still gets a node.
        return OperatorTable.standardOperators.foldAll(Parser.parse(source: String(decoding: bytes, as: UTF8.self))) {
            _ in
        }
    }

    func place(of node: some SyntaxProtocol) -> SourcePlace { place(at: node.positionAfterSkippingLeadingTrivia) }

    func range(from first: some SyntaxProtocol, to last: some SyntaxProtocol) -> TextRange {
        TextRange(from: place(of: first), to: place(at: last.endPositionBeforeTrailingTrivia))
    }

    private func place(at position: AbsolutePosition) -> SourcePlace {
        let location = lines.location(for: position)
        return SourcePlace(file: FilePath(location.file), line: location.line, column: location.column)
    }

    var firstError: SourcePlace? {
        guard tree.hasError else { return nil }
        var node = tree
        while let inner = node.children(viewMode: .all).first(where: \.hasError) { node = inner }
        return place(of: node)
    }
}
