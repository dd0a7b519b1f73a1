import EffectModel
import Support

extension JSON5Node {
    /// A bundled subject's name, or a picture's path from the catalog. The result is as `--input` takes it.
    func picture() throws -> FilePath {
        let text = try string()
        if let subject = BundledSubject(rawValue: text) { return subject.reference }
        guard ["png", "jpg", "jpeg"].contains(FilePath(text).pathExtension) else {
            let names = BundledSubject.allCases.map(\.rawValue).joined(separator: ", ")
            throw Diagnostic("'\(text)' is no subject; give the path of a PNG or a JPEG, or one of \(names)", at: place)
        }
        return place.file.sibling(text)
    }
}

extension JSON5Literal {
    /// What `JSON5Node.picture` reads as `picture`, in a catalog at `catalog`.
    init(picture: FilePath, in catalog: FilePath) {
        let path = picture.canonical.relative(to: catalog.parent.canonical) ?? picture.canonical
        self = .text(BundledSubject(reference: picture)?.rawValue ?? path.string)
    }
}
