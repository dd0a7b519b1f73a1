import StaticChecks
import Support
import TestSupport
import Testing

struct CatalogFindingTests {
    let tree: Tree

    init() throws {
        tree = try Tree()
        try tree.shader("A.metal", Tree.function("glow"))
        try tree.catalog(of: "glow")
    }

    @Test func aNewEffectIsToldOfBothAtOnce() throws {
        try tree.expectNothing()
        try tree.shader("deep/er/B.metal", "", Tree.function("fresh"))
        try tree.expect("not-catalogued deep/er/B.metal:4", "not-warmed deep/er/B.metal:4", saying: "add its entry")
    }

    @Test func swiftMayDoTheWarming() throws {
        try tree.catalog(entries: [Tree.entry("glow")], warmup: [])
        try tree.expect("not-warmed A.metal:3", saying: "add \"glow\" to \"warmup\"")
        let check = try tree.check()
        var other = check.effects[0].declaration
        other.name = "other"
        #expect(check.findings(warmedInSwift: [check.effects[0].declaration.id]).isEmpty)
        #expect(check.findings(warmedInSwift: [other.id]).count == 1)
    }

    @Test func nestedCatalogsShareTheWork() throws {
        try tree.shader("sub/B.metal", Tree.function("fresh"))
        try tree.catalog("sub/catalog.json", entries: [Tree.entry("fresh")], warmup: [])
        try tree.catalog(entries: [Tree.entry("glow")], warmup: ["glow", "fresh"])
        try tree.expectNothing()
        // The outer catalog may describe what a check of the inner folder does not see.
        #expect(try tree.check("sub").findings().isEmpty)
        #expect(try tree.check("sub/B.metal").findings().isEmpty)
    }

    @Test func aRemovedEffectIsOneFinding() throws {
        try tree.catalog(of: "glow", "zigzag")
        try tree.expect("not-declared catalog.json:3", saying: "remove its entry and its warm-up")
        try tree.catalog(entries: [Tree.entry("glow")], warmup: ["glow", "zigzag"])
        try tree.expect("not-declared catalog.json:3", saying: "remove it from \"warmup\"")
    }

    @Test(arguments: [("glwo", "glow", 2), ("glow", "Glow", 3), ("gloww", "gloww", 2)])
    func aSlipIsOneFinding(entry: String, warmUp: String, line: Int) throws {
        try tree.catalog(entries: [Tree.entry(entry)], warmup: [warmUp])
        try tree.expect("not-declared catalog.json:\(line)", saying: "did you mean 'glow'?")
    }

    @Test func aNameWithoutItsNamespaceIsOneFinding() throws {
        try tree.shader("A.metal", "namespace stainedGlass { \(Tree.function("glow")) }")
        try tree.expect("not-declared catalog.json:2", saying: "did you mean 'stainedGlass::glow'?")
    }

    @Test func anEntryInTheWrongCatalogIsOneFinding() throws {
        try tree.catalog(entries: [], warmup: [])
        try tree.catalog("sub/catalog.json", of: "glow")
        try tree.expect("not-declared sub/catalog.json:2", saying: "outside this catalog's folder")
    }

    @Test func aSecondEntryIsOneFinding() throws {
        try tree.catalog(entries: [Tree.entry("glow", kind: "layer"), Tree.entry("glow")], warmup: ["glow"])
        try tree.expect("duplicate catalog.json:3", saying: "two entries")
    }

    @Test(arguments: [
        ("layer", "{ name: 'amount', default: 1 }", "change its kind to \"fill\""),
        ("fill", "", "lacks its param 'amount'"),
        ("fill", "{ name: 'amuont', default: 1 }", "did you mean 'amount'?"),
        ("fill", "{ name: 'amount', default: [1, 2] }", "one number"),
        ("fill", "{ name: 'amount', default: 3, min: 0, max: 2 }", "above its max"),
    ])
    func aMismatchIsOneFindingAndKeepsTheEffect(kind: String, parameter: String, words: String) throws {
        try tree.shader("A.metal", "[[stitchable]] half4 glow(float2 p, float time, float amount) { return 1; }")
        try tree.catalog(entries: [Tree.entry("glow", kind: kind, "parameters: [\(parameter)]")], warmup: ["glow"])
        try tree.expect("catalog-mismatch catalog.json:2", saying: words)
        let check = try tree.check()
        #expect(check.findings().first?.notes.last?.place?.file.string == tree.folder["A.metal"])
        #expect(check.effects.map { $0.bound.description.parameters.map(\.name) } == [["amount"]])
    }

    @Test func anEntryAtTheEdgeOfAgreeing() throws {
        try tree.shader("A.metal", "[[stitchable]] half4 glow(float2 p, half4 tint, float time, float a) { return 1; }")
        let parameters = "parameters: [{ name: 'a', default: 2, max: 2 }, { name: 'tint', default: '#ff0000' }]"
        try tree.catalog(entries: [Tree.entry("glow", parameters)], warmup: ["glow", "glow"])
        try tree.expectNothing()
    }

    @Test func aBrokenCatalogIsOneFindingAndHidesNoOtherFolder() throws {
        try tree.shader("sub/B.metal", Tree.function("one"), Tree.function("two"))
        try tree.folder.write("sub/catalog.json", "{ effects: [\n{ name: 'one' ]")
        try tree.catalog(entries: [Tree.entry("glow")], warmup: [])
        try tree.expect("not-warmed A.metal:3", "catalog-mismatch sub/catalog.json:2")
        #expect(try tree.check().effects.map(\.name) == ["glow", "one", "two"])
    }

    @Test func anotherToolsCatalogIsPassedOver() throws {
        try tree.folder.write("Shop/catalog.json", "{ \"products\": [] }")
        try tree.shader("Shop/Shaders/B.metal", Tree.function("fresh"))
        try tree.catalog(of: "glow", "fresh")
        try tree.expectNothing()
    }

    @Test func aMissingCatalogIsOneFindingThatCanBeDropped() throws {
        unlink(tree.folder["catalog.json"])
        try tree.shader("B.metal", Tree.function("one"), Tree.function("two"))
        try tree.expect("not-catalogued A.metal:3", saying: "no catalog.json for 'glow' and 2 other effects")
        try tree.shader("C.metal", "oops")
        #expect(try tree.check().findings(demandingCatalog: false).map(\.code) == [.compile])
    }

    @Test func anEffectOutsideEveryCatalogIsToldOfBoth() throws {
        unlink(tree.folder["catalog.json"])
        try tree.shader("sub/B.metal", Tree.function("fresh"))
        try tree.catalog("sub/catalog.json", of: "fresh")
        try tree.expect("not-catalogued A.metal:3", "not-warmed A.metal:3", saying: "in its folder or above")
    }

    @Test func aCatalogInOtherLettersIsNamedAsTheCause() throws {
        rename(tree.folder["catalog.json"], tree.folder["Catalog.JSON"])
        try tree.expect("catalog-mismatch Catalog.JSON:0", saying: "in lower case")
    }
}
