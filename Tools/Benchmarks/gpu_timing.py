"""How long the device takes to draw a frame, and the frame to reach host memory."""

import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import agreement
from gpu_kit import Runner
from targets import marked
from turns import orders

# The targets, for an H100 or an H200 at this size.
SIZE = (3840, 2160)
TWIN_RATIO = 1.15
COPY_MS = 1.5 * 0.038
EFFECT_MS = 1.0
FRAME_MS = 2.0


@dataclass(frozen=True)
class Timing:
    device_ms: float
    frame_ms: float
    device: str


@dataclass(frozen=True)
class Stopwatch:
    runner: Runner
    input: Path
    rounds: int
    frames: int

    def time(self, plugins: Sequence[Path]) -> dict[Path, Timing]:
        """Each plugin's median over the rounds."""
        runs: dict[Path, list[Timing]] = {plugin: [] for plugin in plugins}
        for done, order in enumerate(orders(plugins, self.rounds)):
            print(f"Timing, round {done + 1} of {self.rounds}", file=sys.stderr)
            for plugin in order:
                report = self.runner.report("bench", plugin, *self._scene(), "--frames", self.frames)
                runs[plugin].append(Timing(report["medianMs"], report["frameMs"], report["device"]))
        return {plugin: _median(timings) for plugin, timings in runs.items()}

    def compare(self, plugins: tuple[Path, Path], folder: Path) -> agreement.Agreement:
        pictures = [folder / f"{plugins[0].stem}-{side}.png" for side in ("stitchfx", "twin")]
        for plugin, picture in zip(plugins, pictures, strict=True):
            self.runner.run("render", plugin, *self._scene(), "-o", picture)
        return agreement.compare(*pictures)

    def _scene(self) -> list[object]:
        return [*self.runner.on_gpu, "--input", self.input, "--edge", "clamp", "--time", 1, "--touch-age", 0.35]


def _median(timings: list[Timing]) -> Timing:
    device_ms = statistics.median(timing.device_ms for timing in timings)
    return Timing(device_ms, statistics.median(timing.frame_ms for timing in timings), timings[0].device)


def pairs_table(rows: dict[str, tuple[Timing, Timing, agreement.Agreement]]) -> str:
    lines = [
        f"| Pair | StitchFX, ms | Twin, ms | Ratio (target {TWIN_RATIO}x) | Mean difference | Pixels that differ |",
        "| --- | --: | --: | --: | --: | --: |",
    ]
    for name, (ours, twin, pictures) in rows.items():
        ratio = ours.device_ms / twin.device_ms
        lines.append(
            f"| {name} | {ours.device_ms:.4f} | {twin.device_ms:.4f} | {marked(f'{ratio:.2f}x', ratio <= TWIN_RATIO)}"
            f" | {pictures.cells} |"
        )
    return "\n".join(lines)


def effects_table(rows: dict[str, tuple[Timing, float]]) -> str:
    """Each row has its target for device time."""
    lines = [
        f"| Effect | Device, ms | Target, ms | To host memory, ms (target {FRAME_MS:g}) |",
        "| --- | --: | --: | --: |",
    ]
    for name, (timing, target) in rows.items():
        device = marked(f"{timing.device_ms:.4f}", timing.device_ms <= target)
        frame = marked(f"{timing.frame_ms:.2f}", timing.frame_ms <= FRAME_MS)
        lines.append(f"| {name} | {device} | {target:g} | {frame} |")
    return "\n".join(lines)
