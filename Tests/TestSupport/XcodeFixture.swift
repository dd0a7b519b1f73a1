/// Writes a small `project.pbxproj`.
package enum XcodeFixture {
    /// One target. `more` is put into its object as it is.
    package struct Target {
        let name, settings, product, more: String
        let files: [String]

        package init(
            _ name: String, files: [String] = [], settings: String = "", product: String = "application",
            more: String = ""
        ) {
            self.name = name
            self.files = files
            self.settings = settings
            self.product = product
            self.more = more
        }
    }

    /// `objects` are added as they are, and those that `children` names are in the main group.
    package static func text(
        targets: [Target], configuration: String = "", objects: String = "", children: [String] = []
    ) -> String {
        let files = Set(targets.flatMap(\.files)).sorted()
        func list(_ ids: [String]) -> String { "(" + ids.map { "\"\($0)\", " }.joined() + ")" }
        let references = files.map {
            "\"\($0)\" = {isa = PBXFileReference; path = \"\($0)\"; sourceTree = \"<group>\"; };\n\"b \($0)\" /* in Sources */ = {isa = PBXBuildFile; fileRef = \"\($0)\"; };"
        }
        let definitions = targets.map {
            """
            \($0.name) = {isa = PBXNativeTarget; name = \($0.name); productType = "com.apple.product-type.\($0.product)";
                buildPhases = (s\($0.name)); buildConfigurationList = l\($0.name); \($0.more) };
            s\($0.name) = {isa = PBXSourcesBuildPhase; files = \(list($0.files.map { "b " + $0 })); };
            l\($0.name) = {isa = XCConfigurationList; buildConfigurations = (c\($0.name)); };
            c\($0.name) = {isa = XCBuildConfiguration; name = Release; buildSettings = { \($0.settings) }; };
            """
        }
        return """
            // !$*UTF8*$!
            { rootObject = root; objects = {
            root = {isa = PBXProject; mainGroup = main; targets = \(list(targets.map(\.name))); buildConfigurationList = list; };
            main = {isa = PBXGroup; children = \(list(files + children)); sourceTree = "<group>"; };
            list = {isa = XCConfigurationList; buildConfigurations = (release); };
            release = {isa = XCBuildConfiguration; name = Release; \(configuration) };
            \((references + definitions).joined(separator: "\n"))
            \(objects)
            }; }
            """
    }
}
