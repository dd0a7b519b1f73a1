import EffectModel
import EffectProject
import MediaIO
import StitchFXHost
import Support

/// What the first `cases.json` of an effect or a chain starts from. Its pictures are copied beside it, since a golden
/// depends on no catalog.
package struct FirstCase {
    private static let usualSize: SIMD2<Float> = [400, 300]

    private var size: SIMD2<Float>?
    private var subject: FilePath?
    /// For image params.
    private var pictures: [String: FilePath] = [:]

    package init() {}

    package init(_ effect: ProjectEffect) {
        let bound = try? effect.bound()
        size = effect.usage.size
        subject = bound?.subject
        pictures = bound?.pictures ?? [:]
    }

    package init(_ chain: FoundChain<ProjectEffect>) { subject = try? chain.bound { try $0.bound() }.subject }

    func write(to path: FilePath, in store: GoldenStore, reading read: (FilePath) throws -> Picture) throws {
        // Case names have no dot, so these cannot be a golden's.
        let own = try ([("input", subject)] + pictures.sorted { $0.key < $1.key }.map { ("param.\($0)", $1) })
            .compactMap { name, file in
                try file.map { (name: "\(name).source.png", picture: try Self.reduced(read($0))) }
            }
        try makeFolder(path.parent)
        for (name, picture) in own where !path.sibling(name).mayExist { try picture.writePNG(to: path.sibling(name)) }

        var text = String(decoding: embeddedFiles["first-cases.json"]!, as: UTF8.self)
        var view = Self.usualSize
        if subject != nil {
            text.replace("../input.png", with: own[0].name)
            view = SIMD2(Float(own[0].picture.width), Float(own[0].picture.height))
        } else if case let shared = store.path.appending("input.png"), !shared.mayExist {
            try read(BundledSubject.landscape.reference).covering(width: Int(view.x), height: Int(view.y)).writePNG(
                to: shared)
        }
        view = size ?? view
        text.replace("[400, 300]", with: JSON5Literal.numbers([view.x, view.y]).json)
        text.replace(
            "\"touch\": [200, 150]", with: "\"touch\": " + JSON5Literal.numbers([view.x / 2, view.y / 2]).json)
        if !pictures.isEmpty {
            let members = pictures.keys.sorted().map { "\n    \"\($0)\": \"param.\($0).source.png\"" }
            text.replace("\"input\":", with: "\"set\": {\(members.joined(separator: ","))\n  },\n  \"input\":")
        }
        try AtomicFile.write(Array(text.utf8), to: path)
    }

    /// Whole, and no longer on a side than the usual view.
    private static func reduced(_ picture: Picture) throws -> Picture {
        let factor = min(1, usualSize.x / Float(max(picture.width, picture.height)))
        let sides = [picture.width, picture.height].map { max(1, Int((Float($0) * factor).rounded())) }
        return try picture.covering(width: sides[0], height: sides[1])
    }
}
