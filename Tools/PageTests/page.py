"""What every test of the page starts from: a copy of Project, a server for it, and a browser."""

import atexit
import functools
import io
import os
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from chromium import emulate, start_chromium
from PIL import Image
from selenium.webdriver.remote.webelement import WebElement
from server import Server, wait_for

HERE = Path(__file__).parent


@functools.cache
def browser() -> Any:
    """One for all tests, as is the cache of kernels."""
    os.environ["STITCHFX_CACHE"] = cache = tempfile.mkdtemp(prefix="stitchfx-page-")
    atexit.register(shutil.rmtree, cache)
    driver = start_chromium(HERE / "spy.js")
    atexit.register(driver.quit)
    return driver


class PageTest(unittest.TestCase):
    shows_bundled_effects = False

    def setUp(self) -> None:
        self.browser = browser()
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stitchfx-page-")))
        self.project = Path(shutil.copytree(HERE / "Project", self.scratch / "My Shaders"))
        Image.new("RGB", (640, 480), (90, 120, 150)).save(self.project / "subject.png")
        self.serve()

    def serve(self, port: int = 0, token: str = "") -> None:
        project = None if self.shows_bundled_effects else self.project
        self.server = self.enterContext(Server(Path(os.environ["STITCHFX"]), project, self.scratch, port, token))

    def tearDown(self) -> None:
        self.browser.get("about:blank")
        faults = [entry["message"] for entry in self.browser.get_log("browser") if entry["source"] != "network"]
        self.assertEqual(faults, [], "the page threw, or broke its content security policy")

    def open(
        self, effect: str = "", size: tuple[int, int] = (1280, 900), reduces_motion: bool = False, scale: float = 1
    ) -> None:
        """Opens the grid, or an effect's detail view, and waits for a current picture."""
        emulate(self.browser, size, scale, reduces_motion)
        home = f"{self.server.origin}/"
        address = home if self.browser.current_url.startswith(home) else self.server.address
        self.browser.get(address + (f"#/effect/{effect}" if effect else ""))
        self.browser.execute_script("return spy.repaints(2)")
        self.find("[data-status=current] #output[width]:not([width='1'])" if effect else ".card canvas[width]")

    def remove_webgl(self) -> None:
        """Loads the page again, as a browser that has none."""
        self.browser.execute_script("sessionStorage.setItem('lacksWebGL', 'true')")
        self.browser.refresh()

    def find(self, selector: str) -> WebElement:
        found: list[WebElement] = wait_for(lambda: self.browser.find_elements("css selector", selector))
        return found[0]

    def labelled(self, label: str) -> WebElement:
        return self.find(f"[aria-label='{label}']")

    def enter(self, label: str, text: str) -> None:
        self.browser.execute_script("arguments[0].focus(); arguments[0].select()", field := self.labelled(label))
        field.send_keys(text + "\n")

    def press(self, *keys: str) -> None:
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return list(self.browser.execute_script(script, selector))

    def expect_texts(self, selector: str, *texts: str) -> None:
        wait_for(lambda: self.texts(selector), lambda found: found == list(texts))

    def pixel(self, canvas: str = "#output", at: tuple[float, float] = (0.25, 0.5)) -> list[int]:
        return list(self.browser.execute_script("return spy.pixel(...arguments)", canvas, *at))

    def expect_pixel(
        self, color: list[int], canvas: str = "#output", at: tuple[float, float] = (0.25, 0.5), within: int = 1
    ) -> None:
        """Compares as many channels as `color` has."""
        wait_for(
            lambda: self.pixel(canvas, at),
            lambda found: found and all(abs(a - b) <= within for a, b in zip(found, color, strict=False)),
        )

    def screenshot(self, selector: str) -> Image.Image:
        return Image.open(io.BytesIO(self.find(selector).screenshot_as_png)).convert("RGB")

    def allow_downloads(self) -> None:
        downloads = {"behavior": "allow", "downloadPath": str(self.scratch)}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)

    def save_frame(self, name: str) -> Image.Image:
        self.allow_downloads()
        file = self.scratch / name
        file.unlink(missing_ok=True)
        self.find("#save-frame").click()
        wait_for(lambda: file.exists() and file.stat().st_size)
        return Image.open(io.BytesIO(file.read_bytes())).convert("RGBA")

    def requests(self) -> list[dict[str, Any]]:
        return list(self.browser.execute_script("return spy.requests"))

    def requests_during_repaints(self) -> list[dict[str, Any]]:
        before = len(self.requests())
        self.browser.execute_script("return spy.repaints(30)")
        return self.requests()[before:]

    def edit(self, file: str, old: str, new: str) -> None:
        text = (self.project / file).read_text()
        self.assertIn(old, text)
        (self.project / file).write_text(text.replace(old, new))
