import EffectModel
import Support

/// Changes a catalog and keeps every other byte of it. Each edit is read back, and one that throws changes nothing.
package struct CatalogEditor {
    /// A change that can be made again.
    private typealias Edit = (inout CatalogEditor) throws -> Void

    package let path: FilePath
    private var document: JSON5Document
    private var bytesOnDisk: [UInt8]?
    /// Kept to be made again, in case someone else saves the file first.
    private var unsavedEdits: [Edit] = []

    package var bytes: [UInt8] { document.bytes }

    /// Opens the catalog, or starts one if there is no such file. Unsaved text is edited in its place, but never saved.
    package init(path: FilePath, unsaved: UnsavedText = UnsavedText()) throws {
        self.path = path
        bytesOnDisk = try unsaved[path].map { Array($0.utf8) } ?? Self.contents(of: path)
        let start = "{\n  \"version\": 1,\n  \"effects\": [],\n  \"warmup\": []\n}\n"
        document = try JSON5Document(bytesOnDisk ?? Array(start.utf8), file: path)
        _ = try Catalog(document.bytes, file: path)
    }

    /// Throws if the name has an entry or a chain. Without a title, one is made from the name.
    package mutating func addEntry(_ draft: EntryDraft) throws {
        try requireUnused(draft.description.name)
        try completeEntry(for: draft)
    }

    /// Adds another catalog's entry or chain under its new name, with a title to match. A chain's steps are renamed too.
    package mutating func addCopy(of original: String, in source: Catalog, renaming newNames: [String: String]) throws {
        let list = source.entriesByName[original] == nil ? "chains" : "effects"
        let item = try Self.item(named: original, called: "entry", in: source.root[list])
        let name = newNames[original] ?? original
        let members = try item.members().map { member -> (key: String, value: JSON5Literal) in
            switch member.key {
            case "name": (member.key, .text(name))
            case "title": (member.key, .text(JSON5Literal.title(from: name)))
            default: (member.key, JSON5Literal(member.node, renaming: member.key == "steps" ? newNames : [:]))
            }
        }
        try record { editor in
            try editor.requireUnused(name)
            try editor.edit(checking: [], of: name) { try $0.append(.object(members), toList: list, of: $0.root) }
        }
    }

    /// Adds the entry as `addEntry` does or, if there is one, the params and bindings that it lacks.
    package mutating func completeEntry(for draft: EntryDraft) throws {
        let effect = draft.description
        try record { editor in
            guard let entry = try Catalog(editor.bytes, file: editor.path).entry(named: effect.name) else {
                return try editor.edit(checking: draft.namesParametersOnly ? [] : effect.parameters, of: effect.name) {
                    try $0.append(JSON5Literal(entry: draft), toList: "effects", of: $0.root)
                }
            }
            let listed = entry.parameters.map(\.name)
            for parameter in effect.parameters where !listed.contains(parameter.name) {
                try editor.add(parameter, to: effect.name, isGuess: draft.guessed.contains(parameter.name))
            }
            for binding in draft.bindings where !entry.bindings.contains(where: { $0.argument == binding.argument }) {
                let node = try editor.entry(named: effect.name)
                let uniform = JSON5Literal.text(binding.uniform.rawValue)
                try editor.edit(checking: [], of: effect.name) { document in
                    guard let bind = node["bind"] else {
                        return try document.append(.object([(binding.argument, uniform)]), as: "bind", to: node)
                    }
                    try document.append(uniform, as: binding.argument, to: bind)
                }
            }
        }
    }

    /// Adds a param that the entry lacks.
    package mutating func add(_ parameter: ParameterDescription, to effect: String, isGuess: Bool = false) throws {
        try record { editor in
            let entry = try editor.entry(named: effect)
            try editor.edit(checking: [parameter], of: effect) {
                try $0.append(JSON5Literal(item: parameter, isGuess: isGuess), toList: "parameters", of: entry)
            }
        }
    }

    /// Writes the `defaultValue` of a param that the entry has. It must be within the entry's range, and is no longer a guess.
    package mutating func setDefault(
        of parameter: ParameterDescription, in effect: String, toPicture picture: FilePath? = nil
    ) throws {
        try record { editor in
            let items = try editor.entry(named: effect)["parameters"]
            let item = try Self.item(named: parameter.name, called: "param", in: items)
            let old = item["default"]
            let value = JSON5Literal(
                picture.map(ParameterValue.file) ?? .numbers(parameter.defaultValue), of: parameter, replacing: old,
                in: editor.path)
            try editor.edit(checking: [parameter], of: effect) { try $0.set("default", of: item, to: value) }
            let saved = try Self.item(
                named: parameter.name, called: "param", in: editor.entry(named: effect)["parameters"])
            if let guess = saved["guess"] { try editor.document.replace(guess, with: .bool(false)) }
        }
    }

    package mutating func setOffset(_ offset: SIMD2<Float>, of effect: String) throws {
        try record { editor in
            let entry = try editor.entry(named: effect)
            try editor.edit(checking: [], of: effect) {
                try $0.set("maxSampleOffset", of: entry, to: .numbers([offset.x, offset.y]))
            }
        }
    }

    /// Adds the chain or, if there is one of its name, gives that the draft's steps and values.
    package mutating func setChain(_ draft: ChainDraft) throws {
        try record { editor in
            func item(in document: JSON5Document) -> JSON5Node? {
                document.root["chains"]?.children.first { $0["name"]?.value == .string(draft.name) }
            }
            let contents = draft.contents(in: editor.path)
            try editor.edit(checking: [], of: draft.name) { document in
                guard item(in: document) != nil else {
                    let heading: [(key: String, value: JSON5Literal)] = [
                        ("name", .text(draft.name)), ("title", .text(JSON5Literal.title(from: draft.name))),
                    ]
                    let members = contents.filter { $0.key != "set" || !draft.shared.isEmpty }
                    return try document.append(.object(heading + members), toList: "chains", of: document.root)
                }
                for (key, value) in contents
                where key != "set" || !draft.shared.isEmpty || item(in: document)?[key] != nil {
                    try document.set(key, of: item(in: document)!, to: value)
                }
            }
        }
    }

    /// Gives a param's item, or a member of `bind`, another name.
    package mutating func rename(_ old: String, to new: String, in effect: String) throws {
        try record { editor in
            let entry = try editor.entry(named: effect)
            let bound = try entry["bind"]?.members().first { $0.key == old }
            try editor.edit(checking: [], of: effect) { document in
                if let bound { return try document.rename(bound, to: new) }
                try document.replace(
                    Self.item(named: old, called: "param", in: entry["parameters"])["name"]!, with: .text(new))
            }
        }
    }

    /// Puts the name last in `warmup`, unless it is there.
    package mutating func addToWarmUp(_ effect: String) throws {
        try record { editor in
            let warmup = try Catalog(editor.bytes, file: editor.path).warmup
            guard !warmup.contains(where: { $0.name == effect }) else { return }
            try editor.edit(checking: [], of: effect) { try $0.append(.text(effect), toList: "warmup", of: $0.root) }
        }
    }

    /// Writes the file whole or not at all, and only if it would change.
    ///
    /// Saves take turns under a lock. If the file has changed since it was opened, the edits are made again on what it
    /// holds now, so that both changes survive. If they no longer apply, this throws and leaves the file alone.
    package mutating func save() throws {
        guard bytes != bytesOnDisk else { return }
        try withFolderLock(for: path) {
            if try Self.contents(of: path) != bytesOnDisk {
                var latest = try CatalogEditor(path: path)
                for edit in unsavedEdits { try latest.record(edit) }
                self = latest
            }
            if bytes != bytesOnDisk { try AtomicFile.write(bytes, to: path) }
        }
        bytesOnDisk = bytes
        unsavedEdits = []
    }

    /// Makes an edit and keeps it for `save`. Edits that it makes in turn are part of it, and are not kept.
    private mutating func record(_ edit: @escaping Edit) throws {
        var edited = self
        try edit(&edited)
        document = edited.document
        unsavedEdits.append(edit)
    }

    /// Makes a change and reads it back. It is for use within `record`, which undoes it if this throws.
    private mutating func edit(
        checking parameters: [ParameterDescription], of effect: String, _ change: (inout JSON5Document) throws -> Void
    ) throws {
        try change(&document)
        let catalog = try Catalog(bytes, file: path)
        for parameter in parameters {
            let item = try catalog.entry(named: effect)?.parameters.first { $0.name == parameter.name }
            _ = try item?.description(as: parameter.type)
        }
    }

    private func requireUnused(_ name: String) throws {
        let catalog = try Catalog(bytes, file: path)
        if let entry = try catalog.entry(named: name) {
            throw Diagnostic("'\(name)' has an entry already", at: entry.place)
        }
        if let chain = catalog.chains.first(where: { $0.name == name }) {
            throw Diagnostic("'\(name)' is a chain already", at: chain.place)
        }
    }

    private func entry(named name: String) throws -> JSON5Node {
        try Self.item(named: name, called: "entry", in: document.root["effects"])
    }

    private static func item(named name: String, called noun: String, in list: JSON5Node?) throws -> JSON5Node {
        let items = try list?.elements() ?? []
        if let item = items.first(where: { $0["name"]?.value == .string(name) }) { return item }
        throw Diagnostic(unknown: noun, name, among: try items.compactMap { try $0["name"]?.string() }, at: list?.place)
    }

    private static func contents(of path: FilePath) throws -> [UInt8]? {
        path.exists ? try readFile(at: path) : nil
    }
}
