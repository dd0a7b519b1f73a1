import CompilerDriver
import EffectModel
import EffectProject
import Support

extension ProjectCalls {
    /// Reads them through `stitchfx-lint`, unless the cache has them for files with the same contents.
    package init(readingFrom project: Project, cancellation: Cancellation = Cancellation()) throws {
        let request = SwiftCallsRequest(of: project)
        guard request.firstCaller != nil else {
            self.init(SwiftCalls(), of: request, in: project)
            return
        }
        let files = request.files.flatMap { file in
            [Array("\(file.path) \(file.targets) \(file.isImportable)".utf8), try? project.unsaved.read(file.path)]
        }
        let program = try SwiftCallsRequest.program.stamp.map { Array(try JSONEncoder.forAnyFloat.encode($0)) }
        let inputs = files + [program]
        let send = { try request.send(cancellation: cancellation) }
        let swift = try inputs.contains(nil) ? send() : Toolchain.remembered(for: inputs.compactMap(\.self), make: send)
        self.init(swift, of: request, in: project)
    }

    /// As `init(readingFrom:)`, for a command that can draw without them.
    package static func ifReadable(in project: Project, warn: DiagnosticHandler) -> ProjectCalls? {
        do { return try ProjectCalls(readingFrom: project) } catch {
            let reason = Diagnostic(explaining: error).message
            warn(Diagnostic("the values that the app's Swift passes are not used: \(reason)", severity: .warning))
            return nil
        }
    }
}

extension EffectLoader {
    /// Gives effects of one project what its Swift says of them. That is read only if a catalog leaves something open.
    /// `parameters` gives the names that the user sets, which stay params and take any value.
    package func addingUsage(
        to effects: [ProjectEffect], keeping parameters: (ProjectEffect) -> Set<String> = { _ in [] }
    )
        -> [ProjectEffect]
    {
        func isOpen(_ effect: ProjectEffect) -> Bool {
            guard effect.file.kind == .metal, let bound = try? effect.bound() else { return false }
            return (try? effect.entry()) == nil || !bound.guessed.isEmpty
        }
        guard let project = effects.first(where: isOpen)?.project,
            let calls = ProjectCalls.ifReadable(in: project, warn: warn)
        else { return effects }
        return effects.map { effect in
            var effect = effect
            if effect.file.kind == .metal {
                effect.usage = AppUsage(
                    of: effect.declaration, in: calls.calls(named: effect.name, into: effect.targets),
                    keeping: parameters(effect))
            }
            return effect
        }
    }
}
