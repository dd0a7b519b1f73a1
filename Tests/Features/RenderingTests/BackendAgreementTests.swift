import CommandSupport
import StitchFXHost
import Support
import TestSupport
import Testing

@Suite struct BackendAgreementTests {
    /// In code values, for any channel of any pixel. docs/gpu.md states it.
    private static let tolerance = 1

    @Test func noBundledEffectIsLeftOut() throws { #expect(try Shell.bundledNames().count == 30) }

    @Test(arguments: try Shell.bundledNames()) func aBundledEffectLooksTheSameOnBoth(name: String) throws {
        let shell = try Shell()
        for subject in ["landscape.png", "card.png"] {
            try FileManager.default.copyItem(
                atPath: Checkout["Effects/Subjects/" + subject], toPath: shell.folder[subject])
            // The subjects' own size in points, which the cards' defaults are made for.
            let line = "\(name) --input \(subject) --size 960x600 --scale 0.25 --padding 16"
            let difference = try shell.renderOnGPU(line + " --device llvmpipe").largestDifference(
                from: shell.render(line))
            #expect(difference <= Self.tolerance, "over \(subject)")
        }
    }
}
