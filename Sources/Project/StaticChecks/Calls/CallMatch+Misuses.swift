import EffectModel
import EffectProject
import Support

extension CallMatch {
    /// What would go wrong on a device with a call whose name, arguments and modifier are right.
    var misuses: [Finding] {
        let name = declaration.name
        let uses = matchingUses.filter { $0.form != .compilation }
        guard !uses.isEmpty || matchingUses.isEmpty else { return [] }
        var findings = uses.compactMap { use in
            use.view.platformView.map { view in
                let message =
                    "'\(name)' is applied to a view with a \(view) in it, which UIKit or AppKit draws and which does not "
                    + "render into an effect's layer; apply it to the views inside that, or to an overlay"
                return Finding(.platformView, effect: name, at: use.place, message)
            }
        }
        for (parameter, argument) in pairs where parameter.isUsed {
            // A seed need not move.
            if argument.meaning == .date, !parameter.name.lowercased().contains("seed") {
                let message =
                    "'\(parameter.name)' of '\(name)' is given a date, which as a float moves in steps of a minute or two, "
                    + "so the picture stands still; pass the time since a recent start, as in date.timeIntervalSince(start)"
                findings.append(Finding(.dateAsFloat, effect: name, at: argument.place, message))
            }
            if argument.meaning == .bounds, uses.contains(where: { $0.form == .canvasFilter }) {
                let message =
                    "'\(parameter.name)' of '\(name)' is given .boundingRect, which is undefined in a GraphicsContext "
                    + "filter; pass .float4(0, 0, size.width, size.height)"
                findings.append(Finding(.boundsInCanvas, effect: name, at: argument.place, message))
            }
        }
        return findings
    }
}
