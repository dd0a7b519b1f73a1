import TestSupport

/// One shader that holds many checks, since compiling is the slow part. Its `which` param picks one.
struct GeneratedShader {
    static let name = "generated"

    let path: String
    private let folder: ScratchFolder

    /// `subject` is the Metal that `cases` call. Each case is statements that return a pixel.
    init(harness: String, subject: String, cases: [String]) throws {
        folder = try ScratchFolder()
        try folder.write("Probe.h", Fixture("Probes/Probe.h").text())
        try folder.write("Subject.h", subject)
        try folder.write("Cases.h", cases.enumerated().map { "case \($0): { \($1) }\n" }.joined())
        path = try folder.write(harness, Fixture("Harness/" + harness).text())
    }
}
