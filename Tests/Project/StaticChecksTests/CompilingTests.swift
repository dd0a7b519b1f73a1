import StaticChecks
import Support
import TestSupport
import Testing

struct CompilingTests {
    let project: GeneratedProgram

    init() throws { project = try GeneratedProgram() }

    @Test func hostFormDrawsAndWarmsInOrder() throws {
        try project.buildPlugins()
        let sources = [GeneratedProgram.fixture("Host/main.swift"), try project.generate()]
        #expect(
            try project.output(ofBuilding: sources + GeneratedProgram.hostImports + GeneratedProgram.hostObjects())
                == """
                Tint 128 0 64 128
                Tint 0 255 0 255
                slide 30 0 90 255
                glass::frost 20 0 90 255
                every 51 255 90 255
                every 204 54 7 255
                slideTwice 30
                warms slide
                warms glass::frost
                warms Tint
                warms every
                warms stall
                endless-loop
                """)
    }

    @Test(arguments: [("default", ["-default-isolation", "MainActor"]), ("bundle", ["-D", "SWIFT_PACKAGE"])])
    func swiftUIFormPicksModifiersAndWarmsInOrder(library: String, flags: [String]) throws {
        let inputs = [GeneratedProgram.fixture("App/main.swift"), try project.generate(), project.folder["SwiftUI.o"]]
        #expect(
            try project.output(ofBuilding: inputs + project.standInForSwiftUI() + flags) == """
                colorEffect Tint sRGB(1.0,0.0,0.5,0.5) float(0.25) true
                distortionEffect slide boundingRect float(2.0) float2(5.0,0.0) offset(8.0,0.5) true
                layerEffect glass::frost float2(9.0,8.0) float2(0.0,0.0) float(7.0) float2(2.0,0.0) offset(3.0,4.0) false
                foregroundStyle every sRGB(0.0,0.0,0.0,1.0) float3(4.0,5.0,6.0) float4(1.0,2.0,3.0,0.0) [1.0, 0.2] \
                colors(2) data(2) image(star) true
                visual distortionEffect slide boundingRect float(3.0) float2(1.0,0.0) offset(8.0,0.5) false
                distortionEffect slide boundingRect float(2.0) float2(-80.0,0.0) offset(80.0,5.0) true
                distortionEffect slide boundingRect float(4.0) float2(3.0,0.0) offset(8.0,0.5) true
                colorEffect Tint sRGB(1.0,0.0,0.5,0.5) float(0.0) true
                distortionEffect slide boundingRect float(4.0) float2(2.0,0.0) offset(8.0,0.5) true
                compile \(library) slide distortionEffect
                compile \(library) glass::frost layerEffect
                compile \(library) Tint colorEffect
                compile \(library) every shapeStyle
                compile \(library) stall shapeStyle
                """)
    }

    @Test func wrongCallsDoNotCompile() throws {
        let path = GeneratedProgram.fixture("WrongCalls.swift")
        let errors = try project.swiftc(["-typecheck", path, project.generate()] + project.standInForSwiftUI()).errors
        let lines = try readText(at: path).split(separator: "\n", omittingEmptySubsequences: false)
        for (number, line) in zip(1..., lines) {
            let isRefused = errors.split(separator: "\n").contains {
                $0.hasPrefix("\(path):\(number):") && $0.contains("error:")
            }
            #expect(isRefused == line.contains("// wrong"), "\(line)\n\(errors)")
        }
    }

    @Test func awkwardNamesAndNumbersCompileInBothForms() throws {
        let names = """
            in repeat default self Self init inout let var func nil true Type Protocol Any is as try await async some any \
            each copy consume borrowing consuming isolated sending unsafe get set throws subscript deinit super _ __ _2d \
            warmUp warm_up shader maxSampleOffset library _library _made _effect effect description renderer \
            Color Shader a::b aB a_b AB größe 波 Écran cost$
            """.split(separator: " ").map(String.init)
        let others =
            try names.map { try effect($0, parameters: [$0]) } + [
                effect("all", parameters: names), effect("none"),
                effect("huge", parameters: ["x"], startingAt: .greatestFiniteMagnitude),
                effect("tiny", parameters: ["x"], startingAt: .leastNonzeroMagnitude),
            ]
        let use = try project.folder.write(
            "Use.swift",
            """
            func use(_ catalog: PluginCatalog) throws {
                _ = (try catalog.repeat(repeat: .one), ShaderCatalog.in(in: .one), ShaderCatalog.größe(größe: .one))
            }
            """)
        let imports = try project.standInForSwiftUI() + GeneratedProgram.hostImports
        try project.compile(["-typecheck", "-wmo", use, project.generate(adding: others)] + imports)
    }

    @Test func compilesWithNoEffectsAndWithNeitherModule() throws {
        let empty = try project.folder.write("Empty.swift", GeneratedSwift.text(effects: [], warmUp: ["gone"]))
        try project.compile(["-typecheck", project.generate()])
        try project.compile(["-typecheck", empty] + project.standInForSwiftUI() + GeneratedProgram.hostImports)
    }
}
