"""What reaches the screen, read from screenshots."""

from chromium import emulate
from page import PageTest
from PIL import Image
from server import wait_for

GLOW = (102, 51, 0)
BACKDROPS = {"dark": [(17, 17, 20)], "light": [(255, 255, 255)], "checkered": [(255, 255, 255), (226, 226, 230)]}


class GlowTests(PageTest):
    """`flat` returns GLOW over an alpha that its slider sets."""

    def setUp(self) -> None:
        super().setUp()
        self.edit("flat.metal", "half4(red, 0.2, 0, 1)", "half4(0.4, 0.2, 0, red)")

    def expect_composite(
        self, selector: str, alpha: float, backdrop: str, within: int = 1, across: float = 0.5
    ) -> None:
        """Looks at a square that spans more than one check."""
        wanted = [
            [min(255, light + (1 - alpha) * behind) for light, behind in zip(GLOW, color, strict=True)]
            for color in BACKDROPS[backdrop]
        ]

        def colors() -> list[tuple[int, ...]]:
            seen = self.screenshot(selector)
            x, y, reach = int(across * seen.width), seen.height // 2, min(seen.width // 4, 12)
            return list(set(seen.crop((x - reach, y - reach, x + reach, y + reach)).getdata()))

        def is_near(found: tuple[int, ...], color: list[float]) -> bool:
            return all(abs(a - b) <= within for a, b in zip(found, color, strict=True))

        wait_for(
            colors,
            lambda found: (
                all(any(is_near(one, color) for color in wanted) for one in found)
                and all(any(is_near(one, color) for one in found) for color in wanted)
            ),
        )

    def test_colour_above_alpha_adds_to_every_backdrop_in_exact_and_jpeg_frames(self) -> None:
        self.open("flat")
        self.remove_webgl()
        for is_compact in [False, True]:
            self.browser.execute_script("spy.forcesCompact = arguments[0]", is_compact)
            for alpha in [0, 0.2, 0.8]:
                self.enter("red, as a number", str(alpha))
                wait_for(lambda: "JPEG" in self.find("#frame-time").text, is_compact.__eq__)
                for backdrop in BACKDROPS:
                    self.find(f"[value={backdrop}]").click()
                    self.expect_composite("#surface", alpha, backdrop, within=3 if is_compact else 1)

    def test_a_card_glows(self) -> None:
        self.open("flat")
        self.enter("red, as a number", "0")
        self.find(".home").click()
        self.expect_composite("[href$=flat] .picture", 0, "dark", within=3)

    def test_the_glow_stays_on_its_side_of_the_divider_and_the_traced_pixel_has_it(self) -> None:
        Image.new("RGB", (640, 480), (10, 20, 30)).save(self.scratch / "plain.png")
        self.open("flat")
        self.enter("red, as a number", "0")
        self.find("#own-picture").send_keys(str(self.scratch / "plain.png"))
        self.find("#compare").click()
        self.expect_composite("#surface", 0, "dark", across=0.75)
        wait_for(lambda: self.screenshot("#surface").getpixel((100, 200)), (10, 20, 30).__eq__)
        self.find("#trace").click()
        wait_for(lambda: self.find("#outcome").text, lambda text: text.endswith(", 0, 0)."))
        self.expect_composite("#traced .picture", 0, "dark")

    def test_a_saved_frame_keeps_its_alpha_and_says_when_it_was_clamped(self) -> None:
        self.open("flat")
        for alpha, pixel, is_clamped in [("0.8", (128, 64, 0, 204), False), ("0.2", (255, 255, 0, 51), True)]:
            self.enter("red, as a number", alpha)
            self.assertEqual(self.save_frame("flat.png").getpixel((9, 9)), pixel)
            self.assertEqual("clamped" in self.find("#toast").text, is_clamped)


class ButtonTests(PageTest):
    def blank_buttons(self) -> list[str]:
        """Those whose middle, where the icon or the text is, has no contrast."""
        buttons = self.browser.find_elements("css selector", "button:enabled, a.round, .segments label")
        shown = [button for button in buttons if button.is_displayed()]
        self.assertTrue(shown)
        screen = self.screenshot("body").convert("L")

        def contrast(box: dict[str, float]) -> int:
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            darkest, lightest = screen.crop((x - 8, y - 8, x + 8, y + 8)).getextrema()
            return int(lightest - darkest)

        return [button.get_attribute("outerHTML") for button in shown if contrast(button.rect) < 40]

    def test_every_button_shows_its_icon_or_text_playing_and_paused(self) -> None:
        self.edit("probes.metal", "half4 tint,", "float time, half4 tint,")
        self.edit("probes.metal", "? tint :", "+ time / 1e6 ? tint :")
        size = (1280, 1400)
        for effect, player in [("", "#play-all"), ("mixer", "#play")]:
            self.open(effect, size)
            self.find(f"{player}:enabled[data-playing]")
            for scheme in ["light", "dark"]:
                emulate(self.browser, size, scheme=scheme)
                for _ in ["playing", "paused"]:
                    wait_for(self.blank_buttons, lambda blank: not blank)
                    self.find(player).click()
                    self.browser.execute_script("return spy.repaints(2)")
