import EffectModel
import EffectProject
import MetalFrontEnd
import Support

/// Reads declarations for a build, and remembers each file's until it, or something that it depends on, is changed.
struct BuildReader: DeclarationReader {
    /// What is remembered of one file.
    private struct Record: Codable {
        let path: String
        let settings: CompilerSettings
        let inputs: StampedDependencies
        let declarations: Declarations

    }

    /// Of all the files that have been read.
    let dependencies = Locked(Dependencies())
    private let reader: MetalReader
    private let folder: FilePath

    /// `folder` is emptied whenever clang, this program or one of our `headers` is another.
    init(clang: FilePath, headers: FilePath, folder: FilePath) throws {
        let paths = try filesBelow(headers)
        let tools = ([clang, CurrentProcess.program] + paths).map(\.stamp)
        if Self.load(folder.appending("tools.json")) != tools {
            for name in ["headers", "declarations"] { try? folder.appending(name).removeTree() }
            try Self.store(tools, at: folder.appending("tools.json"))
        }
        let files = try paths.map {
            EmbeddedFile(
                path: $0.relative(to: headers)!.string, base64: try Data(readFile(at: $0)).base64EncodedString())
        }
        self.folder = folder
        reader = MetalReader(clang: clang, headers: files, workFolder: folder.appending("headers"))
    }

    func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations {
        let record = try record(of: file, settings: settings)
        dependencies.withLock { $0.formUnion(record.inputs.dependencies) }
        return record.declarations
    }

    private func record(of file: FilePath, settings: CompilerSettings) throws -> Record {
        let recordPath = folder.appending("declarations\(file.canonical)/record.json")
        if let record: Record = Self.load(recordPath), record.path == file.string, record.settings == settings,
            record.inputs.isCurrent()
        {
            return record
        }

        let recorder = DependencyRecorder()
        let declarations = try reader.read(file, settings: settings, recorder: recorder).declarations

        let record = Record(
            path: file.string, settings: settings, inputs: StampedDependencies(of: recorder),
            declarations: declarations)
        try Self.store(record, at: recordPath)
        return record
    }

    private static func load<Value: Decodable>(_ path: FilePath) -> Value? {
        try? JSONDecoder.forAnyFloat.decode(Value.self, from: Data(readFile(at: path)))
    }

    private static func store(_ value: some Encodable, at path: FilePath) throws {
        try makeFolder(path.parent)
        try AtomicFile.write(JSONEncoder.forAnyFloat.encode(value), to: path)
    }
}
