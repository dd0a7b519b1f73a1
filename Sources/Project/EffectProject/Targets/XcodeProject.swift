import EffectModel
import Support

/// Reads the targets of a `project.pbxproj`.
struct XcodeProject {
    static let fileName = "project.pbxproj"

    private let file: FilePath
    private let objects: [String: PropertyList]
    private let project: PropertyList
    /// Xcode's `SRCROOT`.
    private let root: FilePath
    /// Of each file and group, by its id. One that is in an SDK or is built has none.
    private var paths: [String: FilePath] = [:]
    private let inputs: DefinitionFiles

    init(at file: FilePath, reading inputs: DefinitionFiles) throws {
        self.file = file
        self.inputs = inputs
        let bytes = try inputs.read(file)
        guard !bytes.starts(with: "<?xml".utf8) else {
            throw UnreadDefinition("it is saved as XML, until Xcode next saves it", at: SourcePlace(file: file))
        }
        let document = try PropertyList(bytes, file: file)
        objects = document["objects"]?.members ?? [:]
        guard let project = objects[document["rootObject"]?.text ?? ""] else {
            throw Diagnostic(
                "its rootObject is not among its objects; restore the file",
                at: SourcePlace(file: file, line: document.line ?? 1))
        }
        self.project = project
        root = file.parent.parent.canonical.resolving(project["projectDirPath"]?.text ?? "")
        _ = try object(project["mainGroup"]?.text ?? "mainGroup", namedBy: project)
        placeFiles()
    }

    func targets() throws -> [BuildTarget] {
        try objects(listedAt: "targets", in: project).filter { $0.object["isa"]?.text == "PBXNativeTarget" }.map {
            try target($0.object, id: $0.id)
        }
    }

    private func target(_ definition: PropertyList, id: String) throws -> BuildTarget {
        let name = definition["name"]?.text ?? id
        let settings = try settings(of: definition, named: name)
        let product = definition["productType"]?.text ?? ""
        let isInAnotherProcess = [".framework", ".library", ".bundle"].contains { product.contains($0) }
        var target = BuildTarget(name: name, kind: isInAnotherProcess ? .framework : .app)
        target.settings = settings.metal(from: root)
        target.excludedNames = settings.list("EXCLUDED_SOURCE_FILE_NAMES")

        for (_, phase) in try objects(listedAt: "buildPhases", in: definition) {
            // Xcode compiles Metal among the resources too.
            let isSources = phase["isa"]?.text == "PBXSourcesBuildPhase"
            guard isSources || phase["isa"]?.text == "PBXResourcesBuildPhase" else { continue }
            // It passes over an item whose file is gone, as merges often leave.
            let files = (phase["files"]?.texts ?? []).compactMap { paths[objects[$0]?["fileRef"]?.text ?? ""] }
            for file in files where isSources || file.kind == .metal { target.add(file) }
        }
        addSynchronizedFolders(to: &target, own: definition["fileSystemSynchronizedGroups"]?.texts ?? [], id: id)
        return target
    }

    /// An exception takes a file out of a target that has its folder, and puts it into one that does not.
    private func addSynchronizedFolders(to target: inout BuildTarget, own: [String], id: String) {
        for (groupID, folder) in paths where objects[groupID]?["isa"]?.text == "PBXFileSystemSynchronizedRootGroup" {
            let group = objects[groupID]!
            let sets = (group["exceptions"]?.texts ?? []).compactMap { objects[$0] }.filter { $0["target"]?.text == id }
            let exceptions = sets.flatMap { $0["membershipExceptions"]?.texts ?? [] }.map {
                folder.appending($0).canonical
            }
            if own.contains(groupID) {
                let copied = (group["explicitFolders"]?.texts ?? []).map { folder.appending($0).canonical }
                target.folders.append(BuildTarget.Folder(folder.resolving(""), except: exceptions + copied))
            } else {
                for file in exceptions { target.add(file) }
                target.folders += exceptions.filter(\.isFolder).map { BuildTarget.Folder($0, except: []) }
            }
        }
    }

    /// Those of the configuration that ships. Each layer overrides the one before it.
    private func settings(of target: PropertyList, named name: String) throws -> XcodeSettings {
        let lists = [project, target].compactMap { objects[$0["buildConfigurationList"]?.text ?? ""] }
        let wanted = lists.compactMap { $0["defaultConfigurationName"]?.text }.first ?? "Release"
        var settings = XcodeSettings(configuration: wanted, root: root, project: file.parent.stem, target: name)
        for list in lists {
            let all = try objects(listedAt: "buildConfigurations", in: list).map(\.object)
            guard let configuration = all.first(where: { $0["name"]?.text == wanted }) ?? all.first else { continue }
            let inFolder = configuration["baseConfigurationReferenceRelativePath"]?.text.flatMap {
                paths[configuration["baseConfigurationReferenceAnchor"]?.text ?? ""]?.appending($0)
            }
            if let base = paths[configuration["baseConfigurationReference"]?.text ?? ""] ?? inFolder {
                try settings.add(configurationFile: base.resolving("").shortened, reading: inputs)
            }
            for (key, value) in (configuration["buildSettings"]?.members ?? [:]).sorted(by: { $0.key < $1.key }) {
                settings.set(key, to: value.text ?? value.texts.joined(separator: " "))
            }
        }
        return settings
    }

    private mutating func placeFiles() {
        var waiting = [(id: project["mainGroup"]?.text ?? "", folder: Optional(root))]
        var seen: Set<String> = []
        while let (id, folder) = waiting.popLast() {
            guard seen.insert(id).inserted else { continue }
            paths[id] = path(of: id, in: folder)
            waiting += (objects[id]?["children"]?.texts ?? []).map { ($0, paths[id]) }
        }
        for id in objects.keys where !seen.contains(id) { paths[id] = path(of: id, in: nil) }
    }

    private func path(of id: String, in group: FilePath?) -> FilePath? {
        guard let object = objects[id], let tree = object["sourceTree"]?.text else { return nil }
        let written = object["path"]?.text ?? ""
        if written.hasPrefix("/") { return FilePath(written) }
        return (tree == "<group>" ? group : tree == "SOURCE_ROOT" ? root : nil)?.appending(written)
    }

    private func objects(listedAt key: String, in owner: PropertyList) throws -> [(id: String, object: PropertyList)] {
        try (owner[key]?.texts ?? []).map { ($0, try object($0, namedBy: owner)) }
    }

    private func object(_ id: String, namedBy owner: PropertyList) throws -> PropertyList {
        guard let object = objects[id] else {
            throw Diagnostic(
                "this names '\(id)', which is not among the project's objects; restore it",
                at: SourcePlace(file: file, line: owner.line))
        }
        return object
    }
}
