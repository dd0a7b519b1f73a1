import MediaIO
import StitchFXHost
import TestSupport
import Testing

struct PNGWritingTests {
    /// Few distinct values make every tie in the filter's choice likely.
    @Test(arguments: 0..<24) func randomPicturesReadBack(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let (width, height) =
            seed < 4
            ? [(1, 1), (1, 32768), (32768, 5), (301, 440)][seed]
            : (.random(in: 1...40, using: &random), .random(in: 1...40, using: &random))
        let top: UInt8 = seed.isMultiple(of: 3) ? 5 : 255
        let picture = try Picture(width: width, height: height) { _, _ in
            let alpha: UInt8 = seed.isMultiple(of: 2) ? 255 : .random(in: 0...top, using: &random)
            func color() -> UInt8 { .random(in: 0...min(top, alpha), using: &random) }
            return Picture.Pixel(red: color(), green: color(), blue: color(), alpha: alpha)
        }
        #expect(try Picture(fileContents: picture.pngBytes(), name: "a") == picture)
    }

    @Test func theSamePixelsGiveTheSameFileWhereverMemoryLies() throws {
        let picture = try Picture(width: 50, height: 4, filledWith: .clear)
        var held: [[UInt8]] = []
        let files = try (0..<3000).map { _ in
            held.append([UInt8](unsafeUninitializedCapacity: 90_000) { _, _ in })
            return try picture.pngBytes()
        }
        #expect(Set(files).count == 1 && held.count == files.count)
    }
}
