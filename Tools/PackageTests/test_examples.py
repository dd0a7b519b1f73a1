"""The hosts in C and Python that the package gives as examples."""

import subprocess
import sys
from pathlib import Path

from installed import CHECKOUT, DEBIAN_CLANG, InstalledTest, output_of
from PIL import Image, ImageChops

SHADER = """#include <metal_stdlib>
using namespace metal;
[[stitchable]] half4 mirror(float2 position, half4 color, float2 size, texture2d<half> image) {
    return image.sample(sampler(), 1 - position / size);
}
"""


class ExampleTests(InstalledTest):
    def setUp(self) -> None:
        super().setUp()
        self.provide(*DEBIAN_CLANG)
        self.examples = self.prefix / "share/doc/stitchfx/Examples"
        self.python: list[str | Path] = [sys.executable, self.examples / "draw.py"]
        with Image.open(CHECKOUT / "Effects/Subjects/card.png") as card:
            card.resize((120, 75)).save(self.folder / "in.png")
        self.stitchfx("new wave --from ripple")
        self.stitchfx("build Effects -o .")

    def assert_draws(self, host: list[str | Path], plugin: str, *settings: str) -> None:
        output_of(*host, self.folder / plugin, self.folder / "in.png", self.folder / "host.png", *settings)
        self.stitchfx(f"render {plugin} --input in.png -o ours.png" + "".join(f" --set {one}" for one in settings))
        theirs, ours, source = (self.picture(f"{name}.png").convert("RGBa") for name in ["host", "ours", "in"])
        self.assertLessEqual(max(ImageChops.difference(theirs, ours).tobytes()), 2)
        self.assertGreater(max(ImageChops.difference(theirs, source).tobytes()), 50)

    def test_both_hosts_draw_what_the_command_does(self) -> None:
        program = self.folder / "draw"
        flags = ["-Wall", "-Wextra", "-Werror", "-I", str(self.prefix / "include"), "-lpng", "-ldl"]
        output_of("cc", self.examples / "draw.c", *flags, "-o", program)
        (self.folder / "mirror.metal").write_text(SHADER)
        self.stitchfx("build mirror.metal -o .")
        for plugin in ["wave.so", "mirror.so"]:
            self.assert_draws([program], plugin)
            self.assert_draws(self.python, plugin)

    def test_python_sets_a_param_and_refuses_a_wrong_one(self) -> None:
        self.assert_draws(self.python, "wave.so", "amplitude=30", "wavelength=20")
        call = [*self.python, "wave.so", "in.png", "host.png", "amplitude=1,2"]
        result = subprocess.run(call, cwd=self.folder, capture_output=True, text=True)
        self.assertIn("no param 'amplitude' that takes 2", result.stderr)
