import Foundation
import PackagePlugin

/// Fails the build where a target's shaders, catalogs and Swift calls disagree, and gives it a typed factory for each
/// shader.
@main
struct StitchFXPlugin: BuildToolPlugin {
    /// Our Metal library, in the checkout that this plugin was compiled from.
    private static let headers = URL(filePath: #filePath).appending(
        path: "../../../Sources/Compiler/CompilerDriver/MetalHeaders"
    )
    .standardized

    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let files = target.sourceModule?.checkedFiles ?? []
        if !files.contains(where: { $0.pathExtension.lowercased() == "metal" }) {
            Diagnostics.warning(
                "\(target.name) has no .metal file for StitchFXPlugin to check; is its folder excluded?")
        }
        let work = context.pluginWorkDirectoryURL
        // The tool rewrites this when it has read a file that is not an input, so that the next build runs it too.
        let rerun = work.appending(path: "rerun")
        if !FileManager.default.fileExists(atPath: rerun.path) { try Data().write(to: rerun) }
        // `canImport` would also find a module that merely happens to have been built for another target.
        let hasHost = target.recursiveTargetDependencies.contains { $0.name == "StitchFXHost" }
        let settings = [try context.tool(named: "clang").url.path, Self.headers.path, work.path]
        let paths = files.map(\.path) + (target.sourceModule?.unreadablePaths ?? [])
        return [
            .buildCommand(
                displayName: "Checking the shaders of \(target.name)",
                executable: try context.tool(named: "stitchfx-lint").url,
                // The files are arguments as well as inputs, so that to add or remove one changes the command.
                arguments: ["build"] + settings + [hasHost ? "host" : "no-host", target.directoryURL.path] + paths,
                inputFiles: files + [rerun, context.package.directoryURL.appending(path: "Package.swift")],
                outputFiles: [work.appending(path: "StitchFXShaders.swift")])
        ]
    }
}
