"""A user's own effects, on a machine that has clang and no Swift."""

import json
import shutil

from installed import CHECKOUT, DEBIAN_CLANG, InstalledTest

SHADER = """#include <metal_stdlib>
[[stitchable]] half4 flat(float2 position, half4 color) { return half4(0.2, 0.4, BLUE, 1); }
"""


class CompilingTests(InstalledTest):
    def save(self, blue: float) -> None:
        (self.folder / "Flat.metal").write_text(SHADER.replace("BLUE", str(blue)))

    def test_debians_clang(self) -> None:
        self.provide(*DEBIAN_CLANG, "glslc")
        self.save(blue=1)
        for backend in ["cpu", "gpu"]:
            self.assertEqual(self.render(f"Flat.metal --backend {backend}").getpixel((5, 5)), (51, 102, 255, 255))

    def test_debians_clang_draws_the_goldens(self) -> None:
        self.provide(*DEBIAN_CLANG)
        shutil.copytree(CHECKOUT / "Effects", self.folder / "copy", ignore=shutil.ignore_patterns("*.swift"))
        shutil.copytree(CHECKOUT / "Tests/Goldens", self.folder / "goldens")
        self.stitchfx("test copy --goldens goldens --only aurora --only bokeh --only topography")

    def test_swifts_clang(self) -> None:
        self.provide("swift", "ld.bfd")
        self.hidden = [CHECKOUT]
        self.save(blue=1)
        self.assertEqual(self.render("Flat.metal").getpixel((5, 5)), (51, 102, 255, 255))

    def test_an_older_clang_is_named_with_the_cure(self) -> None:
        clang = self.programs / "clang"
        clang.write_text("#!/bin/sh\necho 'Debian clang version 14.0.6'\n")
        clang.chmod(0o755)
        self.save(blue=1)
        errors = self.stitchfx("render Flat.metal -o out.png", status=1).stderr
        self.assertRegex(errors, "/clang is clang 14, which is too old; install .*clang-19")

    def test_only_an_effect_in_swift_needs_swift(self) -> None:
        self.provide(*DEBIAN_CLANG)
        shutil.copy(CHECKOUT / "Effects/Native/stainedGlass.effect.swift", self.folder)
        errors = self.stitchfx("render stainedGlass.effect.swift -o out.png", status=1).stderr
        self.assertIn("put Swift 6.3 in PATH", errors)
        self.provide("swift", "swiftc")
        self.hidden = [CHECKOUT]
        self.assertGreater(len(set(self.render("stainedGlass.effect.swift").getdata())), 1)

    def test_check_reads_swift_calls(self) -> None:
        self.provide(*DEBIAN_CLANG)
        self.save(blue=1)
        view = self.folder / "View.swift"
        view.write_text("let view = Text().colorEffect(ShaderLibrary.flat())\n")
        self.stitchfx("check --no-catalog")
        view.write_text("let view = Text().distortionEffect(ShaderLibrary.flat(), maxSampleOffset: .zero)\n")
        findings = json.loads(self.stitchfx("check --no-catalog --json", status=1).stdout)["findings"]
        self.assertEqual([finding["code"] for finding in findings], ["call-kind"])

    def test_watch_follows_a_save(self) -> None:
        self.provide(*DEBIAN_CLANG)
        self.save(blue=0)
        log = self.start("watch Flat.metal --size 8x8 --out frames")
        self.wait_until((self.folder / "frames/flat.png").exists, log)
        self.assertEqual(self.picture("frames/flat.png").getpixel((5, 5)), (51, 102, 0, 255))
        self.save(blue=1)
        self.wait_until(lambda: self.picture("frames/flat.png").getpixel((5, 5)) == (51, 102, 255, 255), log)
