import StitchFXHost

let folder = CommandLine.arguments[1]
let catalog = try PluginCatalog(folder: folder)
let renderer = try Renderer(threadCount: 1)
let ramp = try Picture(width: 4, height: 1) { x, _ in Picture.Pixel(red: UInt8(x) * 10, green: 0, blue: 90) }

@MainActor func show(_ effect: Effect) throws {
    let pixel = try renderer.draw([effect], over: ramp, in: Frame(fitting: ramp))[0, 0]
    print(effect.description.name, pixel.red, pixel.green, pixel.blue, pixel.alpha)
}

try show(catalog.tint())
try show(catalog.tint(ink: [0, 1, 0, 1], amount: 7))
try show(catalog.slide(by: [3, 0]))
try show(catalog.glassFrost())
try show(catalog.every())
try show(
    catalog.every(
        base: [0.2, 0, 0, 1], three: [0, 0, 0.2], four: [0, 0, 0, 0.2], stops: [0.2], inks: [[0, 0.2, 0, 1]],
        table: [1, 2, 3], mask: Picture(width: 1, height: 1, filledWith: .init(red: 0, green: 0, blue: 7))))
print("slideTwice", try renderer.draw(catalog.slideTwice(), over: ramp, in: Frame(fitting: ramp))[0, 0].red)

// Each round supplies the effect that the last one missed, which shows their order.
var plugins: [Plugin] = []
for _ in 0...5 {
    do {
        try PluginCatalog(plugins: plugins).warmUp(on: renderer)
    } catch let missing as PluginCatalog.MissingEffect {
        print("warms", missing.name)
        plugins.append(try Plugin(path: "\(folder)/\(missing.name).so"))
    } catch let failure as HostError {
        print(failure.code.name)
    }
}
