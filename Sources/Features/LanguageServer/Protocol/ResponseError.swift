import Support

/// The answer to a request that failed.
package struct ResponseError: Error {
    /// The protocol's numbers.
    package enum Code: Int, Sendable {
        case parseError = -32700
        case invalidRequest = -32600
        case methodNotFound = -32601
        case invalidParams = -32602
        case serverNotInitialized = -32002
        case requestCancelled = -32800
        case contentModified = -32801
        case requestFailed = -32803
    }

    package let code: Code
    let message: String

    init(_ code: Code, _ message: String) {
        self.code = code
        self.message = message
    }

    init(explaining error: any Error) {
        switch error {
        case let error as ResponseError: self = error
        case is CancellationError: self.init(.contentModified, "the text has changed")
        default: self.init(.requestFailed, error.diagnostics.map(\.placeAndMessage).joined(separator: "; "))
        }
    }

    var json: JSON { ["code": .integer(code.rawValue), "message": .string(message)] }
}

extension Diagnostic {
    /// For a message that an editor shows at no place of its own.
    var placeAndMessage: String { (place.map { "\($0.file.name)\($0.line.map { ":\($0)" } ?? ""): " } ?? "") + message }
}
