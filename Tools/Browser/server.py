"""A running `stitchfx watch --serve`."""

import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

Value = TypeVar("Value")

PATIENCE_SECONDS = 60


def wait_for(read: Callable[[], Value], is_wanted: Callable[[Value], object] = bool) -> Value:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_wanted(value := read()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting; the last value was {value!r}")
        time.sleep(0.02)
    return value


class Server:
    """Without a project it shows the bundled effects."""

    def __init__(self, binary: Path, project: Path | None, scratch: Path, port: int = 0) -> None:
        command = [str(binary.absolute()), "watch", *([str(project)] if project else []), "--serve", f"--port={port}"]
        log = scratch / "server.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(command, cwd=scratch, stdout=output, stderr=subprocess.STDOUT)
        pattern = re.compile(r"http://[^/\s]+:(\d+)/")
        found = pattern.search(wait_for(log.read_text, lambda text: pattern.search(text) or self.process.poll()))
        assert found, log.read_text()
        self.address, self.port = found[0], int(found[1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(PATIENCE_SECONDS)
