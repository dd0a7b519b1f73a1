import MediaIO
import StitchFXHost
import Support

extension Picture {
    /// A picture's file, or a bundled subject or a test pattern as `--input` names it.
    package init(named path: FilePath) throws {
        let source = try InputSource(path.string)
        self =
            try source.path.map(Picture.init(contentsOfFile:))
            ?? InputMedia(source) { _ in }.still(at: 0, cleanup: CleanupScope())
    }
}

extension Effect {
    /// As `set(_:to:)`, where an image is any that `Picture(named:)` takes.
    @discardableResult
    package mutating func give(_ name: String, _ value: ParameterValue) throws -> ParameterValue {
        guard let path = value.file, try parameter(named: name).type == .image else { return try set(name, to: value) }
        try set(name, to: Picture(named: path))
        return value
    }
}
