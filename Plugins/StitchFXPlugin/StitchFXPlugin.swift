import Foundation
import PackagePlugin

/// Fails the build where a target's shaders, catalogs and Swift calls disagree, and gives it a typed factory for each
/// shader.
@main
struct StitchFXPlugin: BuildToolPlugin {
    /// Our Metal library, in the checkout that this plugin was compiled from.
    private static let headers = URL(filePath: #filePath).appending(path: "../../../Sources/MetalHeaders/Headers")
        .standardized

    func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
        let files = TargetFiles(of: target, in: context.package)
        if files.shaders.isEmpty {
            Diagnostics.warning(
                "\(target.name) has no .metal file for StitchFXPlugin to check; is its folder excluded?")
        }
        let workFolder = context.pluginWorkDirectoryURL
        let output = workFolder.appending(path: "StitchFXShaders.swift")
        // `canImport` would also find a module that merely happens to have been built for another target.
        let hasHost = target.recursiveTargetDependencies.contains { $0.name == "StitchFXHost" }
        let settings = [
            "build", try context.tool(named: "clang").url.path, Self.headers.path,
            workFolder.appending(path: "cache").path, output.path,
            hasHost ? "host" : "no-host",
        ]
        // The files are arguments as well as inputs, so that to add or remove one changes the command.
        let checked = files.shaders + files.catalogs + files.swift
        return [
            .buildCommand(
                displayName: "Checking the shaders of \(target.name)",
                executable: try context.tool(named: "stitchfx-lint").url,
                arguments: settings + checked.map(\.path),
                inputFiles: checked + files.otherInputs,
                outputFiles: [output])
        ]
    }
}
