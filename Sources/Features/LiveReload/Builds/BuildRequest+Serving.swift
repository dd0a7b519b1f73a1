import CodeGen
import CompilerDriver
import Dispatch
import EffectModel
import EffectProject
import Rendering
import ShaderIR
import Support

extension BuildRequest {
    /// Does the parent's one request.
    package static func serve() throws {
        let parent = ParentProcess<BuildRequest>()
        // A spare process has time to look for clang, which is slow only the first time.
        if !parent.hasSentRequest { _ = try? Toolchain() }
        var received = try parent.receive()
        if received?.isRehearsal == true {
            // A global queue would leave a timer running for good, and so would linking a library.
            DispatchQueue(label: "rehearsal").async { try? rehearse() }
            received = try parent.receive()
        }
        guard let request = received else { return }
        if request.isOptimizing { CurrentProcess.lowerPriority() }

        let recorder = DependencyRecorder()
        do {
            guard request.path.isPlugin else { return try request.buildMetal(recorder: recorder, for: parent) }
            let library =
                try request.path.kind == .library
                ? Toolchain.privateCopy(ofLibrary: request.path)
                : Toolchain().library(native: request.path, recorder: recorder)
            parent.send(Reply(outcome: .pluginBuilt(library: library), dependencies: recorder.dependencies))
        } catch {
            parent.send(Reply(outcome: .failed(.whole, error.diagnostics), dependencies: recorder.dependencies))
        }
    }

    private static func rehearse() throws {
        let text = """
            #include <SwiftUI/SwiftUI_Metal.h>
            [[stitchable]] half4 f(float2 p, SwiftUI::Layer layer, float k) { return layer.sample(p + metal::sin(p.yx * k)); }
            """
        let toolchain = try Toolchain()
        let source = EmbeddedFile(path: "f.metal", base64: Data(text.utf8).base64EncodedString())
        let path = try toolchain.unpack(bundled: [source]).appending(source.path)
        let file = try toolchain.open(path)
        for effect in file.declarations.effects {
            let bound = try CatalogSet().bind(effect, in: path, usage: AppUsage())
            let shader = try file.shader(of: bound, arithmetic: rehearsal.engine.arithmetic)
            _ = try Bytecode.of(shader) { _ in true }
            _ = try WebProgram.of(shader)
        }
    }

    private func buildMetal(recorder: DependencyRecorder, for parent: ParentProcess<BuildRequest>) throws {
        if engine.arithmetic == Arithmetic(),
            let prebuilt = PrebuiltEffects.effects(in: path, settings: engine.compiler)
        {
            parent.send(Reply(outcome: .declared(Declarations(effects: prebuilt.map(\.declaration)))))
            for effect in prebuilt {
                let name = effect.declaration.name
                let program = try wantsWebPrograms ? PrebuiltEffects.webProgram(of: name) : nil
                parent.send(Reply(outcome: .effectBuilt(name: name, library: effect.library, program: program)))
            }
            return
        }
        // Beside GPU code the kernel never runs, so it is not worth optimising.
        let code: BuildOptions.Code = try isOptimizing && !engine.usesGPU ? .kernel(.chosen()) : .bytecode(.chosen())
        let options = BuildOptions(code, arithmetic: engine.arithmetic, withGPUCode: engine.usesGPU)
        let toolchain = try Toolchain()
        let catalogs = CatalogSet(unsaved: engine.compiler.unsaved)

        // Only the first thread uses these. The others open the file again, since a recorder is for one thread.
        let first = try toolchain.open(path, settings: engine.compiler, recorder: recorder)
        nonisolated(unsafe) let firstRecorder = recorder
        parent.send(Reply(outcome: .declared(first.declarations), dependencies: recorder.dependencies))

        let effects = first.declarations.effects
        let edited = effects.last { $0.place.file == path && $0.place.line ?? 0 <= editedLine ?? 0 }
        let order = effects.filter { $0 == edited } + effects.filter { $0 != edited }
        let threadCount = min(order.count, ProcessInfo.processInfo.activeProcessorCount)
        let waiting = Locked(order.dropFirst(threadCount))
        DispatchQueue.concurrentPerform(iterations: threadCount) { thread in
            let recorder = thread == 0 ? firstRecorder : DependencyRecorder()
            let file = Result {
                try thread == 0 ? first : toolchain.open(path, settings: engine.compiler, recorder: recorder)
            }
            for effect in sequence(first: order[thread], next: { _ in waiting.withLock { $0.popFirst() } }) {
                let outcome: Outcome
                let usage = AppUsage(of: effect, in: calls, keeping: chosenNames)
                do {
                    let bound = try catalogs.bind(effect, in: path, usage: usage)
                    outcome = try .effectBuilt(
                        name: effect.name, library: file.get().library(of: bound, options),
                        program: wantsWebPrograms
                            ? file.get().webProgram(of: bound, arithmetic: engine.arithmetic) : nil)
                } catch {
                    outcome = .failed(.effect(effect.name), error.diagnostics)
                }
                parent.send(Reply(outcome: outcome, dependencies: recorder.dependencies))
            }
        }
    }
}
