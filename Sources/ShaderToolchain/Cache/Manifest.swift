import Support

// Which files a result depends on is known only once it has been made. So a request leads to a manifest, which lists the
// files that it read last time, and the request with those files' present contents leads to the result.
extension Cache {
    func result<Value: Decodable>(of request: Digest, includeFolders: [String] = []) -> Value? {
        guard let manifest: [String] = record(request),
            let (key, _) = key(request, files: manifest, includeFolders: includeFolders)
        else { return nil }
        return record(key)
    }

    /// Keeps nothing if a file has changed since `barrier`, as the result may then be of other contents.
    func setResult(
        of request: Digest, to value: some Encodable, files: [String], includeFolders: [String] = [],
        readAfter barrier: Int
    ) throws {
        guard let (key, headers) = key(request, files: files, includeFolders: includeFolders),
            (files + headers).allSatisfy({ FileStamp.isUnchanged($0, since: barrier) })
        else { return }
        try setRecord(key, to: value)
        try setRecord(request, to: files)
    }

    /// `headers` are those that the files name and that exist. They count even if unread, since `__has_include` can tell.
    private func key(_ request: Digest, files: [String], includeFolders: [String]) -> (key: Digest, headers: [String])?
    {
        guard let contents = try? files.map({ try readFile(at: $0) }) else { return nil }
        let headers = zip(files, contents).flatMap { file, bytes in
            NamedHeader.all(in: bytes).flatMap { $0.paths(from: file, includeFolders: includeFolders) }
        }.filter { access($0, F_OK) == 0 }
        return (Digest([request.description] + files + contents.map { Digest(of: $0).description } + headers), headers)
    }
}
