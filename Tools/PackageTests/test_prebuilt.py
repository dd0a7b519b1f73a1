"""Bundled effects need no compiler, and are never other than what their source would give."""

import json
import shutil

from installed import CHECKOUT, DEBIAN_CLANG, InstalledTest, unpack_tarball

SOURCES = {path.stem for path in CHECKOUT.glob("Effects/*/*.metal")} | {"progressiveBlur"}
SCENES = {"roulette", "squeeze", "craps"}


class PrebuiltTests(InstalledTest):
    def test_lists_and_draws_everything_without_clang(self) -> None:
        names = {effect["name"] for effect in json.loads(self.stitchfx("list --json").stdout)}
        self.assertEqual(names, SOURCES | SCENES)
        for name in names:
            with self.subTest(name):
                self.assertGreater(len(set(self.render(name).getdata())), 1)

    def test_draws_and_lists_what_the_source_does(self) -> None:
        prebuilt, listed = self.render("aurora ripple"), json.loads(self.stitchfx("list --json").stdout)
        # The clang that built the package.
        self.provide("swift", "clang", "ld.bfd")
        self.hidden = [CHECKOUT]
        shutil.copytree(CHECKOUT / "Effects", self.folder / "copy", ignore=shutil.ignore_patterns("Native"))
        self.assertEqual(self.render("aurora ripple --effects copy").tobytes(), prebuilt.tobytes())
        for effect in json.loads(self.stitchfx("list copy/Table --json").stdout):
            self.assertIn(effect | {"file": ""}, [other | {"file": ""} for other in listed])

    def test_has_gpu_code(self) -> None:
        on_gpu, on_cpu = self.render("ripple --backend gpu").tobytes(), self.render("ripple").tobytes()
        self.assertLessEqual(max(abs(one - other) for one, other in zip(on_gpu, on_cpu, strict=True)), 2)

    def test_the_gallery_needs_no_clang(self) -> None:
        log = self.start("watch --serve --port 0 --size 32x32 --out frames")
        self.wait_until(lambda: {path.stem for path in self.folder.glob("frames/*.png")} == SOURCES, log)
        self.assertIn("the gallery is at http://127.0.0.1:", log.read_text())
        self.assertNotIn("error", log.read_text())

    def test_other_arithmetic_or_a_macro_is_compiled(self) -> None:
        for line in ["ripple --portable", "ripple --exact-half", "craps --portable", "ripple -D sin=cos"]:
            self.assertIn("cannot find clang", self.stitchfx(f"render {line} -o out.png", status=1).stderr)
        log = self.start("watch --serve --port 0 --portable")
        self.wait_until(lambda: "cannot find clang" in log.read_text(), log)

    def test_effects_of_another_source_or_version_are_not_used(self) -> None:
        self.prefix = unpack_tarball(self.folder / "prefix")
        expected = self.render("pixelate").tobytes()
        for name, old, new in [("source/Common.h", "\n", "\n\n"), ("index.json", '"version":"', '"version":"9')]:
            path = self.prefix / "lib/stitchfx/prebuilt" / name
            text = path.read_text()
            path.write_text(text.replace(old, new))
            self.assertIn("cannot find clang", self.stitchfx("render pixelate -o out.png", status=1).stderr)
            path.write_text(text)
        (self.prefix / "lib/stitchfx/prebuilt/index.json").write_text("{")
        self.provide(*DEBIAN_CLANG)
        self.assertEqual(self.render("pixelate").tobytes(), expected)
