"""The two engines, each made to do the same work: the same input, uniforms, edge rule and thread count."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from processes import output_of

WIDTH, HEIGHT = 1920, 1080


def pair_scene(input: Path) -> list[object]:
    """StitchFX's flags for what glpeer.c fixes. The size is the input's, and the touch is at its centre."""
    return ["--input", input, "--edge", "clamp", "--time", 1, "--touch-age", 1]


@dataclass(frozen=True)
class Timing:
    median_ms: float
    engine: str
    """What the engine says that it ran on."""


@dataclass(frozen=True)
class StitchFX:
    binary: Path
    threads: int
    instruction_set: str | None
    cache: Path

    def run(self, *arguments: object) -> str:
        return output_of(self._command(arguments), self.environment)

    @contextmanager
    def running(self, *arguments: object) -> Iterator[Iterator[str]]:
        """Gives the lines that a command prints as it goes, and ends it afterwards."""
        environment = {**os.environ, **self.environment}
        with subprocess.Popen(self._command(arguments), env=environment, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            try:
                yield process.stdout
            finally:
                process.terminate()

    def time(self, scene: Sequence[object], frames: int) -> Timing:
        report = json.loads(self.run("bench", *scene, "--frames", frames, "--json"))
        return Timing(report["medianMs"], report["instructionSet"])

    def peak_bytes(self, *arguments: object) -> int:
        # A child of this process would start with this process's peak as its own.
        meter = ["time", "--format=%M", "--output=/dev/stdout"]
        return 1024 * int(output_of([*meter, *self._command(arguments)], self.environment).split()[-1])

    def _command(self, arguments: tuple[object, ...]) -> list[str]:
        return [str(word) for word in (self.binary, *arguments, "--threads", self.threads)]

    @property
    def environment(self) -> dict[str, str]:
        choice = {"STITCHFX_ISA": self.instruction_set} if self.instruction_set else {}
        return {"STITCHFX_CACHE": str(self.cache), **choice}


@dataclass(frozen=True)
class LLVMPipe:
    """Runs the GLSL twin that lies beside a shader."""

    binary: Path
    input: Path
    threads: int

    @staticmethod
    def build(binary: Path) -> Path:
        source = Path(__file__).with_name("glpeer.c")
        output_of(["clang", "-O2", source, "-o", binary, "-lEGL", "-lGLESv2", "-lpng"])
        return binary

    def time(self, shader: Path, frames: int) -> Timing:
        lines = self._run(shader, frames).splitlines()
        return Timing(float(lines[-1]), lines[0].removeprefix("renderer "))

    def draw(self, shader: Path, picture: Path) -> None:
        self._run(shader, 1, picture)

    def _run(self, shader: Path, *arguments: object) -> str:
        # Mesa would otherwise take a GPU where there is one.
        environment = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe", "LP_NUM_THREADS": str(self.threads)}
        twin = shader.with_suffix(".frag")
        return output_of([self.binary, twin, self.input, f"{WIDTH}x{HEIGHT}", *arguments], environment)
