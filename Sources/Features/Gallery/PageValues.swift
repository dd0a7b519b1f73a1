import EffectModel
import EffectProject
import LiveReload
import Rendering
import StaticChecks
import Support

/// The page's values for an effect's params, parsed and checked.
struct PageValues {
    /// By the params' names. The only paths among them are those of `pictures` and of the command line.
    private(set) var values: [String: ParameterValue] = [:]
    private(set) var pictures: [Subject] = []
    private var given: [ParameterDescription] = []
    private let effect: LiveEffect

    /// A name that the effect lacks is passed over, since a reload may have removed it a moment ago.
    init(_ texts: [String: String], of effect: LiveEffect, in gallery: GalleryState) throws {
        self.effect = effect
        // The page cannot give a data param a file, so the command line does.
        for setting in gallery.options.settings {
            if setting.parameter(of: effect.description)?.type == .data {
                values[setting.name] = .file(FilePath(setting.text))
            }
        }
        for parameter in effect.description.parameters {
            guard let text = texts[parameter.name] else {
                if parameter.type == .image {
                    values[parameter.name] = effect.bound.pictures[parameter.name].map(ParameterValue.file)
                }
                continue
            }
            given.append(parameter)
            switch parameter.type {
            case .data: throw Diagnostic("param '\(parameter.name)' is data, which the gallery cannot set")
            case .image where text.isEmpty: break
            case .image:
                let picture = try gallery.subject(text)
                pictures.append(picture)
                values[parameter.name] = .file(picture.reference)
            default:
                let value = try ParameterValue(text, for: parameter)
                guard parameter.type.accepts(count: value.numbers!.count) else {
                    throw Diagnostic("param '\(parameter.name)' is a \(parameter.type), which '\(text)' is not")
                }
                values[parameter.name] = value
            }
        }
    }

    func swiftCall() throws -> String {
        guard !effect.file.isPlugin else {
            throw Diagnostic("'\(effect.name)' is not Metal, so SwiftUI cannot call it")
        }
        return GeneratedSwift.modifier(applying: effect.bound, with: parameters)
    }

    /// Those that the page gave, within their ranges, for a catalog. Throws if one is a picture that a catalog cannot name.
    func lastingValues() throws -> [String: ParameterValue] {
        if let picture = pictures.first(where: {
            $0.upload != nil || $0.isVideo || $0.reference.string.hasPrefix(TestPattern.prefix)
        }) {
            throw Diagnostic(
                "a catalog cannot name '\(picture.title)'; choose another picture, or put a PNG in the project and give its path there"
            )
        }
        return Dictionary(
            uniqueKeysWithValues: given.compactMap { parameter in
                values[parameter.name].map { value in
                    (parameter.name, value.numbers.map { .numbers(parameter.clamped($0)) } ?? value)
                }
            })
    }

    /// The effect's params, with the values that a frame shows as their defaults.
    private var parameters: [ParameterDescription] {
        effect.description.parameters.map { parameter in
            var changed = parameter
            changed.defaultValue = values[parameter.name]?.numbers.map(parameter.clamped) ?? parameter.defaultValue
            return changed
        }
    }
}
