import CommandSupport
import StitchFXHost
import Support
import TestSupport
import Testing

@Suite struct ClipTests {
    private let shell: Shell

    init() throws { shell = try Shell.forClips() }

    @Test func timeAndTouchAgeAdvance() throws {
        let line = "Clip.metal:ages --size 2x2 --duration 0.3 --fps 10"
        #expect(try shell.frames(line).map { $0[0, 0].bytes.prefix(2) } == [[0, 0], [10, 10], [20, 20]])
        let later = try shell.frames(line + " --time 1 --touch-age 0.5")
        #expect(later.map { $0[0, 0].bytes.prefix(2) } == [[100, 50], [110, 60], [120, 70]])
    }

    @Test(arguments: [
        ("new/f%03d.png", ["f000.png", "f001.png"]), ("new/%d é.PNG", ["0 é.PNG", "1 é.PNG"]),
        ("new/50%.png", ["50%-0000.png", "50%-0001.png"]), ("new", ["0000.png", "0001.png"]),
    ])
    func numbersASequence(output: String, names: [String]) throws {
        try shell.succeed("Clip.metal:ages --size 2x2 --duration 1 --fps 2 -o", output)
        #expect(try shell.names(in: "new") == names)
    }

    @Test func warnsOfFramesLeftFromALongerClip() throws {
        try shell.succeed("Clip.metal:ages --size 2x2 --duration 0.2 -o", "f/")
        let outcome = try shell.run("render Clip.metal:ages --size 2x2 --duration 0.1 -o f/")
        #expect(outcome.status == 0 && outcome.errors.contains("'f/0003.png' is left from a longer clip"))
    }

    /// The eased figures solve CSS's curves; the springs' are 1 - (1 + wt) exp(-wt) and its ringing form.
    @Test(
        arguments: [
            ("0..200", [0, 50, 100, 150, 200]), ("200..0@0.25+0.5", [200, 200, 100, 0, 0]),
            ("0..200:ease-in-out", [0, 26, 100, 174, 200]), ("0..200:easeIn", [0, 19, 63, 124, 200]),
            ("0..200:bezier(0,0,0.58,1)", [0, 76, 137, 181, 200]), ("0..200:spring(1)", [0, 93, 164, 190, 197]),
            ("0..200:spring(1,0.5)@0.5", [0, 0, 0, 129, 228]),
            ("100..0@0.5 --animate level.red=0..200@0+0.25", [0, 200, 100, 50, 0]),
        ] as [(String, [UInt8])])
    func animatesANumber(animation: String, reds: [UInt8]) throws {
        #expect(
            try shell.reds("Clip.metal:level --size 2x2 --duration 1.25 --fps 4 --animate red=" + animation) == reds)
    }

    @Test func animatesVectorsColoursListsAndTheTouch() throws {
        let clip = " --size 2x2 --duration 3 --fps 1 --animate "
        let moves = "pair=0,10..0,30 --animate tint=#000000..#00c800 --animate stops=1,100..2,0"
        #expect(try shell.frames("Clip.metal:several" + clip + moves)[1][0, 0].bytes == [20, 100, 50, 255])
        #expect(try shell.frames("Clip.metal:finger" + clip + "touch=-20,0..60,80")[1][0, 0].bytes == [20, 40, 0, 255])
    }

    @Test(arguments: 0..<6) func readsWhateverAnimationIsWritten(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let (from, to) = (Int.random(in: -60...60, using: &random), Int.random(in: 60...120, using: &random))
        let start = Int.random(in: 0...2, using: &random)
        let spelling = ["", ".0", "e0"].randomElement(using: &random)!
        let animation = "red=\(2 * from)\(spelling)..\(2 * to)\(spelling):linear@\(start)+2"
        let reds = try shell.reds("Clip.metal:level --size 1x1 --duration 5 --fps 1 --animate " + animation)
        #expect(reds[start...start + 2].map(Int.init) == [max(0, 2 * from), from + to, 2 * to])
    }

    @Test(arguments: [
        ("--duration 1 --size 33x17 --animate touch=0,0..30,9:spring(0.3,0.4) --fps 7", 9),
        ("--input n.mp4 --time 4.21 --duration 2.5 --fps 30000/1001", 4),
    ])
    func shardsJoinToTheWhole(flags: String, shards: Int) throws {
        try shell.makeCountingVideo("n.mp4", encoder: "libx264 -g 20 -pix_fmt yuv420p")
        #expect(try shell.run("render ripple \(flags) --portable -o whole/").status == 0)
        for shard in 1...shards {
            #expect(
                try shell.run("render ripple \(flags) --shard \(shard)/\(shards) --threads \(shard) -o parts/").status
                    == 0)
            if shard == 2 { #expect(try shell.names(in: "parts").count <= shell.names(in: "whole").count / 2) }
        }
        let whole = try shell.files(in: "whole")
        #expect(try shell.files(in: "parts") == whole && Set(whole.values).count > 6)
    }

    @Test func showsProgressOnATerminal() throws {
        let seen = try shell.script(
            #"TERM=xterm script -qec "'$0' render Clip.metal:ages --size 2x2 --duration 1 -o f/" /dev/null"#)
        #expect(seen.contains("] 1/30 frames, ") && seen.contains(" left") && seen.hasSuffix("\r\u{1b}[K"))
    }

    @Test(arguments: [
        ("-o a.gif", "--duration is missing"), ("-o a.png --duration 0", "seconds above 0"),
        ("-o a.png --duration 1e30", "at most 1000000 frames"), ("-o a.png --duration 1 --fps 1/0", "--fps takes"),
        ("-o a.gif --duration 1 --fps 60", "at most 50 frames"),
        ("-o a.avi --duration 1", ".gif, .webp, .mp4, .mov or .webm"),
        ("-o - --duration 1 --shard 1/2", "splits a PNG sequence"), ("-o %d%d.png --duration 1", "takes one %d"),
        ("-o a.mp4 --duration 1 --shard 1/2", "splits a PNG sequence"),
        ("-o f --duration 1 --shard 0/2", "I from 1 to N"),
    ])
    func refusesAWrongClip(flags: String, words: String) throws {
        try shell.expectRefusal("render Clip.metal:level " + flags, status: 2, saying: words)
    }

    @Test(arguments: [
        ("pair=1", "FROM..TO"), ("pair=0...5", "two dots"), ("pear=0..1", "did you mean 'pair'?"),
        ("pair=0..1", "not one number"), ("stops=1..1,2", "lists of one length"), ("time=0..1", "is a uniform"),
        ("touch=0..1", "touch=40,80..300,80"), ("stops=0..1:ease-ot", "did you mean 'ease-out'?"),
        ("stops=0..1:bezier(2,0,0,1)", "each X from 0 to 1"), ("stops=0..1:spring(1,1)", "between -1 and 1"),
        ("stops=0..1:spring@0+1", "sets its own length"), ("stops=0..1@1+0", "@START+LENGTH"),
    ])
    func refusesAWrongAnimation(animation: String, words: String) throws {
        try shell.expectRefusal(
            "render Clip.metal:several -o f --duration 1 --animate " + animation, status: 2, saying: words)
    }
}
