"""Subjects and sizes, chains, motion, links, clips and fixes."""

import json
import os
import subprocess
from urllib.parse import unquote

from page import PageTest
from PIL import Image
from server import wait_for


class DesignTests(PageTest):
    def choose(self, label: str, title: str) -> None:
        self.labelled(label).find_element("xpath", f"option[.='{title}']").click()

    def box(self, selector: str) -> tuple[int, int]:
        size = self.find(selector).size
        return round(size["width"]), round(size["height"])

    def test_a_subject_shows_whole_at_its_own_size_or_another(self) -> None:
        self.open("flat")
        self.choose("Subject", "Text")
        wait_for(lambda: self.box("#surface"), (300, 80).__eq__)
        self.choose("Zoom", "400%")
        wait_for(lambda: self.box("#surface"), (1200, 320).__eq__)
        self.choose("Size", "iPhone 14")
        self.find("#output[width='1170'][height='2532']")
        self.enter("Width, in points", "100")
        self.find("#output[width='300'][height='2532']")

        Image.new("RGB", (600, 160)).save(self.scratch / "label@2x.png")
        self.choose("Size", "Its own")
        self.find("#own-picture").send_keys(str(self.scratch / "label@2x.png"))
        self.expect_texts("#subjects :checked", "label@2x.png")
        self.find("#output[width='900'][height='240']")

    def test_padding_outlines_the_view_and_its_offset(self) -> None:
        self.edit("catalog.json", '"name": "flat",', '"name": "flat", "maxSampleOffset": [10, 4],')
        self.open("flat?view.subject=text&view.padding=true")
        boxes = ["#view-box", "#offset-box", "#surface"]
        wait_for(lambda: [*map(self.box, boxes)], [(300, 80), (320, 88), (352, 132)].__eq__)
        self.expect_pixel([0, 0, 0, 0], at=(0.05, 0.5))
        self.expect_pixel([102, 51, 0, 255], at=(0.1, 0.5))

    def test_a_chain_is_built_switched_traced_and_saved(self) -> None:
        (self.project / "dim.metal").write_text(
            "[[stitchable]] half4 dim(float2 p, half4 c, float by = 0.5) { return half4(c.rgb * half(by), c.a); }"
        )
        self.open("dim")
        self.open("flat")
        self.enter("red, as a number", "0.8")
        for step in [2, 3]:
            self.choose("Add a step", "dim")
            self.labelled(f"Apply step {step}")
        self.expect_pixel([51, 13, 0])
        self.labelled("One by for all steps").click()
        self.enter("by, as a number", "0.75")
        self.expect_pixel([115, 29, 0])
        self.labelled("Apply step 2").click()
        self.expect_pixel([153, 38, 0])
        self.labelled("Apply step 2").click()
        self.labelled("Trace step 2").click()
        wait_for(lambda: self.find("#outcome").text, lambda text: "gives (0.6" in text or "gives (0.599" in text)

        self.enter("Name of the chain", "dimmer")
        self.expect_texts("#title", "Dimmer")
        self.expect_pixel([115, 29, 0])
        steps = [{"effect": "flat", "set": {"red": 0.8}}, {"effect": "dim"}, {"effect": "dim"}]
        chains = json.loads((self.project / "catalog.json").read_text())["chains"]
        self.assertEqual(chains, [{"name": "dimmer", "title": "Dimmer", "set": {"by": 0.75}, "steps": steps}])
        self.labelled("Move step 2 earlier").click()
        self.expect_pixel([153, 38, 0])
        self.find("#reset").click()
        self.expect_pixel([115, 29, 0])

    def test_a_played_param_is_where_render_animates_it(self) -> None:
        self.open("flat")
        self.labelled("Play red by a curve").click()
        wait_for(self.pixel, lambda pixel: pixel[0] == 255)
        wait_for(self.pixel, lambda pixel: pixel[0] == 0)
        for motion in ["ease-in@0+0.4", "ease-in-out@0+1", "spring(0.5,0.6)", "spring(1,-0.4)"]:
            value = f"red=0..0.6:{motion}"
            render = [os.environ["STITCHFX"], "render", "flat.metal", "--size=1x1", "--fps=4", "--duration=0.5"]
            subprocess.run(
                [*render, f"--animate={value}", "-o", self.scratch / "f%d.png"], cwd=self.project, check=True
            )
            self.open(f"flat?{value.replace('+', '%2B')}&view.time=0.25")
            self.expect_pixel(list(Image.open(max(self.scratch.glob("f?.png"))).getpixel((0, 0))))

    def test_the_address_carries_the_values_to_another_tab(self) -> None:
        self.open("mixer")
        self.enter("tint, in hex", "#ff8800")
        self.find("[value=light]").click()
        address = wait_for(lambda: self.browser.current_url, lambda url: "backdrop" in url)
        self.assertEqual(unquote(address.partition("#")[2]), "/effect/mixer?tint=#ff8800&view.backdrop=light")
        self.browser.get(f"{self.server.origin}/icon.svg")
        self.browser.execute_script("sessionStorage.clear()")
        self.browser.get(f"{address}&point=1,x&view.scale=9")
        self.expect_pixel([255, 136, 0])
        self.find("[data-backdrop=light] [value=auto]:checked")
        self.expect_texts("#toast", "The link's point could not be used.")

    def test_a_clip_is_recorded(self) -> None:
        self.allow_downloads()
        self.open("finger?view.size=64x48")
        self.find("#record").click()
        self.expect_texts("#record", "Stop 2 s")
        self.find("#record").click()
        clip = wait_for(lambda: [path for path in self.scratch.glob("finger.*") if path.suffix in (".mp4", ".webm")])
        decode = ["ffmpeg", "-v", "error", "-i", str(clip[0]), "-vsync", "0", "-s", "1x1", "-f", "rawvideo", "-pix_fmt"]
        reds = subprocess.run([*decode, "rgb24", "-"], check=True, capture_output=True).stdout[::3]
        self.assertGreater(max(reds) - min(reds), 10)

    def test_a_finding_that_fix_can_mend_has_a_button(self) -> None:
        self.edit("catalog.json", '"warmup": ["flat", ', '"warmup": [')
        self.open("flat")
        self.expect_texts("#findings code", "not-warmed")
        self.find("#findings .fix").click()
        self.expect_texts("#findings li", "Every check passed.")
