import Rendering
import StitchFXHost
import Support
import TestSupport
import Testing

struct SceneTests {
    private let small: SIMD2<Float> = [200, 150]

    @Test(arguments: SceneKind.allCases) func itsPartsAreTheEffectsThatItLoads(kind: SceneKind) throws {
        var loaded: Set<String> = []
        let assets = SceneAssets(
            effect: { try SceneFixtures.effect(loaded.insert($0).memberAfterInsert) }, picture: SceneFixtures.artwork)
        _ = try Scene(SceneSettings(kind), assets: assets)
        #expect(loaded == Set(kind.parts))
    }

    @Test(arguments: SceneKind.allCases)
    func reducedMotionShowsTheLastPoseAtAnyMoment(kind: SceneKind) throws {
        let moving = try SceneFixtures.scene(kind)
        let reduced = try SceneFixtures.scene(kind, [.reducedMotion: "true"])
        let last = try moving.picture(at: moving.duration, size: small)
        for age in [-1, 0, kind.showcaseAge] {
            #expect(try reduced.picture(at: age, size: small) == last)
            #expect(try moving.picture(at: age, size: small) != last)
        }
    }

    @Test(arguments: SceneKind.allCases)
    func restsBeforeTheTouchAndDependsOnNoEarlierFrame(kind: SceneKind) throws {
        let scene = try SceneFixtures.scene(kind)
        let action = try scene.picture(at: kind.showcaseAge, size: small)
        #expect(try scene.picture(at: -0.001, size: small) == scene.picture(at: -1e30, size: small))
        #expect(try scene.picture(at: 1e30, size: small) == scene.picture(at: scene.duration, size: small))
        #expect(try scene.picture(at: kind.showcaseAge, size: small) == action)
    }

    @Test(
        arguments: [
            (.roulette, [-1: [], 1: ["wheelArcBlur"], 4.5: ["dollyRipple"], 9: []]),
            (
                .squeeze,
                [-1: [], 1: ["cardCurlBend", "cardCurlShade", "cardCurlShadow"], 2.7: ["cardFlipShade"], 9: []]
            ),
            (.craps, [-1: [], 0.3: ["linearMotionBlur"], 9: []]),
        ] as [(SceneKind, [Float: Set<String>])])
    func switchesOffIdleEffects(kind: SceneKind, moments: [Float: Set<String>]) throws {
        for (age, expected) in moments {
            let active = try SceneFixtures.scene(kind).activeEffects(at: age)
            #expect(active.subtracting(["feltSurface", "dieMaterial"]) == expected, "at \(age)")
        }
    }

    @Test(
        arguments: SceneKind.allCases, [[1, 1], [333, 77], [91, 301], [4000, 1], [100.5, 99.5]] as [SIMD2<Float>])
    func fillsAViewOfAnyShape(kind: SceneKind, size: SIMD2<Float>) throws {
        let picture = try SceneFixtures.scene(kind).picture(at: kind.showcaseAge, size: size)
        #expect(try Frame(size: size).pixelSize() == (picture.width, picture.height))
        #expect(picture.points { picture[$0, $1].alpha < 255 }.isEmpty)
    }

    @Test(arguments: SceneKind.allCases, [[195, 422], [422, 195]] as [SIMD2<Float>])
    func leavesNoWideStripOfAPhoneBare(kind: SceneKind, size: SIMD2<Float>) throws {
        let picture = try SceneFixtures.scene(kind).picture(at: kind.showcaseAge, size: size)
        let axis = size.x > size.y ? 0 : 1
        // The rail, at the top, does not count.
        let used = picture.points { $1 > 24 && !picture[$0, $1].isFelt }.map { $0[axis] }
        let places = Set(used + [0, picture.size[axis]]).sorted()
        let widestGap = try #require(zip(places.dropFirst(), places).map(-).max())
        #expect(widestGap < 0.13 * picture.size[axis])
    }

    @Test func eachThemeColorsTheFelt() throws {
        let felts = try ["classic", "burgundy", "midnight"].map {
            try SceneFixtures.scene(.squeeze, [.theme: $0]).picture(at: 0, size: small)[40, 25]
        }
        #expect(felts[0].green > 2 * Int(felts[0].red) && felts[1].isRed)
        #expect(max(felts[2].red, felts[2].green, felts[2].blue) < 45)
    }

    @Test(
        arguments: [
            (.theme, "blue", "classic, burgundy or midnight"), (.wheel, "", "european, american or triple-zero"),
            (.number, "37", "0 to 36, 00 or 000"), (.number, "07", "0 to 36, 00 or 000"),
            (.startAngle, "nan", "a number of degrees"), (.reducedMotion, "2", "false or true"),
            (.dice, "3,7", "two values from 1 to 6, with a comma"),
            (.dice, "3,x,4", "two values from 1 to 6, with a comma"),
        ] as [(SceneParameter, String, String)])
    func refusesABadValue(parameter: SceneParameter, value: String, expectation: String) throws {
        let kind = try #require(SceneKind.allCases.first { $0.parameters.contains(parameter) })
        #expect(throws: Diagnostic("param '\(parameter)' of '\(kind)' takes \(expectation), not '\(value)'")) {
            try SceneFixtures.scene(kind, [parameter: value])
        }
    }

    @Test func refusesAZeroThatTheWheelLacks() {
        #expect(throws: Diagnostic("the european wheel has no 00; set wheel=american or wheel=triple-zero")) {
            try SceneFixtures.scene(.roulette, [.number: "00"])
        }
    }

    @Test func ignoresLetterCaseAndSpaces() throws {
        var settings = SceneSettings(.craps)
        try settings.set(.theme, to: " Midnight")
        try settings.set(.dice, to: "6, 1 ")
        #expect(settings.text(of: .theme) == "midnight" && settings.text(of: .dice) == "6,1")
    }
}
