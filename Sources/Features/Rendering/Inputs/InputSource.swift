import EffectModel
import MediaIO
import Support

/// Where the picture that effects are drawn over comes from.
package enum InputSource: Hashable, Sendable, Codable {
    /// The bundled landscape, unless the effect names a subject.
    case sample
    case subject(BundledSubject)
    case pattern(TestPattern)
    /// A picture or a video.
    case file(FilePath)

    /// Parses what `--input` takes.
    package init(_ text: String) throws {
        if text.hasPrefix(BundledSubject.prefix) {
            let name = String(text.trimmingPrefix(BundledSubject.prefix))
            guard let subject = BundledSubject(rawValue: name) else {
                throw UsageError(unknown: "subject", name, among: BundledSubject.allCases.map(\.rawValue))
            }
            self = .subject(subject)
            return
        }
        guard text.hasPrefix(TestPattern.prefix) else {
            if BundledSubject(rawValue: text) != nil && !FilePath(text).exists {
                throw Diagnostic(
                    "there is no file '\(text)'; for the bundled picture, write '\(BundledSubject.prefix + text)'")
            }
            self = .file(FilePath(text))
            return
        }
        let name = String(text.trimmingPrefix(TestPattern.prefix))
        guard let pattern = TestPattern(rawValue: name) else {
            throw UsageError(unknown: "pattern", name, among: TestPattern.allCases.map(\.rawValue))
        }
        self = .pattern(pattern)
    }

    /// Pixels to a point, which a name such as `label@2x.png` gives.
    package var scale: Float {
        if case .subject(let subject) = self { scaleNamed(by: subject.file) } else { path.map(scaleNamed) ?? 1 }
    }

    /// What `init` parses as this. Nil for the sample.
    package var reference: FilePath? {
        switch self {
        case .sample: nil
        case .subject(let subject): subject.reference
        case .pattern(let pattern): FilePath(TestPattern.prefix + pattern.rawValue)
        case .file(let path): path
        }
    }

    /// It decodes no more than a picture's header.
    package func pixelSize() throws -> SIMD2<Float> {
        let file: PictureFile
        switch self {
        case .subject(let subject): file = try PictureFile(bundledAt: subject.file.string)
        case .file(let path) where !Video.isNamed(by: path): file = try PictureFile(at: path)
        default: return try InputMedia(self) { _ in }.pixelSize
        }
        return SIMD2(Float(file.uprightSize.width), Float(file.uprightSize.height))
    }

    package var path: FilePath? { if case .file(let path) = self { path } else { nil } }
}
