import EffectModel
import EffectProject
import StaticChecks
import Support
import Testing

struct DeclarationTests {
    let tree: Tree

    init() throws { tree = try Tree() }

    @Test func aBrokenFileIsOneFindingAndHidesNoOther() throws {
        try tree.shader("A.metal", "[[stitchable]] half4 glow(float2 p) {", "return oops + again; }")
        try tree.shader("B.metal", Tree.function("fresh"))
        try tree.catalog(entries: [Tree.entry("glow"), Tree.entry("zigzag")], warmup: ["glow", "fresh"])
        try tree.expect("compile A.metal:4", "not-catalogued B.metal:3", "not-declared catalog.json:3", saying: "oops")
        let check = try tree.check()
        #expect(check.isInDoubt("glow") && !check.isInDoubt("fresh") && !check.isInDoubt("zigzag"))
    }

    @Test func aBrokenFileMayDeclareWhatItsMacrosPaste() throws {
        try tree.shader("A.metal", "#define FILL(n) \(Tree.function("n##Fill"))", "FILL(red)", "oops")
        try tree.catalog(of: "redFill")
        try tree.expect("compile A.metal:5")
    }

    @Test func aBrokenHeaderIsOneFindingHoweverItIsReached() throws {
        try tree.folder.write("Common.h", "\nfloat helper() { return oops; }")
        for name in ["one", "two"] {
            try tree.shader("\(name)/A.metal", "#include \"../Common.h\"", Tree.function(name))
        }
        try tree.catalog(of: "one", "two")
        try tree.expect("compile one/../Common.h:2")
    }

    @Test func whatOnlyLoweringRefusesIsNoFault() throws {
        try tree.shader("A.metal", "[[stitchable]] half4 glow(float2 p) { return p.x > 1 ? glow(p / 2) : half4(1); }")
        try tree.catalog(of: "glow")
        try tree.expectNothing()
    }

    @Test func anUnstitchableFunctionIsOneFinding() throws {
        try tree.shader("A.metal", "[[stitchable]] half4 glow(float2 p, int count) { return half4(count); }")
        try tree.expect("signature A.metal:3", saying: "take a float")
        try tree.catalog(of: "glow")
        try tree.expect("signature A.metal:3")
    }

    @Test func aHelperMayHaveAnySignature() throws {
        try tree.shader("A.metal", "half3 helper(int count) { return half3(count); }", Tree.function("glow"))
        try tree.catalog(of: "glow")
        try tree.expectNothing()
    }

    @Test func aNameTakenTwiceIsOneFinding() throws {
        try tree.shader("A.metal", "[[stitchable]] float2 glow(float2 p) { return p; }")
        try tree.shader("B.metal", "", Tree.function("glow"))
        try tree.catalog(of: "glow")
        try tree.expect("duplicate B.metal:4", saying: "rename one")
    }

    @Test func namespacesPrototypesAndSharedHeadersAreNoDuplicates() throws {
        try tree.folder.write("Shared.h", Tree.function("shared"))
        try tree.shader(
            "A.metal", "#include \"Shared.h\"", "[[stitchable]] half4 glow(float2 p);", Tree.function("glow"))
        try tree.shader("b/B.metal", "#include \"../Shared.h\"", "namespace glass { \(Tree.function("glow")) }")
        try tree.catalog(of: "shared", "glow", "glass::glow")
        try tree.expectNothing()
    }

    @Test(arguments: [
        "// \(Tree.function("ghost"))", "/*\n\(Tree.function("ghost"))\n*/", "#if 0\n\(Tree.function("ghost"))\n#endif",
        "[[stitchable]] half4 ghost(float2 p);", "#define UNUSED \(Tree.function("ghost"))",
    ])
    func textThatDeclaresNothing(text: String) throws {
        try tree.shader("A.metal", text, Tree.function("glow"))
        try tree.catalog(of: "glow")
        try tree.expectNothing()
        try tree.catalog(of: "glow", "ghost")
        try tree.expect("not-declared catalog.json:3")
    }

    @Test(arguments: [
        "#define FILL(n) \(Tree.function("n##ow"))\nFILL(gl)",
        "[[ stitchable ]]\nhalf4\nglow\n(\nfloat2 p\n)\n{ return half4(1); }",
        "#define SHADER [[stitchable]]\nSHADER half4 glow(float2 p) { return half4(1); }",
    ])
    func textThatHidesADeclaration(text: String) throws {
        try tree.shader("A.metal", text)
        try tree.catalog(entries: [], warmup: [])
        #expect(try tree.check().findings().map(\.code) == [.notCatalogued, .notWarmed])
        try tree.catalog(of: "glow")
        try tree.expectNothing()
    }

    @Test func filesAsPeopleSaveThem() throws {
        let lines = ["\u{feff}#include <metal_stdlib>", Tree.function("glow"), Tree.function("fresh")]
        try tree.folder.write("My Shaders/Glow Two.METAL", lines.joined(separator: "\r\n"))
        try tree.folder.write("catalog.json", "\u{feff}{effects: [\r\n\(Tree.entry("glow"))],\r\nwarmup: ['glow']}")
        try tree.expect("not-catalogued My Shaders/Glow Two.METAL:3", "not-warmed My Shaders/Glow Two.METAL:3")
    }

    @Test func otherPeoplesCodeIsPassedOver() throws {
        for folder in [".build", "Pods", "Carthage", "DerivedData", "node_modules", "App"] {
            for name in ["A.metal", "View.swift", "catalog.json", "notes.txt"] {
                try tree.folder.write("\(folder)/\(name)", "")
            }
        }
        let project = try Project(at: tree.folder[""], kinds: Set(FileKind.allCases))
        #expect(
            project.files(of: [.metal]).map(\.string) == [tree.folder["App/A.metal"]]
                && project.files(of: [.appSwift]).map(\.string) == [tree.folder["App/View.swift"]])
        #expect(project.files(of: [.catalog]).map(\.string) == [tree.folder["App/catalog.json"]])
    }

    @Test func aLibrarysEffectsCountUnlessTheirSourceIsThere() throws {
        try tree.shader("A.metal", Tree.function("glow"))
        let tint = Tree.entry("tint", kind: "color", "parameters: [{ name: 'amount', default: 1 }]")
        try tree.catalog(entries: [Tree.entry("glow"), tint], warmup: ["glow"])
        let project = Project(targets: [
            Target(files: ["native.so", "A.metal", "catalog.json"].map { tree.folder[$0] })
        ])
        let amount = ParameterDescription(name: "amount", type: .float, defaultValue: [0])
        let exported = [
            EffectDescription(name: "glow", kind: .fill, parameters: []),
            EffectDescription(name: "tint", kind: .color, parameters: [amount]),
        ]
        let check = try CompletenessCheck(ProjectIndex(of: project, reader: Tree.Reader(exported: exported)))
        #expect(check.effects.map(\.file.string) == [tree.folder["A.metal"], tree.folder["native.so"]])
        #expect(tree.summary(check.findings()) == ["not-warmed native.so:0"])
    }
}
