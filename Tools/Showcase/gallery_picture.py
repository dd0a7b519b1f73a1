"""Photographs the gallery's detail view for docs/gallery.md."""

import io
import tempfile
from pathlib import Path

from chromium import emulate, start_chromium
from PIL import Image
from server import Server, wait_for

READY = "#detail:has([data-status=current] #output[width='1920']):has(.clean):has(#listing li)"


def gallery_picture(binary: Path) -> Image.Image:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(binary, None, Path(scratch)) as server,
        start_chromium() as browser,
    ):
        emulate(browser, (1360, 860), scale=2, reduces_motion=True, scheme="dark")
        browser.get(f"{server.address}#/effect/ripple")
        wait_for(lambda: browser.find_elements("css selector", READY))
        picture = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
    return picture.resize((1700, 1075), Image.LANCZOS)
