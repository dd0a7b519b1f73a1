import EffectModel
import Support

/// Changes a catalog and keeps every other byte of it. Each edit is read back, and one that throws changes nothing.
package struct CatalogEditor {
    package let path: String
    private var document: JSON5Document
    private var bytesOnDisk: [UInt8]?

    package var bytes: [UInt8] { document.bytes }

    /// Opens the catalog, or starts one if there is no such file.
    package init(path: String) throws {
        self.path = path
        bytesOnDisk = try Self.contents(of: path)
        let start = "{\n  \"version\": 1,\n  \"effects\": [],\n  \"warmup\": []\n}\n"
        document = try JSON5Document(bytesOnDisk ?? Array(start.utf8), file: path)
        _ = try Catalog(document.bytes, file: path)
    }

    /// Adds an entry that says what `effect` does; change its defaults or `maxSampleOffset` first to give others.
    /// Without a title, one is made from the name.
    package mutating func addEntry(for effect: EffectDescription) throws {
        if let entry = try Catalog(bytes, file: path).entry(named: effect.name) {
            throw Diagnostic("'\(effect.name)' has an entry already", at: entry.place)
        }
        try edit(checking: effect.parameters, of: effect.name) {
            try $0.append(JSON5Draft(entry: effect), toList: "effects", of: $0.root)
        }
    }

    /// Adds a param that the entry lacks.
    package mutating func add(_ parameter: ParameterDescription, to effect: String) throws {
        let entry = try entry(named: effect)
        try edit(checking: [parameter], of: effect) {
            try $0.append(JSON5Draft(item: parameter), toList: "parameters", of: entry)
        }
    }

    /// Writes the `defaultValue` of a param that the entry has. It must be within the entry's range.
    package mutating func setDefault(of parameter: ParameterDescription, in effect: String) throws {
        let item = try Self.item(named: parameter.name, called: "param", in: entry(named: effect)["parameters"])
        let old = item["default"]
        let value = JSON5Draft(defaultOf: parameter, replacing: old)
        try edit(checking: [parameter], of: effect) { document in
            guard let old else { return try document.append(value, as: "default", to: item) }
            try document.replace(old, with: value)
        }
    }

    /// Puts the name last in `warmup`, unless it is there.
    package mutating func addToWarmUp(_ effect: String) throws {
        guard try !Catalog(bytes, file: path).warmup.contains(where: { $0.name == effect }) else { return }
        try edit(checking: [], of: effect) { try $0.append(.text(effect), toList: "warmup", of: $0.root) }
    }

    /// Writes the file whole or not at all, and only if it would change. Throws if someone has saved it meanwhile.
    package mutating func save() throws {
        guard bytes != bytesOnDisk else { return }
        guard try Self.contents(of: path) == bytesOnDisk else {
            throw Diagnostic("'\(path)' changed while it was being edited, so it is left as it is; try again")
        }
        try AtomicFile.write(bytes, to: path)
        bytesOnDisk = bytes
    }

    private mutating func edit(
        checking parameters: [ParameterDescription], of effect: String, _ change: (inout JSON5Document) throws -> Void
    ) throws {
        var edited = document
        try change(&edited)
        let catalog = try Catalog(edited.bytes, file: path)
        for parameter in parameters {
            let item = try catalog.entry(named: effect)?.parameters.first { $0.name == parameter.name }
            _ = try item?.description(as: parameter.type)
        }
        document = edited
    }

    private func entry(named name: String) throws -> JSON5Node {
        try Self.item(named: name, called: "entry", in: document.root["effects"])
    }

    private static func item(named name: String, called noun: String, in list: JSON5Node?) throws -> JSON5Node {
        let items = try list?.elements() ?? []
        if let item = items.first(where: { $0["name"]?.value == .string(name) }) { return item }
        throw Diagnostic(unknown: noun, name, among: try items.compactMap { try $0["name"]?.string() }, at: list?.place)
    }

    private static func contents(of path: String) throws -> [UInt8]? {
        FileManager.default.fileExists(atPath: path) ? try readFile(at: path) : nil
    }
}
