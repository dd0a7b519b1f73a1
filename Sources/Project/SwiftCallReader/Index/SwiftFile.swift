import EffectProject
import Support
import SwiftOperators
import SwiftParser
import SwiftSyntax

/// A parsed file, with every branch of every `#if`.
struct SwiftFile {
    let source: SwiftCallsRequest.File
    let tree: Syntax
    let callsWarmUp: Bool
    private let lines: SourceLocationConverter

    init(_ source: SwiftCallsRequest.File, bytes: [UInt8]) {
        self.source = source
        let text = String(decoding: bytes.dropFirst(bytes.starts(with: [0xef, 0xbb, 0xbf]) ? 3 : 0), as: UTF8.self)
        // An operator of the user's own is no error, and still gets a node.
        tree = OperatorTable.standardOperators.foldAll(Parser.parse(source: text)) { _ in }
        lines = SourceLocationConverter(fileName: source.path.string, tree: tree)
        callsWarmUp = isMentioned("warmUp", in: bytes) && tree.mentions("warmUp")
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
