import EffectLoader
import EffectModel
import EffectProject
import StitchFXHost
import Support

/// What `list` shows of one effect. The names of its members are the keys of `list --json`.
package struct EffectListing: Encodable {
    /// A param, with its values in a catalog's notation.
    struct Parameter: Encodable {
        let name: String
        let type: String
        let `default`, min, max, step: JSON5Literal
        /// Of a scene's param: its values in prose and, if they are a few words, as a list.
        var takes: String?
        var choices: [String]?
    }

    /// A uniform that the effect reads.
    struct Binding: Encodable {
        /// A library does not say what its source called it.
        let argument: String?
        let uniform: Uniform
    }

    let name: String
    var kind: String
    let title, summary: String?
    var interaction = Interaction.tap
    var maxSampleOffset = SIMD2<Float>.zero
    /// A scene has none.
    var file: FilePath?
    var line: Int?
    /// Only a plugin library says.
    var hasGPUCode: Bool?
    var bindings: [Binding]
    let parameters: [Parameter]
    /// As `--input` takes it.
    var subject: FilePath?
    /// Only a chain has them.
    var steps: [Step]?

    /// Lists the effects at `root`, or with none those of `./Effects`, the bundled ones and the scenes. A fault goes to the
    /// loader's `warn`, and stops nothing else.
    package static func all(at root: FilePath?, settings: CompilerSettings, loader: EffectLoader) throws -> (
        listings: [Self], text: String, isClean: Bool
    ) {
        let bundled = root == nil ? try loader.bundledFolder(settings: settings) : nil
        var listings: [Self] = []
        var isClean = true
        for folder in [root ?? EffectFinder.localFolder, bundled].compactMap(\.self) {
            let shadowed = Set(listings.map(\.name))
            let index = try ProjectIndex(
                of: Project(at: folder, settings: folder == bundled ? settings.completed : settings), reader: loader)
            let informed = Dictionary(loader.addingUsage(to: index.effects).map { ($0.declaration.id, $0) }) {
                first, _ in first
            }
            let isFolderClean = index.forEachEffect(report: loader.warn) { effect in
                if !shadowed.contains(effect.name) {
                    listings.append(try Self(informed[effect.declaration.id]!, loader: loader))
                }
            }
            isClean = isClean && isFolderClean
            for chain in index.project.chains(of: index.effects.map { informed[$0.declaration.id]! })
            where !shadowed.contains(chain.name) {
                do { listings.append(Self(try chain.bound { try $0.bound() }, at: chain.entry.place)) } catch {
                    error.diagnostics.forEach(loader.warn)
                    isClean = false
                }
            }
        }
        if root == nil { listings = (listings + SceneKind.allCases.map(Self.init)).uniqued(by: \.name) }
        return (listings, listings.map { $0.text(bundledFolder: bundled) }.joined(separator: "\n\n"), isClean)
    }

    private init(_ effect: ProjectEffect, loader: EffectLoader) throws {
        let bound = try loader.bind(effect)
        self.init(bound, at: effect.place)
        if effect.file.kind == .metal {
            bindings = bound.signature.bindings.map { Binding(argument: $0.argument, uniform: $0.uniform) }
        }
        if effect.file.kind == .library {
            hasGPUCode = try loader.plugin(at: effect.file).effect(named: name).gpuCode != nil
        }
    }

    /// `naming` gives what stands for a picture.
    package init(_ bound: BoundEffect, at place: SourcePlace, naming: (FilePath) -> FilePath = \.self) {
        self.init(
            bound.description, at: place, subject: bound.subject.map(naming), pictures: bound.pictures.mapValues(naming)
        )
    }

    init(
        _ description: EffectDescription, at place: SourcePlace, subject: FilePath?, pictures: [String: FilePath]
    ) {
        self.subject = subject
        name = description.name
        kind = description.kind.rawValue
        title = description.title
        summary = description.summary
        interaction = description.interaction
        maxSampleOffset = description.maxSampleOffset
        file = place.file
        line = place.line
        bindings = Uniform.allCases.filter(description.reads.contains).map { Binding(argument: nil, uniform: $0) }
        parameters = description.parameters.map { Parameter($0, picture: pictures[$0.name]) }
    }

    package init(_ scene: SceneKind) {
        name = scene.rawValue
        kind = "scene"
        title = scene.title
        summary = scene.summary
        bindings = [Uniform.size, .touchAge].map { Binding(argument: nil, uniform: $0) }
        parameters = scene.parameters.map { parameter in
            Parameter(
                name: parameter.rawValue, type: "text", default: .text(SceneSettings(scene).text(of: parameter)),
                min: .null, max: .null, step: .null, takes: parameter.expectation, choices: parameter.choices)
        }
    }

    /// Effects in `bundledFolder` are shown without their place in the cache.
    private func text(bundledFolder: FilePath?) -> String {
        let ownFile = file.flatMap { bundledFolder.flatMap($0.relative) == nil ? $0 : nil }
        let place = ownFile.map { SourcePlace(file: $0, line: line).description } ?? "bundled"
        let heading = "\(name) (\(kind))  \(place)" + (hasGPUCode.map { $0 ? "  CPU and GPU" : "  CPU only" } ?? "")
        let about = [title, summary].compactMap(\.self).joined(separator: ": ")
        let uniforms = bindings.map { [$0.argument ?? "\($0.uniform)", "uniform", "\($0.uniform)"] }
        let order = steps.map { "  " + $0.map(\.effect).joined(separator: ", then ") } ?? ""
        let rows = uniforms + parameters.map(\.cells)
        return [heading, about.isEmpty ? "" : "  " + about, order, textTable(rows, indent: "    ")]
            .filter { !$0.isEmpty }.joined(separator: "\n")
    }
}

extension EffectListing.Parameter {
    fileprivate init(_ parameter: ParameterDescription, picture: FilePath?) {
        func limit(_ numbers: [Float]?) -> JSON5Literal { numbers.map(JSON5Literal.numbers) ?? .null }
        self.init(
            name: parameter.name, type: parameter.type.rawValue,
            default: picture.map { .text($0.string) } ?? JSON5Literal(defaultOf: parameter),
            min: limit(parameter.minimum),
            max: limit(parameter.maximum), step: limit(parameter.step.map { [$0] }))
    }

    fileprivate var cells: [String] {
        let range =
            [("from", min), ("to", max), ("by", step)].compactMap { word, value in
                value.settingText.map { "\(word) \($0)" }
            } + [takes].compactMap(\.self)
        let start = `default`.settingText ?? (type == ParameterType.image.rawValue ? "(the input)" : "(empty)")
        return [name, type, start] + (range.isEmpty ? [] : [range.joined(separator: " ")])
    }
}

extension JSON5Literal {
    /// As `--set` takes it.
    fileprivate var settingText: String? {
        switch self {
        case .null, .bool, .object: nil
        case .number(let number): number.shortText
        case .text(let text): text
        case .list(let elements): elements.isEmpty ? nil : elements.compactMap(\.settingText).joined(separator: ",")
        }
    }
}
