/// An effect with params that are single numbers, as `list --json` prints it.
package struct Listed: Decodable, Equatable {
    package struct Parameter: Decodable, Equatable {
        package let name, type: String
        package let `default`, min, max: Float?

        package init(name: String, type: String, default value: Float?, min: Float?, max: Float?) {
            self.name = name
            self.type = type
            self.default = value
            self.min = min
            self.max = max
        }
    }

    package let name, kind: String
    package let title: String?
    package let parameters: [Parameter]
}

extension Shell {
    /// The effects and chains that the command carries.
    package static func bundledNames() throws -> [String] {
        struct Item: Decodable { let name, kind: String }
        return try (Shell().run("list --json").json() as [Item]).filter { $0.kind != "scene" }.map(\.name)
    }
}
