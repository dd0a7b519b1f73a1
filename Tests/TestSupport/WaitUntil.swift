import Support
import Testing

/// Polls `condition`, and fails the test if it never holds. `context` is added to that failure.
package func waitUntil(
    at place: SourceLocation = #_sourceLocation, context: @autoclosure () -> String = "", _ condition: () throws -> Bool
) throws {
    let deadline = ContinuousClock.now + .seconds(90)
    while try !condition() {
        try #require(.now < deadline, "it never happened\n\(context())", sourceLocation: place)
        usleep(3000)
    }
}
