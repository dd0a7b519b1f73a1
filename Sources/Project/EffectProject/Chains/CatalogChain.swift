import EffectModel
import Support

/// An item of a catalog's `chains`. Its values stay as written until the steps' effects give them types.
package struct CatalogChain: Sendable {
    /// One effect of the chain.
    package struct Step: Sendable {
        package static let keys = ["effect", "set"]

        package let effect: String
        package let place: SourcePlace
        package let settings: [JSON5Node.Member]
    }

    package static let keys = ["name", "title", "summary", "subject", "set", "steps"]
    package static let stepLimit = 16

    package let name: String
    package let place: SourcePlace
    package let title, summary: String?
    package let subject: FilePath?
    package let steps: [Step]
    /// For each step that has the param and does not set it.
    package let sharedSettings: [JSON5Node.Member]

    init(_ node: JSON5Node) throws {
        let fields = try Fields(of: node, keys: Self.keys)
        name = try fields.required("name").string()
        place = try fields.required("name").place
        // It names files and Swift functions.
        guard name.utf8.first.map({ !"0123456789".utf8.contains($0) }) == true, name.utf8.allSatisfy(\.isInWord) else {
            throw Diagnostic("a chain is named as a function is, with letters, digits and '_'", at: place)
        }
        title = try fields["title"]?.string()
        summary = try fields["summary"]?.string()
        subject = try fields["subject"]?.picture()
        sharedSettings = try fields["set"]?.members() ?? []
        steps = try fields.required("steps").elements().map { item in
            let fields = try Fields(of: item, keys: Step.keys)
            let effect = try fields.required("effect")
            return Step(effect: try effect.string(), place: effect.place, settings: try fields["set"]?.members() ?? [])
        }
        guard (1...Self.stepLimit).contains(steps.count) else {
            throw Diagnostic(
                "a chain has from 1 to \(Self.stepLimit) steps, not \(steps.count)", at: fields["steps"]?.place)
        }
    }
}
