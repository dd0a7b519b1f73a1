"""An export on a plain web server: its gallery, its element, and its pictures beside the CPU's."""

import json
import os
import subprocess
from pathlib import Path

from chromium import emulate
from exported import exported_names, hosting, share_that_differs
from page import HERE, PageTest
from PIL import Image
from server import wait_for

EFFECTS = HERE.parents[1] / "Effects"
SHADOW_PIXEL = """const canvas = document.querySelector("stitchfx-effect").shadowRoot.querySelector("canvas");
return canvas.hidden ? [] : [...canvas.getContext("2d").getImageData(5, 5, 1, 1).data]"""


class ExportTests(PageTest):
    def serve(self, port: int = 0, token: str = "") -> None:
        self.site = self.scratch / "some folder"
        self.origin = self.enterContext(hosting(self.scratch))

    def export(self, project: Path, *flags: object) -> None:
        command = [os.environ["STITCHFX"], "export", project, "-o", self.site, *flags]
        subprocess.run([*map(str, command)], check=True, capture_output=True)

    def embed(self, markup: str, reduces_motion: bool = False) -> None:
        self.export(self.project)
        script = '<script type="module" src="some%20folder/stitchfx.js"></script>'
        (self.scratch / "page.html").write_text(f"<!doctype html>{script}{markup}")
        emulate(self.browser, (800, 600), reduces_motion=reduces_motion)
        self.browser.get(f"{self.origin}/page.html")

    def embedded_pixel(self) -> list[int]:
        return list(self.browser.execute_script(SHADOW_PIXEL))

    def seconds_played(self) -> float:
        script = "const [{ time }] = arguments; await spy.repaints(10); return arguments[0].time - time"
        return float(self.browser.execute_script(script, self.find("stitchfx-effect")))

    def test_the_gallery_has_sliders_and_links_and_keeps_text_as_text(self) -> None:
        markup = "</script><img src=x id=planted>"
        self.edit("catalog.json", '"Flat"', json.dumps(markup))
        self.edit("flat.metal", "using namespace metal;", f"// {markup}")
        self.export(self.project, "--source")
        emulate(self.browser, (1280, 900))
        self.browser.get(f"{self.origin}/some folder/")
        self.expect_pixel([102, 51, 0], "[href$=flat] canvas")
        self.find("[href$=flat]").click()
        self.expect_texts("#title, #listing li:nth-child(2) code", markup, f"// {markup}")
        self.enter("red, as a number", "1")
        self.expect_pixel([255, 51, 0])
        wait_for(lambda: self.browser.current_url.endswith("#/effect/flat?red=1"))
        self.expect_texts("#planted, #trace:not([hidden]), #save-defaults:not([hidden])")
        loaded = self.browser.execute_script("return performance.getEntriesByType('resource').map(({ name }) => name)")
        self.assertEqual([name for name in loaded if not name.startswith(f"{self.origin}/some%20folder/")], [])

    def test_an_export_opened_as_a_file_says_that_it_needs_a_server(self) -> None:
        self.export(self.project)
        self.browser.get((self.site / "index.html").as_uri())
        wait_for(self.find("#unstarted").is_displayed)
        # The browser has logged that it refused the scripts.
        self.browser.get_log("browser")
        self.browser.get(f"{self.origin}/some folder/")
        self.expect_texts("#unstarted")

    def test_the_element_has_its_pictures_size_and_its_params_as_properties(self) -> None:
        Image.new("RGB", (200, 80)).save(self.scratch / "a@2x.png")
        early = "<script>document.querySelector('stitchfx-effect').tint = '#00ff00'</script>"
        self.embed(f'<stitchfx-effect effect="mixer" src="a@2x.png" red="0.8" paused></stitchfx-effect>{early}')
        element = self.find("stitchfx-effect")
        wait_for(self.embedded_pixel, [0, 255, 0, 255].__eq__)
        self.assertEqual(element.size, {"width": 100, "height": 40})
        for script, pixel in [
            ("tint = [1, 0, 0]", [255, 0, 0]),
            ("effect = 'flat'", [204, 51, 0]),
            ("red = 7", [255, 51, 0]),
        ]:
            self.browser.execute_script(f"arguments[0].{script}", element)
            wait_for(self.embedded_pixel, [*pixel, 255].__eq__)
        self.browser.execute_script("arguments[0].onerror = (error) => (window.said = error.message)", element)
        self.browser.execute_script("arguments[0].effect = 'absent'", element)
        wait_for(
            lambda: self.browser.execute_script("return window.said"), "no exported effect is called 'absent'".__eq__
        )

    def test_the_element_stops_when_paused_off_screen_or_under_reduced_motion(self) -> None:
        self.embed('<stitchfx-effect effect="clock" time="2"></stitchfx-effect><p style="height: 3000px">', True)
        wait_for(self.embedded_pixel, [102, 0, 0, 255].__eq__)
        self.assertEqual(self.seconds_played(), 0)
        emulate(self.browser, (800, 600))
        wait_for(self.seconds_played)
        for script, plays in [
            ("scrollTo(0, 2000)", False),
            ("scrollTo(0, 0)", True),
            ("arguments[0].paused = true", False),
        ]:
            self.browser.execute_script(script, self.find("stitchfx-effect"))
            wait_for(lambda: self.seconds_played() > 0, plays.__eq__)

    def expect_agreement(self, project: Path, padding: int) -> list[str]:
        picture = self.scratch / "input.png"
        Image.open(EFFECTS / "Subjects/card.png").resize((240, 150), Image.LANCZOS).save(picture)
        self.export(project, "--input", picture)
        self.browser.get(f"{self.origin}/some folder/library.json")
        for name in exported_names(self.site):
            render = [os.environ["STITCHFX"], "render", name, "--effects", project]
            with self.subTest(name):
                self.assertLessEqual(share_that_differs(self.browser, name, render, picture, padding), 0.001)
        return exported_names(self.site)

    def test_every_bundled_shader_draws_as_on_the_cpu(self) -> None:
        names = self.expect_agreement(EFFECTS, padding=0)
        self.assertLessEqual({shader.stem for shader in EFFECTS.rglob("*.metal")}, set(names))

    def test_chains_spill_and_take_images_and_lists_as_on_the_cpu(self) -> None:
        self.assertIn("spilling", self.expect_agreement(HERE / "Chains", padding=9))
