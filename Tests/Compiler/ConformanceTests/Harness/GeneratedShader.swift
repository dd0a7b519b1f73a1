import CompilerDriver
import ShaderIR
import Support
import TestSupport

/// A file that holds many checks, since starting a compiler is slow. They are spread over several effects, since a
/// compiler's time grows faster than a function does, and lavapipe runs every case of a switch. A `which` param picks one.
struct GeneratedShader {
    /// Draws scenes with one of the cases.
    typealias CaseDrawing = (_ which: Int, [Scene]) throws -> [Pixels]

    let path: String
    private let folder: ScratchFolder
    private let file: ShaderFile
    /// For each case, the position of its effect.
    private let homes: [Int: Int]
    private let names: [String]

    /// `subject` is the Metal that `cases` call. Each case is statements that return a pixel.
    init(harness: String, subject: String, cases: [String], casesInEffect: Int) throws {

        folder = try ScratchFolder()
        try folder.write("Probe.h", Fixture("Probes/Probe.h").text())
        try folder.write("Subject.h", "#pragma once\n" + subject)
        // GLSL ES cannot run an effect that has 64-bit integers, so those cases keep apart from the others.
        let groups = cases.indices.grouped { cases[$0].contains("long(") }.flatMap { kind in
            stride(from: 0, to: kind.count, by: casesInEffect).map { kind.dropFirst($0).prefix(casesInEffect) }
        }
        names = groups.indices.map { "generated\($0)" }
        homes = Dictionary(uniqueKeysWithValues: groups.enumerated().flatMap { home, own in own.map { ($0, home) } })
        for (name, own) in zip(names, groups) {
            try folder.write(name + ".h", own.map { "case \($0): { \(cases[$0]) }\n" }.joined())
        }
        let template = try Fixture("Harness/" + harness).text()
        path = try folder.write(harness, names.map { template.replacing("generated", with: $0) }.joined())
        file = try TestToolchain.toolchain().open(FilePath(path))
    }

    func load(on engine: Engine, arithmetic: Arithmetic = Arithmetic()) throws -> CaseDrawing {
        try load { try engine.load(Subject($0, in: file, arithmetic: arithmetic)) }
    }

    func loadReference() throws -> CaseDrawing {
        let reference = try Reference(path)
        return try load { name in { try reference.draw(name, $0) } }
    }

    private func load(effect: (_ name: String) throws -> Drawing) throws -> CaseDrawing {
        defer { withExtendedLifetime(folder) {} }
        let drawings = try names.map(effect)
        return { [homes] which, scenes in
            try drawings[homes[which]!](
                scenes.map {
                    var scene = $0
                    scene.values["which"] = .number(which)
                    return scene
                })
        }
    }
}
