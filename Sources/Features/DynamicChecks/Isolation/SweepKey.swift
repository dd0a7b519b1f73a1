import CodeGen
import CompilerDriver
import EffectProject
import Support

extension SweepRequest {
    /// All that its result depends on, but for the effect's code. Nil if the result is not to be kept: a library that was built
    /// elsewhere may load others.
    func cacheKey(for effect: ProjectEffect) -> [[UInt8]]? {
        guard file.kind != .library, draft == nil, let program, let bound = try? effect.bound() else { return nil }
        var request = self
        // The cache sees to the text of the files that matter.
        request.settings.unsaved = UnsavedText()
        let encoder = JSONEncoder.forAnyFloat
        let pictures = bound.namedPictures.map { readRegularFile(at: $0) ?? [] }
        return try? [
            Array("\(program) \(InstructionSet.chosen())".utf8), Array(encoder.encode(request)),
            Array(encoder.encode(effect.entry())),
        ] + pictures
    }
}
