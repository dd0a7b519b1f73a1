import Gallery
import LiveReload
import Rendering
import Support

extension Command {
    static let export = Command(
        name: "export", summary: "Write a gallery for any web host, and an element that puts an effect on a page",
        operand: Operand(name: "PATH", count: 1...1, summary: "a .metal file, or a folder that has some"),
        requiredFlags: [.site], optionalFlags: [.withSource, .input, .edge] + Flag.arithmetic + Flag.compiler,
        examples: [
            ("Shaders -o site", "Then put the folder on a web host"),
            ("Shaders -o site --source --input photo.png", "With the Metal on show, over your picture"),
        ]
    ) { call in
        let path = call.path(.site)!
        let folder = try ExportFolder(path)
        var options = try WatchOptions(root: call.root!, render: RenderOptions(call), toDo: "export")
        options.buildsWebPrograms = true
        let project = try LiveProject(options)
        defer { project.stop() }
        let export = try GalleryExport(of: project, options: .init(includesSource: call.has(.withSource)))
        export.omissions.forEach(Console.report)
        guard !export.names.isEmpty else { throw Diagnostic("'\(call.root!)' has no effect that can be exported") }
        try folder.write(export.files)
        try Console.print("Exported to \(path): \(export.names.joined(separator: ", "))")
        return export.omissions.contains { $0.severity == .error } ? .failure : .success
    }
}

extension Flag {
    fileprivate static let site = Flag(
        name: "--output", shortName: "-o", value: "DIR",
        summary: "A new or an empty folder, or that of an earlier export")
    fileprivate static let withSource = Flag(name: "--source", summary: "Show each effect's Metal too")
}
