import EffectModel
import EffectProject
import LiveReload
import StaticChecks
import Support

/// The page's values for an effect's params, parsed and checked.
struct PageValues {
    /// By the params' names. The only paths among them are those of `pictures` and of the command line.
    private(set) var values: [String: ParameterValue] = [:]
    private(set) var pictures: [Subject] = []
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
            guard let text = texts[parameter.name] else { continue }
            switch parameter.type {
            case .data: throw Diagnostic("param '\(parameter.name)' is data, which the gallery cannot set")
            case .image:
                let picture = try gallery.subjects.subject(text)
                pictures.append(picture)
                values[parameter.name] = picture.source.path.map(ParameterValue.file)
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

    /// Makes them the defaults in the effect's catalog entry, and returns that file as the page spells it.
    func saveAsDefaults(in gallery: GalleryState) throws -> FilePath {
        guard !gallery.isBundled else {
            throw Diagnostic("'\(effect.name)' is bundled, so it has no catalog entry of yours")
        }
        guard effect.isBuilt else { throw Diagnostic("'\(effect.name)' has changed; save its defaults once it builds") }
        var editor = try CatalogEditor(path: effect.catalog ?? gallery.files.folder.appending(Catalog.fileName))
        var draft = EntryDraft(effect.bound)
        draft.description.parameters = parameters
        draft.guessed.subtract(values.keys)
        for (old, new) in effect.bound.renames { try editor.rename(old, to: new, in: effect.name) }
        try editor.completeEntry(for: draft)
        // The others keep whatever another save has given them.
        for parameter in parameters where values[parameter.name]?.numbers != nil {
            try editor.setDefault(of: parameter, in: effect.name)
        }
        try editor.save()
        return gallery.files.spelling(of: editor.path)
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
