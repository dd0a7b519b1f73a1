import EffectModel
import Support

/// What a generated file says of its effects, apart from its layout, its comments and the helpers that a release adds.
/// Two files with the same facts serve an app alike.
struct GeneratedFacts: Equatable {
    /// Of the SwiftUI form, by effect name: what the shader is passed, and the modifier that it is given to.
    private(set) var calls: [String: String] = [:]
    /// By effect name: the factories' labels and defaults, and the offset.
    private(set) var details: [String: [String]] = [:]
    /// By each chain's factory: its labels, defaults and steps.
    private(set) var chains: [String: [String]] = [:]
    private(set) var warmUps: [String] = []
    private(set) var forms: Set<GeneratedSwift.Form> = []

    init(_ bytes: [UInt8]) {
        let code = bytes.lines.filter { !$0.trimmed.hasPrefix("//") }.joined().filter { !$0.isWhitespace && $0 != "`" }
            .replacing(",)", with: ")").replacing(",]", with: "]")
        var effects: [Substring: String] = [:]
        var modifier = ""
        for member in code.split(separator: "nonisolated") {
            let text = member.prefix { $0 != "}" }
            let factory = text.trimmingPrefix("static").dropFirst("func".count).prefix { $0 != "(" && $0 != ":" }
            if text.hasPrefix("staticfuncwarmUp()") || text.hasPrefix("funcwarmUp(on") {
                warmUps += member.matches(of: /(?:ShaderCatalog|self)\.(\w+)\(/).map { String($0.1) }
            } else if text.contains("->Self{Self(step1:") || text.contains("->[StitchFXHost.Effect]{") {
                chains[String(factory), default: []].append(String(text))
            } else if let found = text.firstMatch(of: /library:_library,name:"(.*?)"\),arguments:(.*)/) {
                let name = String(found.1)
                effects[factory] = name
                calls[name] = found.2.matches(of: /[\[,]\.(\w+)/).map(\.1).joined(separator: ",")
                details[name, default: []].append(String(text))
                forms.insert(.swiftUI)
            } else if let found = text.firstMatch(of: /try_effect\(named:"(.*?)"\)/) {
                details[String(found.1), default: []].append(String(text))
                forms.insert(.host)
            } else if text.hasPrefix("staticvar"),
                let name = effects[text.dropFirst("staticvar".count).prefix { $0 != ":" }]
            {
                details[name, default: []].append(String(text))
            } else if text.contains("->Self{"), let name = effects[factory] {
                calls[name]? += " " + modifier
            }
            if let type = member.matches(of: /struct(\w+Effect):Sendable/).last { modifier = String(type.1) }
        }
    }
}
