"""The detail view's controls and actions."""

from page import PageTest
from PIL import Image
from selenium.webdriver.common.keys import Keys
from server import wait_for


class ControlTests(PageTest):
    def test_a_slider_changes_the_pixels_and_snaps(self) -> None:
        self.open("flat")
        self.expect_pixel([102, 51, 0, 255])
        self.labelled("red").send_keys(Keys.RIGHT)
        self.expect_pixel([153, 51, 0])
        for typed, kept in [("0.77", "0.8"), ("-5", "0"), ("7", "1"), ("1e", "1")]:
            self.enter("red, as a number", typed)
            self.assertEqual(self.labelled("red, as a number").get_property("value"), kept)
        self.expect_pixel([255, 51, 0])
        self.find("#reset").click()
        self.expect_pixel([102, 51, 0])

    def test_a_value_survives_a_reload_and_reaches_the_card(self) -> None:
        self.open()
        self.find("[href$=flat]").click()
        self.enter("red, as a number", "0.8")
        self.browser.refresh()
        self.expect_pixel([204, 51, 0])
        self.browser.back()
        self.expect_pixel([204, 51, 0], "[href$=flat] canvas", within=3)

    def test_colours_points_and_arrays(self) -> None:
        self.open("mixer")
        self.enter("tint, in hex", "FF000080")
        self.expect_pixel([255, 0, 0, 128])
        self.labelled("tint opacity").send_keys(Keys.END)
        self.expect_pixel([255, 0, 0, 255])
        self.enter("point y, as a number", "0.6")
        self.labelled("Add to levels").click()
        self.enter("levels 3, as a number", "2")
        self.expect_pixel([0, 153, 153], at=(0.75, 0.5))
        self.labelled("Remove levels 1").click()
        self.expect_pixel([0, 153, 102], at=(0.75, 0.5))

    def test_a_compact_frame_keeps_its_alpha(self) -> None:
        self.open("mixer")
        self.browser.execute_script("spy.forcesCompact = true")
        self.enter("tint, in hex", "#c8640080")
        self.expect_pixel([200, 100, 0, 128], within=6)
        wait_for(lambda: self.find("#frame-time").text, lambda text: "JPEG" in text)

    def test_saving_defaults_writes_the_catalog(self) -> None:
        self.open("flat")
        self.enter("red, as a number", "0.8")
        self.find("#save-defaults[aria-disabled=false]").click()
        self.find("#reset[aria-disabled=true]")
        self.edit("catalog.json", '"default": 0.8', '"default": 0.2')
        self.expect_pixel([51, 51, 0])

    def test_copying_swift_and_saving_a_frame(self) -> None:
        self.open("flat")
        permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        self.browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})
        self.enter("red, as a number", "0.8")
        self.find("#copy-swift").click()
        self.expect_texts("#toast", "Copied as Swift")
        self.assertRegex(self.browser.execute_script("return navigator.clipboard.readText()"), r"(?s)flat\(.*0\.8")
        saved = self.save_frame("flat.png")
        self.assertEqual((saved.size, saved.getpixel((9, 9))), ((640, 480), (204, 51, 0, 255)))

    def test_the_backdrop_shows_through_and_the_size_reaches_the_shader(self) -> None:
        self.open("mixer")
        self.enter("tint, in hex", "#00000000")
        self.expect_pixel([0, 0, 0, 0])

        def backdrop(name: str) -> set[tuple[int, int, int]]:
            self.find(f"[value={name}]").click()
            return set(self.screenshot("#surface").crop((40, 40, 80, 80)).getdata())

        self.assertEqual([backdrop("light"), backdrop("dark")], [{(255, 255, 255)}, {(17, 17, 20)}])
        self.assertLessEqual({(255, 255, 255), (226, 226, 230)}, backdrop("checkered"))
        self.enter("Width, in points", "960")
        self.expect_pixel([0, 0, 51, 255], at=(0.4, 0.5))

    def test_ones_own_picture_becomes_the_input(self) -> None:
        self.open("flat")
        (self.scratch / "notes.png").write_text("not a picture")
        self.find("#own-picture").send_keys(str(self.scratch / "notes.png"))
        self.expect_texts("#toast", "notes.png is not a picture that this browser can read.")
        Image.new("RGB", (3000, 900), (10, 200, 30)).save(self.scratch / "my photo.bmp")
        self.find("#own-picture").send_keys(str(self.scratch / "my photo.bmp"))
        self.find("#compare").click()
        self.expect_pixel([10, 200, 30], "#input")
        self.browser.refresh()
        self.expect_texts("#subjects :checked", "my photo.bmp")
