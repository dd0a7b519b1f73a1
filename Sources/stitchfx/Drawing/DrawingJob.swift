import Effects
import ImageFiles
import SIMDCodeGen
import ShaderIR
import StitchFXHost
import Support

/// All that `Flag.drawing` and the `EFFECT`s ask for: compiled, loaded and ready to draw.
struct DrawingJob {
    private static let samplePath = "Subjects/landscape.png"

    let renderer: Renderer
    let chain: [Effect]
    /// Of the frame's size already.
    let input: Picture
    let frame: Frame
    let instructionSet: InstructionSet

    init(_ call: Invocation) throws {
        // What is quick to check comes first, so that a slip never waits for a compiler.
        let frameFlags = try FrameFlags(call)
        let settings = try call.all(.set).map(Setting.init)
        let threadCount = try call.count(.threads, upTo: Renderer.maximumThreadCount)
        let instructionSet = try WrongCall.blame { try InstructionSet.chosen() }
        if let stray = call.all(.effects).first(where: { !isFolder($0) }) {
            throw WrongCall("--effects takes a folder, and '\(stray)' is not one")
        }

        let picture = try call[.input].map(Picture.init(contentsOfFile:)) ?? Self.sample()
        let frame = frameFlags.frame(over: picture)
        let size = try WrongCall.blame { try frame.pixelSize() }

        let finder = EffectFinder(workspace: Workspace(), folders: call.all(.effects))
        var chain = try call.operands.map(finder.find).map { try $0.load(for: instructionSet, arithmetic: .init(call)) }
        for setting in settings { try setting.apply(to: &chain) }

        self.chain = chain
        self.frame = frame
        self.instructionSet = instructionSet
        input = chain[0].readsInput ? try picture.covering(width: size.width, height: size.height) : picture
        renderer = try Renderer(threadCount: threadCount)
    }

    private static func sample() throws -> Picture {
        guard let file = BundledEffects.files.first(where: { $0.path == samplePath }) else {
            throw Diagnostic("this build has no sample picture; give one with --input")
        }
        return try Picture(fileContents: Array(file.contents), name: samplePath)
    }
}
