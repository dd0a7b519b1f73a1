"""Whether the GPU draws the bundled effects as the CPU does."""

import itertools
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from gpu_kit import Runner
from numpy.typing import NDArray
from PIL import Image

WIDTH, HEIGHT = 640, 480
# A device's filter and roundings move a channel by a code value, and a last bit can flip a branch at an edge.
CODE_VALUES = 2
OUTLIER_SHARE = 0.001
TOLERANCE = (
    f"in any one picture, at most {OUTLIER_SHARE:.1%} of pixels may differ by more than {CODE_VALUES} code values"
    " in any premultiplied channel"
)


@dataclass(frozen=True)
class Moment:
    time: float
    touch: str
    touch_age: float
    range_share: float | None
    """How far through its range each param is put, since some effects rest at their defaults."""


MOMENTS = [Moment(1, "320,240", 0.35, None), Moment(7.3, "90,400", 0.1, 0.35), Moment(61.7, "600,35", 0.9, 0.7)]


@dataclass(frozen=True)
class Difference:
    """Each figure is that of the picture in which it is worst."""

    largest: int
    share_past_one: float
    outlier_share: float

    @property
    def holds(self) -> bool:
        return self.outlier_share <= OUTLIER_SHARE


def _premultiplied(path: Path) -> NDArray[np.int32]:
    """The codes that were drawn. A file's straight alpha would magnify differences in faint pixels."""
    pixels = np.array(Image.open(path).convert("RGBA"), dtype=np.int32)
    pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
    return pixels


def _settings(parameters: list[dict[str, object]], share: float | None) -> list[object]:
    flags: list[object] = []
    for parameter in parameters:
        if share is not None and str(parameter["type"]) in ("float", "float2", "float3", "float4"):
            least, most = (np.array(parameter.get(end), dtype=float, ndmin=1) for end in ("min", "max"))
            values = least + share * (most - least)
            if np.isfinite(values).all():
                flags += ["--set", f"{parameter['name']}={','.join(f'{value:g}' for value in values)}"]
    return flags


def _compare(runner: Runner, plugin: Path, folder: Path) -> Difference:
    parameters = runner.report("list", plugin)[0]["parameters"]
    differences = []
    subjects = [runner.kit.subjects / name for name in ("card.png", "landscape.png")]
    for subject, moment in itertools.product(subjects, MOMENTS):
        scene = ["--input", subject, "--size", f"{WIDTH}x{HEIGHT}", "--time", moment.time, "--touch", moment.touch]
        scene += ["--touch-age", moment.touch_age, *_settings(parameters, moment.range_share)]
        cpu, gpu = (folder / f"{plugin.stem}-{subject.stem}-{moment.time:g}-{side}.png" for side in ("cpu", "gpu"))
        runner.run("render", plugin, *scene, "-o", cpu)
        runner.run("render", plugin, *scene, *runner.on_gpu, "-o", gpu)
        differences.append(np.abs(_premultiplied(cpu) - _premultiplied(gpu)).max(axis=2))
    pictures = np.array(differences)
    past_one, outliers = (float((pictures > limit).mean(axis=(1, 2)).max()) for limit in (1, CODE_VALUES))
    return Difference(int(pictures.max()), past_one, outliers)


def compare(runner: Runner, plugins: Sequence[Path], folder: Path) -> dict[str, Difference]:
    print("Comparing the GPU's pictures with the CPU's", file=sys.stderr)
    # Most of a picture's time goes on starting the driver.
    with ThreadPoolExecutor(max_workers=4) as pool:
        differences = pool.map(lambda plugin: _compare(runner, plugin, folder), plugins)
        return {plugin.stem: difference for plugin, difference in zip(plugins, differences, strict=True)}


def table(rows: dict[str, Difference]) -> str:
    lines = [
        f"| GPU against CPU, {WIDTH}x{HEIGHT} | Worst difference | Pixels past 1 | Pixels past {CODE_VALUES} |",
        "| --- | --: | --: | --: |",
    ]
    for name, row in rows.items():
        verdict = "" if row.holds else " (failed)"
        lines.append(f"| {name} | {row.largest} | {row.share_past_one:.3%} | {row.outlier_share:.3%}{verdict} |")
    return "\n".join(lines)
