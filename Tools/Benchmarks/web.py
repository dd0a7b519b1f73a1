"""What the gallery costs its server while a browser's GPU draws, and how soon a save reaches the page."""

import os
import shutil
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from chromium import emulate, start_chromium
from gallery import wait_for_rest
from processes import ROOT, cpu_seconds
from sections import Report, Setup
from server import Server, wait_for

SECONDS = 10
SAVES = 21
PHONE = "view.size=390x844&view.scale=3.0"
# The moment at which the page has the program, on the clock of the machine.
LAST_PROGRAM = """const [last] = performance.getEntriesByName(new URL("/program", location).href).slice(-1);
return performance.timeOrigin + (last?.responseEnd ?? 0)"""


def share_of_a_core(server: Server) -> float:
    wait_for_rest(server)
    before = cpu_seconds(server.process.pid)
    time.sleep(SECONDS)
    return (cpu_seconds(server.process.pid) - before) / SECONDS


def save_to_page(browser: Any, shader: Path) -> float:
    """In milliseconds. The window is tiny, since here the browser draws on the cores that the compiler needs."""
    source = shader.read_text()
    times = []
    for save in range(SAVES):
        wait_for(lambda: browser.find_elements("css selector", "#findings .clean"))
        time.sleep(1.5)
        before = browser.execute_script(LAST_PROGRAM)
        start = 1000 * time.time()
        shader.write_text(source.replace("return ", f"return {1 - (save + 1) / 1e4} * ", 1))
        time.sleep(0.5)
        times.append(wait_for(lambda: browser.execute_script(LAST_PROGRAM), before.__ne__) - start)
    return float(statistics.median(times))


def report(setup: Setup) -> Report:
    print("Measuring the gallery with WebGL2", file=sys.stderr)
    os.environ.update(setup.stitchfx.environment)
    project = setup.folder / "web"
    shutil.copytree(ROOT / "Effects", project, ignore=shutil.ignore_patterns("Native", "Table", "*.png"))
    with Server(setup.stitchfx.binary, project, setup.folder) as server, start_chromium() as browser:
        emulate(browser, (1360, 860))
        browser.get(f"{server.address}#/effect/ripple?{PHONE}")
        wait_for(lambda: "WebGL2" in browser.find_element("id", "frame-time").text)
        wait_for(lambda: browser.find_elements("css selector", "#findings .clean"))
        share = share_of_a_core(server)
        emulate(browser, (320, 240))
        browser.get(f"{server.origin}/#/effect/ripple?view.size=32x32")
        milliseconds = save_to_page(browser, project / "Gallery/ripple.metal")
    return Report(
        f"While `ripple` plays at 390x844 and 3x, the server takes {share:.2%} of a core.\n"
        f"A save's program reaches the page after a median of {milliseconds:.0f} ms, over {SAVES} saves."
    )
