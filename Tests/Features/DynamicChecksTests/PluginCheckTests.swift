import CommandSupport
import TestSupport
import Testing

@Suite struct PluginCheckTests {
    func shell(_ flags: String...) throws -> Shell {
        let (shell, source) = (try Shell(), Checkout["Tests/Features/DynamicChecksTests/Fixtures/faulty.c"])
        try TestToolchain.library(ofC: source, flags: flags, at: shell.folder.write("app/faulty.so", ""))
        return shell
    }

    @Test func aCrashStopsNoOtherEffect() throws {
        let checked = try shell().check("--no-catalog --size 64x64")
        #expect(checked.faults == ["crashes warm-failed", "glows not-premultiplied", "ragged warm-failed"])
        #expect(try checked["crashes"].reproduction?.contains("--time 3600.9") == true)
        #expect(try checked["ragged"].message.contains("pixels unwritten, from pixel (56, 0)"))
    }

    @Test func aHangMeetsTheTimeLimit() throws {
        let checked = try shell("-DHANGS").check("--no-catalog --size 8x8 --time-limit 4")
        #expect(checked.faults == ["hangs warm-failed", "waits warm-failed"])
        #expect(checked.findings.allSatisfy { $0.message.contains("limit of 4 s") })
    }

    @Test func aLibraryThatCrashesAsItLoads() throws {
        let checked = try shell("-DCRASHES_ON_LOAD").check("--no-catalog")
        #expect(checked.findings.map(\.code) == ["warm-failed"] && checked.findings[0].message.contains("crashed"))
    }
}
