import CommandSupport
import MediaIO
import StitchFXHost
import Support
import TestSupport
import Testing

/// Each output is read back by ffmpeg, but for an animated WebP, which it cannot read.
struct FormatTests {
    private let shell: Shell

    init() throws {
        shell = try Shell.forClips()
        try shell.write("Half.metal", "half4 veil(float2 p, float time) { return half4(0.4, 0.2, time / 4, 0.5); }")
    }

    private func expect(_ input: String, toShow expected: [[Int]], within tolerance: Int = 3) throws {
        try shell.script(input + " -vf format=rgba,crop=1:1 -f rawvideo -y pixels.raw")
        let found = try readFile(at: shell.folder["pixels.raw"]).map(Int.init)
        #expect(found.count == 4 * expected.count, "\(input)")
        #expect(zip(found, expected.joined()).allSatisfy { abs($0 - $1) <= tolerance }, "\(input): \(found)")
    }

    @Test(arguments: [
        ("a.JPG", [102, 51, 64, 255]), ("a.jpeg", [102, 51, 64, 255]), ("a.webp", [203, 102, 128, 128]),
    ])
    func aStillReplacesOnlyItsOwnKind(name: String, pixel: [Int]) throws {
        for _ in 0..<2 { try shell.succeed("Half.metal --size 17x9 -o", name) }
        try expect("ffmpeg -v error -i \(name)", toShow: [pixel])
        try shell.script("cp in.png \(name)")
        try shell.expectRefusal("render Half.metal -o \(name)", status: 1, saying: "is left as it is")
    }

    @Test func aWebPThatIsTooWideIsRefused() throws {
        try shell.expectRefusal("render Half.metal --size 16384x1 -o a.webp", status: 1, saying: "at most 16383")
    }

    @Test func aMovieAndAStreamKeepAlphaAndRate() throws {
        let clip = "Half.metal --size 17x9 --duration 1 --fps 2 -o"
        let frames = [[203, 102, 0, 128], [203, 102, 64, 128]]
        for _ in 0..<2 { try shell.succeed(clip, "a.mov") }
        try expect("ffmpeg -v error -i a.mov", toShow: frames)
        try expect("set -o pipefail; \"$0\" render \(clip) - | ffmpeg -v error -i - -r 2", toShow: frames, within: 0)
        #expect(try !shell.names().contains { $0.hasPrefix(".") || $0 == "-" })
    }

    @Test func aWebPIsAClipIfItIsGivenALengthOrAVideo() throws {
        func frameCount(_ flags: String) throws -> Int {
            try shell.succeed(flags + " -o", "a.webp")
            return try readFile(at: shell.folder["a.webp"]).ranges(of: "ANMF".utf8).count
        }
        try shell.ffmpeg("-f lavfi -i testsrc=s=32x32:r=2:d=2 a.mp4")
        #expect(try frameCount("Half.metal --size 17x9 --duration 1.5 --fps 2") == 3)
        #expect(try frameCount("Clip.metal:same --input a.mp4") == 4)
        #expect(try frameCount("Clip.metal:same --input a.mp4 --time 1") == 0)
    }

    @Test(arguments: [
        ("", "400,250"), ("--scale 1", "960,600"), ("--size 500x400", "500,400"), ("--input in.png", "4,2"),
    ])
    func aGIFIsSmallUnlessItsSizeIsGiven(flags: String, size: String) throws {
        let outcome = try shell.run("render Clip.metal:same --duration 0.04 -o a.gif " + flags)
        #expect(outcome.status == 0 && outcome.errors.contains("--scale 1") == flags.isEmpty)
        #expect(try shell.script("ffprobe -v error -show_entries stream=width,height -of csv=p=0 a.gif") == size + "\n")
    }

    /// Ramps of each colour, which would show a wrong matrix, and chroma that is half a pixel out of place.
    @Test(arguments: ["bt709", "smpte170m"]) func yuvKeepsColoursInPlace(matrix: String) throws {
        try shell.write("Ramp.metal", "half4 ramp(float2 p) { return half4(p.x / 16, p.y / 16, 1 - p.x / 16, 1); }")
        let ramp = try shell.render("Ramp.metal --size 16x16")
        let convert = "scale=out_color_matrix=\(matrix):out_h_chr_pos=0:flags=bicubic+accurate_rnd+full_chroma_inp"
        try shell.ffmpeg("-i out.png -vf \(convert),format=yuv420p -colorspace \(matrix) -qp 0 theirs.mp4")
        try shell.succeed("Clip.metal:same --input theirs.mp4 -o", "ours.mp4")
        func errors(in name: String) throws -> [SIMD4<Int>] {
            let read = try shell.render("Clip.metal:same --time 0 --input " + name)
            return (0..<100).map { index in
                let (x, y) = (3 + index % 10, 3 + index / 10)
                return SIMD4(read[x, y].bytes.map(Int.init)) &- SIMD4(ramp[x, y].bytes.map(Int.init))
            }
        }
        #expect(try errors(in: "theirs.mp4").allSatisfy { $0.max() <= 3 && $0.min() >= -3 })
        // The encoder's loss is noise, and half a pixel would move a mean by 8.
        let sum = try errors(in: "ours.mp4").reduce(.zero, &+)
        #expect(sum.max() < 500 && sum.min() > -500)
    }
}
