import EffectLoader
import EffectModel
import EffectProject
import StaticChecks
import Support

extension Command {
    static let generate = Command(
        name: "generate", summary: "Write Swift with a typed factory for each effect, and warmUp()",
        operand: Operand(name: "PATH", count: 1...1, summary: "a .metal file, or a folder that has some at any depth"),
        optionalFlags: [.swiftFile, .form, .verify] + Flag.compiler,
        examples: [
            ("Shaders -o ShaderCatalog.swift", "Then, in the app: .shaderEffect(.wave(time: seconds))"),
            ("Shaders -o ShaderCatalog.swift --check", "In CI: fail if the file is out of date"),
            ("Wave.metal --form swiftui", "Print the SwiftUI form alone"),
        ]
    ) { call in
        if call.has(.verify) && (call[.swiftFile] ?? "-") == "-" {
            throw UsageError("--check needs the file to check, as -o FILE")
        }
        let check = try CompletenessCheck(
            toGenerateAt: call.root!, settings: CompilerSettings(call), reader: EffectLoader.reporting,
            warn: Console.report)
        if call.has(.verify), let path = call.path(.swiftFile) {
            guard try check.isCurrent(readFile(at: path)) else {
                throw Diagnostic(
                    "this file no longer matches its shaders and catalog; run this again without --check",
                    at: SourcePlace(file: path))
            }
            return .success
        }
        let text = try check.generatedSwift(
            forms: Set(GeneratedSwift.Form.allCases.filter { call[.form] == nil || call[.form] == $0.rawValue }))
        if let path = call.path(.swiftFile), path.string != "-" {
            try InputFiles().checkOutput(path, kind: OutputKind("a generated file", header: GeneratedMark.isOn))
            try AtomicFile.update(Array(text.utf8), at: path)
        } else {
            try Console.print(String(text.dropLast()))
        }
        return .success
    }
}

extension Flag {
    fileprivate static let swiftFile = Flag(
        name: "--output", shortName: "-o", value: "FILE", summary: "The Swift file to write (default: standard output)")
    fileprivate static let verify = Flag(name: "--check", summary: "Write nothing, and fail if the file is out of date")
    fileprivate static let form = Flag(
        name: "--form", value: "swiftui|host", choices: GeneratedSwift.Form.allCases.map(\.rawValue),
        summary: "Write one form only (default: both, each under its #if)")
}
