import SwiftSyntax

/// Finds the files that can make or draw a shader.
extension SourceIndex {
    /// A declaration whose value may be a shader, or make one.
    private struct Carrier: Hashable {
        let name: String
        var owner = ""
        var onlyFile: Int32?
    }

    private static let shaderTypes = ["Shader", "ShaderLibrary", "ShaderFunction", "ShaderCatalog"]
    private static let modifiers = [
        "colorEffect", "distortionEffect", "layerEffect", "shaderEffect", "colorShader", "distortionShader",
        "layerShader",
    ]

    /// Those that name one of SwiftUI's shader types or modifiers, or a declaration whose value may be of such a type.
    func filesThatHandleShaders() -> [SwiftFile] {
        var carriers: [Int32: [String: [Carrier]]] = [:]
        var waiting = (Self.shaderTypes + Self.modifiers).map { (name: $0, files: words.files(with: $0, as: .mention)) }
        var seen: Set<Carrier> = []
        while let (name, files) = waiting.popLast() {
            parse(files)
            for position in files {
                if carriers[position] == nil {
                    carriers[position] = Self.carriers(in: file(at: position), at: position)
                }
                for carrier in carriers[position]?[name] ?? [] where seen.insert(carrier).inserted {
                    waiting.append((carrier.name, self.files(using: carrier)))
                }
            }
        }
        return carriers.keys.sorted().map(file)
    }

    private func files(using carrier: Carrier) -> [Int32] {
        if let file = carrier.onlyFile { return [file] }
        let all = words.files(with: carrier.name, as: .mention)
        guard !carrier.owner.isEmpty else { return all }
        // With no dot, a member is named only in its type, an extension or a subclass.
        return words.files(with: carrier.name, as: .access)
            + WordIndex.intersection(all, words.files(with: carrier.owner, as: .mention))
    }

    /// For each name in the file, the declarations whose type it may decide.
    private static func carriers(in file: SwiftFile, at position: Int32) -> [String: [Carrier]] {
        var carriers: [String: [Carrier]] = [:]
        func add(_ carrier: Carrier, decidedBy node: some SyntaxProtocol) {
            for token in Set(node.tokens(viewMode: .sourceAccurate).map(\.name)) {
                carriers[token, default: []].append(carrier)
            }
        }
        for member in file.members {
            let type =
                member.node.as(PatternBindingSyntax.self)?.typeAnnotation?.type
                ?? member.node.as(FunctionDeclSyntax.self)?.signature.returnClause?.type
                ?? member.node.as(SubscriptDeclSyntax.self)?.returnClause.type
            // A subscript is used through its type's name.
            let owner = member.owner.lastComponent
            let carrier =
                member.node.kind == .subscriptDecl
                ? Carrier(name: owner)
                : Carrier(name: member.name, owner: owner, onlyFile: member.isPrivate ? position : nil)
            if let type, !type.mentions("ShapeStyle"), !type.mentions("Any") {
                add(carrier, decidedBy: type)
            } else if type != nil || member.isStored {
                add(carrier, decidedBy: member.node)
            }
        }
        for alias in file.aliases { add(Carrier(name: alias.name.name), decidedBy: alias.initializer) }
        return carriers
    }
}

extension String {
    /// Of a type's full name.
    fileprivate var lastComponent: String { String(split(separator: ".").last ?? "") }
}
