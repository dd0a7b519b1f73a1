import CommandSupport
import Support
import TestSupport
import Testing

/// What users stored with a release must open whole. Each folder of `Fixtures` is named for the release that made it, and
/// never changes: its catalog and cases use every key, and its listings and goldens are what that release gave.
@Suite struct ReleaseTests {
    private static let releases = ["9231858"]

    #if arch(x86_64)
        private static let runsPlugins = true
    #else
        private static let runsPlugins = false
    #endif

    private func shell(in release: String) throws -> Shell {
        let shell = try Shell()
        let fixture: FilePath = Checkout["Tests/Programs/CommandTests/Fixtures/" + release]
        for item in fixture.children {
            try FileManager.default.copyItem(atPath: item.string, toPath: shell.folder[item.name])
        }
        return shell
    }

    @Test(arguments: releases) func catalogsSourcesAndGoldensMeanWhatTheyDid(release: String) throws {
        let shell = try shell(in: release)
        #expect(try shell.run("list Shaders --json").output == shell.folder.read("shaders.json"))
        let check = try shell.run("check Shaders --strict --size 32x24")
        #expect(check.status == 0 && check.output.contains("3 effects: no findings, 1 waived"), "\(check.errors)")
        let goldens = try shell.run("test Shaders --goldens Goldens --tolerance 0")
        #expect(goldens.status == 0 && goldens.output.contains("4 passed"), "\(goldens.output)")
    }

    @Test(.enabled(if: runsPlugins), arguments: releases) func pluginsDescribeAndDrawWhatTheyDid(release: String) throws
    {
        let shell = try shell(in: release)
        #expect(try shell.run("list Plugins --json").output == shell.folder.read("plugins.json"))
        let goldens = try shell.run("test Plugins --goldens Goldens --tolerance 0 --only every::types --only sway")
        #expect(goldens.status == 0 && goldens.output.contains("3 passed"), "\(goldens.output)")
        let line = "Plugins/every.so --size 32x24 --background black"
        #expect(try shell.renderOnGPU(line + " --device llvmpipe").largestDifference(from: shell.render(line)) <= 1)
    }
}
