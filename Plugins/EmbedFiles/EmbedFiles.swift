import Foundation
import PackagePlugin

/// Carries a target's files, other than its Swift, inside the binary, so that the command works from any folder.
@main
struct EmbedFiles: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let folder = target.directoryURL
        let paths = try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted().filter { path in
            let file = folder.appending(path: path).resolvingSymlinksInPath()
            return try !path.hasSuffix(".swift") && !file.lastPathComponent.hasPrefix(".")
                && file.resourceValues(forKeys: [.isRegularFileKey]).isRegularFile == true
        }
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedFiles.swift")
        return [
            .buildCommand(
                displayName: "Embedding the files of \(target.name)",
                executable: try context.tool(named: "stitchfx-embed").url,
                arguments: [output.path, folder.path] + paths,
                inputFiles: paths.map { folder.appending(path: $0) },
                outputFiles: [output])
        ]
    }
}
