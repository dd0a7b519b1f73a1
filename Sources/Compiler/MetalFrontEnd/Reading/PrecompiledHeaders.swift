import Support

/// Our Metal headers on disk. Precompiling them saves time, and keeps the library out of clang's dump.
struct PrecompiledHeaders: Sendable {
    /// Apple splits its library into these. Any of them gives all of ours.
    private static let aliases: [String: [String]] = [
        "metal_stdlib": [
            "metal_array", "metal_atomic", "metal_common", "metal_compute", "metal_geometric", "metal_graphics",
            "metal_integer", "metal_limits", "metal_math", "metal_matrix", "metal_numeric", "metal_pack",
            "metal_relational", "metal_texture", "metal_type_traits", "metal_types", "metal_assert", "metal_config",
            "metal_extended_vector", "metal_functional", "metal_interpolate", "metal_packed_vector", "metal_pixel",
            "metal_quadgroup", "metal_raytracing", "metal_simdgroup", "metal_simdgroup_matrix", "metal_uniform",
            "metal_utility", "metal_initializer_list", "metal_types.h", "stdint.h",
        ],
        "simd/simd.h": [
            "simd/matrix.h", "simd/matrix_types.h", "simd/packed.h", "simd/vector.h", "simd/vector_types.h",
        ],
        "CoreImage/CoreImage.h": ["CoreImage/CIKernelMetalLib.h"],
        "SwiftUI/SwiftUI_Metal.h": ["SwiftUI/SwiftUI.h"],
    ]

    let clang: FilePath
    let folder: FilePath
    let files: [EmbeddedFile]
    let store: MetalReader.Store?

    private var language: [String] {
        [
            "-std=c++17", "-nostdinc", "-isystem", folder.string, "-Wno-reserved-user-defined-literal",
            "-fsigned-char",
            "-Xclang", "-cl-single-precision-constant",
            // Later rules do not pack a member that is a class, as our vectors are.
            "-fclang-abi-compat=15",
            // Xcode's templates spell NS_ENUM so, and no function that reads a swizzle is constexpr here.
            "-Wno-elaborated-enum-base", "-Wno-invalid-constexpr",
            // Metal has no arrays of variable length. `-w` would hide those too, so the common warnings are named.
            "-Werror=vla", "-Wno-attributes", "-Wno-return-type", "-Wno-duplicate-decl-specifier", "-Wno-gcc-compat",
            "-Wno-undefined-inline", "-Wno-unused-value",
        ]
    }

    /// As `flags`, for another tool that is made from clang and so cannot read what this one has precompiled.
    func portableFlags() throws -> [String] {
        try writeHeaders()
        return language + ["-include", "\(folder)/prelude.h"]
    }

    /// What clang needs in order to read a file as Metal.
    func flags() throws -> [String] {
        func precompile(to precompiled: FilePath) throws {
            // Clang puts its output in place atomically. Without timestamps, it survives a copy of the folder.
            let output = [
                "-Xclang", "-fno-pch-timestamp", "-x", "c++-header", "\(folder)/prelude.h", "-o", precompiled.string,
            ]
            let run = try Subprocess.run(clang.string, language + output, environment: ToolEnvironment.variables())
            guard run.status == 0 else {
                throw Diagnostic("\(clang) cannot precompile the Metal headers:\n\(run.errors)")
            }
        }
        try writeHeaders()
        let precompiled = try store?(precompile) ?? folder.appending("prelude.pch")
        if !precompiled.isReadable { try precompile(to: precompiled) }
        return language + ["-include-pch", precompiled.string]
    }

    /// Writes the headers that are missing or damaged.
    private func writeHeaders() throws {
        for file in files {
            let name = file.path
            let contents = Array(file.contents)
            for target in ([name] + (Self.aliases[name] ?? [])).map(folder.appending) {
                if let present = try? readFile(at: target) {
                    if present != contents { try AtomicFile.write(contents, to: target) }
                    continue
                }
                try makeFolder(target.parent)
                // Unlike a rename, a link never replaces a header that another process's clang is reading.
                let temporary = AtomicFile.temporaryPath(beside: target)
                defer { try? temporary.remove() }
                try AtomicFile.write(contents, to: temporary)
                do { try target.makeHardLink(to: temporary) } catch let error as Errno {
                    guard error == .exists else { throw Diagnostic(cannot: "write", target, error) }
                }
            }
        }
    }
}
