import DynamicChecks
import EffectProject
import Rendering
import Support

extension Command {
    static let trace = Command(
        name: "trace", summary: "Show what each line of a shader computes for one pixel",
        operand: .metalEffect,
        requiredFlags: [.at], optionalFlags: [.step, .everyValue, .json] + Flag.drawing.filter { $0 != .padding },
        examples: [
            ("ripple --at 400,180", "A bundled effect, at one point of the sample picture"),
            ("Wave.metal --at 12,40 --input photo.png --set strength=4 --all", "Yours, with every round of its loops"),
        ]
    ) { call in
        let point = try call.point(.at)!
        let options = try RenderOptions(call)
        let report = try CleanupScope.run {
            try TraceReport(
                of: call.operands, step: call.integer(.step, in: 1...CatalogChain.stepLimit), at: point,
                options: options, cleanup: $0, warn: Console.report)
        }
        try call.has(.json) ? Console.print(json: report) : Console.print(report.text(all: call.has(.everyValue)))
        if let loop = report.trace.unfinishedLoop {
            throw Diagnostic("the trace stops here, as this loop is endless or very long", at: loop)
        }
        report.mismatch.map(Console.warn)
        return .success
    }
}

extension Flag {
    fileprivate static let step = Flag(
        name: "--step", value: "N", summary: "The step of a chain to trace (default: the last)")
    fileprivate static let at = Flag(name: "--at", value: "X,Y", summary: "A point of the view, from its top left")
    fileprivate static let everyValue = Flag(name: "--all", summary: "Show every value of a line that runs many times")
}
