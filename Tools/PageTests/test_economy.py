"""What the page does not draw."""

from page import PageTest
from server import wait_for


class EconomyTests(PageTest):
    def test_a_card_is_drawn_only_while_it_is_on_screen(self) -> None:
        self.edit("probes.metal", "half4 clock(", "half4 aClock(")
        self.open(size=(390, 500))
        self.remove_webgl()
        wait_for(self.requests, lambda requests: sum(request["effect"] == "aClock" for request in requests) > 10)
        self.assertNotIn("mixer", {request["effect"] for request in self.requests()})

        self.browser.execute_script("arguments[0].scrollIntoView()", self.find("[href$=mixer]"))
        self.expect_pixel([0, 0, 255], "[href$=mixer] canvas", within=3)
        self.assertNotIn("aClock", {request["effect"] for request in self.requests_during_repaints()})
        self.assertTrue(self.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth"))

    def test_a_picture_that_cannot_change_is_left_alone(self) -> None:
        self.open("flat")
        self.expect_texts("#findings li", "Every check passed.")
        wait_for(self.requests, lambda requests: requests[-1]["encoding"] == "exact")
        self.assertEqual(self.requests_during_repaints(), [])

    def test_a_link_is_slow_after_a_second_of_lateness_and_not_after_a_hiccup(self) -> None:
        self.open("flat")
        script = """return import("/link/link-speed.js").then(({ LinkSpeed }) => {
            const speed = new LinkSpeed();
            return arguments[0].map((ms) => (speed.record(1e6, ms), speed.isSlow));
        })"""
        transits = [60, 5, *[60] * 20, 5, 600, 600, 60, 5]
        expected = [True, False, *[False] * 20, False, False, True, True, False]
        self.assertEqual(self.browser.execute_script(script, transits), expected)

    def test_only_a_uniform_that_is_used_makes_a_picture_move(self) -> None:
        self.edit("flat.metal", "float red", "float time, float2 touch, float touchAge, float red")
        self.open("flat")
        self.find("#play:disabled")
        self.find("#press[hidden]")
        self.edit("flat.metal", "0.2, 0, 1", "0.2, time > 1.1, 1")
        self.expect_pixel([102, 51, 255])

    def test_under_reduced_motion_cards_are_still_and_the_detail_is_paused(self) -> None:
        self.open(reduces_motion=True)
        self.expect_pixel([51, 0, 0], "[href$=clock] canvas", within=3)
        self.requests_during_repaints()
        self.find("[href$=clock]").click()
        self.expect_pixel([51, 0, 0, 255])
        self.requests_during_repaints()
        self.assertEqual({request["time"] for request in self.requests() if request["effect"] == "clock"}, {1})
        self.labelled("Play").click()
        wait_for(self.pixel, lambda pixel: pixel[0] > 60)
