"""Moving pictures on the viewer's GPU, and the server's frames in its place."""

from page import PageTest
from server import wait_for


class GPUTests(PageTest):
    def expect_drawer(self, *words: str) -> None:
        wait_for(lambda: self.find("#frame-time").text, lambda text: all(word in text for word in words))

    def test_no_frame_crosses_while_it_plays_and_a_save_brings_the_new_program(self) -> None:
        self.open("clock")
        self.expect_drawer("WebGL2")
        before = self.pixel()
        self.assertEqual(self.requests_during_repaints(), [])
        self.assertNotEqual(self.pixel(), before)
        self.edit("probes.metal", "fract(time / 5), 0, 0", "fract(time / 5), 0.8, 0")
        wait_for(lambda: self.pixel()[1] == 204 and not self.requests_during_repaints())
        self.expect_drawer("WebGL2")
        self.find("#play").click()
        self.expect_drawer("Server, exact")
        self.assertEqual(self.requests()[-1]["encoding"], "exact")

    def test_the_display_gives_the_scale(self) -> None:
        self.open("clock", scale=3)
        self.expect_drawer("WebGL2")
        self.find("#output[width='1920'][height='1440']")

    def test_a_lost_context_leaves_it_to_the_server_until_it_is_restored(self) -> None:
        self.open("clock")
        self.expect_drawer("WebGL2")
        self.browser.execute_script("(window.loss = spy.context.getExtension('WEBGL_lose_context')).loseContext()")
        self.expect_drawer("Server", "lost its GPU context")
        self.browser.execute_script("loss.restoreContext()")
        self.expect_drawer("WebGL2")
        self.assertEqual(self.pixel()[3], 255)

    def test_the_page_says_why_the_server_draws(self) -> None:
        self.edit("probes.metal", "fract(time / 5)", "half(ulong(time) * 0x100000001ul >> 33)")
        self.open("clock")
        self.expect_drawer("Server", "clock uses 64-bit integers")
        self.open("finger")
        self.remove_webgl()
        self.expect_drawer("Server", "this browser has no WebGL2")

    def test_glow_is_the_same_in_motion(self) -> None:
        self.edit("probes.metal", "fract(time / 5), 0, 0, 1", "0.4, 0.2, time / 1e6, 0.2")
        self.open("clock")
        self.expect_drawer("WebGL2")
        seen = self.screenshot("#surface").getpixel((50, 50))
        for channel, wanted in zip(seen, (116, 65, 16), strict=True):
            self.assertAlmostEqual(channel, wanted, delta=1)

    def test_a_value_that_makes_a_loop_endless_hangs_no_gpu(self) -> None:
        self.edit(
            "flat.metal", "return half4(red,", "float x = position.x; while (x > 0) x -= red; return half4(x + 1,"
        )
        self.open("flat")
        self.enter("red, as a number", "1")
        self.expect_drawer("Server, exact")
        self.enter("red, as a number", "0")
        wait_for(lambda: self.find("#fault").text, lambda text: "loop" in text)
        self.assertFalse(self.browser.execute_script("return spy.context.isContextLost()"))
