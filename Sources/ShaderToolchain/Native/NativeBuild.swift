import EffectModel
import Support

/// What came of compiling a `NAME.effect.c` or `NAME.effect.swift`.
package struct NativeBuild: Sendable {
    /// The path of a plugin in the cache. A fault in the source is `Diagnostics`, and any other is a `Diagnostic`.
    package let library: Result<String, any Error>
    /// The source, and the user's headers that it includes or that were not found.
    package let files: [String]
}

/// One of a native source's effects, with what it is to say about itself in place of its own description.
package struct Relabelling: Sendable {
    let index: Int
    let description: EffectDescription

    package init(effectAt index: Int, as description: EffectDescription) {
        self.index = index
        self.description = description
    }

    var source: String {
        """
        #define STITCHFX_EFFECT_INDEX \(index)
        #define STITCHFX_PARAMETER_COUNT \(description.parameters.count)
        #define stitchfx_entry stitchfx_label
        #define \(SelfDescription.drawSymbol) 0
        \(SelfDescription.source(of: description))
        #include "relabel.h"

        """
    }
}

extension Toolchain {
    /// With `relabelling`, the library holds that one effect.
    package func build(native path: String, relabelling: Relabelling? = nil) -> NativeBuild {
        struct Built: Codable {
            let digest: Digest
            let files: [String]
        }
        var files = [path]
        let library = Result {
            guard let language = NativeLanguage(of: path) else { throw Diagnostic("'\(path)' is not C or Swift") }
            guard access(path, R_OK) == 0 else { throw Diagnostic(cannot: "read", path) }
            let swift = language == .swift ? try SwiftCompiler(searchPath: searchPath, cache: cache) : nil
            let request = Digest(
                "native", path, URL(filePath: path).absoluteURL.path, swift?.identity ?? "", relabelling?.source ?? "")
            if let built: Built = cache.result(of: request), let library = cache.library(built.digest) {
                files = built.files
                return library
            }

            let barrier = FileStamp.barrier()
            let library = try cache.withWorkFolder { work in
                let job = try NativeJob(path, in: language, relabelling: relabelling, toolchain: self, work: work)
                let inputs = try swift?.compile(job) ?? job.compileC(noting: &files)
                return try cache.addLibrary(job.link(inputs))
            }
            let built = Built(digest: library.digest, files: files)
            try cache.setResult(of: request, to: built, files: files, readAfter: barrier)
            return library.path
        }
        return NativeBuild(library: library, files: files)
    }
}
