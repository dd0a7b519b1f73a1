import EffectModel
import EffectProject
import Support
import TestSupport
import Testing

struct CatalogEditorTests {
    let folder: ScratchFolder
    let amount = ParameterDescription(name: "amount", type: .float, defaultValue: [4])
    let wave = #"{ "name": "wave", "title": "Wave", "kind": "fill", "parameters": ["#

    init() throws { folder = try ScratchFolder() }

    /// What is on disk after the edit.
    private func edited(_ text: String?, _ edit: (inout CatalogEditor) throws -> Void) throws -> String {
        if let text { try folder.write("catalog.json", text) }
        var editor = try CatalogEditor(path: folder["catalog.json"])
        try edit(&editor)
        try editor.save()
        return try readText(at: editor.path.string)
    }

    @Test func startsACatalog() throws {
        var effect = EffectDescription(
            name: "glass::frostedRGBPane", kind: .layer,
            parameters: [
                amount, ParameterDescription(name: "ink", type: .color, defaultValue: [0.2, 0, 0, 0.2]),
                ParameterDescription(name: "grey", type: .color, defaultValue: [0.09, 0.09, 0.09, 0.3]),
                ParameterDescription(name: "mask", type: .image, defaultValue: []),
            ])
        effect.maxSampleOffset = [8, 0.5]
        let text = try edited(nil) {
            try $0.addEntry(EntryDraft(effect))
            for name in [effect.name, "other", effect.name] { try $0.addToWarmUp(name) }
        }
        #expect(
            text == """
                {
                  "version": 1,
                  "effects": [
                    {
                      "name": "glass::frostedRGBPane",
                      "title": "Glass frosted RGB pane",
                      "kind": "layer",
                      "maxSampleOffset": [8, 0.5],
                      "parameters": [
                        { "name": "amount", "default": 4 },
                        { "name": "ink", "default": "#ff000033" },
                        { "name": "grey", "default": [0.3, 0.3, 0.3, 0.3] },
                        { "name": "mask", "default": null }
                      ]
                    }
                  ],
                  "warmup": ["glass::frostedRGBPane", "other"]
                }

                """)
    }

    @Test func followsTheFilesStyle() throws {
        let start = "\u{feff}// Ours\r\n{\r\n\twarmup: [\r\n\t\t'a', // first \r\n\t],\r\n"
        let text = try edited(start + "}") {
            try $0.addEntry(EntryDraft(EffectDescription(name: "wave", kind: .fill, parameters: [])))
            try $0.add(amount, to: "wave")
            try $0.addToWarmUp("it's")
        }
        let lines = [
            "\u{feff}// Ours", "{", "\twarmup: [", "\t\t'a', // first ", "\t\t'it\\'s',", "\t],", "\teffects: [",
            "\t\t{",
            "\t\t\tname: 'wave',", "\t\t\ttitle: 'Wave',", "\t\t\tkind: 'fill',", "\t\t\tparameters: [",
            "\t\t\t\t{ name: 'amount', default: 4 },", "\t\t\t],", "\t\t},", "\t],", "}",
        ]
        #expect(text == lines.joined(separator: "\r\n"))
    }

    @Test(arguments: [
        (ParameterType.float2, [1, 3] as [Float], "[1.0, /* y */ 2]", "[1.0, /* y */ 3]"),
        (.floatArray, [5], "[1, /* y */ 2]", "/* y */ [5]"),
        (.color, [0, 1, 0, 1], "[1, 0, 0]", "[0, 1, 0]"),
        (.color, [0, 1, 0, 1], "\"#ff0000\"", "\"#00ff00\""),
    ])
    func setsADefaultInItsNotation(type: ParameterType, value: [Float], old: String, new: String) throws {
        let catalog = { #"{ "effects": [\#(wave){ "name": "p", "default": \#($0 as String) }] }] }"# }
        let parameter = ParameterDescription(name: "p", type: type, defaultValue: value)
        #expect(try edited(catalog(old)) { try $0.setDefault(of: parameter, in: "wave") } == catalog(new))
    }

    @Test func aRefusedEditChangesNothing() throws {
        let catalog = #"{ "effects": [\#(wave){ "name": "amount", "default": 1, "max": 2 }] }] }"#
        let text = try edited(catalog) { editor in
            let again = EffectDescription(name: "wave", kind: .fill, parameters: [])
            let faults = [
                fault { try editor.setDefault(of: amount, in: "wave") }, fault { try editor.add(amount, to: "wave") },
                fault { try editor.add(amount, to: "wav") }, fault { try editor.addEntry(EntryDraft(again)) },
            ]
            let causes = ["above its max", "listed twice", "did you mean 'wave'?", "has an entry already"]
            for (fault, cause) in zip(faults, causes) { #expect(fault.contains(cause)) }
        }
        #expect(text == catalog)
        #expect(fault { try edited("{ efects: [] }") { _ in } }.contains("did you mean 'effects'?"))
    }

    @Test func keepsWhatWasSavedMeanwhile() throws {
        let text = try edited("{}") {
            try $0.addToWarmUp("wave")
            try folder.write("catalog.json", #"{ "warmup": ["other"] } // newer"#)
        }
        #expect(text == #"{ "warmup": ["other", "wave"] } // newer"#)
    }

    @Test func anEntryAddedMeanwhileIsCompletedAndKeepsItsValues() throws {
        let speed = ParameterDescription(name: "speed", type: .float, defaultValue: [2])
        let newer = #"{ "effects": [\#(wave){ "name": "amount", "default": 1 }"#
        let text = try edited(nil) {
            try $0.addEntry(EntryDraft(EffectDescription(name: "wave", kind: .fill, parameters: [amount, speed])))
            try folder.write("catalog.json", newer + "] }] }")
        }
        #expect(text == newer + #", { "name": "speed", "default": 2 }] }] }"#)
    }

    @Test(arguments: [("{ half typed", "expected ':'"), ("{}", "entry 'wave'")])
    func leavesAloneANewerFileThatTheEditDoesNotFit(newer: String, cause: String) throws {
        let message = fault {
            try edited(#"{ "effects": [\#(wave){ "name": "amount", "default": 1 }] }] }"#) {
                try $0.setDefault(of: amount, in: "wave")
                try folder.write("catalog.json", newer)
            }
        }
        #expect(message.contains(cause))
        #expect(try readText(at: folder["catalog.json"]) == newer)
    }

    @Test func savesAtOnceAllSurviveAlsoThroughALink() throws {
        let paths = [try folder.write("real/catalog.json", "{}"), folder["catalog.json"]]
        try #require(symlink(paths[0], paths[1]) == 0)
        _ = try Array(0..<100).concurrentMap { index in
            var editor = try CatalogEditor(path: FilePath(paths[index % 2]))
            try editor.addToWarmUp("effect\(index)")
            try editor.save()
        }
        #expect(try Catalog(readFile(at: FilePath(paths[0])), file: FilePath(paths[0])).warmup.count == 100)
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder["real"]) == ["catalog.json"])
    }

    @Test func writesThroughALinkAndKeepsPermissions() throws {
        let target = try folder.write("shared.json", "{ version: 1 }")
        try #require(chmod(target, 0o640) == 0 && symlink(target, folder["catalog.json"]) == 0)
        _ = try edited(nil) { try $0.addToWarmUp("wave") }
        #expect(try readFile(at: FilePath(target)) == Array(#"{ version: 1, warmup: ["wave"] }"#.utf8))
        #expect(try FileManager.default.attributesOfItem(atPath: target)[.posixPermissions] as? UInt == 0o640)
    }
}
