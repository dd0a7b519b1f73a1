import Support

/// One `catalog.json`, which describes the effects in its folder and below.
package struct Catalog: Sendable {
    package static let fileName = FileKind.catalog.rawValue
    /// `$schema` is for editors.
    package static let keys = ["$schema", "version", "effects", "chains", "warmup"]

    package let entries: [CatalogEntry]
    package let chains: [CatalogChain]
    /// The effects that a host draws once before its first frame, in that order.
    package let warmup: [(name: String, place: SourcePlace)]

    package let entriesByName: [String: [CatalogEntry]]
    /// Where each name first stands in `warmup`.
    package let warmUpPositions: [String: Int]

    let root: JSON5Node

    /// Those of its entries and its chains.
    package var names: [String] { entries.map(\.name) + chains.map(\.name) }

    package init(_ data: [UInt8], file: FilePath) throws {
        root = try JSON5Reader.read(data, file: file)
        try root["version"]?.requireFirstVersion(of: "catalogs")
        let fields = try Fields(of: root, keys: Self.keys)
        entries = try fields["effects"]?.elements().map(CatalogEntry.init) ?? []
        chains = try fields["chains"]?.elements().map(CatalogChain.init) ?? []
        warmup = try fields["warmup"]?.elements().map { (try $0.string(), $0.place) } ?? []
        entriesByName = Dictionary(grouping: entries, by: \.name)
        warmUpPositions = Dictionary(zip(warmup.map(\.name), 0...), uniquingKeysWith: min)
    }

    /// Throws if two entries have that name.
    package func entry(named name: String) throws -> CatalogEntry? {
        let matches = entriesByName[name] ?? []
        guard matches.count < 2 else {
            let note = Diagnostic("the first is here", at: matches[0].place, severity: .note)
            throw Diagnostic("'\(name)' has two entries; remove one", at: matches[1].place, notes: [note])
        }
        return matches.first
    }
}
