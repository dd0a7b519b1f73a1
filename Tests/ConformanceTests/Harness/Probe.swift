import StitchFXHost
import Testing

/// A Metal expression of the unsigned `x`, `y` and `seed`, whose value at each pixel must be the reference's.
struct Probe {
    /// Expressions below 64, by what they depend on. The compiler treats each kind differently.
    enum Input {
        static let column = ["(x + seed) % 61", "(x * 7 + 3) % 59"]
        static let row = ["(y * 5 + seed) % 61", "(y * 11 + seed * 3) % 53"]
        static let uniform = ["seed", "(seed * 5 + 2) % 47"]
        static let pixel = "(x * 3 + y * 11 + seed) % 64"
    }

    let expression: String
    var reading = Pixels.Reading.bits
    /// Printed if it fails.
    var note = ""

    private static let seeds = [0, 1, 2, 3, 5, 12, 23, 34, 46, 57]

    /// Checks every engine, and returns how many different values each probe took.
    static func check(_ probes: [Probe], calling subject: String) throws -> [Int] {
        let shader = try GeneratedShader(
            harness: "Probes.metal", subject: subject, cases: probes.map { "return asPixel(\($0.expression));" })
        defer { withExtendedLifetime(shader) {} }
        // Wider than any kernel's lanes, and a multiple of none.
        let input = try Picture(width: 67, height: 9)
        let scenes = probes.indices.flatMap { index in
            seeds.map { Scene(over: input, values: ["which": .number(index), "seedValue": .number($0)]) }
        }
        let expected = try Reference(shader.path).draw(GeneratedShader.name, scenes)
        let scenesOfProbes = probes.indices.map { $0 * seeds.count..<($0 + 1) * seeds.count }
        for engine in Engine.all {
            let actual = try engine.load(GeneratedShader.name, from: shader.path)(scenes)
            for (probe, scenes) in zip(probes, scenesOfProbes) {
                let mismatches = zip(seeds, scenes).compactMap { seed, scene in
                    actual[scene].mismatch(with: expected[scene], as: probe.reading).map { "seed = \(seed): \($0)" }
                }
                if let mismatch = mismatches.first {
                    Issue.record("\(probe.expression) on \(engine), \(mismatch)\(probe.note)")
                }
            }
        }
        return scenesOfProbes.map { Set(expected[$0].lazy.flatMap(\.words)).count }
    }
}
