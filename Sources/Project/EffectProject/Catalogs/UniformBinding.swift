import EffectModel
import Support

extension Uniform {
    var type: ParameterType {
        switch self {
        case .size, .touch: .float2
        case .bounds: .float4
        case .time, .touchAge: .float
        }
    }

    /// The argument names that bind to it, in lower case. If two arguments match, the earlier name wins.
    fileprivate var argumentNames: [String] {
        switch self {
        case .size: ["size", "viewsize", "viewportsize", "canvassize", "resolution", "iresolution"]
        case .bounds: ["bounds", "boundingrect", "frame"]
        case .time: ["time", "itime", "secs", "elapsed"]
        case .touch: ["touch", "touchpos", "touchposition", "mouse", "imouse"]
        case .touchAge: ["touchage"]
        }
    }
}

extension EffectSignature {
    /// Binds each argument by its name and type, unless the entry's `bind` says otherwise, and then the rest as
    /// `usage` says. A plugin receives
    /// every uniform whatever its params are called, so none of those is bound.
    init(binding declaration: EffectDeclaration, entry: CatalogEntry?, usage: AppUsage = AppUsage()) throws {
        let kind = try entry == nil && usage.isFill ? .fill : Self.kind(of: declaration, entry: entry)
        let isMetal = declaration.exported == nil
        let arguments = declaration.arguments
        var sources: [Int: Source] = kind == .color ? [0: .inputColor] : [:]
        var unbound = arguments.indices.filter { sources[$0] == nil }

        for binding in entry?.bindings ?? [] where isMetal {
            guard let index = unbound.first(where: { arguments[$0].name == binding.argument }) else {
                let names = unbound.map { arguments[$0].name }
                throw Diagnostic(unknown: "argument", binding.argument, among: names, at: binding.place)
            }
            unbound.removeAll { $0 == index }
            guard let uniform = binding.uniform else { continue }
            guard arguments[index].type == uniform.type else {
                let types = "is of type \(arguments[index].type), but \(uniform) is a \(uniform.type)"
                throw Diagnostic("'\(binding.argument)' \(types)", at: binding.place)
            }
            sources[index] = .uniform(uniform)
        }

        for uniform in Uniform.allCases where isMetal {
            let matches = uniform.argumentNames.flatMap { name in
                unbound.filter { arguments[$0].type == uniform.type && arguments[$0].name.lowercased() == name }
            }
            guard let index = matches.first else { continue }
            // Once `bind` has given the uniform to another argument, the entry may list this one as a param.
            let isListed = entry?.parameters.contains { $0.name == arguments[index].name } == true
            if !(isListed && sources.values.contains(.uniform(uniform))) { sources[index] = .uniform(uniform) }
        }

        for index in unbound where sources[index] == nil {
            let name = arguments[index].name
            guard let uniform = usage.uniforms[name], uniform.type == arguments[index].type,
                entry?.parameters.contains(where: { $0.name == name }) != true
            else { continue }
            sources[index] = .uniform(uniform)
        }

        for (number, index) in arguments.indices.filter({ sources[$0] == nil }).enumerated() {
            sources[index] = .parameter(number)
        }
        self.init(declaration: declaration, kind: kind, sources: arguments.indices.compactMap { sources[$0] })
    }

    private static func kind(of declaration: EffectDeclaration, entry: CatalogEntry?) throws -> EffectKind {
        guard let entry, entry.kind != declaration.kind else { return declaration.kind }
        let isMetal = declaration.exported == nil
        if isMetal && entry.kind == .fill && declaration.kind == .color { return .fill }
        let evidence = isMetal ? "has the signature of" : "says that it is"
        throw Diagnostic(
            "'\(entry.name)' \(evidence) a \(declaration.kind) effect; change its kind to \"\(declaration.kind)\"",
            at: entry.kindPlace, notes: [declaration.note])
    }
}
