"""How fast the gallery's server delivers frames to a client on the same machine, and how soon a param shows."""

import json
import os
import re
import select
import statistics
import struct
import subprocess
import sys
import time
from pathlib import Path

import websocket

SIZE = [640, 480]
FRAMES = 300
PARAM_CHANGES = 50
HEADER = struct.Struct("<4I2fI")


class Page:
    """Asks for frames of `ripple` as the page's detail view does."""

    def __init__(self, address: str) -> None:
        self.socket = websocket.create_connection(
            f"ws://{address}/socket", origin=f"http://{address}", timeout=120, http_no_proxy=["*"]
        )
        # Other builds would take the cores.
        self.effects: dict[str, str] = {}
        while "ripple" not in self.effects or self._hears_more():
            self.effects = {effect["name"]: effect["state"] for effect in json.loads(self.socket.recv())["effects"]}

    def _hears_more(self) -> bool:
        return bool(select.select([self.socket.sock], [], [], 3)[0])

    def ask(self, index: int, encoding: str, settings: dict[str, str]) -> None:
        moment = {"time": index / 60, "touch": [320, 240], "touchAge": 0.2 + index % 60 / 60}
        view = {"effect": "ripple", "subject": "landscape", "size": SIZE, "scale": 1, "settings": settings}
        self.socket.send(json.dumps({"id": index, "encoding": encoding, **moment, **view}))

    def picture(self) -> bytes:
        while isinstance(message := self.socket.recv(), str):
            if json.loads(message)["type"] == "refusal":
                sys.exit(f"error: the gallery drew no frame: {message}")
        return bytes(message[HEADER.size :])


def stream(page: Page, encoding: str) -> str:
    """Keeps two requests unanswered."""
    page.ask(0, encoding, {})
    page.picture()
    start, byte_count = time.perf_counter(), 0
    page.ask(0, encoding, {})
    for index in range(1, FRAMES + 1):
        if index < FRAMES:
            page.ask(index, encoding, {})
        byte_count += len(page.picture())
    return f"| {encoding} | {FRAMES / (time.perf_counter() - start):.0f} | {byte_count / FRAMES / 1000:.0f} |"


def param_change(page: Page) -> str:
    """The moment stays the same, so only the param can tell one frame from the last."""
    times, previous = [], b""
    for change in range(PARAM_CHANGES):
        start = time.perf_counter()
        page.ask(0, "compact", {"amplitude": str(2 + change % 10)})
        picture = page.picture()
        times.append(1000 * (time.perf_counter() - start))
        if picture == previous:
            sys.exit("error: a param's change did not show in the gallery's next frame")
        previous = picture
    return f"Each of {PARAM_CHANGES} param changes showed in the next frame, after a median of {statistics.median(times):.1f} ms."


def report(binary: Path, cache: Path) -> str:
    command: list[str | Path] = [binary, "watch", "--serve", "--port", "0"]
    environment = {**os.environ, "STITCHFX_CACHE": str(cache)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"http://([^/]+)/", line) for line in server.stdout or [])
            address = next(filter(None, found), None) or sys.exit("error: the gallery did not start")
            page = Page(address[1])
            lines = [f"| `ripple` at {SIZE[0]}x{SIZE[1]} from the gallery | Frames a second | KB a frame |"]
            lines += ["| --- | --: | --: |", stream(page, "compact"), stream(page, "exact"), "", param_change(page)]
            return "\n".join(lines)
        finally:
            server.terminate()
