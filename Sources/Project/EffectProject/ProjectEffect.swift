import EffectModel
import Support

/// An effect that a project's file declares, which has yet to be bound or compiled.
package struct ProjectEffect: Sendable {
    package let declaration: EffectDeclaration
    /// The file to compile or load. The declaration may be in a header that it includes.
    package let file: FilePath
    package let settings: CompilerSettings
    package let project: Project
    /// The positions of the project's targets that have it.
    package internal(set) var targets: [Int] = []
    /// What the app's Swift says of it. It is empty until a caller has read that.
    package var usage = AppUsage()

    package var name: String { declaration.name }
    package var place: SourcePlace { declaration.place }

    package func entry() throws -> CatalogEntry? { try project.catalogs.entry(named: name, for: file) }

    /// Joins it with its catalog entry. Throws where the two disagree.
    package func bound() throws -> BoundEffect { try project.catalogs.bind(declaration, in: file, usage: usage) }
}
