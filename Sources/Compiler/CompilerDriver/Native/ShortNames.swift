import Support

/// The names in `stitchfx_maths.h`, such as `mix`, that a C file has been given.
///
/// C has one namespace, so the header cannot declare them without taking them from files that have their own. Clang's errors
/// tell which ones a file lacks.
struct ShortNames {
    private static let all = Set(
        String(decoding: embeddedFiles["Native/C/stitchfx_maths.h"]!, as: UTF8.self)
            .matches(of: /#define (\w+)\(\.\.\.\)/).map { String($0.1) })

    private var given: Set<String> = []

    var flags: [String] {
        ["-DSTITCHFX_NO_SHORT_NAMES"] + given.sorted().map { "-D\($0)(...)=stitchfx_\($0)(__VA_ARGS__)" }
    }

    /// Clang's errors with the names that the user wrote, and no notes on our macros.
    func inUsersWords(_ errors: [Diagnostic]) -> [Diagnostic] {
        errors.map { error in
            var error = error
            for name in given { error.message.replace("'stitchfx_\(name)'", with: "'\(name)'") }
            error.notes.removeAll { $0.place?.file == "<command line>" }
            return error
        }
    }

    /// Returns whether there were any more.
    mutating func add(missingIn errors: String) -> Bool {
        let named = errors.matches(of: /error: (?:call to undeclared function|unexpected type name) '(\w+)'/)
        let missing = Self.all.intersection(named.map { String($0.1) }).subtracting(given)
        given.formUnion(missing)
        return !missing.isEmpty
    }
}
