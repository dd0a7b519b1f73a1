import StitchFXHost
import Testing

package func expectError(
    _ code: HostError.Code, _ words: String, at caller: SourceLocation = #_sourceLocation, _ body: () throws -> Any
) {
    let error = #expect(throws: HostError.self, sourceLocation: caller) { try body() }
    #expect(error?.code == code, sourceLocation: caller)
    #expect(error?.description.firstRange(of: words) != nil, "\(error?.description ?? "")", sourceLocation: caller)
}
