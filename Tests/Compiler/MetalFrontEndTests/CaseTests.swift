import Testing

@Suite struct CaseTests {
    @Test(
        arguments: try ["Clang", "Advice", "InvalidMetal", "AddressSpaces", "Signatures", "CannotRun"].flatMap(Case.all)
    )
    func messagesAreWholeAndInTheUsersWords(_ example: Case) throws {
        let outcome = try example.outcome()
        #expect(outcome == example.expected)
        #expect(!outcome.contains { $0.contains(/(?i)_+stitchfx|_Float16|vec</) })
    }

    @Test(arguments: try ["Idioms", "OtherFrameworks", "Guesses"].flatMap(Case.all))
    func anAppsFilesAreTakenAsTheyAre(_ example: Case) throws {
        #expect(try example.outcome() == example.expected)
    }

    @Test(arguments: try Case.all(in: "Meanings"))
    func codeMeansWhatItDoesInMetal(_ example: Case) throws {
        #expect(try example.outcome() == example.expected)
    }

    @Test(arguments: try ["Declarations", "Names", "Neighbours"].flatMap(Case.all))
    func namesLeadToTheRightDefinitions(_ example: Case) throws {
        #expect(try example.outcome() == example.expected)
    }
}
