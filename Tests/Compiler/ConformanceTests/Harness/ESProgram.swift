import EffectModel
import StitchFXHost
import Support
import TestSupport
import Testing

/// A `WebProgram` on EGL's first device. Mesa rearranges arithmetic as browsers on Apple's GPUs do. It is for one thread.
final class ESProgram {
    private static let library = Result {
        let folder = try ScratchFolder()
        try runProgram(
            "clang", ["-shared", "-fPIC", Fixture("ES/device.c").path, "-o", folder["device.so"], "-lEGL", "-lGLESv2"])
        return try SharedLibrary(readFile(at: FilePath(folder["device.so"])))
    }

    private static func function<Function>(_ name: String, as type: Function.Type) throws -> Function {
        unsafeBitCast(try #require(library.get().symbol(name)), to: type)
    }

    static func deviceName() throws -> String {
        String(
            cString: try #require(
                try function("es_open", as: (@convention(c) () -> UnsafePointer<CChar>?).self)(), "EGL has no device"))
    }

    private let program: UInt32
    private let parameters: [ParameterDescription]

    init(source: String, parameters: [ParameterDescription]) throws {
        _ = try Self.deviceName()
        self.parameters = parameters

        program = try Self.function("es_compile", as: (@convention(c) (UnsafePointer<CChar>) -> UInt32).self)(source)
        let log = String(cString: try Self.function("es_log", as: (@convention(c) () -> UnsafePointer<CChar>).self)())
        try #require(program != 0, "\(log)")
    }

    deinit { try? Self.function("es_delete", as: (@convention(c) (UInt32) -> Void).self)(program) }

    func draw(_ scene: Scene) throws -> Pixels {
        let (width, height) = (scene.input.width, scene.input.height)
        let edge: UInt32 = scene.isEdgeClear ? 1 : 0
        var block = [scene.size.x, scene.size.y, scene.touch.x, scene.touch.y, scene.time, scene.touchAge, scene.scale]
            .map(\.bitPattern)
        block += [2, 0, 0, 0, 0, 0, 0, 0, 0, UInt32(width), UInt32(height), edge, edge]
        var lists: [UInt8] = []
        var image = scene.input
        for parameter in parameters {
            func list(_ bytes: [UInt8], count: Int) -> [UInt32] {
                defer { lists += bytes + repeatElement(0, count: 16 - bytes.count % 16) }
                return [UInt32(lists.count / 4), UInt32(count)]
            }
            let words: [UInt32]
            switch try #require(scene.values[parameter.name]) {
            case .numbers(let numbers) where parameter.type.isList:
                words = list(bytes(of: numbers), count: numbers.count / parameter.type.componentCount)
            case .numbers(let numbers): words = numbers.map(\.bitPattern)
            case .bytes(let bytes): words = list(bytes, count: bytes.count)
            case .picture(let picture):
                image = picture
                words = [UInt32(picture.width), UInt32(picture.height)]
            }
            block += words + repeatElement(0, count: 4 - words.count)
        }
        lists += repeatElement(0, count: 4096 - lists.count % 4096)

        let set = try Self.function(
            "es_set", as: (@convention(c) (Int32, Int32, Int32, UnsafeRawPointer?) -> Void).self)
        for (unit, picture) in [scene.input, image].enumerated() {
            set(Int32(unit), Int32(picture.width), Int32(picture.height), Pixels(picture).words)
        }
        set(2, 1024, Int32(lists.count / 4096), lists)
        set(3, Int32(width), Int32(height), nil)
        let draw = try Self.function("es_draw", as: (@convention(c) (UInt32, UnsafeRawPointer, Int32) -> UInt32).self)
        try #require(draw(program, block, Int32(4 * block.count)) == 0)
        var words = [UInt32](repeating: 0, count: width * height)
        try Self.function("es_read", as: (@convention(c) (Int32, Int32, UnsafeMutableRawPointer) -> Void).self)(
            Int32(width), Int32(height), &words)
        return Pixels(width: width, words: words)
    }
}
