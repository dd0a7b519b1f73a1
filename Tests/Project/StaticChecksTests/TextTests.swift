import EffectProject
import StaticChecks
import Support
import SwiftCallReader
import TestSupport
import Testing

struct TextTests {
    @Test(arguments: [
        ("glass::frost", "glassFrost"), ("RGBShift", "rgbShift"), ("CRT", "crt"), ("cell_size2", "cellSize2"),
        ("toRGB", "toRGB"), ("_2d", "_2d"), ("repeat", "`repeat`"), ("warmUp", "warmUp_"), ("Self", "self_"),
    ])
    func namesBecomeLowerCamelCase(metal: String, swift: String) throws {
        #expect(GeneratedSwift.text(effects: [try effect(metal)], warmUp: []).contains("static func \(swift)()"))
    }

    @Test func aNameThatNeedsNoChangeWinsACollisionInAnyOrder() throws {
        let effects = try ["Wave", "wave"].map { try effect($0) }
        let text = GeneratedSwift.text(effects: effects, warmUp: [])
        #expect(text.contains(/func wave\(\) -> Shader {\n.*name: "wave"/))
        #expect(text.contains(/func wave_\(\) -> Shader {\n.*name: "Wave"/))
        #expect(text == GeneratedSwift.text(effects: effects.reversed(), warmUp: []))
    }

    @Test func aCommittedFileAndItsCallersPassTheCallCheck() throws {
        let project = try GeneratedProgram()
        let fixtures = ["App/main.swift", "Shaders/Shaders.metal"].map(GeneratedProgram.fixture)
        let target = Project(targets: [Target(files: try (fixtures + [project.generate()]).map { FilePath($0) })])
        let request = SwiftCallsRequest(of: target)
        let check = try CompletenessCheck(ProjectIndex(of: target, reader: Tree.Reader()))
        let report = CallReport(ProjectCalls(try SwiftCalls(request), of: request, in: target), in: check)
        #expect(report.findings.isEmpty && report.unchecked.isEmpty && report.checkedCount == 7, "\(report)")
        withExtendedLifetime(project) {}
    }

    @Test func documentsRangesAndPassesTheFormatter() throws {
        let project = try GeneratedProgram()
        let path = try project.generate()
        let text = try readText(at: path)
        #expect(text.contains("///   - by: From (-8, -0.5) to (8, 0.5).\n"))
        #expect(text.contains(#"/// A "tint" */ /* \(oops) \"# + "\n"))
        #expect(try Subprocess.run("swift", ["format", "lint", "--strict", path]).status == 0)
        withExtendedLifetime(project) {}
    }
}
