import CodeGen
import EffectModel
import EffectProject
import Rendering
import StitchFXHost
import Support

/// A project at one moment.
package struct ProjectSnapshot: Sendable {
    /// Those that have been built at least once, by file and then in the order of the source. No two share a name.
    package var effects: [LiveEffect] = []
    package var chains: [LiveChain] = []
    package var brokenFiles: [BrokenFile] = []
    /// For each of `WatchOptions.assets` and `pictures`, a number that grows when its bytes change.
    package var assetRevisions: [FilePath: Int] = [:]
    /// What is wrong with the project as a whole, such as a missing folder.
    package var faults: [Diagnostic] = []
    /// Whether anything has yet to be built.
    package var isBuilding = true

    var positions: [String: Int] = [:]

    package init() {}

    package subscript(name: String) -> LiveEffect? { positions[name].map { effects[$0] } }
}

/// A file as a build read it.
package struct SourceText: Hashable, Sendable, Encodable {
    package var file: FilePath
    package let text: String
}

/// A file with faults that belong to no effect that was ever built.
package struct BrokenFile: Hashable, Sendable {
    package let path: FilePath
    package let diagnostics: [Diagnostic]
}

/// An effect's last good build, and how that stands to the files as they are now.
package struct LiveEffect: Sendable {
    /// Whether the build matches the files.
    package enum State: Hashable, Sendable {
        /// The files have changed, and the library is of the earlier ones.
        case building
        case current
        /// The files do not build, or what they gave does not draw.
        case stale([Diagnostic])
    }

    /// The file of the project that gives it.
    package let file: FilePath
    package var bound: BoundEffect
    /// The catalog that has its entry, or else the nearest that applies to it.
    package var catalog: FilePath?
    /// In the cache, and never rewritten. Within a revision, a faster one that draws the same may take its place.
    package var library: FilePath
    /// Nil unless the options ask for these.
    package var program: WebProgram?
    /// Grows with each build that changes something, and is never used twice in one project.
    package var revision: Int
    /// What `library` was compiled from: the file, then its headers. A plugin library has none.
    package var sources: [SourceText]
    /// What did not compile, while that is why it is stale.
    package var failedSources: [SourceText] = []
    package var buildTime: Duration
    var build = State.current
    var drawingFaults: [Diagnostic] = []

    package var description: EffectDescription { bound.description }
    package var name: String { description.name }
    /// Its declaration, which may be in a header. Only Metal gives a line.
    package var place: SourcePlace { bound.signature.declaration.place }

    /// What a worker needs to draw it. A plugin's library does not say what its catalog does.
    package var subject: RenderRequest.Subject {
        .effect(library: library, name: name, description: file.isPlugin ? description : nil)
    }

    /// Whether `library` is of the files as they are, even if it then failed to draw.
    package var isBuilt: Bool { build == .current }
    package var state: State { isBuilt && !drawingFaults.isEmpty ? .stale(drawingFaults) : build }
}
