import MediaIO
import Support

/// The folder of `watch --out`. It may hold the user's own pictures, so only those that StitchFX drew are replaced.
struct StillFolder {
    private let folder: FilePath
    private let inputs: [FilePath]

    init(path: FilePath, inputs: [FilePath]) throws {
        folder = path
        self.inputs = inputs
        try makeFolder(folder)
        guard path.isFolder else { throw UsageError("--out takes a folder, and '\(path)' is a file") }
    }

    /// A plugin can call its effect anything.
    func path(of effect: String) -> FilePath { folder.appending(effect.replacing("/", with: "_") + ".png") }

    func write(_ png: [UInt8], of effect: String, sparing pictures: [FilePath]) throws {
        let path = path(of: effect)
        // An editor replaces a file to save it, so the inputs are looked up afresh.
        try InputFiles(inputs + pictures).checkOutput(path, kind: .drawnPNG)
        try makeFolder(folder)
        try AtomicFile.write(png, to: path)

    }
}
