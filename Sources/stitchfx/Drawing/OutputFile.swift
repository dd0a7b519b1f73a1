import ImageFiles
import StitchFXHost
import Support

/// Where `-o` sends a picture.
struct OutputFile {
    static let flag = Flag(
        name: "--output", shortName: "-o", value: "OUT", summary: "The PNG to write; - for standard output")

    private let path: String

    init?(_ call: Invocation) throws {
        guard let given = call[Self.flag] else { return nil }
        path = given == "-" ? "/dev/fd/1" : given
        let format = URL(filePath: path).pathExtension.lowercased()
        guard format == "png" || format.isEmpty || isFolder(path) else {
            throw WrongCall("cannot write '\(path)': pictures are written as PNG, so end the name in .png")
        }
    }

    func write(_ picture: Picture) throws { try picture.writePNG(to: path) }
}
