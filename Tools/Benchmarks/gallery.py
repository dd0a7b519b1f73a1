"""How fast the gallery's frames reach its detail view and a bare client, and how soon a param shows."""

import json
import os
import statistics
import sys
import time
from pathlib import Path
from typing import Any

from chromium import emulate, start_chromium
from sections import Report, Setup
from server import Server, open_socket, wait_for

SIZE = [640, 480]
FRAMES = 300
PARAM_CHANGES = 20
ROUNDS, ROUND_SECONDS = 5, 2
HEADER_BYTES = 28


class Client:
    """Asks for frames of `ripple` as the page's detail view does, and throws them away."""

    def __init__(self, server: Server) -> None:
        self.socket = open_socket(server.address)

    def ask(self, index: int, encoding: str) -> None:
        moment = {"time": index / 60, "touch": [320, 240], "touchAge": 0.2 + index % 60 / 60}
        view = {"effect": "ripple", "subject": "landscape", "size": SIZE, "scale": 1, "settings": {}}
        self.socket.send(json.dumps({"id": index, "encoding": encoding, **moment, **view}))

    def picture(self) -> bytes:
        while isinstance(message := self.socket.recv(), str):
            if json.loads(message)["type"] == "refusal":
                sys.exit(f"error: the gallery drew no frame: {message}")
        return bytes(message[HEADER_BYTES:])


def wait_for_rest(server: Server) -> None:
    """Builds and their tuning would take the cores. Each ends a process, which adds to these times."""

    def rests() -> bool:
        status = Path(f"/proc/{server.process.pid}/stat")
        before = status.read_text().split()[13:17]
        time.sleep(3)
        return status.read_text().split()[13:17] == before

    wait_for(rests)


def stream(client: Client, encoding: str) -> float:
    """Keeps two requests unanswered."""
    client.ask(0, encoding)
    client.picture()
    start = time.perf_counter()
    client.ask(0, encoding)
    for index in range(1, FRAMES + 1):
        if index < FRAMES:
            client.ask(index, encoding)
        client.picture()
    return FRAMES / (time.perf_counter() - start)


def detail_view(browser: Any, address: str) -> float:
    emulate(browser, (1360, 860))
    browser.get(f"{address}#/effect/ripple?view.size={SIZE[0]}x{SIZE[1]}")
    wait_for(lambda: browser.find_elements("css selector", "#output[width='640']"))
    browser.execute_script("document.querySelector('[value=server]').click()")
    # The effect's checks would take the cores too.
    wait_for(lambda: browser.find_elements("css selector", "#findings .clean"))
    script = f"return stopwatch.framesPerSecond({ROUND_SECONDS})"
    return statistics.median(float(browser.execute_script(script)) for _ in range(ROUNDS))


def param_change(browser: Any) -> str:
    """The view is paused, so only the param can tell one frame from the last."""
    browser.find_element("id", "play").click()
    browser.find_element("id", "press").click()
    slider = browser.find_element("css selector", "[aria-label=amplitude]")
    times = []
    for change in range(PARAM_CHANGES):
        wait_for(lambda: browser.execute_script("return stopwatch.framesPerSecond(0.3)") == 0)
        result = browser.execute_script("return stopwatch.slide(...arguments)", slider, 2 + change % 5)
        if not result["shows"]:
            sys.exit("error: a param's change did not show in the gallery's next frame")
        times.append(result["ms"])
    median = statistics.median(times)
    return f"Each of {PARAM_CHANGES} moves of a slider showed in the next frame, after a median of {median:.0f} ms."


def report(setup: Setup) -> Report:
    print("Measuring the gallery", file=sys.stderr)
    os.environ.update(setup.stitchfx.environment)
    with Server(setup.stitchfx.binary, None, setup.folder) as server:
        wait_for_rest(server)
        client = Client(server)
        rates = {
            "the server alone, exact pixels": stream(client, "exact"),
            "the server alone, JPEG": stream(client, "compact"),
        }
        client.socket.close()
        with start_chromium(Path(__file__).with_name("detail-view.js")) as browser:
            rates["shown by the detail view in Chromium"] = detail_view(browser, server.address)
            change = param_change(browser)
    lines = [f"| `ripple` at {SIZE[0]}x{SIZE[1]} in the gallery | Frames a second |", "| --- | --: |"]
    return Report("\n".join([*lines, *(f"| {name} | {rate:.1f} |" for name, rate in rates.items()), "", change]))
