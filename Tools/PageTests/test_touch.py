"""Touches, time and traces, by pointer and by keyboard."""

from typing import Any

from page import PageTest
from selenium.webdriver.common.keys import Keys
from server import wait_for

ALT = 1


class PointerTest(PageTest):
    def mouse(self, action: str, x: float, y: float, modifiers: int = 0) -> None:
        """At fractions of the picture."""
        box: dict[str, Any] = self.browser.execute_script("return surface.getBoundingClientRect()")
        place = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        event = {"type": f"mouse{action}", "button": "left", "clickCount": 1, "modifiers": modifiers}
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event | place)


class TouchTests(PointerTest):
    def test_a_drag_effect_drifts_until_it_is_touched(self) -> None:
        self.open("finger")
        first = self.pixel()
        wait_for(self.pixel, lambda pixel: abs(pixel[0] - first[0]) > 8 and pixel[2] <= 3)
        self.mouse("Pressed", 0.5, 0.5)
        self.mouse("Moved", 0.2, 0.8)
        self.expect_pixel([51, 204, 255])
        self.mouse("Released", 0.2, 0.8)
        self.expect_pixel([51, 204, 51])

    def test_alt_click_shows_a_pixels_values_beside_the_source(self) -> None:
        self.open("knock")
        self.mouse("Pressed", 0.25, 0.5, ALT)
        self.mouse("Released", 0.25, 0.5, ALT)
        wait_for(lambda: self.texts("#listing li:nth-child(14) .traced"), lambda found: "across = 0.25" in str(found))
        self.labelled("Play").click()
        self.expect_texts(".traced")

    def test_a_trace_has_the_moment_even_where_the_shader_ignores_it(self) -> None:
        self.edit("flat.metal", "float red", "float time, float red")
        self.open("flat")
        self.find("#trace").click()
        wait_for(lambda: self.texts(".traced"), lambda found: "time = 1" in found)

    def test_everything_by_keyboard(self) -> None:
        self.open(reduces_motion=True)
        self.find("[href$=knock]")
        self.find("body").send_keys("/")
        self.press("kno")
        self.expect_texts(".card h3", "Knock")
        self.press(Keys.ENTER)
        self.find("#title:focus")
        self.press(Keys.TAB, Keys.TAB, Keys.TAB)
        self.assertEqual(self.browser.switch_to.active_element.accessible_name, "Picture of Knock")

        self.press(*[Keys.RIGHT] * 4, *[Keys.UP] * 3)
        self.expect_pixel([153, 102, 89])
        self.press(*["."] * 15)
        self.expect_pixel([153, 102, 153])
        self.press(Keys.ENTER)
        self.expect_pixel([153, 102, 89])
        self.press("t")
        wait_for(lambda: self.find("#outcome").text, lambda text: text.startswith("Pixel 384, 192 gives (0.6"))
        self.press(Keys.SPACE)
        self.expect_pixel([153, 102, 255], within=3)
        self.press(Keys.ESCAPE)
        self.find(".card[href$=knock]:focus-visible")

    def test_every_control_has_a_name(self) -> None:
        self.open("mixer")
        controls = self.browser.find_elements("css selector", "a, button, input, select, [tabindex='0']")
        shown = [control for control in controls if control.is_displayed()]
        self.assertGreater(len(shown), 20)
        self.assertEqual([control.get_attribute("outerHTML") for control in shown if not control.accessible_name], [])

    def test_a_time_can_be_chosen(self) -> None:
        self.open("clock")
        self.enter("Time in seconds", "3")
        self.expect_pixel([153, 0, 0])
        self.labelled("Time").send_keys(Keys.HOME)
        self.expect_pixel([0, 0, 0, 255])


class SceneTests(PointerTest):
    shows_bundled_effects = True

    def test_the_tables_parts_follow_their_scenes(self) -> None:
        self.browser.get(self.server.address)
        script = """return Object.fromEntries([...document.querySelectorAll("#sections section")].map((section) => [
            section.firstChild.textContent, [...section.querySelectorAll("a")].map((a) => a.hash.split("/")[2])]))"""
        sections = wait_for(
            lambda: self.browser.execute_script(script), lambda found: len(found.get("Craps and its parts", [])) == 3
        )
        self.assertEqual(sections["Craps and its parts"], ["craps", "dieMaterial", "linearMotionBlur"])
        self.assertNotIn("Table", sections)

    def test_a_drag_squeezes_the_card_and_a_tap_spins_the_wheel_or_throws_the_dice(self) -> None:
        self.open("squeeze", reduces_motion=True)
        self.mouse("Pressed", 0.5, 0.6)
        for height, shows_face in [(0.35, True), (0.9, False)]:
            self.mouse("Moved", 0.5, height)
            # The face is white here, and the back is blue.
            wait_for(lambda: self.pixel(at=(0.5, 0.68))[0] > 170, shows_face.__eq__)
        self.mouse("Released", 0.5, 0.9)

        self.open("aurora", reduces_motion=True)
        self.find("#trace").click()
        self.find("#traced:not([hidden])")
        self.open("roulette", reduces_motion=True)
        self.find("#traced[hidden]")
        numbers = set()
        for _ in range(5):
            self.find("#press").click()
            self.browser.refresh()
            numbers.add(self.labelled("number: 0 to 36, 00 or 000").get_property("value"))
        self.assertGreater(len(numbers), 1, "a reload made a spin's result the user's own choice")

        self.open("craps", reduces_motion=True)
        self.expect_texts("#press", "Throw")
        self.labelled("Play").click()
        self.enter("dice: two values from 1 to 6, with a comma", "6,6")
        self.find("#press").click()
        last = wait_for(lambda: self.requests()[-1], lambda request: request["touchAge"] < 0.5)
        self.assertEqual((last["effect"], last["settings"]), ("craps", {"dice": "6,6"}))
        wait_for(self.requests_during_repaints, lambda requests: not requests)
