import EffectModel
import Effects
import MediaIO
import StitchFXHost
import Support

/// An opened `InputSource`: a picture or a video.
package struct InputMedia {
    /// What was opened.
    private enum Contents {
        case picture(PictureDecoder)
        case video(Video)
    }

    private static let samplePath = BundledSubject.landscape.file.string

    private let contents: Contents
    private let warn: DiagnosticHandler

    /// With `decodingInBackground`, damage past a picture's header shows only once its pixels are asked for.
    package init(
        _ source: InputSource, forClip: Bool = false, decodingInBackground: Bool = false,
        warn: @escaping DiagnosticHandler
    ) throws {
        self.warn = warn
        contents =
            switch source {
            case .sample: .picture(PictureDecoder(try PictureFile(bundledAt: Self.samplePath)))
            case .subject(let subject): .picture(PictureDecoder(try PictureFile(bundledAt: subject.file.string)))
            case .pattern(let pattern): .picture(PictureDecoder(finishedAs: try pattern.picture()))
            case .file(let path) where Video.isNamed(by: path): .video(try Video(path: path, forClip: forClip))
            case .file(let path): .picture(PictureDecoder(try PictureFile(at: path)))
            }
        if case .picture(let decoder) = contents, !decodingInBackground { _ = try decoder.picture() }
    }

    var video: Video? { if case .video(let video) = contents { video } else { nil } }

    package var pixelSize: SIMD2<Float> {
        switch contents {
        case .picture(let decoder): decoder.pixelSize
        case .video(let video): SIMD2(Float(video.width), Float(video.height))
        }
    }

    package func warnIfEnded(by time: Double) {
        guard let video, let end = video.duration, time > end else { return }
        warn(
            Diagnostic(
                "'\(video.path)' ends at \(Float(end).shortText) s; its last picture is held after that",
                severity: .warning))
    }

    package func still(at time: Float, cleanup: CleanupScope) throws -> Picture {
        var still = try Picture(width: 1, height: 1)
        try forEachFrame(of: .still(at: time), cleanup: cleanup, prepare: \.self) { still = $1 }
        return still
    }

    /// Visits the picture under each of the timeline's frames, in order, as `prepare` leaves it.
    func forEachFrame(
        of timeline: Timeline, cleanup: CleanupScope, prepare: (Picture) throws -> Picture,
        _ visit: (_ index: Int, Picture) throws -> Void
    ) throws {
        switch contents {
        case .picture(let decoder):
            let prepared = try prepare(decoder.picture())
            for index in timeline.frames { try visit(index, prepared) }
        case .video(let video):
            let reader = try VideoReader(
                video, start: timeline.start, rate: timeline.rate, matching: timeline.matching, frames: timeline.frames,
                cleanup: cleanup)
            for index in timeline.frames { try visit(index, prepare(reader.next())) }
            if let complaint = try reader.finish() {
                warn(Diagnostic("'\(video.path)' may be damaged: \(complaint)", severity: .warning))
            }
        }
    }
}

extension PictureFile {
    /// `path` starts within `Effects`.
    package init(bundledAt path: String) throws {
        guard let contents = BundledEffects.files[path] else {
            throw Diagnostic("this build lacks the picture '\(path)'; draw it with Tools/artwork, and build again")
        }
        try self.init(Array(contents), name: path)
    }
}
