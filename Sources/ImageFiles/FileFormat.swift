/// Tells a file's format from its first bytes, so that a refusal can say what the file really is.
enum FileFormat {
    private static let pngSignature: [UInt8] = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]

    /// Each character of a mark is one byte. The first match wins.
    private static let others: [(name: String, offset: Int, marks: [String])] = [
        ("a JPEG", 0, ["\u{ff}\u{d8}\u{ff}"]),
        ("a GIF", 0, ["GIF8"]),
        ("a WebP", 8, ["WEBP"]),
        ("an AVIF", 4, ["ftypavif", "ftypavis"]),
        ("a HEIC", 4, ["ftyphei", "ftyphev", "ftypmif1"]),
        ("a video", 4, ["ftyp"]),
        ("a TIFF", 0, ["II*\0", "MM\0*"]),
        ("a BMP", 0, ["BM"]),
        ("a Photoshop", 0, ["8BPS"]),
        ("a PDF", 0, ["%PDF"]),
        ("an SVG", 0, ["<svg"]),
    ]

    /// Why a file that starts with `bytes` cannot be read as a picture, if it cannot.
    static func objection(to bytes: [UInt8]) -> String? {
        func has(_ mark: String, at offset: Int) -> Bool {
            bytes.dropFirst(offset).starts(with: mark.unicodeScalars.map { UInt8($0.value) })
        }
        if bytes.isEmpty { return "the file is empty" }
        if pngSignature.starts(with: bytes.prefix(pngSignature.count)) {
            return has("CgBI", at: 12) ? "Xcode has optimised this PNG for iOS; use the original" : nil
        }
        if has("version https://git-lfs", at: 0) { return "it is a Git LFS pointer; run 'git lfs pull'" }
        let other = others.first { format in format.marks.contains { has($0, at: format.offset) } }
        return other.map { "it is \($0.name) file; convert it to PNG" } ?? "it is not a PNG file"
    }
}
