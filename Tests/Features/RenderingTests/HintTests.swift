import CommandSupport
import Testing

/// What `render` says when it has a better way to offer.
@Suite struct HintTests {
    @Test func aTranslucentGIFIsToldOfTheBackground() throws {
        let shell = try Shell()
        try shell.write("Faint.metal", "half4 faint(float2 p) { return 0.3; }")
        let line = "render Faint.metal --size 16x16 --duration 0.1 -o a.gif"
        #expect(try shell.run(line).errors.contains("cannot hold translucent pixels"))
        #expect(try shell.run(line + " --background black").errors.isEmpty)
    }

    @Test func aSubjectsBareNameGetsItsSpelling() throws {
        let shell = try Shell()
        for flag in ["--input card", "--set next=card"] {
            let outcome = try shell.run("render wipe -o a.png " + flag)
            #expect(outcome.status != 0 && outcome.errors.contains("write 'subject:card'"), "\(outcome.errors)")
        }
    }
}
