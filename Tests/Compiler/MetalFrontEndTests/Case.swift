import EffectModel
import StitchFXHost
import Support
import TestSupport

/// A few Metal files and all that they should lead to, from a `.cases` fixture.
///
/// `=== title` starts a case, and stands for `#include "Metal.h"` on line 1 of its `Shader.metal`. `--- path` starts
/// another file, and `+++ 3.1` gives a version of Metal. Each `>>> ` line is a message or a drawn value; a case with none has only to compile.
struct Case: Sendable, CustomStringConvertible {
    private static let fixtures = Checkout["Tests/Compiler/MetalFrontEndTests/Fixtures"]

    let description: String
    private(set) var expected: [String] = []
    private var settings = CompilerSettings()
    var files = ["Shader.metal": "#include \"Metal.h\"\n"]

    static func all(in fixture: String) throws -> [Case] {
        try readText(at: "\(fixtures)/\(fixture).cases").split(separator: "=== ").map { Case(String($0)) }
    }

    init(_ text: String) {
        let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
        description = String(lines[0])
        var file = "Shader.metal"
        for line in lines.dropFirst() {
            if line.hasPrefix(">>> ") {
                expected.append(String(line.dropFirst(4)))
            } else if line.hasPrefix("+++ ") {
                settings.chosenVersion = MetalVersion(rawValue: String(line.dropFirst(4)))!
            } else if line.hasPrefix("--- ") {
                file = String(line.dropFirst(4))
                files[file] = ""
            } else {
                files[file, default: ""] += line + "\n"
            }
        }
    }

    /// Returns the path of `Shader.metal`.
    func write(to folder: ScratchFolder, under prefix: String = "") throws -> String {
        try folder.write(prefix + "Metal.h", readText(at: Self.fixtures + "/Metal.h"))
        for (name, text) in files { try folder.write(prefix + name, text) }
        return folder[prefix + "Shader.metal"]
    }

    func outcome(under prefix: String = "") throws -> [String] {
        let folder = try ScratchFolder()
        let path = try write(to: folder, under: prefix)
        func lines(_ faults: [Diagnostic]) -> [String] {
            faults.flatMap { [$0] + $0.notes }.map { $0.headline.replacing(folder[prefix], with: "") }
        }
        defer { withExtendedLifetime(folder) {} }
        do {
            let file = try TestToolchain.toolchain().open(FilePath(path), settings: settings)
            return try lines(file.declarations.notes + file.declarations.unstitchable.map(\.reason))
                + file.effects.map { "\($0.name) draws \(try red(of: $0.name, in: path))" }
        } catch let faults as Diagnostics {
            return lines(faults.all)
        } catch let fault as Diagnostic {
            return lines([fault])
        }
    }

    private func red(of name: String, in path: String) throws -> UInt8 {
        let (effect, input) = (
            try TestToolchain.effect(inFile: path, named: name, settings: settings), try Picture(width: 1, height: 1)
        )
        return try Renderer(threadCount: 1).draw([effect], over: input, in: Frame(fitting: input))[0, 0].red
    }
}
