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

    init(_ text: Text) {
        source = text.source
        let bytes = text.bytes.dropFirst(text.bytes.starts(with: [0xef, 0xbb, 0xbf]) ? 3 : 0)
        // An operator of the user's own is no error, and still gets a node.
        tree = OperatorTable.standardOperators.foldAll(Parser.parse(source: String(decoding: bytes, as: UTF8.self))) {
            _ in
        }
    }

    func place(of node: some SyntaxProtocol) -> SourcePlace {
        let location = lines.location(for: node.positionAfterSkippingLeadingTrivia)
        return SourcePlace(file: FilePath(location.file), line: location.line, column: location.column)
    }

    var firstError: SourcePlace? {
        guard tree.hasError else { return nil }
        var node = tree
        while let inner = node.children(viewMode: .all).first(where: \.hasError) { node = inner }
        return place(of: node)
    }
}
