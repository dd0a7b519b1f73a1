// The part of StitchFX that needs the Swift toolchain at run time. Its arguments are for the build plugin and for
// `stitchfx check`, and may change with them.
import EffectModel
import EffectProject
import StaticChecks
import Support
import SwiftCallReader

let usage = """
    stitchfx-lint is run by StitchFXPlugin and by 'stitchfx check', which is the command to use. It takes:
      calls
      build CLANG HEADERS WORK-FOLDER host|no-host TARGET-FOLDER FILE...
    """

func tell(_ text: Any) { try? FileDescriptor.standardError.write(Data("\(text)\n".utf8)) }

let arguments = Array(CommandLine.arguments.dropFirst())
do {
    switch arguments.first {
    case SwiftCallsRequest.command:
        let parent = ParentProcess<SwiftCallsRequest>()
        if let request = try parent.receive() { parent.send(try SwiftCalls(request)) }
    case "build" where arguments.count >= 6:
        let paths = arguments.map { FilePath($0) }
        let work = paths[3]
        let check = try TargetCheck(
            of: Array(paths.dropFirst(6)), in: paths[5],
            reader: BuildReader(clang: paths[1], headers: paths[2], folder: work))
        for finding in check.findings { tell(finding.diagnostic) }
        if check.findings.contains(where: { $0.severity == .error }) { exit(1) }
        let swift = try check.completeness.generatedSwift(
            forms: arguments[4] == "host" ? [.swiftUI, .host] : [.swiftUI])
        try AtomicFile.update(Array(swift.utf8), at: work.appending("StitchFXShaders.swift"))
        if check.readsOtherFiles { try AtomicFile.write(Data(UUID().uuidString.utf8), to: work.appending("rerun")) }
    default:
        tell(usage)
        exit(2)
    }
} catch {
    tell(error)
    exit(1)
}
