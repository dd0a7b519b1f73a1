"""The token, and the limit on open pages."""

from page import PageTest
from server import open_socket, wait_for


class AccessTests(PageTest):
    def test_the_token_moves_from_the_address_to_a_cookie_that_scripts_cannot_read(self) -> None:
        self.browser.get(f"{self.server.origin}/")
        self.assertIn("Open the whole address", self.find("body").text)
        self.browser.get("about:blank")
        self.open("flat")
        self.assertEqual(self.browser.current_url, f"{self.server.origin}/#/effect/flat")
        self.assertEqual(self.browser.execute_script("return document.cookie"), "")
        self.browser.refresh()
        self.expect_pixel([102, 51, 0])

    def test_two_galleries_keep_their_own_cookies(self) -> None:
        self.open("flat")
        first = self.server
        self.serve()
        self.open("flat")
        self.browser.get(f"{first.origin}/#/effect/flat")
        self.expect_pixel([102, 51, 0])

    def test_after_a_restart_the_page_asks_for_the_new_token_and_then_goes_on(self) -> None:
        self.open("flat")
        self.enter("red, as a number", "1")
        self.server.stop()
        self.edit("flat.metal", "0.2, 0, 1", "0.2, 1, 1")
        self.serve(self.server.port)
        wait_for(lambda: self.find("#lost").text, lambda text: "Open the whole address" in text)
        page = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.get(self.server.address)
        self.browser.close()
        self.browser.switch_to.window(page)
        self.expect_pixel([255, 51, 255])
        self.expect_texts("#lost", "")

    def test_a_page_past_the_limit_says_so_and_connects_when_there_is_room(self) -> None:
        others = [open_socket(self.server.address) for _ in range(64)]
        for other in others:
            self.addCleanup(other.shutdown)
        self.browser.get(f"{self.server.address}#/effect/flat")
        wait_for(lambda: self.find("#lost").text, lambda text: "the limit is 64" in text)
        others[0].shutdown()
        self.expect_pixel([102, 51, 0])
        self.expect_texts("#lost", "")
