import StitchFXHost
import Support

/// One picture for a worker to draw.
package struct RenderRequest: Hashable, Sendable, Codable {
    /// What draws it.
    package enum Subject: Hashable, Sendable, Codable {
        /// Other code must come under another path. `description` is what a catalog makes of the effect, where the
        /// library does not say so itself.
        case effect(library: FilePath, name: String, description: EffectDescription? = nil)
        case scene(SceneSettings)

        package var name: String {
            switch self {
            case .effect(_, let name, _): name
            case .scene(let settings): settings.kind.rawValue
            }
        }
    }

    /// A subject with its params' values, by name. The others keep their defaults.
    package struct Step: Hashable, Sendable, Codable {
        package let subject: Subject
        package var values: [String: ParameterValue]

        package init(subject: Subject, values: [String: ParameterValue] = [:]) {
            self.subject = subject
            self.values = values
        }
    }

    /// First to last. A scene comes alone.
    package let steps: [Step]
    package var input: InputSource
    package var frame: Frame

    package var name: String { steps.map(\.subject.name).joined(separator: ", then ") }

    package init(_ steps: [Step], input: InputSource = .sample, frame: Frame) {
        self.steps = steps
        self.input = input
        self.frame = frame
    }
}

/// What a `WorkerPool` sends to a `RenderWorker`.
package struct WorkerRequest: ChildRequest {
    /// What the worker is to do.
    enum Task: Codable {
        case draw(RenderRequest)
        case describe(library: FilePath)
    }

    /// The worker's answer to one request.
    package enum Reply: Codable, Sendable {
        /// The picture's bytes follow.
        case drawn(width: Int, height: Int, time: Duration)
        case described([EffectDescription])
        case failed(Diagnostic)
    }

    package static let command = "work"

    /// The same in every request to one worker.
    let engine: EngineOptions
    let task: Task
}
