import EffectCatalog
import EffectModel

/// What `list` shows of one effect. The names of its members are the keys of `list --json`.
struct Listing: Encodable {
    struct Parameter: Encodable {
        let name: String
        let type: ParameterType
        let `default`, min, max, step: Value
    }

    /// In the notation of a catalog.
    enum Value: Encodable {
        case none
        case number(Float)
        case numbers([Float])
        case color(String)
        case colors([String])
    }

    struct Binding: Encodable {
        /// A library does not say what its source called it.
        let argument: String?
        let uniform: Uniform
    }

    let name: String
    let kind: EffectKind
    let title, summary: String?
    let interaction: Interaction
    let maxSampleOffset: [Float]
    let file: String
    let line: Int?
    let bindings: [Binding]
    let parameters: [Parameter]

    init(_ found: FoundEffect) throws {
        let description: EffectDescription
        switch found {
        case .source(let declaration, let file):
            let effect = try file.bindAndWarn(declaration)
            description = effect.description
            bindings = zip(declaration.arguments, effect.signature.sources).compactMap { argument, source in
                if case .uniform(let uniform) = source {
                    Binding(argument: argument.name, uniform: uniform)
                } else {
                    nil
                }
            }
        case .library(let effect, _), .prebuilt(let effect, _, _):
            description = effect.description
            bindings = Uniform.allCases.filter(description.reads.contains).map { Binding(argument: nil, uniform: $0) }
        }
        (name, kind, title, summary) = (description.name, description.kind, description.title, description.summary)
        interaction = description.interaction
        maxSampleOffset = [description.maxSampleOffset.x, description.maxSampleOffset.y]
        (file, line) = (found.place.file, found.place.line)
        parameters = description.parameters.map(Parameter.init)
    }

    /// Effects in `bundledFolder` are shown without their place in the cache.
    func text(bundledFolder: String?) -> String {
        let place = bundledFolder.map(file.hasPrefix) == true ? "bundled" : file + (line.map { ":\($0)" } ?? "")
        let heading = "\(name) (\(kind))  \(place)"
        let about = [title, summary].compactMap(\.self).joined(separator: ": ")
        let uniforms = bindings.map { [$0.argument ?? "\($0.uniform)", "uniform", "\($0.uniform)"] }
        let rows = uniforms + parameters.map(\.cells)
        return [heading, about.isEmpty ? "" : "  " + about, Console.table(rows, indent: "    ")]
            .filter { !$0.isEmpty }.joined(separator: "\n")
    }
}

extension Listing.Parameter {
    fileprivate init(_ parameter: ParameterDescription) {
        let limit = { (numbers: [Float]?) -> Listing.Value in
            numbers.map { $0.count == 1 ? .number($0[0]) : .numbers($0) } ?? .none
        }
        let start: Listing.Value =
            switch parameter.type {
            case .float, .float2, .float3, .float4: limit(parameter.defaultValue)
            case .floatArray: .numbers(parameter.defaultValue)
            case .color: ColorNotation.hex(of: parameter.defaultValue).first.map(Listing.Value.color) ?? .none
            case .colorArray: .colors(ColorNotation.hex(of: parameter.defaultValue))
            case .data, .image: .none
            }
        self.init(
            name: parameter.name, type: parameter.type, default: start, min: limit(parameter.minimum),
            max: limit(parameter.maximum), step: limit(parameter.step.map { [$0] }))
    }

    fileprivate var cells: [String] {
        let range = [("from", min), ("to", max), ("by", step)].compactMap { word, value in
            value.text.map { "\(word) \($0)" }
        }
        let start = `default`.text ?? (type == .image ? "(the input)" : "(empty)")
        return [name, "\(type)", start] + (range.isEmpty ? [] : [range.joined(separator: " ")])
    }
}

extension Listing.Value {
    /// As `--set` takes it.
    fileprivate var text: String? {
        switch self {
        case .none, .numbers([]), .colors([]): nil
        case .number(let number): Numbers.text([number])
        case .numbers(let numbers): Numbers.text(numbers)
        case .color(let color): color
        case .colors(let colors): colors.joined(separator: ",")
        }
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch self {
        case .none: try container.encodeNil()
        case .number(let number): try container.encode(number)
        case .numbers(let numbers): try container.encode(numbers)
        case .color(let color): try container.encode(color)
        case .colors(let colors): try container.encode(colors)
        }
    }
}
