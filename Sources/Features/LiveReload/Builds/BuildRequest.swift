import CodeGen
import EffectModel
import EffectProject
import Rendering
import Support

/// Asks a child process to build all that one file holds.
package struct BuildRequest: ChildRequest {
    /// One step of the build.
    package struct Reply: Codable, Sendable {
        var outcome: Outcome
        /// What the compiler has read and looked for so far.
        var dependencies = Dependencies()
    }

    /// What a step produced.
    enum Outcome: Codable {
        /// The Metal compiles. Each of its effects is then either built or failed.
        case declared(Declarations)
        case effectBuilt(name: String, library: FilePath, program: WebProgram?)
        /// The library holds all the file's effects. The parent has a worker describe them, since that runs its code.
        case pluginBuilt(library: FilePath, effects: [EffectDescription] = [])
        case failed(WatchedFile.Part, [Diagnostic])
    }

    package static let command = "compile"

    let path: FilePath
    let engine: EngineOptions
    /// The Swift calls that name something in the file, and the params that stay params whatever those pass.
    let calls: [ShaderCall]
    let chosenNames: Set<String>
    /// The first line that differs from the last build's. The effect there should come first.
    let editedLine: Int?
    /// A first build is made to be done soon. An optimising one follows it, and is made to draw fast.
    let isOptimizing: Bool
    let wantsWebPrograms: Bool
    /// Asks for no reply, and another request follows it.
    var isRehearsal = false

    /// Has a spare process build a shader of its own while it waits, since Swift's runtime is slow at each first use of a type.
    static let rehearsal = BuildRequest(
        path: "", engine: EngineOptions(), calls: [], chosenNames: [], editedLine: nil, isOptimizing: false,
        wantsWebPrograms: true, isRehearsal: true)
}
