import Support
import Testing

/// `STITCHFX_RANDOM_PROGRAMS=2000` runs more programs, and `STITCHFX_RANDOM_SEED=N` starts from another seed.
struct RandomProgramTests {
    private static let programsInShader = 4

    /// Of each batch in turn.
    private static let sizes: [RandomProgram.Size] = [.large, .small, .medium, .small, .medium, .small, .small, .small]

    private static var batches: [Range<Int>] {
        func setting(_ name: String) -> Int? { ProcessInfo.processInfo.environment[name].flatMap { Int($0) } }
        let first = setting("STITCHFX_RANDOM_SEED") ?? 0
        let end = first + (setting("STITCHFX_RANDOM_PROGRAMS") ?? 96)
        return stride(from: first, to: end, by: programsInShader).map { $0..<min(end, $0 + programsInShader) }
    }

    private static let arguments: [[String]] = [
        [Probe.Input.column[0], Probe.Input.row[0], Probe.Input.uniform[0]],
        [Probe.Input.pixel] + Probe.Input.uniform,
        Probe.Input.row + [Probe.Input.uniform[0]],
        [Probe.Input.pixel, Probe.Input.column[1], Probe.Input.row[1]],
        Probe.Input.uniform + [Probe.Input.column[0]],
        Probe.Input.uniform + ["7u"],
        [Probe.Input.uniform[0], Probe.Input.row[0], Probe.Input.pixel],
    ]

    @Test(arguments: batches)
    func programsMatchTheReference(seeds: Range<Int>) throws {
        let programs = seeds.map {
            RandomProgram(seed: $0, size: Self.sizes[$0 / Self.programsInShader % Self.sizes.count])
        }
        let probes = zip(seeds, programs).map { seed, program in
            Probe(
                expression: "\(program.name)(\(Self.arguments[seed % Self.arguments.count].joined(separator: ", ")))",
                note: "\nRepeat with STITCHFX_RANDOM_SEED=\(seed) STITCHFX_RANDOM_PROGRAMS=1\n\(program.source)")
        }
        let varieties = try Probe.check(
            probes, calling: RandomProgram.prelude + programs.map(\.source).joined(), probesInEffect: 4, over: .tall)
        #expect(varieties.contains { $0 > 1 })
    }

    /// Enough calls for the shader to count as large, so that kernels keep them as calls.
    @Test(arguments: batches.prefix(max(2, batches.count / 100)).map(\.lowerBound))
    func aProgramThatIsCalledFromManyPlacesMatchesTheReference(seed: Int) throws {
        let program = RandomProgram(seed: seed, size: .large)
        let probes = (0..<Self.programsInShader).map { place in
            let arguments = Self.arguments[(seed + place / 3) % Self.arguments.count]
            func call(_ change: Int) -> String {
                "\(program.name)(\(arguments.map { "\($0) + \(10 * place + change)u" }.joined(separator: ", ")))"
            }
            return Probe(
                expression: "(\(call(1)) % 3 == 0 ? \(call(2)) : \(call(3)))",
                note: "\nRepeat with STITCHFX_RANDOM_SEED=\(seed) STITCHFX_RANDOM_PROGRAMS=1\n\(program.source)")
        }
        let varieties = try Probe.check(
            probes, calling: RandomProgram.prelude + program.source, probesInEffect: Self.programsInShader, over: .tall)
        #expect(varieties.contains { $0 > 1 })
    }
}
