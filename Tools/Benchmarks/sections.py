"""What every section of the benchmark is given, and what it gives back."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from engines import StitchFX, Timing
from PIL import Image
from processes import SAMPLE
from turns import orders


@dataclass(frozen=True)
class Report:
    markdown: str
    failure: str | None = None
    """Fails the run, once the other sections have had their turn."""


@dataclass(frozen=True)
class Setup:
    stitchfx: StitchFX
    named_effects: Sequence[str]
    rounds: int
    frames: int
    folder: Path

    def chosen(self, shaders: Sequence[Path]) -> list[Path]:
        return [shader for shader in shaders if shader.stem in self.named_effects or not self.named_effects]

    def input(self, size: tuple[int, int]) -> Path:
        """The sample picture, enlarged here since the engines would each do it their own way."""
        path = self.folder / f"input-{size[0]}x{size[1]}.png"
        if not path.exists():
            Image.open(SAMPLE).resize(size, Image.LANCZOS).save(path, compress_level=1)
        return path

    def take_turns(self, timers: Sequence[Callable[[int], Timing]]) -> list[Timing]:
        """Each timer's median over the rounds."""
        runs: list[list[Timing]] = [[] for _ in timers]
        for order in orders(list(zip(timers, runs, strict=True)), self.rounds):
            for timer, timings in order:
                timings.append(timer(self.frames))
        return [Timing(statistics.median(t.median_ms for t in timings), timings[0].engine) for timings in runs]
