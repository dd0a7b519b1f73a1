import EffectLoader
import EffectModel
import EffectProject
import StitchFXHost
import Support
import TestSupport
import Testing

struct ProjectTests {
    private let folder: ScratchFolder
    private let loader: EffectLoader
    private var root: FilePath { FilePath(folder.path) }

    init() throws {
        folder = try ScratchFolder()
        loader = try EffectLoader(toolchain: TestToolchain.toolchain()) { _ in }
    }

    private func fill(_ name: String, red: String, head: String = "") -> String {
        "#include <metal_stdlib>\n\(head)\n[[stitchable]] half4 \(name)(float2 p) { return half4((\(red)) / 255.0, 0, 0, 1); }\n"
    }

    private func reds(in project: Project) throws -> [UInt8] {
        let index = try ProjectIndex(of: project, reader: loader)
        try index.requireNoBrokenFile()
        let input = try Picture(width: 1, height: 1)
        return try index.effects.map {
            try Renderer(threadCount: 1).draw(
                [loader.load($0, .init(.bytecode(.chosen())))], over: input, in: Frame(fitting: input))[0, 0].red
        }
    }

    @Test func knowsFilesByTheirKindsInAnyLetterCase() throws {
        for name in ["A.METAL", "b.Effect.Swift", "View.swift", "Catalog.json", "my-catalog.json", "x.h", "other.so"] {
            try folder.write(name, "")
        }
        let project = try Project(at: root, kinds: Set(FileKind.allCases))
        #expect(project.targets[0].files.map(\.kind) == [.metal, .catalog, .appSwift, .swiftEffect])
    }

    @Test func eachTargetHasItsOwnNamesAndSettings() throws {
        let file: FilePath = try folder.write("a.metal", fill("same", red: "RED"))
        let twin: FilePath = try folder.write("b.metal", fill("same", red: "RED + 10"))
        func target(_ files: FilePath..., red: Int) -> Target {
            Target(files: files, settings: CompilerSettings(macros: ["RED=\(red)"]))
        }
        #expect(try reds(in: Project(targets: [target(file, red: 1), target(twin, red: 2)])) == [1, 12])

        var faults: [String] = []
        let together = try ProjectIndex(of: Project(targets: [target(file, twin, red: 1)]), reader: loader)
        #expect(!together.forEachEffect(report: { faults.append($0.message) }, { _ in }))
        #expect(faults.count == 1 && faults[0].contains("a second effect is called 'same'"))
    }

    @Test func unsavedTextStandsForTheDiskOnlyWhileItIsGiven() throws {
        try folder.write("a;b/a.metal", fill("a", red: "RED + more()", head: "#include \"red.h\"\nfloat more();"))
        try folder.write("a;b/red.h", "#define RED 1\n")
        try folder.write("a;b/first.metal", "float more() { return 10; }\n")
        try folder.write("a;b/second.metal", "")
        #expect(try reds(in: Project(at: root)) == [11])

        var edited = CompilerSettings()
        edited.unsaved[folder["a;b/./red.h"]] = "#define RED 2\n"
        edited.unsaved[folder["a;b/first.metal"]] = ""
        edited.unsaved[folder["a;b/second.metal"]] = "float more() { return 20; }\n"
        #expect(try reds(in: Project(at: root, settings: edited)) == [22])
        #expect(try reds(in: Project(at: root)) == [11])
    }

    @Test func anErrorInUnsavedTextIsAtTheUsersFile() throws {
        let file: FilePath = try folder.write("a.metal", fill("a", red: "1"))
        var edited = CompilerSettings()
        edited.unsaved[file] = "\n" + fill("a", red: "oops")
        let error = #expect(throws: Diagnostics.self) { try reds(in: Project(at: file, settings: edited)) }
        #expect(error?.all.first?.place?.file == file && error?.all.first?.place?.line == 4)
    }

    @Test func aDeclarationInUnsavedTextIsAtTheUsersFile() throws {
        let file: FilePath = try folder.write("a.metal", fill("a", red: "1"))
        var edited = CompilerSettings()
        edited.unsaved[file] = "\n" + fill("a", red: "2")
        let place = try ProjectIndex(of: Project(at: file, settings: edited), reader: loader).effects.first?.place
        #expect(place?.file == file && place?.line == 4)
    }

    @Test func aNameAndAnEntryMayBeUnsaved() throws {
        var edited = CompilerSettings()
        edited.unsaved[try folder.write("a.metal", fill("old", red: "1"))] = fill("renamed", red: "1")
        edited.unsaved[try folder.write("catalog.json", "{}")] =
            "{effects: [{name: 'renamed', title: 'New', kind: 'fill'}]}"
        var lookup = EffectLookup("renamed", reader: loader) { _ in }
        let effect = try lookup.find(in: Project(at: root, settings: edited))
        #expect(try effect?.bound().description.title == "New")
    }

    @Test func aCatalogIsReadOnce() throws {
        func catalogue(_ title: String) throws {
            try folder.write(
                "catalog.json",
                "{effects: [{name: 'a', title: '\(title)', kind: 'fill'}, {name: 'b', title: '\(title)', kind: 'fill'}]}"
            )
        }
        for name in ["a", "b"] { try folder.write("\(name)/\(name).metal", fill(name, red: "1")) }
        try catalogue("First")
        let effects = try ProjectIndex(of: Project(at: root), reader: loader).effects
        #expect(try effects[0].entry()?.title == "First")
        try catalogue("Second")
        #expect(try effects[1].entry()?.title == "First")
    }
}
