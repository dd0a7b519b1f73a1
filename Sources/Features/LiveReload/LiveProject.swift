import CompilerDriver
import Dispatch
import EffectModel
import Rendering
import Support

/// What to watch, and how to draw it.
package struct WatchOptions: Sendable {
    /// A folder or a file.
    package let root: FilePath
    package let render: RenderOptions
    /// The command that serves `BuildRequest`.
    package var program = [CurrentProcess.program.string]
    package var notifier = FilePath.besideProgram("stitchfx-notify")

    package var buildsWebPrograms = false
    /// Whether to poll on every file system, and not only on those that may lose events.
    package var alwaysPolls = false

    /// An editor's text at the start. `LiveProject.follow` changes it.
    package var unsaved = UnsavedText()
    /// The canonical paths of the only plugins that may be built and run at the start. Nil allows all.
    package var allowedPlugins: Set<FilePath>?

    /// Throws what every build would fail on.
    package init(root: FilePath, render: RenderOptions = RenderOptions(), toDo verb: String = "watch") throws {
        try root.requireReadable(toDo: verb)
        guard root.isFolder || root.holdsEffects else {
            throw UsageError("'\(root)' is neither a folder nor a file of effects")
        }
        self.root = root
        self.render = render
    }

    /// The files other than sources whose changes are counted: the input, and any that a param may take.
    var assets: [FilePath] {
        render.inputPaths.filter { $0 == render.input.path || Numbers.list(in: $0.string) == nil }
    }
}

/// The effects under a path, kept built as their files change. Any thread may use it. Compilers run in processes of
/// their own and no plugin is loaded here, so nothing in a file can bring it down.
package final class LiveProject: Sendable {
    package let options: WatchOptions
    package let workers: WorkerPool
    private let queue = DispatchQueue(label: "live project")
    private let latest = Locked(ProjectSnapshot())
    private let subscribers = Locked<[@Sendable (ProjectSnapshot) -> Void]>([])
    private let reloader: Reloader
    private let latestUnsaved: Locked<UnsavedText>

    /// Returns once the files are watched, with the first builds under way.
    package init(_ options: WatchOptions) throws {
        self.options = options
        latestUnsaved = Locked(options.unsaved)
        workers = WorkerPool(engine: options.render.engine, program: options.program)
        // A worker may load a library days after it was built.
        let locks = try? CacheLocks()
        reloader = Reloader(options, workers: workers, queue: queue) { [latest, subscribers] snapshot in
            let libraries = Set(snapshot.effects.map(\.library))
            let earlier = Set(latest.value.effects.map(\.library))
            for library in libraries.subtracting(earlier) { locks?.lock(library) }
            for library in earlier.subtracting(libraries) { locks?.unlock(library) }
            latest.withLock { $0 = snapshot }
            for subscriber in subscribers.value { subscriber(snapshot) }
        }
        try queue.sync(execute: reloader.start)
    }

    package var snapshot: ProjectSnapshot { latest.value }

    package var unsaved: UnsavedText { latestUnsaved.value }

    /// Builds from an editor's text in place of the disk's, until it is given other text.
    package func follow(_ unsaved: UnsavedText) {
        latestUnsaved.withLock { $0 = unsaved }
        queue.async { [self] in reloader.follow(self.unsaved) }
    }

    /// Adds to `WatchOptions.allowedPlugins`.
    package func allow(plugin: FilePath) { queue.sync { reloader.allow(plugin: plugin) } }

    /// `receive` gets the present snapshot and then each new one, one at a time. Builds wait for it, so it must be quick.
    package func subscribe(_ receive: @escaping @Sendable (ProjectSnapshot) -> Void) {
        queue.async { [self] in
            subscribers.withLock { $0.append(receive) }
            receive(snapshot)
        }
    }

    /// Makes that revision stale because it failed to draw. With no `faults`, it has drawn after all.
    package func report(_ faults: [Diagnostic], drawing effect: LiveEffect) {
        queue.async { [reloader] in reloader.setDrawingFaults(faults, of: effect) }
    }

    /// Returns once its processes have ended and their temporary files are gone. Not for use from a subscriber.
    package func stop() {
        workers.stop()
        queue.sync(execute: reloader.stop).wait()
    }
}
