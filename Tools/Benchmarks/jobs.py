"""Whole jobs, from a command's start to its end, beside the best other tool for each."""

import functools
import shutil
import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from engines import StitchFX, Timing
from PIL import Image
from processes import ROOT, SAMPLE, output_of
from sections import Report, Setup
from targets import marked

INVERT = """#include <metal_stdlib>
[[stitchable]] half4 invert(float2 position, half4 color) { return half4(color.a - color.rgb, color.a); }
"""


def elapsed_ms(command: Sequence[object], stitchfx: StitchFX) -> float:
    start = time.perf_counter()
    output_of(command, stitchfx.environment, quiet=True)
    return 1000 * (time.perf_counter() - start)


def side_by_side(setup: Setup, commands: Sequence[Sequence[object]]) -> list[float]:
    """The median of each, in milliseconds."""

    def timing(command: Sequence[object], _: int) -> Timing:
        return Timing(elapsed_ms(command, setup.stitchfx), "")

    return [one.median_ms for one in setup.take_turns([functools.partial(timing, command) for command in commands])]


def photograph(path: Path, size: tuple[int, int]) -> Path:
    """The sample, enlarged, with a camera's grain."""
    pixels = np.asarray(Image.open(SAMPLE).convert("RGB").resize(size, Image.LANCZOS))
    grain = np.random.default_rng(1).normal(0, 2, (size[1], size[0], 1))
    Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8)).save(path, quality=90)
    return path


def stills_table(setup: Setup, shader: Path) -> str:
    lines = ["| Invert into a PNG | StitchFX, ms | vips, ms | Ratio (target 2x) | Ours, MB | Theirs, MB |"]
    lines.append("| --- | --: | --: | --: | --: | --: |")
    ours, theirs = setup.folder / "ours.png", setup.folder / "theirs.png"
    for name, size in [("small.png", (300, 200)), ("phone.png", (1170, 2532)), ("photo.jpg", (4032, 3024))]:
        picture = photograph(setup.folder / name, size)
        render = [setup.stitchfx.binary, "render", shader, "--input", picture, "-o", ours]
        output_of(render, setup.stitchfx.environment)
        own, peer = side_by_side(setup, [render, ["vips", "invert", picture, f"{theirs}[compression=1]"]])
        if np.abs(np.asarray(Image.open(ours), int) - np.asarray(Image.open(theirs), int)).max() > 0:
            sys.exit(f"error: the two pictures of {name} differ")
        sizes = " | ".join(f"{path.stat().st_size / 1e6:.2f}" for path in (ours, theirs))
        ratio = marked(f"{peer / own:.2f}x", peer >= 2 * own)
        title = f"a {size[0]}x{size[1]} {picture.suffix[1:].upper()}"
        lines.append(f"| {title} | {own:.0f} | {peer:.0f} | {ratio} | {sizes} |")
    return "\n".join(lines)


def clips_table(setup: Setup, shader: Path) -> str:
    video, ours, gif = (setup.folder / name for name in ["in.mp4", "ours.mp4", "wave.gif"])
    ffmpeg = ["ffmpeg", "-nostdin", "-v", "error", "-y"]
    output_of([*ffmpeg, "-f", "lavfi", "-i", "testsrc2=s=1920x1080:r=30:d=5", "-pix_fmt", "yuv420p", video])
    own, peer = side_by_side(
        setup,
        [
            [setup.stitchfx.binary, "render", shader, "--input", video, "-o", ours],
            [*ffmpeg, "-i", video, "-vf", "negate", "-crf", 17, setup.folder / "theirs.mp4"],
        ],
    )
    effects = setup.folder / "tutorial"
    output_of([setup.stitchfx.binary, "new", "wave", "--kind", "distortion", "-o", effects])
    setup.stitchfx.run("render", effects / "wave.metal", "--duration", 2, "-o", gif)
    megabytes = gif.stat().st_size / 1e6
    return (
        "| Clip | StitchFX | ffmpeg | Result | Target |\n| --- | --: | --: | --: | --: |\n"
        f"| invert 5 s of 1080p H.264 into an MP4 | {own / 1000:.2f} s | {peer / 1000:.2f} s "
        f"| {marked(f'{own / peer:.2f}x its time', own <= 1.2 * peer)} | 1.2x |\n"
        f"| the tutorial's 2 s GIF | | | {marked(f'{megabytes:.2f} MB', megabytes <= 3)} | 3 MB |"
    )


def check_table(setup: Setup) -> str:
    effects = setup.folder / "checked"
    shutil.copytree(ROOT / "Effects", effects)
    shader = effects / "Gallery/ripple.metal"
    source = shader.read_text()
    check = [setup.stitchfx.binary, "check", effects, "--strict"]
    runs = []
    for turn in range(setup.rounds):
        stitchfx = replace(setup.stitchfx, cache=setup.folder / f"check-cache-{turn}")
        times = [elapsed_ms(check, stitchfx) for _ in range(2)]
        shader.write_text(source.replace("return ", f"return {1 - (turn + 1) / 1e3} * ", 1))
        runs.append([*times, elapsed_ms(check, stitchfx)])
    cold, warm, edited = map(statistics.median, zip(*runs, strict=True))
    lines = ["| `check` on the bundled effects | Seconds | Of the cold run | Target |", "| --- | --: | --: | --: |"]
    lines.append(f"| with an empty cache | {cold / 1000:.2f} | | |")
    for name, taken, target in [("again", warm, 0.05), ("after one shader's edit", edited, 0.15)]:
        share = marked(f"{taken / cold:.1%}", taken <= target * cold)
        lines.append(f"| {name} | {taken / 1000:.2f} | {share} | {target:.0%} |")
    return "\n".join(lines)


def report(setup: Setup) -> Report:
    print("Measuring whole jobs", file=sys.stderr)
    shader = setup.folder / "invert.metal"
    shader.write_text(INVERT)
    return Report("\n\n".join([stills_table(setup, shader), clips_table(setup, shader), check_table(setup)]))
