import EffectProject
import StaticChecks
import Support
import TestSupport
import Testing

struct LinkTests {
    private static let hash = "float hash(float2 p) { return p.x; }"

    let tree: Tree

    init() throws { tree = try Tree() }

    @Test(arguments: [
        hash, "extern constant float gain = 1;", "struct S { float f(); }; float S::f() { return 1; }",
        "struct S { static constant int n; }; constant int S::n = 1;", "namespace n { \(hash) }",
        "template <class T> T f(T); template <> float f(float x) { return x; }", "kernel void k() {}",
    ])
    func aSymbolDefinedTwiceNamesBothPlaces(definition: String) throws {
        try tree.shader("A.metal", definition)
        try tree.shader("sub/B.metal", "", definition)
        try tree.expect("link sub/B.metal:4", saying: "is defined in two files")
        let note = try #require(tree.check().findings().first?.notes.first?.place)
        #expect(note.file.name == "A.metal" && note.line == 3)
    }

    @Test func whatEveryFileMayDefineIsNoDuplicate() throws {
        let shared = """
            static float a() { return 1; } inline float b() { return 1; } constexpr float c() { return 1; }
            namespace { float d() { return 1; } } template <class T> T e(T x) { return x; } METAL_FUNC float g() { return 1; }
            constant float pi = 3; namespace n { constant float2 k = 1; } constexpr sampler s;
            struct S { static constexpr constant int n = 1; float f() { return 1; } friend float h(S) { return 1; } float i(); };
            inline float S::i() { return 1; } static float j(); float j() { return 1; }
            template <class T> struct Box { T f(); static constant T k; }; template <class T> T Box<T>::f() { return k; }
            template <class T> constant T Box<T>::k = 1;
            """
        let uses =
            "() { return a() + b() + c() + d() + e(pi) + g() + S().f() + h(S()) + S().i() + j() + Box<float>().f() + [] { return 1; }(); }"
        try tree.shader("A.metal", shared, "float first" + uses, Self.hash, "void by(thread float &) {}")
        try tree.shader(
            "B.metal", shared, "float second" + uses, "float hash(float3 p) { return 1; }", "void by(device float &) {}"
        )
        try tree.expectNothing()
    }

    @Test func aHeadersFunctionMustBeInline() throws {
        try tree.shader("Noise.h", Self.hash)
        try tree.shader("A.metal", "#include \"Noise.h\"")
        try tree.expectNothing()
        for name in ["B", "C"] { try tree.shader("\(name).metal", "#include \"Noise.h\"") }
        try tree.expect("link Noise.h:3", saying: "make it 'inline' or 'static'")
    }

    @Test func aSymbolThatIsNeverDefinedNamesItsUseAndItsDeclaration() throws {
        try tree.shader(
            "A.metal", "float hash(float2);", "static float inner() { return hash(1); }",
            "float f() { return inner(); }")
        try tree.expect("link A.metal:4", saying: "no .metal file of its library defines it")
        try tree.shader("B.metal", "inline " + Self.hash)
        #expect(try tree.check().findings().first?.notes.map(\.place?.line) == [3, 3])
        try tree.shader("B.metal", Self.hash)
        try tree.expectNothing()
    }

    @Test func codeThatIsNeverEmittedNeedsNoDefinition() throws {
        try tree.shader(
            "A.metal", "float hash(float2), unused(); extern constant float gain; [[visible]] float plugged();",
            "constant bool on [[function_constant(0)]];", "static float a() { return hash(gain); }",
            "inline float b() { return hash(1); }", "float c() { return sizeof(hash(1)) + plugged() + on; }")
        try tree.expectNothing()
    }

    @Test func aFileWithErrorsMayHaveTheDefinition() throws {
        try tree.shader("A.metal", "float hash(float2);", "float f() { return hash(1); }")
        try tree.shader("B.metal", "float hash(float2 p) { return absent; }")
        try tree.expect("compile B.metal:3")
        try tree.shader("B.metal", "float other() { return absent; }")
        try tree.expect("link A.metal:4", "compile B.metal:3")
    }

    @Test func aDefinitionOutsideTheCheckCountsUnlessABuildListsTheFiles() throws {
        try tree.shader("A.metal", "float hash(float2);", "float f() { return hash(1); }")
        try tree.shader("B.metal", Self.hash)
        #expect(try tree.check("A.metal").findings().isEmpty)
        let target = try ProjectIndex(
            of: Project(files: [tree.folder["A.metal"]], ofTargetIn: tree.folder[""]), reader: Tree.Reader())
        #expect(tree.summary(try CompletenessCheck(target).findings()) == ["link A.metal:4"])
    }

    @Test func projectsPackagesTargetsAndListingsLinkApart() throws {
        for name in ["One", "Two"] {
            try tree.folder.write(
                "\(name)/A.xcodeproj/project.pbxproj", XcodeFixture.text(targets: [.init(name, files: ["A.metal"])]))
        }
        try tree.folder.write(
            "Kit/Package.swift", "let package = Package(targets: [.target(name: \"X\"), .target(name: \"Y\")])")
        for file in [
            "One/A", "Two/A", "Kit/Sources/X/A", "Kit/Sources/Y/A", "Kit/Sources/Y/Y.docc/1", "Kit/Sources/Y/Y.docc/2",
        ] {
            try tree.shader(file + ".metal", Self.hash)
        }
        try tree.expectNothing()
        try tree.shader("Kit/Sources/Y/More/B.metal", Self.hash)
        try tree.expect("link Kit/Sources/Y/More/B.metal:3")
    }
}
