import EffectModel
import EffectProject
import StaticChecks
import Support
import SwiftCallReader
import TestSupport

/// Swift files, checked against a few functions of each kind.
struct App {
    static let functions = [
        declare("tint", .color, [("color", .color), ("amount", .float)]),
        declare("wave", .distortion, [("amount", .float)]),
        declare("blur", .layer, [("radius", .float)]),
        declare("stripes", .fill, [("bounds", .float4), ("colors", .colorArray)]),
        declare("mask", .layer, [("picture", .image), ("centre", .float2)]),
        declare("paint", .color, [("color", .color), ("ink", .color)]),
        declare("bars", .fill, [("heights", .floatArray)]),
        declare("glass::frost", .layer, []),
    ]

    let swift: SwiftCalls
    let report: CallReport

    /// Stands in for the compiler.
    private struct Reader: DeclarationReader {
        let declared: Declarations

        func declarations(in file: FilePath, settings: CompilerSettings) -> Declarations { declared }
    }

    init(
        _ sources: String..., functions: [EffectDeclaration] = functions, settled: [String: EffectKind] = [:],
        broken: Set<String> = []
    ) throws {
        let folder = try ScratchFolder()
        defer { withExtendedLifetime(folder) {} }
        let paths: [FilePath] = try sources.enumerated().map { try folder.write("File\($0).swift", $1) }
        let entries = settled.map { name, kind in
            "{name: '\(name)', title: 'T', kind: '\(kind)', parameters: [{name: 'amount', default: 1}]}"
        }
        try folder.write("catalog.json", "{effects: [\(entries.joined(separator: ","))]}")
        var declared = Declarations(effects: functions)
        declared.unstitchable = broken.map { .init(name: $0, reason: Diagnostic("no")) }
        let project = Project(targets: [Target(files: paths + [try folder.write("Shaders.metal", "")])])
        let request = SwiftCallsRequest(of: project)
        swift = try SwiftCalls(request)
        let check = try CompletenessCheck(ProjectIndex(of: project, reader: Reader(declared: declared)))
        report = CallReport(ProjectCalls(swift, of: request, in: project), in: check)
    }

    var warmed: Set<String> { Set(report.warmed.map(\.name)) }
    var fills: [String] { Self.functions.filter { AppUsage(of: $0, in: swift.calls).isFill }.map(\.name) }

    func sites(_ name: String) -> [CallReport.Site] { report.sites.first { $0.key.name == name }?.value ?? [] }

    var codes: [Finding.Code] { report.findings.map(\.code) }
    var messages: [String] { report.findings.map(\.message) }
    /// Whether there is a call, and every call is known to be right.
    var passes: Bool { report.checkedCount > 0 && report.unchecked.isEmpty && codes.isEmpty }

    static func declare(_ name: String, _ kind: EffectKind, _ arguments: [(String, ParameterType)]) -> EffectDeclaration
    {
        let place = SourcePlace(file: "Shaders.metal", line: 1)
        return EffectDeclaration(
            name: name, place: place, kind: kind, arguments: arguments.map { .init(name: $0, type: $1, place: place) })
    }
}

extension SwiftCalls {
    init(reading paths: [String]) throws {
        try self.init(SwiftCallsRequest(of: Project(targets: [Target(files: paths.map { FilePath($0) })])))
    }
}
