import CommandSupport
import LiveReload
import Support
import TestSupport
import Testing

struct PollingTests {
    @Test func withNoEventsItStillSeesEditsNewFilesAndRemovals() throws {
        let folder = try ScratchFolder()
        try folder.write("fx/a.metal", fill("a", "RED", head: "#include \"../red.h\""))
        try folder.write("red.h", "#define RED 1\n")
        var options = try WatchOptions(root: FilePath(folder["fx"]))
        options.program = ["env", "STITCHFX_CACHE=\(TestToolchain.cacheFolder)", Shell.binary]
        options.notifier = FilePath(
            try folder.writeProgram("silent", "#!/bin/sh\nprintf '{\"ready\":{\"error\":0}}\\n' >&3\nexec sleep 600\n"))
        options.alwaysPolls = true
        let project = try LiveProject(options)
        defer { project.stop() }
        func expect(_ names: [String], header: String) throws {
            try waitUntil(context: "\(project.snapshot.effects.map(\.sources))") {
                let effects = project.snapshot.effects
                return effects.map(\.name) == names && effects.allSatisfy(\.isBuilt)
                    && effects[0].sources.last?.text == header
            }
        }
        try expect(["a"], header: "#define RED 1\n")
        try folder.write("red.h", "#define RED 2\n")
        try expect(["a"], header: "#define RED 2\n")
        try folder.write("fx/new/deeper/b.metal", fill("b", "3"))
        try expect(["a", "b"], header: "#define RED 2\n")
        try FilePath(folder["fx/new"]).removeTree()
        try expect(["a"], header: "#define RED 2\n")
    }

    @Test func onlyAKnownLocalFileSystemIsLeftToInotify() {
        #expect(FilePath("/dev/shm").isOnLocalFileSystem && !FilePath("/proc").isOnLocalFileSystem)
    }
}
