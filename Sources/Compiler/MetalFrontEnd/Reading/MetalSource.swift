import EffectModel
import ShaderIR
import Support

/// A Metal file that compiles. Not for use from two threads at once.
package final class MetalSource {
    package private(set) var declarations = Declarations(effects: [])

    private var functions: [StitchableFunction] = []
    private let linker: Linker

    /// `note` is for a file that has errors, and is for another framework.
    init(_ unit: TranslationUnit, passedOverWith note: Diagnostic?, reader: MetalReader, recorder: DependencyRecorder) {
        declarations.notes = [note].compactMap(\.self)
        declarations.isComplete = note == nil
        if note == nil { declarations.symbols = Symbols(of: unit) }
        linker = Linker(unit, reader: reader, recorder: recorder)
        for function in unit.definitions where function.isFunction && unit.isStitchable(function) {
            if let note = OtherFrameworks.note(onKernel: function) {
                declarations.notes.append(note)
                continue
            }
            do { functions.append(try StitchableFunction(function)) } catch {
                declarations.unstitchable.append(.init(name: StitchableFunction.name(of: function), reason: error))
            }
        }
        declarations.effects = functions.map(\.declaration)
        declarations.notes +=
            declarations.effects.flatMap(\.undocumentedArguments) + functions.compactMap(\.resolutionNote)
    }

    /// Gives optimised, validated IR, or throws a `Diagnostic` at the first thing that cannot be run.
    package func lower(_ signature: EffectSignature, arithmetic: Arithmetic) throws -> ValidShader {
        try lower(signature, arithmetic: arithmetic) { lowering, function in
            let color = try lowering.color(of: function, signature: signature)
            return try lowering.optimizedShader(for: function, yielding: color.map(\.value))
        }
    }

    /// As `lower`, with run-time checks. `parameterCount` is how many params the effect has of its own.
    package func sanitized(_ signature: EffectSignature, parameterCount: Int) throws -> SanitizedShader {
        try lower(signature, arithmetic: Arithmetic(halfRounding: .everyOperation)) { lowering, function in
            let sanitizer = Sanitizer(lowering.math, parameter: parameterCount)
            lowering.math.instrument = sanitizer
            let outputs = sanitizer.outputs(color: try lowering.color(of: function, signature: signature))
            return sanitizer.attached(to: try lowering.optimizedShader(for: function, yielding: outputs))
        }
    }

    /// Gives unoptimised IR with trace points.
    package func traceable(_ signature: EffectSignature, arithmetic: Arithmetic) throws -> TraceableShader {
        try lower(signature, arithmetic: arithmetic) { lowering, function in
            let points = TracePoints(lowering.math)
            lowering.math.instrument = points
            let color = try lowering.color(of: function, signature: signature)
            return points.attached(to: lowering.builder.finish(yielding: color.map(\.value)))
        }
    }

    private func lower<Output>(
        _ signature: EffectSignature, arithmetic: Arithmetic, _ body: (Lowering, _ function: Node) throws -> Output
    ) throws -> Output {
        let wanted = signature.declaration
        guard let function = functions.first(where: { $0.declaration == wanted }) else {
            throw Diagnostic("'\(wanted.name)' changed while it was being compiled", at: wanted.place)
        }
        return try withLargeStack { try body(Lowering(linker: linker, arithmetic: arithmetic), function.node) }
    }
}
