import EffectModel
import EffectProject
import Support
import TestSupport
import Testing

@Suite struct SchemaTests {
    func node(_ keys: String...) throws -> JSON5Node {
        let path = Checkout["docs/catalog.schema.json"]
        return try keys.reduce(JSON5Reader.read(readFile(at: FilePath(path)), file: FilePath(path))) { node, key in
            try #require(try node.members().first { $0.key == key }).node
        }
    }

    @Test func hasTheKeysThatTheReaderTakes() throws {
        #expect(try node("properties").members().map(\.key) == Catalog.keys)
        #expect(try node("definitions", "entry", "properties").members().map(\.key) == CatalogEntry.keys)
        #expect(try node("definitions", "parameter", "properties").members().map(\.key) == CatalogEntry.Parameter.keys)
        #expect(try node("definitions", "chain", "properties").members().map(\.key) == CatalogChain.keys)
        #expect(try node("definitions", "step", "properties").members().map(\.key) == CatalogChain.Step.keys)
    }

    @Test func hasTheChoicesThatTheReaderTakes() throws {
        func words(_ node: JSON5Node) throws -> [String] { try node.elements().map { try $0.string() } }
        #expect(
            try words(node("definitions", "entry", "properties", "kind", "enum")) == EffectKind.allCases.map(\.rawValue)
        )
        #expect(
            try words(node("definitions", "entry", "properties", "interaction", "enum"))
                == Interaction.allCases.map(\.rawValue))
        #expect(
            try words(node("definitions", "entry", "properties", "bind", "additionalProperties", "enum")) == Uniform
                .allCases.map(\.rawValue) + ["param"])
        #expect(
            try words(node("definitions", "entry", "properties", "waive", "propertyNames", "enum"))
                == Finding.Code.allCases.filter { $0.severity != .error }.map(\.rawValue))
    }
}
