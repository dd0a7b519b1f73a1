import CommandSupport
import MediaIO
import StitchFXHost
import TestSupport
import Testing

struct WatchChainTests {
    @Test func aChainsStillFollowsItsValuesItsStepsAndItsPictures() throws {
        let shell = try Shell()
        try shell.write(
            "Mask.metal",
            "half4 mask(float2 p, half4 c, texture2d<half> m) { return c * m.sample(sampler(), float2(0)); }")
        func save(_ step: String) throws {
            try shell.folder.write(
                "catalog.json", "{ chains: [{ name: 'both', steps: [{ effect: 'invert' }, \(step)] }] }")
        }
        func mask(_ red: UInt8) throws {
            try Picture(width: 1, height: 1, filledWith: .init(red: red, green: 0, blue: 0)).writePNG(
                to: shell.folder["m.png"])
        }
        try save("{ effect: 'scale', set: { red: 2 } }")
        let watcher = try Watcher(shell)
        try watcher.wait(for: "both", toBe: 110)
        try save("{ effect: 'scale', set: { red: 4 } }")
        try watcher.wait(for: "both", toBe: 220)
        try shell.script("sed -i 's/c.r . red/c.r * red \\/ 2/' Two.metal")
        try watcher.wait(for: "both", toBe: 110)
        try watcher.expect("did you mean 'scale'") { try save("{ effect: 'scael' }") }
        try mask(255)
        try save("{ effect: 'mask', set: { m: 'm.png' } }")
        try watcher.wait(for: "both", toBe: 55)
        try mask(51)
        try watcher.wait(for: "both", toBe: 11)
    }
}
