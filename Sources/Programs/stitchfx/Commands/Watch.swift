import Dispatch
import EffectLoader
import Gallery
import LiveReload
import Rendering
import Support

extension Command {
    static let watch = Command(
        name: "watch", summary: "Rebuild and draw effects each time that their files are saved",
        operand: Operand(
            name: "PATH", count: 0...1, summary: "a file of effects, or a folder that has some (default: this folder)"),
        optionalFlags: [.out, .poll, .problems] + Flag.serving + Flag.drawing.filter { $0 != .effects } + Flag.backends,
        examples: [
            ("Shaders --serve", "Play with them in a browser"),
            ("Shaders --out frames", "Keep frames/NAME.png current for every effect in a folder"),
            ("Wave.metal --input photo.png --set strength=4 --out .", "One file, over your picture"),
        ]
    ) { call in
        // It runs for hours, and its children do the heavy work.
        CurrentProcess.shareOneHeap()
        let server = try ServerFlags(call)
        var render = try RenderOptions(call)
        let own = call.root ?? (server == nil ? "." : EffectFinder.localFolder)
        let isBundled = own == nil
        if isBundled { render.engine.compiler = render.engine.compiler.completed }
        let root = try own ?? EffectLoader.reporting.bundledFolder(settings: render.engine.compiler)
        var options = try WatchOptions(root: root, render: render)
        options.buildsWebPrograms = server != nil
        options.alwaysPolls = call.has(.poll)
        // Only workers draw. It is opened here to refuse at once what each of them would fail on.
        let device = try render.engine.openGPU()?.device
        if let device { Console.report(device.note) }
        let stills = try StillWriter(options: render, folder: call.path(.out), warn: Console.report)

        let project = try LiveProject(options)
        defer { project.stop() }
        let site = server.map { _ in GallerySite(project: project, isBundled: isBundled, warn: Console.report) }
        let heading =
            (isBundled ? "Showing the bundled effects" : "Watching \(root)") + (device.map { " on \($0.name)" } ?? "")
        let report = Locked(
            WatchReport(
                heading: heading, remark: try site.flatMap { try server?.serve($0) }, listsProblems: call.has(.problems)
            ))
        try CurrentProcess.onTermination { die in
            site?.stop()
            stills.stop()
            project.stop()
            die()
        }
        let resizes = DispatchSource.makeSignalSource(signal: Signal.windowChange.number)
        resizes.setEventHandler { report.withLock { $0.redraw() } }
        resizes.activate()
        stills.follow(project) { snapshot, stills, warnings in
            report.withLock { $0.show(snapshot, stills: stills, warnings: warnings) }
        }
        // Until a signal ends the process.
        withExtendedLifetime(resizes) { DispatchSemaphore(value: 0).wait() }
        return .success
    }
}

extension Flag {
    fileprivate static let poll = Flag(
        name: "--poll", summary: "Also look for changes ten times a second (default: on a mount that may lose events)")
    fileprivate static let problems = Flag(
        name: "--problems", summary: "Print all the errors that stand whenever they change, for an editor's task")
    fileprivate static let out = Flag(
        name: "--out", value: "DIR", summary: "The folder in which to keep each effect's NAME.png")
}
