"""A running `stitchfx watch --serve`."""

import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import websocket

Value = TypeVar("Value")

PATIENCE_SECONDS = 60


def wait_for(read: Callable[[], Value], is_wanted: Callable[[Value], object] = bool) -> Value:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_wanted(value := read()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting; the last value was {value!r}")
        time.sleep(0.02)
    return value


def open_socket(address: str) -> Any:
    """Connects as a page at this address does."""
    origin, query = address.partition("#")[0].split("/?")
    socket = f"{origin.replace('http', 'ws')}/socket?{query}"
    # Decoding validates the text again, and the library's own check in Python takes longer than a build.
    return websocket.create_connection(
        socket, origin=origin, timeout=120, http_no_proxy=["*"], skip_utf8_validation=True
    )


class Server:
    """Without a project it shows the bundled effects. `address` is the one that it prints, with the token."""

    def __init__(self, binary: Path, project: Path | None, scratch: Path, port: int = 0, token: str = "") -> None:
        command = [str(binary.absolute()), "watch", *([str(project)] if project else []), "--serve", f"--port={port}"]
        command += [f"--token={token}"] if token else []
        log = scratch / "server.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(command, cwd=scratch, stdout=output, stderr=subprocess.STDOUT)
        pattern = re.compile(r"(http://[^/\s]+:(\d+))/\?token=(\S+)(?=\s)")
        found = pattern.search(wait_for(log.read_text, lambda text: pattern.search(text) or self.process.poll()))
        assert found, log.read_text()
        self.address = found[0]
        self.origin = found[1]
        self.port = int(found[2])
        self.token = found[3]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
