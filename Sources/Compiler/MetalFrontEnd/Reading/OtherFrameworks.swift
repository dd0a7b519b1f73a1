import Support

/// Recognises Metal that is for other frameworks than SwiftUI. Each result is a note for the user.
enum OtherFrameworks {
    private static let folders = ["RealityKit", "SceneKit", "MetalPerformancePrimitives"]

    /// Core Image's kernels are `[[stitchable]]` too, and are known by its types.
    static func note(onKernel function: Node) -> Diagnostic? {
        guard function.isCoreImageKernel else { return nil }
        let message = "'\(function.name)' is a Core Image kernel, not a SwiftUI shader, so it is passed over"
        return Diagnostic(message, at: function.place, severity: .note)
    }

    /// A note for a file with no SwiftUI shader, whose `errors` may only be due to what our headers leave out.
    static func note(onFile unit: TranslationUnit, errors: [Diagnostic]) -> Diagnostic? {
        guard let error = errors.first, !isMentioned("stitchable", in: unit.sources[unit.path].bytes),
            !unit.definitions.contains(where: unit.isStitchable)
        else { return nil }
        let framework = folders.first { folder in unit.texts.contains { $0.offset(of: "<\(folder)/".utf8) != nil } }
        guard let purpose = framework ?? (unit.root.contains(where: \.isPipelineStage) ? "a Metal pipeline" : nil)
        else {
            return nil
        }
        let message = "this file is for \(purpose) and has no SwiftUI shader, so it is passed over (\(error.message))"
        return Diagnostic(message, at: error.place, severity: .note)
    }
}

extension Node {
    /// Whether this is a function that a pipeline, RealityKit or Core Image calls, and SwiftUI does not.
    var isForAnotherFramework: Bool {
        guard kind == "FunctionDecl" else { return false }
        return isPipelineStage || isCoreImageKernel
            || takesType(from: "realitykit", like: "surface_parameters", "geometry_parameters")
    }

    fileprivate var isCoreImageKernel: Bool {
        scope.path == ["coreimage"] || takesType(from: "coreimage", like: "sample_t", "sample_h")
    }

    /// Clang may spell a type as it was written, without its namespace.
    private func takesType(from namespace: String, like names: String...) -> Bool {
        parameters.contains { parameter in
            let written = parameter.object(.type)?[.qualType] ?? ""
            return parameter.spelling(.type).contains(namespace + "::") || names.contains(where: written.hasSuffix)
        }
    }

    /// Whether this is a vertex, fragment or kernel function. Those words are macros for nothing, so they have to be
    /// found in the text.
    fileprivate var isPipelineStage: Bool {
        guard kind == "FunctionDecl", unit.mentionsOtherStages, let start, let file = place?.file else { return false }
        return [(file, start.offset), startInMacro].compactMap(\.self).contains { file, offset in
            let before = unit.sources[file].text(from: offset - 200, to: offset)
            return before.contains(
                /\b(vertex|fragment|kernel)[\s\\]*(\]\][\s\\]*)?(\[\[[^\n]*\]\][\s\\]*)?$/.wordBoundaryKind(.simple))
        }
    }
}
