import EffectModel
import Rendering
import StitchFXHost
import Support

/// Turns the user's options into a request for each still of a live project.
struct StillRequests {
    /// All that a still depends on.
    struct Version: Equatable {
        let revisions: [Int?]
        let values: [[String: ParameterValue]]
        let input: InputSource
        let frame: Result<Frame, Diagnostic>
    }

    private let options: RenderOptions
    /// A frame follows its input's size.
    private var frames = LRUCache<InputSource, Int?, Result<Frame, Diagnostic>>(capacity: 64)

    init(_ options: RenderOptions, warn: @escaping DiagnosticHandler) throws {
        self.options = options
        let input = try InputMedia(options.input, warn: warn)
        let frame = options.frame(overPixels: input.pixelSize)
        input.warnIfEnded(by: Double(frame.time))
        _ = try UsageError.wrapping(frame.pixelSize)
    }

    mutating func version(of still: Still, in snapshot: ProjectSnapshot) -> Version {
        var options = options
        if options.input == .sample, let named = try? still.subject.map({ try InputSource($0.string) }) {
            options.input = named
        }
        let inputRevision = options.input.path.flatMap { snapshot.assetRevisions[$0] }
        let frame = frames.value(for: options.input, version: inputRevision) {
            Result { options.frame(overPixels: try options.input.pixelSize()) }.mapError {
                $0.diagnostics[0]
            }
        }
        let files = still.steps.indices.flatMap { step in
            settings(of: step, in: still).map { FilePath($0.setting.text) }
                + still.values[step].values.compactMap(\.file).sorted()
        }
        let revisions =
            files.map { snapshot.assetRevisions[$0] } + [still.steps[0].description.kind == .fill ? nil : inputRevision]
        return Version(
            revisions: still.steps.map(\.revision) + revisions, values: still.values, input: options.input, frame: frame
        )
    }

    func request(for still: Still, version: Version, warn: DiagnosticHandler) throws -> RenderRequest {
        let steps = try still.steps.enumerated().map { position, effect in
            var step = RenderRequest.Step(subject: effect.subject, values: still.values[position])
            for (setting, parameter) in settings(of: position, in: still) {
                step.values[setting.name] = try setting.value(for: parameter, of: effect.name, warn: warn)
            }
            return step
        }
        return RenderRequest(steps, input: version.input, frame: try version.frame.get())
    }

    /// A warning for each `--set` that changes nothing.
    func unusedSettings(among stills: [Still]) -> [Diagnostic] {
        let used = Set(
            stills.flatMap { still in still.steps.indices.flatMap { settings(of: $0, in: still).map(\.setting) } })
        return options.settings.filter { !used.contains($0) }.map { setting in
            let names = stills.flatMap(\.steps).flatMap(\.description.parameters).map(\.name)
            let hint = nearestName(to: setting.name, among: names).map { "; did you mean '\($0)'?" } ?? ""
            return Diagnostic("no effect takes --set \(setting)\(hint)", severity: .warning)
        }
    }

    private func settings(of step: Int, in still: Still) -> [(setting: Setting, parameter: ParameterDescription)] {
        options.settings.compactMap { setting in
            setting.parameter(
                of: still.steps[step].description, alsoCalled: still.isChain ? [still.name, "\(step + 1)"] : []
            )
            .map { (setting, $0) }
        }
    }
}
