/// Whether each word of `name`, such as `glass::frost`, stands whole somewhere in `text`. It tells cheaply which files
/// may be about something, even those that cannot be parsed.
package func isMentioned(_ name: String, in text: [UInt8]) -> Bool {
    func isSeparator(_ byte: UInt8) -> Bool { byte < 0x80 && byte != UInt8(ascii: "_") && isalnum(Int32(byte)) == 0 }
    let words = text.split(whereSeparator: isSeparator)
    return Array(name.utf8).split(whereSeparator: isSeparator).allSatisfy(words.contains)
}
