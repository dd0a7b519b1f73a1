import EffectProject
import StaticChecks
import Support
import SwiftCallReader
import TestSupport
import Testing

@Suite struct QuietTests {
    @Test(arguments: [
        "view.layerEffect(ShaderLibrary[dynamicMember: name]())",
        #"var name = "old"; view.layerEffect(ShaderLibrary[dynamicMember: name]())"#,
        #"let name = "old"; names.map { name in view.layerEffect(ShaderLibrary[dynamicMember: name]()) }"#,
        #"let name = "old"; for name in names { view.layerEffect(ShaderLibrary[dynamicMember: name]()) }"#,
        #"let name = "old"; if case .a(let name) = x { view.layerEffect(ShaderLibrary[dynamicMember: name]()) }"#,
        #"func f(name: String = "old") { view.layerEffect(ShaderLibrary[dynamicMember: name]()) }"#,
        #"class A { var name: String { "base" }; func f() { v.layerEffect(ShaderLibrary[dynamicMember: name]()) } }"#,
        #"view.layerEffect(Shader(function: .init(library: .default, name: ""), arguments: []))"#,
        "view.layerEffect(ShaderLibrary(url: url).other())",
        "view.layerEffect(ShaderLibrary.bundle(.someFramework).other())",
        "func f(library: ShaderLibrary) { view.layerEffect(library.other()) }",
        "func f(function: ShaderFunction) { view.layerEffect(function()) }",
        "view.layerEffect(ShaderLibrary.blur(radius))",
        "var all: [Shader.Argument] = []; all.append(x); v.layerEffect(Shader(function: ShaderLibrary.blur, arguments: all))",
        "var s = ShaderLibrary.blur(); s.arguments.append(.float(1)); view.layerEffect(s)",
        "extension Shader { mutating func add() { arguments.append(x) } }; var s = ShaderLibrary.blur(); s.add(); v.layerEffect(s)",
        "func f(_ s: Shader) -> Shader { var t = s; t.arguments = x; return t }; v.layerEffect(f(ShaderLibrary.blur()))",
        "extension View { func fill(_ s: Shader) -> some View { self } }; v.fill(ShaderLibrary.blur(.float(1)))",
        "keep(ShaderLibrary.blur(.float(1)))",
    ]) func whatIsNotSettledIsUnchecked(source: String) throws {
        let report = try App(source).report
        #expect(report.findings.isEmpty && report.checkedCount == 0 && report.unchecked.count == 1)
    }

    @Test(arguments: [
        "// ShaderLibrary.old()\n/* ShaderLibrary.old() */ let text = \"ShaderLibrary.old()\"",
        "let library = ShaderLibrary.default; func f(library: MTLLibrary) { library.old() }",
        "struct A { let library = ShaderLibrary.default }; struct B { let library = Books(); func f() { library.old() } }",
        "let library = ShaderLibrary.bundle(.module); let other: ShaderLibrary? = nil; other.map(describe)",
        "extension ShaderLibrary { static func prepare() {} }; ShaderLibrary.prepare()",
        "struct ShaderLibrary { static let shared = ShaderLibrary() }; ShaderLibrary.shared.reload(); ShaderLibrary.load()",

        "let a = b; let b = a; func f() -> Shader { g() }; func g() -> Shader { f() }; a.layerEffect(f()); a.old()",
        GeneratedSwift.text(effects: [], warmUp: [], forms: [.swiftUI])
            + "\nfunc blur() -> Shader { ShaderLibrary.blur(.float(1)) }",
    ]) func lookalikesAreNotCalls(source: String) throws {
        #expect(try App(source).swift.calls.isEmpty)
    }

    @Test func choicesThatGoTogetherAreNoFault() throws {
        let app = try App(
            """
            enum Effect {
                case blur, wave
                var shader: Shader {
                    switch self {
                    case .blur: ShaderLibrary.blur(.float(1))
                    case .wave: ShaderLibrary.wave(.float(1))
                    }
                }
            }
            func show(_ effect: Effect) -> some View {
                if effect == .blur { view.layerEffect(effect.shader) } else { view.distortionEffect(effect.shader) }
            }
            """)
        #expect(app.passes && app.report.checkedCount == 2 && app.sites("blur").count == 1)
    }

    @Test func anotherFilesPrivateNameIsNotSeen() throws {
        #expect(try App("private let library = ShaderLibrary.default", "library.old()").swift.calls.isEmpty)
    }

    @Test func filesAsPeopleSaveThem() throws {
        let folder = try ScratchFolder()
        func read(_ bytes: [UInt8]) throws -> SwiftCalls {
            try SwiftCalls(reading: [folder.write("A.swift", Data(bytes))])
        }
        let text = "ShaderLibrary.blur(.float(1))\nview.colorEffect(\nShaderLibrary.tint()) // caf"
        let clean = try read(Array(text.utf8))
        #expect(clean.calls.map(\.place.line) == [1, 3])
        #expect(try read([0xef, 0xbb, 0xbf] + text.replacing("\n", with: "\r\n").utf8) == clean)
        #expect(try read(text.utf8 + [0xe9]) == clean)
        let wide = try read([0xff, 0xfe] + text.utf8.flatMap { [$0, 0] })
        #expect(wide.unread.map(\.reason) == ["the file is not UTF-8 text; save it as UTF-8"])
        #expect(try SwiftCalls(reading: [folder["B.swift"]]).unread.first?.reason.contains("no such file") == true)
    }

    @Test func aSyntaxErrorIsToldAndIsNoFault() throws {
        let app = try App("a.layerEffect(ShaderLibrary.blur(.float(1)))\nb.layerEffect(ShaderLibrary.mask(.image(x),")
        #expect(app.codes.isEmpty && app.report.checkedCount == 1)
        #expect(app.swift.unread.map(\.place.line) == [2])
    }

    @Test func constantsThatDoubleAtEachStepEnd() throws {
        let constants = (1...60).map { "let c\($0) = c\($0 - 1) + c\($0 - 1)\n" }.joined()
        let app = try App("let c0 = 1.0\n\(constants)view.layerEffect(ShaderLibrary.blur(.float(c60)))")
        #expect(app.passes && app.sites("blur").first?.values.isEmpty == true)
    }
}
