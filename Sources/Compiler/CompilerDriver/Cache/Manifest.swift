import Support

/// What a request depended on last time, which is known only once its result has been made. The request leads to this,
/// and this with the files' present contents leads to the result.
private struct Manifest: Codable {
    let dependencies: Dependencies
    /// Of the answers, so that a result is never found through a later manifest that has others.
    let answers: Digest

    init(_ dependencies: Dependencies) throws {
        let encoder = JSONEncoder.forAnyFloat
        self.dependencies = dependencies
        answers = Digest(try dependencies.answers.map { Digest(of: try encoder.encode([$0: $1])).description }.sorted())
    }

    /// Nil if a file cannot be read.
    func key(for request: Digest, unsaved: UnsavedText) -> Digest? {
        let files = dependencies.files.sorted()
        guard let contents = try? files.map({ Digest(of: try unsaved.read($0)).description }) else { return nil }
        return Digest([request.description, answers.description] + files.map(\.string) + contents)
    }
}

extension Cache {
    /// Nil unless a result is known and still current. `recorder` is then told what it depends on.
    func result<Value: Decodable>(of request: Digest, recorder: DependencyRecorder) -> Value? {
        guard let manifest: Manifest = record(request),
            manifest.dependencies.hasCurrentAnswers(by: FileProber(unsaved: recorder.unsaved)),
            let key = manifest.key(for: request, unsaved: recorder.unsaved), let value: Value = record(key)
        else { return nil }
        recorder.add(manifest.dependencies)
        return value
    }

    /// Keeps nothing if a file has changed during the compile, as the result may then be of other contents.
    func setResult(of request: Digest, to value: some Encodable, recordedBy recorder: DependencyRecorder) throws {
        let manifest = try Manifest(recorder.dependencies)
        guard let key = manifest.key(for: request, unsaved: recorder.unsaved), recorder.isCacheable else { return }
        try setRecord(key, to: value)
        try setRecord(request, to: manifest)
    }
}
