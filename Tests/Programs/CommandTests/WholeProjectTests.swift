import CommandSupport
import Support
import TestSupport
import Testing

/// An app's folder, with its search paths, its macros and the Metal that it has for other frameworks.
struct WholeProjectTests {
    private let shell: Shell
    private var folder: ScratchFolder { shell.folder }

    init() throws { shell = try Shell.bare() }

    private func red(_ line: String) throws -> UInt8 { try shell.render("--size 1x1 " + line)[0, 0].red }

    @Test func foldersAndMacrosArePartOfWhatIsCached() throws {
        try folder.write("a.metal", fill("a", "RED + MORE", head: "#include <red.h>"))
        try folder.write("first/other.h", "")
        try folder.write("second/red.h", "#define RED 10\n")
        #expect(try red("a.metal -I first -I second -D MORE") == 11)
        #expect(try red("a.metal -Ifirst -Isecond -DMORE=5") == 15)
        try folder.write("first/red.h", "#define RED 20\n")
        #expect(try red("a.metal -Ifirst -Isecond -DMORE=5") == 25)
        try shell.expectRefusal("list a.metal", status: 1, saying: "give that with -I")
        try shell.expectRefusal("list a.metal -I absent", status: 2, saying: "'absent' is not one")
        try shell.expectRefusal("list a.metal -D 1=2", status: 2, saying: "-D takes NAME or NAME=VALUE")
    }

    @Test func watchFollowsAHeaderInAnIncludeFolder() throws {
        try folder.write("fx/a.metal", fill("a", "RED + MORE", head: "#include <red.h>"))
        try folder.write("include/other.h", "")
        let watcher = try Watcher(shell, "fx -I include -D MORE=100")
        try watcher.wait { watcher.count("file not found") > 0 }
        for red: UInt8 in [2, 3] {
            try folder.write("include/red.h", "#define RED \(red)\n")
            try watcher.wait(for: "a", toBe: 100 + red)
        }
    }

    @Test func checkTakesAWholeRepository() throws {
        let files = ["App/Effects/a.metal", "App/Shared/red.metal", "App/Filters.metal"]
        try folder.write("App.xcodeproj/project.pbxproj", XcodeFixture.text(targets: [.init("App", files: files)]))
        try folder.write("App/Effects/a.metal", fill("a", "red() + MORE", head: "float red();"))
        try folder.write("App/Shared/red.metal", "float red() { return 9; }\n")
        try folder.write(
            "App/Filters.metal",
            "#include <CoreImage/CoreImage.h>\n[[stitchable]] float4 same(coreimage::sample_t s) { return s; }\n")
        try folder.write("out/XCBuildData/manifest", "")
        try folder.write("out/Release/a.metal", fill("a", "0"))
        for command in ["check . --no-catalog --strict --size 8x8", "list ."] {
            let outcome = try shell.run(command + " -D MORE=1")
            #expect(outcome.status == 0, "\(outcome.errors)")
            #expect(outcome.errors.contains("note: 'same' is a Core Image kernel"))
        }
    }
}
