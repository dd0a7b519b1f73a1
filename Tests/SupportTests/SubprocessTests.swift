import Support
import Testing

struct SubprocessTests {
    @Test func keepsStreamsApartAndArgumentsWhole() throws {
        let result = try Subprocess.run("sh", ["-c", "printf %s \"$0\"; printf no >&2; exit 3", "a $b é"])
        #expect(result.status == 3 && result.output == Array("a $b é".utf8) && result.errors == "no")
    }

    @Test func drainsBothStreamsAtOnce() throws {
        let result = try Subprocess.run("sh", ["-c", "printf %999999s x >&2; printf %999999s x"])
        #expect(result.output.count == 999_999 && result.errors.utf8.count == 999_999)
    }

    @Test func reportsWhatGoesWrong() throws {
        #expect(try Subprocess.run("sh", ["-c", "kill -9 $$"]).status == 137)
        #expect(throws: Diagnostic("yes printed more than 10 bytes")) { try Subprocess.run("yes", [], outputLimit: 10) }
        #expect(throws: Diagnostic.self) { try Subprocess.run("stitchfx-no-such-program", []) }
    }
}
