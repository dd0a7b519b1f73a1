import Support

/// Our Metal headers on disk. Precompiling them saves time, and keeps the library out of clang's dump.
struct PrecompiledHeaders: Sendable {
    /// Apple splits its library into these. Any of them gives all of ours.
    private static let aliases: [String: [String]] = [
        "metal_stdlib": [
            "metal_array", "metal_atomic", "metal_common", "metal_compute", "metal_geometric", "metal_graphics",
            "metal_integer", "metal_limits", "metal_math", "metal_matrix", "metal_numeric", "metal_pack",
            "metal_relational",
            "metal_texture", "metal_type_traits", "metal_types",
        ],
        "SwiftUI/SwiftUI_Metal.h": ["SwiftUI/SwiftUI.h"],
    ]

    let clang: String
    let folder: String
    let files: [EmbeddedFile]

    /// What clang needs in order to read a file as Metal.
    func flags() throws -> [String] {
        let precompiled = folder + "/prelude.pch"
        let language = [
            "-std=c++17", "-nostdinc", "-isystem", folder, "-w", "-Wno-reserved-user-defined-literal", "-fsigned-char",
            "-Xclang", "-cl-single-precision-constant",
        ]
        if access(precompiled, R_OK) != 0 {
            try writeHeaders()
            // Clang puts its output in place atomically. Without timestamps, it survives a copy of the folder.
            let output = [
                "-Xclang", "-fno-pch-timestamp", "-x", "c++-header", folder + "/prelude.h", "-o", precompiled,
            ]
            let run = try Subprocess.run(clang, language + output)
            guard run.status == 0 else {
                throw Diagnostic("\(clang) cannot precompile the Metal headers:\n\(run.errors)")
            }
        }
        return language + ["-include-pch", precompiled]
    }

    private func writeHeaders() throws {
        for file in files {
            let name = String(file.path.trimmingPrefix("Headers/"))
            for name in [name] + (Self.aliases[name] ?? []) {
                let target = URL(filePath: folder + "/" + name)
                try FileManager.default.createDirectory(
                    at: target.deletingLastPathComponent(), withIntermediateDirectories: true)
                // Unlike a rename, a link never replaces a header that a rival run's clang is reading.
                let draft = "\(target.path).\(UUID())"
                defer { unlink(draft) }
                try file.contents.write(to: URL(filePath: draft))
                guard link(draft, target.path) == 0 || errno == EEXIST else {
                    throw Diagnostic(cannot: "write", target.path)
                }
            }
        }
    }
}
