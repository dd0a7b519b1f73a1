/// Replaces our headers' names for things with Metal's.
package func inMetalSpelling(_ text: String) -> String {
    var text = text.replacing("_Float16", with: "half")
    if text.contains("__") {
        text = text.replacing(/(?:::)?__stitchfx_metal(?:_\d+)?::/, with: "metal::")
            .replacing("__stitchfx_swiftui::", with: "SwiftUI::").replacing("__stitchfx::", with: "")
            .replacing(/\s\(aka '(?:struct )?__stitchfx_reserved'\)/, with: "")
            .replacing("__stitchfx_reserved", with: "reserved")
        for (ours, users) in ASTParser.renamedIdentifiers { text.replace(ours, with: users) }
    }
    // A regular expression is compiled at each use, and a list of completions has hundreds of texts.
    guard ["vec<", "known<", "packed<", "matrix<", "std::", "aka"].contains(where: text.contains) else { return text }
    return text.replacing("std::initializer_list", with: "initializer_list")
        .replacing(/known<(\w+), [^>]*>/) { "\($0.1)" }
        .replacing(/vec<unsigned (\w+), (\d)>/) { "u\($0.1)\($0.2)" }
        .replacing(/vec<(\w+), (\d)>/) { "\($0.1)\($0.2)" }
        .replacing(/packed<(\w+)>/) { "packed_\($0.1)" }
        .replacing(/matrix<(\w+), (\d), (\d)>/) { "\($0.1)\($0.2)x\($0.3)" }
        .replacing(/matrix<(\w+), (\d)>/) { "\($0.1)\($0.2)x\($0.2)" }
        .replacing(/'((?:const )?)(?:V|Mask|Color|Column|Row)' \(aka '(?:const )?([^']*)'\)/) { "'\($0.1)\($0.2)'" }
        .replacing(/'([^']*)' \(aka '(?:metal::)?\1'\)/) { "'\($0.1)'" }
        .replacing(/'((?:const )?)metal::([^']*)' \(aka '\1\2'\)/) { "'\($0.1)\($0.2)'" }
}
