import EffectModel
import Support

/// A target's build settings, from its project and its `.xcconfig` files. A later assignment overrides an earlier one.
struct XcodeSettings {
    /// One `KEY[condition] = value`.
    private struct Assignment {
        let value: String
        /// A pattern for the SDKs that it is for.
        let sdk: String?
    }

    /// The most characters that one setting may expand to.
    private static let lengthLimit = 1 << 16

    private let configuration: String
    private var assignments: [String: [Assignment]] = [:]

    init(configuration: String, root: FilePath, project: String, target: String) {
        self.configuration = configuration
        for key in ["SRCROOT", "SOURCE_ROOT", "PROJECT_DIR"] { set(key, to: root.string.escaping([" ": "\u{1}"])) }
        set("PROJECT_NAME", to: project)
        set("TARGET_NAME", to: target)
        set("CONFIGURATION", to: configuration)
    }

    /// `key` may have conditions, as in `KEY[sdk=iphoneos*]`.
    mutating func set(_ key: String, to value: String) {
        let parts = key.split(whereSeparator: "[], ".contains)
        func condition(_ name: String) -> String? {
            parts.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
        }
        guard let name = parts.first, condition("config").map({ glob($0, matches: configuration) }) ?? true else {
            return
        }
        assignments[String(name), default: []].append(Assignment(value: value, sdk: condition("sdk")))
    }

    /// A file that is not there is noted, since those of CocoaPods and those with secrets are seldom committed.
    mutating func add(configurationFile file: FilePath, reading inputs: DefinitionFiles, within outer: [FilePath] = [])
        throws
    {
        guard file.exists else { return inputs.noteMissing(file) }

        for (number, whole) in zip(1..., try inputs.read(file).lines) {
            let line = whole[..<(whole.firstRange(of: "//")?.lowerBound ?? whole.endIndex)].trimmed
            let place = SourcePlace(file: file, line: number)
            if line.hasPrefix("#include"), case let parts = line.split(separator: "\""), parts.count > 1 {
                let other = file.parent.resolving(String(parts[1])).shortened
                guard !(outer + [file]).contains(other) else {
                    throw Diagnostic("this file includes itself", at: place)
                }
                guard other.exists || !line.hasPrefix("#include?") else { continue }
                try add(configurationFile: other, reading: inputs, within: outer + [file])
            } else if let (key, value) = Self.assignment(in: line) {
                set(key, to: value)
            } else if !line.isEmpty {
                throw Diagnostic("expected 'SETTING = value' or '#include \"file\"'", at: place)
            }
        }
    }

    /// What the Metal compiler is given.
    func metal(from root: FilePath) -> CompilerSettings {
        var folders = list("MTL_HEADER_SEARCH_PATHS")
        var settings = CompilerSettings(macros: list("MTL_PREPROCESSOR_DEFINITIONS"))
        var version = text("MTL_LANGUAGE_REVISION")
        var flags = list("MTL_COMPILER_FLAGS")[...]
        while let flag = flags.popFirst() {
            if flag.hasPrefix("-std=") { version = flag }
            guard flag.hasPrefix("-I") || flag.hasPrefix("-D"),
                let value = flag.count > 2 ? String(flag.dropFirst(2)) : flags.popFirst()
            else { continue }
            if flag.hasPrefix("-I") { folders.append(value) } else { settings.macros.append(value) }
        }
        settings.includeFolders = folders.flatMap { written -> [FilePath] in
            guard written.hasSuffix("/**") else { return [root.resolving(written)] }
            return (try? FileTree(at: root.resolving(String(written.dropLast(3)))) { _ in false })?.folders ?? []
        }.map(\.shortened)
        if platforms == [.macOS] { settings.macros.insert("TARGET_OS_OSX", at: 0) }
        settings.chosenVersion =
            MetalVersion.allCases.first { version.filter(\.isNumber) == $0.rawValue.filter(\.isNumber) }
            ?? platforms.compactMap { $0.metalVersion(deployingTo: text($0.deploymentSetting)) }.min()
        return settings
    }

    /// The words of a setting, split as a shell would.
    func list(_ key: String) -> [String] {
        var words = [""]
        var quote: Character?
        var characters = text(key)[...]
        while let character = characters.popFirst() {
            switch character {
            case "\\": words[words.count - 1] += characters.popFirst().map(String.init) ?? ""
            case quote: quote = nil
            case "\"" where quote == nil, "'" where quote == nil: quote = character
            case _ where character.isWhitespace && quote == nil: words.append("")
            // The checkout's own path may have spaces that its author's had not.
            default: words[words.count - 1].append(character == "\u{1}" ? " " : character)
            }
        }
        return words.filter { !$0.isEmpty }
    }

    /// A project keeps deployment targets for platforms that it is not built for.
    private var platforms: [ApplePlatform] {
        let names = text("SUPPORTED_PLATFORMS", sdk: nil) + " " + text("SDKROOT", sdk: nil)
        let named = ApplePlatform.allCases.filter { names.contains($0.sdk) }
        return named.isEmpty ? ApplePlatform.allCases : named
    }

    private func text(_ key: String) -> String { text(key, sdk: platforms[0].sdk) }

    private func text(_ key: String, sdk: String?) -> String {
        var known: [String: String] = [:]
        func value(of key: String) -> String {
            // A setting that refers to itself by way of another finds it empty.
            if let text = known[key] { return text }
            known[key] = ""
            var text = ""
            for assignment in assignments[key, default: []] {
                guard assignment.sdk.map({ glob($0, matches: sdk ?? "") }) ?? true else { continue }
                text = Self.expanding(assignment.value) { [text] in
                    $0 == "inherited" || $0 == key ? text : value(of: $0)
                }
            }
            known[key] = text
            return text
        }
        return value(of: key)
    }

    /// Replaces each `$(NAME)` and `${NAME}`, the inner ones first. An unknown name is empty, as in Xcode.
    private static func expanding(_ text: String, by value: (String) -> String) -> String {
        var open = [""]
        for character in text where open[open.count - 1].utf8.count < lengthLimit {
            if "({".contains(character), open[open.count - 1].last == "$" {
                open[open.count - 1].removeLast()
                open.append("")
            } else if ")}".contains(character), open.count > 1 {
                let name = open.removeLast().prefix { $0 != ":" }
                open[open.count - 1] += value(String(name))
            } else {
                open[open.count - 1].append(character)
            }
        }
        return open.joined()
    }

    /// The `=` is the first outside a condition's brackets.
    private static func assignment(in line: String) -> (key: String, value: String)? {
        var isInCondition = false
        let equals = line.firstIndex {
            if "[]".contains($0) { isInCondition = $0 == "[" }
            return $0 == "=" && !isInCondition
        }
        guard let equals, line.utf8.first?.isInWord == true else { return nil }
        let value = line[equals...].dropFirst().trimmed
        return (line[..<equals].trimmed, value.hasSuffix(";") ? String(value.dropLast()) : value)
    }
}
