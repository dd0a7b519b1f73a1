"""An export on a plain web server, and its pictures beside the CPU's."""

import base64
import contextlib
import functools
import io
import json
import subprocess
import threading
from collections.abc import Iterator, Sequence
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

CODE_VALUES = 2
DRAW_OVER_BLACK = """
const [name, size, padding] = arguments;
const [{ paintOnGPU }, { ExportedAssets }, { stepsOf }, { defaultOf }] = await Promise.all(
    ["gpu/context", "gpu/exported-assets", "model/chain", "model/notation"].map((path) => import(`./${path}.js`)));
const assets = await ExportedAssets.load();
const moment = { time: 1, touch: size.map((side) => side / 2), touchAge: 0.35 };
const scene = { steps: stepsOf(assets.effect(name), defaultOf), subject: "input", size, scale: 1, padding, ...moment };
const canvas = document.createElement("canvas");
while (!paintOnGPU(canvas, scene, assets)) await new Promise((resolve) => setTimeout(resolve, 2));
Object.assign(canvas.getContext("2d"), { globalCompositeOperation: "destination-over" }).fillRect(0, 0, 1e4, 1e4);
return canvas.toDataURL().split(",")[1];
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def hosting(folder: Path) -> Iterator[str]:
    """Gives the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def exported_names(site: Path) -> list[str]:
    library = json.loads((site / "library.json").read_text())
    return [item["name"] for item in library["effects"] + library["chains"]]


def share_that_differs(browser: Any, name: str, render: Sequence[object], picture: Path, padding: int = 0) -> float:
    """The browser is at an export whose `--input` was `picture`. `render` starts a command that draws the same."""
    flags = ["--input", picture, "--padding", padding, "--background", "black", "-o", "-"]
    png = subprocess.run([*map(str, [*render, *flags])], check=True, capture_output=True).stdout
    with Image.open(picture) as opened:
        drawn = browser.execute_script(DRAW_OVER_BLACK, name, opened.size, padding)
    cpu, gpu = (np.asarray(Image.open(io.BytesIO(one)).convert("RGB"), int) for one in (png, base64.b64decode(drawn)))
    return float((np.abs(cpu - gpu).max(axis=-1) > CODE_VALUES).mean())
