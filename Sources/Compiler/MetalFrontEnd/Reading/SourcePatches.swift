import Support

/// Edits to the copies of a user's files that clang reads. Every place that clang reports is taken back through them.
final class SourcePatches {
    private struct Patch: Equatable {
        let range: Range<Int>
        let text: String
    }

    let sources: SourceBuffers
    /// From each copy that clang was given to the canonical path of the file that it stands for.
    var copies: [FilePath: FilePath] = [:]
    /// By each file's canonical path, in the order of the text.
    private var patches: [FilePath: [Patch]] = [:]
    private var patchedBuffers: [FilePath: SourceBuffer] = [:]
    private var canonicalPaths: [FilePath: FilePath] = [:]

    init(of sources: SourceBuffers) { self.sources = sources }

    var count: Int { patches.values.map(\.count).reduce(0, +) }

    /// What clang is to read in place of the disk, by canonical path.
    var texts: [FilePath: [UInt8]] {
        let patched = patches.keys.map { ($0, buffer(of: $0).bytes) }
        return sources.unsaved.files.mapValues { Array($0.utf8) }.merging(patched) { $1 }
    }

    /// Returns false if it has been made already. Of two at one offset, the later comes first.
    @discardableResult
    func replace(_ range: Range<Int>, of source: SourceBuffer, with text: String) -> Bool {
        let (file, patch) = (source.file.canonical, Patch(range: range, text: text))
        let known = patches[file] ?? []
        guard range.upperBound <= source.bytes.count,
            !known.contains(where: { $0 == patch || $0.range.overlaps(range) })
        else { return false }
        patches[file, default: []].insert(patch, at: known.count { $0.range.lowerBound < range.lowerBound })
        patchedBuffers[file] = nil
        return true
    }

    @discardableResult
    func insert(_ text: String, at offset: Int, of source: SourceBuffer) -> Bool {
        replace(offset..<offset, of: source, with: text)
    }

    func has(_ text: String, at offset: Int, of source: SourceBuffer) -> Bool {
        patches[source.file.canonical]?.contains(Patch(range: offset..<offset, text: text)) ?? false
    }

    /// The user's offset for one of clang's, or nil if the file has no patches. A patch's own text is at its start.
    func originalOffset(_ offset: Int, in file: FilePath) -> Int? {
        guard !patches.isEmpty, let own = patches[canonicalPaths.memoized(file) { file.canonical }] else { return nil }
        var growth = 0
        for patch in own where offset >= patch.range.lowerBound + growth {
            if offset < patch.range.lowerBound + growth + patch.text.utf8.count { return patch.range.lowerBound }
            growth += patch.text.utf8.count - patch.range.count
        }
        return offset - growth
    }

    func originalPlace(_ place: SourcePlace) -> SourcePlace {
        guard originalOffset(0, in: place.file) != nil, let offset = buffer(of: place.file.canonical).offset(of: place),
            let original = originalOffset(offset, in: place.file)
        else { return place }
        return sources[place.file].place(at: original)
    }

    private func buffer(of file: FilePath) -> SourceBuffer {
        patchedBuffers.memoized(file) {
            var bytes = sources[file].bytes
            for patch in (patches[file] ?? []).reversed() {
                bytes.replaceSubrange(patch.range.clamped(to: bytes.indices), with: patch.text.utf8)
            }
            return SourceBuffer(bytes, of: file)
        }
    }
}
