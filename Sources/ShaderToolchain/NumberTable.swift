import SIMDCodeGen
import Support

/// The room in a library that a quick kernel reads its numbers from. It is linked with a mark in it, and filled
/// afterwards, so an edit that changes only numbers needs no compiler.
struct NumberTable {
    let numbers: [Float]
    /// A digest of all else that the library is made from, which therefore cannot hold it.
    let mark: Digest

    /// In assembly, so that clang cannot take the mark for the numbers.
    var definition: String {
        let name = SIMDKernel.numbersSymbol
        let lines = [
            ".pushsection .rodata", ".globl \(name)", ".hidden \(name)", ".balign 4", "\(name):",
            ".ascii \\\"\(mark)\\\"",
            ".zero \(4 * numbers.count)", ".popsection",
        ]
        return "__asm__(\"\(lines.joined(separator: "\\n"))\");\n"
    }

    func filling(_ library: [UInt8]) throws -> [UInt8] {
        guard !numbers.isEmpty else { return library }
        guard let start = Data(library).firstRange(of: Data(mark.description.utf8))?.lowerBound else {
            throw Diagnostic("the linker left the kernel's numbers out of its library")
        }
        var filled = library
        numbers.withUnsafeBytes { filled.replaceSubrange(start..<start + $0.count, with: $0) }
        return filled
    }
}
