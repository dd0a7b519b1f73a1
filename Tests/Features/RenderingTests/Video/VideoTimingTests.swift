import CommandSupport
import Rendering
import StitchFXHost
import Support
import TestSupport
import Testing

/// A clip keeps every picture of its video, at its time, and the video's length.
@Suite struct VideoTimingTests {
    private let shell: Shell

    init() throws { shell = try Shell.forClips() }

    private func held(_ picture: Int, for frames: Int) -> [Int] { Array(repeating: picture, count: frames) }

    /// `times` is an expression for picture N's time in seconds.
    private func makeVideo(_ output: String, pictures: Int, times: String) throws {
        let source = Shell.counting(rate: 60, seconds: Double(pictures) / 60 - 0.001)
        let retime = "-vf \"settb=1/6000,setpts='(\(times))/TB'\" -enc_time_base 1:6000"
        // ffmpeg 7 would give the last picture no length, which leaves it out of an MP4.
        let lengths = output.hasSuffix(".mkv") ? "" : "-bsf:v setts=pts=PTS:dts=DTS:duration=1/60/TB"
        try shell.ffmpeg("\(source) \(retime) \(lengths) \(Shell.lossless) \(output)")
    }

    @Test(arguments: ["a.mov", "a.mkv"]) func aScreenRecordingKeepsItsPause(name: String) throws {
        try makeVideo(name, pictures: 12, times: "N/60+gte(N,6)")
        #expect(try shell.pictureNumbers("--input " + name) == Array(0..<6) + held(5, for: 60) + Array(6..<12))
        #expect(try shell.pictureNumbers("--time 1.05 --duration 0.1 --input " + name) == [5, 5, 5, 6, 7, 8])
    }

    @Test func aStillInAPauseHasThePictureBeforeIt() throws {
        let reordered = "-qp 1 -g 12 -x264-params b-adapt=0:scenecut=0"
        try makeVideo(reordered + " a.mp4", pictures: 24, times: "N/60+9*gte(N,12)")
        let picture = try shell.render("Clip.metal:same --input a.mp4 --time 6")
        #expect((Int(picture[0, 0].red) + 2) / 4 == 11)
    }

    @Test func picturesThatComeUnevenlyKeepTheirRate() throws {
        try makeVideo("a.mp4", pictures: 30, times: "N/30+0.006*sin(2*N)")
        #expect(try shell.pictureNumbers("--input a.mp4") == Array(0..<30))
    }

    @Test func aBurstOfPicturesRaisesTheRate() throws {
        try makeVideo("a.mp4", pictures: 24, times: "min(N,10)/10+clip(N-10,0,6)/120+max(N-16,0)/10")
        let numbers = try shell.pictureNumbers("--input a.mp4")
        #expect(Set(numbers) == Set(0..<24) && numbers == numbers.sorted())
    }

    @Test(arguments: ["a.mp4", "a.mkv"]) func aLateStartHoldsTheFirstPicture(name: String) throws {
        let pictures = Shell.counting(rate: 10, seconds: 1)
        try shell.ffmpeg("-f lavfi -i sine=d=2 -itsoffset 1 \(pictures) \(Shell.lossless) -c:a alac \(name)")
        #expect(try shell.pictureNumbers("--input " + name) == held(0, for: 10) + Array(0..<10))
    }

    @Test(arguments: [
        "-c:a aac a.mkv", "-c:a libopus -live 1 a.mkv", "-an -output_ts_offset 7 a.mkv",
        "-an -qp 1 -bf 2 a.avi",
    ])
    func aContainersOwnOffsetAddsAndLosesNothing(output: String) throws {
        try shell.ffmpeg("\(Shell.counting(rate: 30, seconds: 0.5)) -f lavfi -i sine=d=0.5 \(Shell.lossless) \(output)")
        #expect(try shell.pictureNumbers("--input " + output.suffix(5)) == Array(0..<15))
    }

    @Test func aStartBetweenPicturesKeepsTheLast() throws {
        try shell.ffmpeg("\(Shell.counting(rate: 10, seconds: 1)) \(Shell.lossless) a.mp4")
        #expect(try shell.pictureNumbers("--input a.mp4 --time 0.57") == Array(5..<10))
    }

    @Test func aLongVideoIsReadInTheRangeAskedFor() throws {
        try makeVideo("a.mp4", pictures: 1800, times: "N/30+gte(N,1700)")
        let reds = try shell.reds("Clip.metal:same --input a.mp4 --time 57.6 --duration 0.2")
        #expect(reds == [1699, 1699, 1700, 1701, 1702, 1703].map { UInt8(truncatingIfNeeded: 4 * $0) })
        #expect(try shell.frames("Clip.metal:same --input a.mp4 --time 60.5").count == 15)
    }

    @Test func aGIFKeepsItsDelays() throws {
        let times = "settb=1/100,setpts='4*N+46*gte(N,2)',split[a][b];[a]palettegen[p];[b][p]paletteuse"
        try shell.ffmpeg(
            "\(Shell.counting(rate: 50, seconds: 0.08)) -vf \"\(times)\" -fps_mode passthrough -final_delay 30 a.gif")
        let expected = held(0, for: 2) + held(1, for: 25) + held(2, for: 2) + held(3, for: 15)
        #expect(try shell.pictureNumbers("--input a.gif") == expected)
        try shell.succeed("Clip.metal:same --input a.gif -o", "b.gif")
        // The dither changes the values, but not when the pictures change.
        let frames = try shell.frames("Clip.metal:same --input b.gif --fps 50")
        #expect(
            frames.count == 44 && frames.indices.dropFirst().filter { frames[$0] != frames[$0 - 1] } == [2, 27, 29])
    }

    @Test func shardsOfAnUnevenVideoJoinToTheWhole() throws {
        try makeVideo("a.mp4", pictures: 20, times: "N/30+0.015*sin(2*N)+0.2*gte(N,9)")
        try shell.succeed("Clip.metal:same --input a.mp4 --portable -o", "whole/")
        for shard in 1...2 { try shell.succeed("Clip.metal:same --input a.mp4 --shard \(shard)/2 -o", "parts/") }
        let whole = try shell.files(in: "whole")
        #expect(try shell.files(in: "parts") == whole && Set(whole.values).count == 20)
    }

    /// The times stand still, play on, jump ahead, go back, and pass the end.
    @Test func aWorkerDrawsOverThePictureAtEachTime() throws {
        try shell.makeCountingVideo("n.mp4")
        try shell.write("Same.metal", "half4 same(float2 p, half4 c) { return c; }")
        try #require(try shell.run("build Same.metal -o .").status == 0)
        let workers = WorkerPool(program: [Shell.binary], timeLimit: .seconds(90))
        let reds = try [1, 1, 1.02, 1.05, 1.5, 5.5, 0.5, 5.9, 5.95, 7].map { (time: Float) in
            var frame = Frame(size: [16, 8])
            frame.time = time
            let effect = RenderRequest.Subject.effect(library: shell.folder["same.so"], name: "same")
            return try workers.draw(
                RenderRequest([.init(subject: effect)], input: .file(shell.folder["n.mp4"]), frame: frame)
            )
            .picture[
                0, 0
            ].red
        }
        #expect(reds == [30, 30, 30, 31, 45, 165, 15, 177, 178, 179])
    }
}
