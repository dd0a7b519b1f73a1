import CodeGen
import Support

/// The space in a library that its interpreter reads bytecode from. It is linked with a marker in it, and filled
/// afterwards, so an edit needs no compiler unless it changes the effect's description or outgrows the space.
struct BytecodeSlot {
    private static let leastSize = 64 << 10

    /// A digest of all that the empty library is made from, which therefore cannot hold it.
    let marker: Digest
    private let bytecode: Bytecode
    private let size: Int

    init(for bytecode: Bytecode, inLibraryOf parts: [String]) {
        self.bytecode = bytecode
        size = sequence(first: Self.leastSize) { 2 * $0 }.first { $0 >= bytecode.bytes.count }!
        marker = Digest(["quick", "\(size)"] + parts)
    }

    var definition: String {
        "const _Alignas(8) char \(Bytecode.symbol)[\(size)] = \"\(marker)\";\n"
    }

    func filling(_ library: [UInt8]) throws -> [UInt8] {
        guard let start = library.offset(of: marker.description.utf8) else {
            throw Diagnostic("the linker left the space for bytecode out of its library")
        }
        var filled = library
        filled.replaceSubrange(start..<start + bytecode.bytes.count, with: bytecode.bytes)
        return filled
    }
}
