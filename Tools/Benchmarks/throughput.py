"""How long each engine takes to draw a frame."""

import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import agreement
from engines import HEIGHT, WIDTH, LLVMPipe, StitchFX, Timing


@dataclass(frozen=True)
class Result:
    name: str
    ours: Timing
    theirs: Timing
    pictures: agreement.Agreement

    @property
    def ratio(self) -> float:
        return self.theirs.median_ms / self.ours.median_ms


def measure(shader: Path, stitchfx: StitchFX, llvmpipe: LLVMPipe, rounds: int, frames: int, folder: Path) -> Result:
    print(f"Measuring {shader.stem}", file=sys.stderr)
    our_picture, their_picture = (folder / f"{shader.stem}-{engine}.png" for engine in ("stitchfx", "llvmpipe"))
    stitchfx.draw(shader, our_picture)
    llvmpipe.draw(shader, their_picture)

    # The engines take turns, and swap who goes first, so that a busy spell slows both.
    timings: dict[StitchFX | LLVMPipe, list[Timing]] = {stitchfx: [], llvmpipe: []}
    order = list(timings)
    for _ in range(rounds):
        for engine in order:
            timings[engine].append(engine.time(shader, frames))
        order.reverse()

    ours, theirs = (Timing(statistics.median(t.median_ms for t in runs), runs[0].engine) for runs in timings.values())
    return Result(shader.stem, ours, theirs, agreement.compare(our_picture, their_picture))


def table(results: list[Result]) -> str:
    lines = [
        f"| {WIDTH}x{HEIGHT} | StitchFX, ms | llvmpipe, ms | Ratio | Mean difference | Pixels that differ |",
        "| --- | --: | --: | --: | --: | --: |",
    ]
    for result in results:
        pictures = result.pictures
        lines.append(
            f"| {result.name} | {result.ours.median_ms:.2f} | {result.theirs.median_ms:.2f} | {result.ratio:.2f}x"
            f" | {pictures.mean_difference:.2f} | {pictures.outlier_share:.3%}{'' if pictures.holds else ' (failed)'} |"
        )
    mean = statistics.geometric_mean(result.ratio for result in results)
    return "\n".join([*lines, f"| geometric mean | | | **{mean:.2f}x** | | |"])
