import EffectModel
import EffectProject
import Support
import TestSupport
import Testing

struct TargetTests {
    private let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    private func touch(_ names: String...) throws { for name in names { try folder.write(name, "") } }

    private func project(_ path: String = "", settings: CompilerSettings = CompilerSettings()) throws -> Project {
        try Project(at: FilePath(folder[path]), settings: settings)
    }

    /// Each target that has files, as "name: files".
    private func members() throws -> [String] {
        try project().targets.filter { !$0.files.isEmpty }.map {
            "\($0.name ?? "\($0.kind)"): " + $0.files.map(\.stem).joined(separator: " ")
        }
    }

    private func settings(of file: String, given: CompilerSettings = CompilerSettings()) throws -> [String] {
        let settings = try #require(project(file, settings: given).targets.first { !$0.files.isEmpty }).settings
        let root = FilePath(folder.path).canonical
        return settings.includeFolders.map { $0.canonical.relative(to: root)?.string ?? $0.string } + settings.macros
            + [settings.version.rawValue]
    }

    @Test func fileListsInAnyLetterCase() throws {
        try touch("App/A.metal", "App/Shared.metal", "App/Old.metal", "Widget/W.metal", "App/Guide.docc/Step.metal")
        try folder.write(
            "My App.xcodeproj/project.pbxproj",
            "\u{feff}"
                + XcodeFixture.text(targets: [
                    .init("App", files: ["app/a.METAL", "App/Shared.metal", "Gone.metal"]),
                    .init("Widget", files: ["Widget/W.metal", "Widget/../App/Shared.metal"]),
                ]).replacing("\n", with: "\r\n"))
        #expect(try members() == ["App: A Shared", "Widget: Shared W", "unbuilt: Old"])
    }

    @Test func synchronizedFoldersAndTheirExceptions() throws {
        try touch("App/A.metal", "App/Deep/B.metal", "App/Deep/Widget Only.metal")
        let objects = """
            folder = {isa = PBXFileSystemSynchronizedRootGroup; path = App; sourceTree = "<group>"; exceptions = (out, in); };
            out = {membershipExceptions = ("Deep/Widget Only.metal"); target = App; };
            in = {membershipExceptions = ("Deep/Widget Only.metal", A.metal); target = Widget; };
            """
        try folder.write(
            "A.xcodeproj/project.pbxproj",
            XcodeFixture.text(
                targets: [.init("App", more: "fileSystemSynchronizedGroups = (folder);"), .init("Widget")],
                objects: objects, children: ["folder"]))
        #expect(try members() == ["App: A B", "Widget: A Widget Only"])
    }

    @Test func settingsComeInLayers() throws {
        try touch("App/A.metal", "Include/a.h", "More Headers/Deep/b.h")
        try folder.write(
            "Config/Base.xcconfig",
            "HEADERS = $(SRCROOT)/include // in another case\r\nMTL_PREPROCESSOR_DEFINITIONS = BASE=1;")
        try folder.write(
            "Config/App.xcconfig",
            """
            #include "Base.xcconfig"
            #include? "Secrets.xcconfig"
            MTL_HEADER_SEARCH_PATHS = ${HEADERS}
            MTL_PREPROCESSOR_DEFINITIONS[config=Debug] = DEBUG
            MTL_PREPROCESSOR_DEFINITIONS[sdk=macosx*] = MAC
            """)
        let own = """
            MTL_HEADER_SEARCH_PATHS = ("$(inherited)", "\\"More Headers/**\\""); MTL_COMPILER_FLAGS = "-fcikernel -D FLAG";
            MTL_PREPROCESSOR_DEFINITIONS = "$(inherited) IN_$(TARGET_NAME)"; IPHONEOS_DEPLOYMENT_TARGET = 17.4;
            """
        try folder.write(
            "A.xcodeproj/project.pbxproj",
            XcodeFixture.text(
                targets: [.init("App", files: ["App/A.metal"], settings: own)],
                configuration:
                    "baseConfigurationReference = base; buildSettings = { SDKROOT = iphoneos; MACOSX_DEPLOYMENT_TARGET = 12.0; };",
                objects: "base = {isa = PBXFileReference; path = Config/App.xcconfig; sourceTree = SOURCE_ROOT; };"))
        let folders = ["Include", "More Headers", "More Headers/Deep"]
        #expect(try settings(of: "App/A.metal") == folders + ["BASE=1", "IN_App", "FLAG", "3.1"])

        try folder.write(".stitchfx.json", "{ define: ['BASE=2', 'FLAG=2'], metalVersion: '4.0' }")
        #expect(
            try settings(of: "App", given: CompilerSettings(macros: ["FLAG=3"])) == folders + [
                "IN_App", "BASE=2", "FLAG=3", "4.0",
            ])

        try folder.write("Config/Base.xcconfig", "\noops")
        #expect(try project().unreadable.map { "\($0.place!.file.name):\($0.place!.line!)" } == ["Base.xcconfig:2"])
    }

    @Test func aManifestIsReadWithoutRunningIt() throws {
        try touch(
            "Sources/Kit/A.metal", "Sources/Kit/Old/B.metal", "Sources/Kit/Copied.metal", "Else/C.metal",
            "Else/inc/c.h", "Tests/KitTests/T.metal")
        try folder.write(
            "Package.swift",
            """
            import PackageDescription
            /* let package = Package( /* nested */ ) */
            let name = "Kit"
            let common: [Target] = [.target(name: name, exclude: ["Old"], resources: [.copy("Copied.metal")])]
            let flags = ProcessInfo.processInfo.environment["X"] == nil ? [] : ["\\(name))"]
            let package = Package(
                name: name, platforms: [.iOS(.v18), .macOS("14.2"), .watchOS(.v8)],
                targets: common + [
                    Target.target(name: "Other", path: "Else", cSettings: [.headerSearchPath("inc"), .define("Q", to: "2")], swiftSettings: flags.map { .define($0) }),
                    .testTarget(name: name + "Tests"),  // )
                ])
            for target in package.targets { target.swiftSettings = [] }
            """)
        #expect(try members() == ["Kit: A", "Other: C", "KitTests: T", "unbuilt: Copied B"])
        #expect(try settings(of: "Else/C.metal") == ["Else/inc", "Q=2", "3.1"])
    }

    @Test(arguments: [
        "let package = Package(name: \"A\",\ntargets: make())",
        "var all = [.target(name: \"A\")]\nlet package = Package(targets: all)",
        "let package = Package(targets: [.target(name: \"A\")])\npackage.targets += more",
    ])
    func aComputedManifestIsSaidSoAndNotGuessedAt(text: String) throws {
        try touch("Sources/A/A.metal", "Sources/B/B.metal")
        try folder.write("Package.swift", text)
        #expect(try members() == ["folder: A", "folder: B"] && project().unreadable.isEmpty)
        #expect(try project().notes.map { $0.message.contains("cannot be read") && $0.place?.line != nil } == [true])
    }

    @Test func aDamagedManifestIsReadOrRefusedWithAPlace() throws {
        try touch("Sources/A/A.metal")
        let whole = Array(
            "let n = \"A\"\nlet package = Package(name: n, targets: [.target(name: n, exclude: [\"x\"])]) // end".utf8)
        for seed in 0..<300 {
            var random = SeededGenerator(seed: seed)
            var bytes = whole
            let start = Int.random(in: bytes.indices, using: &random)
            bytes.replaceSubrange(
                start..<(seed % 3 == 0 ? bytes.count : start + 1),
                with: Array("()[]{}\",.+:=;".utf8).shuffled(using: &random).prefix(seed % 2))
            try folder.write("Package.swift", Data(bytes))
            let read = try project()
            #expect(
                (read.unreadable + read.notes).allSatisfy { $0.place?.file.name == "Package.swift" }
                    && read.files(of: [.metal]).count == 1)
        }
        try folder.write("Package.swift", "let package = Package(\ntargets: [.target(name: \"A\")")
        #expect(try project().unreadable.map(\.place?.line) == [2])
    }

    @Test func aConfigurationExcludesFilesButNotOneThatIsNamed() throws {
        try touch("A.metal", "Vendor/V.metal", "Deep/Old Draft.metal", "Old One.metal")
        try folder.write(".stitchfx.json", "{ exclude: ['./vendor/', '**/Old*.metal'] }")
        #expect(try members() == ["folder: A"] && project("Vendor/V.metal").files(of: [.metal]).count == 1)
    }

    @Test(arguments: [
        ("{\nexclud: [] }", "did you mean 'exclude'"),
        ("{\nseverity: { 'not-finit': 'off' } }", "did you mean 'not-finite'"),
        ("{\nseverity: { unreadable: 'off' } }", "always an error"), ("{\ninclude: ['gone'] }", "not a folder"),
        ("{\ndefine: ['1 2'] }", "a macro is"),
    ])
    func aDamagedConfigurationIsRefusedAtItsPlace(text: String, words: String) throws {
        try touch("A.metal")
        try folder.write(".stitchfx.json", text)
        let error = #expect(throws: Diagnostic.self) { try project() }
        #expect(error?.place?.line == 2 && error?.message.contains(words) == true)
    }
}
