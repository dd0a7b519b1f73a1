"""From a key in an editor to the language server's diagnostics and to the gallery's picture."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import projects
from connection import Connection
from processes import cpu_seconds, megabytes, output_of
from sections import Report, Setup
from server import open_socket
from targets import marked

KEYS = 21
EDITS = 1000
SHADER = Path(__file__).with_name("lanterns.metal")
VIEW = {"size": [640, 360], "scale": 1, "time": 1, "touch": [320, 180], "touchAge": 1, "padding": 0}


def edited(number: int) -> str:
    """Code that no cache has seen, and that draws another picture."""
    start, _, end = SHADER.read_text().rpartition("return ")
    return f"{start}return {1 - number / 5000}h * {end}"


def wait_for_rest(server: Connection) -> None:
    before = -1.0
    while (now := cpu_seconds(server.process.pid)) > before + 0.05:
        before = now
        time.sleep(1)


def median_ms(server: Connection, press: Callable[[int], object]) -> float:
    """Each key comes after a pause, while the check of the last one may still be drawing."""
    wait_for_rest(server)
    times = []
    for key in range(1, KEYS + 1):
        time.sleep(0.3)
        start = time.perf_counter()
        press(key)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def picture(socket: Any, after: int) -> int:
    """Waits for a build later than a revision, fetches its frame, and returns its revision."""
    while True:
        effects = json.loads(socket.recv()).get("effects", [])
        revision = next((int(one["revision"]) for one in effects if one["name"] == SHADER.stem), 0)
        if revision > after:
            break
    frame = {"id": 1, "encoding": "exact", "effect": SHADER.stem, "settings": {}, "subject": "landscape", **VIEW}
    socket.send(json.dumps(frame))
    while isinstance(message := socket.recv(), str):
        if json.loads(message)["type"] == "refusal":
            sys.exit(f"error: the gallery drew no frame: {message}")
    return revision


def measure(setup: Setup, effect_count: int) -> list[float]:
    folder = projects.effects(setup.folder / f"editor-{effect_count}", effect_count - 1)
    shader = folder / SHADER.name
    shader.write_text(edited(0))
    output_of([setup.stitchfx.binary, "check", shader, "--fix"], setup.stitchfx.environment, quiet=True)
    first = effect_count * 2
    with Connection(setup.stitchfx.binary, os.environ | setup.stitchfx.environment) as server:
        server.start(folder).set_text(shader, edited(0))
        server.diagnostics(shader)

        def diagnose(key: int) -> None:
            server.set_text(shader, edited(first + key) + "oops" * (key % 2))
            found = server.diagnostics(shader)
            if any(one["code"] == "compile" for one in found) != key % 2:
                sys.exit(f"error: the diagnostics are not those of the text: {found}")

        def complete(key: int) -> None:
            text = edited(first + 100 + key)
            server.set_text(shader, text)
            position = {"line": text.count("\n", 0, text.rindex("return ")), "character": len("    return ")}
            if not server.request("textDocument/completion", textDocument={"uri": shader.as_uri()}, position=position)[
                "result"
            ]:
                sys.exit("error: there are no completions")

        results = [median_ms(server, diagnose), median_ms(server, complete)]
        address = server.preview(shader, SHADER.stem)
        wait_for_rest(server)
        socket = open_socket(address)
        revision = picture(socket, after=0)

        def draw(key: int) -> None:
            nonlocal revision
            server.set_text(shader, edited(first + 200 + key))
            revision = picture(socket, after=revision)

        results.append(median_ms(server, draw))
        for edit in range(1, EDITS + 1):
            draw(1000 + edit)
            if edit % 10 == 0:
                complete(1000 + edit + 1)
                revision = picture(socket, after=revision)
            if edit in (EDITS // 10, EDITS):
                wait_for_rest(server)
                results.append(megabytes(server.process.pid))
        socket.close()
    return results


def report(setup: Setup) -> Report:
    print("Measuring the language server", file=sys.stderr)
    rows = [
        ("a key to diagnostics, ms", 100),
        ("a key to completions, ms", None),
        ("a key to a 640x360 picture, ms", 150),
        (f"memory after {EDITS // 10} edits, MB", None),
        (f"memory after {EDITS:,} edits, MB", None),
    ]
    lines = ["| An 80-line shader | Alone | Among 400 effects | Limit |", "| --- | --: | --: | --: |"]
    for (title, limit), *values in zip(rows, measure(setup, 1), measure(setup, 400), strict=True):
        cells = [marked(f"{value:.0f}", limit is None or value <= limit) for value in values]
        lines.append(f"| {title} | {' | '.join(cells)} | {limit or ''} |")
    return Report("\n".join(lines))
