import Rendering
import StitchFXHost
import StitchFXMotion
import TestSupport
import Testing

/// Numbers are read from pictures by their likeness to those of a layout, where they stand in counting order.
struct RouletteTests {
    private static let wheels: [String: RouletteWheel] = [
        "european": .european, "american": .american, "triple-zero": .tripleZero,
    ]
    /// Each layout at twice its design size, where the wheel is 720 pixels across and its bowl 828.
    private static let views: [(size: SIMD2<Float>, hub: Point)] = [
        ([1280, 940], [446, 466]), ([928, 1320], [464, 460]), ([864, 1800], [432, 448]), ([1760, 896], [452, 444]),
    ]
    private static let prints = Result {
        let layout = try SceneFixtures.artwork("layout-triple-zero-tall")
        let labels = ["0", "00", "000"] + (1...36).map(String.init)
        let prints = labels.indices.map { index in
            NumeralImage(
                in: layout, at: Point(168 + 80 * Double(index % 3), 54 + 60 * Double(index / 3)), reach: [30, 20])
        }
        return Dictionary(uniqueKeysWithValues: zip(labels, prints))
    }

    private func number(onWheelIn picture: Picture, hub: Point, diameter: Double, angle: Double) throws -> String? {
        let place = hub + Point(0, -0.405 * diameter).turned(by: angle)
        return NumeralImage(in: picture, at: place, reach: [0.0275, 0.022] * diameter, angle: angle)
            .read(among: try Self.prints.get())
    }

    @Test(arguments: wheels.keys)
    func theArtworkHasTheLibrarysNumbersAndColors(wheel: String) throws {
        let rotor = try SceneFixtures.artwork("rotor-\(wheel)")
        for pocket in try #require(Self.wheels[wheel]).pockets {
            #expect(
                try number(onWheelIn: rotor, hub: rotor.size / 2, diameter: 720, angle: pocket.angle) == pocket.label)
            let floor = rotor[rotor.size / 2 + Point(0, -0.33 * 720).turned(by: pocket.angle)]
            #expect((floor.isRed ? .red : floor.green > 60 ? .green : .black) == pocket.color, "\(pocket.label)")
        }
    }

    @Test(arguments: [
        ("european", "0", 0), ("european", "26", 1), ("american", "00", 0), ("american", "13", 1),
        ("triple-zero", "000", 1), ("triple-zero", "32", 0), ("american", "00", 2), ("european", "36", 3),
    ])
    func theBallEndsInTheWinningPocketAndTheDollyOnItsCell(wheel: String, number: String, view: Int) throws {
        let scene = try SceneFixtures.scene(.roulette, [.wheel: wheel, .number: number, .startAngle: "200"])
        let (size, hub) = Self.views[view]
        let end = try scene.picture(at: 60, size: size)

        // Numerals are too thin to outweigh the ball, and brass is too yellow.
        let ball = try #require(end.patches { $0.isIvory && $0.red - min($0.red, $0.blue) < 32 }.first)
        let (low, high) = ball.bounds
        let fromHub = (low + high) / 2 - hub
        #expect(ball.count > 500)
        #expect(abs(fromHub.length / 720 - 0.33) < 0.008)
        #expect(abs(fromHub.x) < 4 && fromHub.y < 0, "the ball is at \(fromHub), not at 12 o'clock")
        #expect(try self.number(onWheelIn: end, hub: hub, diameter: 720, angle: 0) == number)

        // Before the spin, the layout has no dolly.
        let start = try scene.picture(at: -1, size: size)
        let collar = end.points { x, y in
            (Point(Double(x), Double(y)) - hub).length > 420 && Int(end[x, y].red) > Int(start[x, y].red) + 60
        }.bounds
        let marked = NumeralImage(in: start, at: (collar.low + collar.high) / 2, reach: [22, 18])
        #expect(marked.read(among: try Self.prints.get()) == number)
    }

    @Test func restsAtTheStartAngleUntilTheTouch() throws {
        // 21 is five pockets clockwise from the zero.
        let scene = try SceneFixtures.scene(.roulette, [.startAngle: "\(-5 * 360.0 / 37)"])
        let picture = try scene.picture(at: -1, size: [1280, 940])
        #expect(try number(onWheelIn: picture, hub: [446, 466], diameter: 720, angle: 0) == "21")
    }
}
