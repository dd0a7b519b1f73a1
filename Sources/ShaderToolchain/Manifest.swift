import Support

// Which files a result depends on is known only once it has been made. So a request leads to a manifest, which lists the
// files that it read last time, and the request with those files' present contents leads to the result.
extension Cache {
    func result<Value: Decodable>(of request: Digest) -> Value? {
        guard let manifest: [String] = record(request), let key = key(request, files: manifest) else { return nil }
        return record(key)
    }

    /// Keeps nothing if a file has changed since `barrier`, as the result may then be of other contents.
    func setResult(of request: Digest, to value: some Encodable, files: [String], readAfter barrier: Int) throws {
        guard let key = key(request, files: files), files.allSatisfy({ FileStamp.isUnchanged($0, since: barrier) })
        else { return }
        try setRecord(key, to: value)
        try setRecord(request, to: files)
    }

    private func key(_ request: Digest, files: [String]) -> Digest? {
        try? Digest([request.description] + files.flatMap { [$0, try Digest(of: readFile(at: $0)).description] })
    }
}
