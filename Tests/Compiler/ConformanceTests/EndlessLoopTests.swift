import StitchFXHost
import Testing

/// llvmpipe's GLES leaves a long loop without a word, so the limit on ES's loops is tested in a browser, by Tools/test-page.
struct EndlessLoopTests {
    private let fixture = Fixture("Paper/Endless.metal")

    @Test(
        arguments: Engine.all.filter { $0 != .es },
        ["endlessOuter", "endlessInner", "endlessUniform", "endlessInACall", "endlessRoundACall"])
    func theErrorNamesTheLoopThatNeverEnds(engine: Engine, effect: String) throws {
        let lines = try fixture.text().split(separator: "\n", omittingEmptySubsequences: false)
        let line = try #require(lines.firstIndex { $0.hasSuffix("// " + effect) }) + 1
        let draw = try engine.load(effect, from: fixture.path)
        let error = try #require(throws: HostError.self) { try draw([Scene(over: Picture(width: 7, height: 3))]) }
        #expect(error.code == .endlessLoop)
        #expect(error.file?.hasSuffix("Endless.metal") == true)
        #expect(error.line == line)
    }

    @Test(arguments: Engine.all.filter { $0 != .es })
    func aLongLoopIsLetFinishOrElseTheDeviceIsBlamed(engine: Engine) throws {
        let draw = try engine.load("longButFinite", from: fixture.path)
        let scenes = [Scene(over: try Picture(width: 70, height: 40))]
        guard try !engine.cutsLoops else {
            #expect(#expect(throws: HostError.self) { try draw(scenes) }?.message.contains("65535") == true)
            return
        }
        let actual = try draw(scenes)
        let expected = Pixels(width: 70, height: 40) { x, _ in UInt32(300 * (300 + x)) }
        #expect(actual[0].mismatch(with: expected, as: .bits) == nil)
    }
}
