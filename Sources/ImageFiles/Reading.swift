import PNGBridge
import StitchFXHost
import Support

extension Picture {
    /// Reads a PNG of any colour type and depth. Its values are taken as sRGB, whatever gamma it declares.
    package init(contentsOfFile path: String) throws {
        try self.init(fileContents: readFile(at: path) { try Self.checkFormat($0, name: path) }, name: path)
    }

    /// As `init(contentsOfFile:)`. Messages call the file `name`.
    package init(fileContents bytes: [UInt8], name: String, largestSide: Int = .max) throws {
        try Self.checkFormat(bytes, name: name)
        var pixels = pngbridge_pixels()
        func decode() throws {
            var failure = pngbridge_failure()
            if pngbridge_decode(bytes, bytes.count, &pixels, &failure) { return }
            throw Self.refusal(name, failure.is_cut_off ? "the PNG is cut off" : "the PNG is damaged (\(failure.text))")
        }
        try decode()
        guard max(pixels.width, pixels.height) <= largestSide else {
            let size = "\(pixels.width) x \(pixels.height)"
            throw Self.refusal(name, "it has \(size) pixels, and the limit is \(largestSide) on a side")
        }
        do {
            try self.init(uninitializedWidth: pixels.width, height: pixels.height)
        } catch let error as HostError {
            throw Self.refusal(name, error.message)
        }
        pixels.stride = stride
        try withUnsafeMutableBytes { memory in
            pixels.start = memory.baseAddress!.assumingMemoryBound(to: UInt8.self)
            try decode()
        }
    }

    private static func checkFormat(_ start: [UInt8], name: String) throws {
        if let objection = FileFormat.objection(to: start) { throw refusal(name, objection) }
    }

    private static func refusal(_ name: String, _ reason: String) -> Diagnostic {
        Diagnostic("cannot read '\(name)': \(reason)")
    }
}

extension pngbridge_failure {
    var text: String { withUnsafeBytes(of: message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
}
