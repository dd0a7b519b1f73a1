"""How a frame's time follows threads and pixels, and how much memory a render takes."""

import math
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from drawing import PAIRS
from engines import HEIGHT, WIDTH, StitchFX, Timing, pair_scene
from sections import Report, Setup
from targets import marked

# Limited by memory, arithmetic, one scattered sample and many samples. None does more for a pixel in a larger view.
USUAL_PAIRS = {"grade", "clouds", "swirl", "disc"}
SMALL = (WIDTH, HEIGHT)
LARGE = (round(WIDTH * math.sqrt(10)), round(HEIGHT * math.sqrt(10)))
LEAST_SPEEDUP = 1.8
MOST_GROWTH = 11
BASE_BYTES, FRAMES_HELD = 50e6, 3


def label(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"


def scene(setup: Setup, shader: Path, size: tuple[int, int]) -> list[object]:
    return [shader, *pair_scene(setup.input(size))]


def time_beside_twin(engine: StitchFX, view: list[object], frames: int) -> Timing:
    """Two processes share nothing but the machine, so they show how much a second core is worth on it."""
    with ThreadPoolExecutor() as pool:
        twin = pool.submit(engine.time, view, frames)
        timing = engine.time(view, frames)
        twin.result()
    return timing


def threads_table(setup: Setup, shaders: list[Path]) -> str:
    lines = [
        f"| Threads, {label(SMALL)} | One, ms | Two, ms | Speed-up | Target | Two processes |",
        "| --- | --: | --: | --: | --: | --: |",
    ]
    for shader in shaders:
        single, double = (replace(setup.stitchfx, threads=threads) for threads in (1, 2))
        timers: list[Callable[..., Timing]] = [single.time, double.time, partial(time_beside_twin, single)]
        one, two, twin = setup.take_turns([partial(timer, scene(setup, shader, SMALL)) for timer in timers])
        ratio = one.median_ms / two.median_ms
        lines.append(
            f"| {shader.stem} | {one.median_ms:.2f} | {two.median_ms:.2f}"
            f" | {marked(f'{ratio:.2f}x', ratio >= LEAST_SPEEDUP)} | {LEAST_SPEEDUP}x |"
            f" {2 * one.median_ms / twin.median_ms:.2f}x |"
        )
    return "\n".join(lines)


def pixels_table(setup: Setup, shaders: list[Path]) -> str:
    lines = [
        f"| Ten times the pixels | {label(SMALL)}, ms | {label(LARGE)}, ms | Growth | Limit |",
        "| --- | --: | --: | --: | --: |",
    ]
    for shader in shaders:
        scenes = (scene(setup, shader, size) for size in (SMALL, LARGE))
        small, large = setup.take_turns([partial(setup.stitchfx.time, each) for each in scenes])
        ratio = large.median_ms / small.median_ms
        lines.append(
            f"| {shader.stem} | {small.median_ms:.2f} | {large.median_ms:.2f}"
            f" | {marked(f'{ratio:.2f}x', ratio <= MOST_GROWTH)} | {MOST_GROWTH}x |"
        )
    return "\n".join(lines)


def memory_table(setup: Setup, shaders: list[Path]) -> str:
    """The shaders must be in the cache, or the peak would be clang's."""
    lines = [
        f"| Peak memory of `render` | {label(SMALL)}, MB | Limit, MB | {label(LARGE)}, MB | Limit, MB |",
        "| --- | --: | --: | --: | --: |",
    ]
    for shader in shaders:
        cells = [shader.stem]
        for size in (SMALL, LARGE):
            peak = setup.stitchfx.peak_bytes("render", *scene(setup, shader, size), "-o", setup.folder / "peak.png")
            limit = BASE_BYTES + FRAMES_HELD * 4 * math.prod(size)
            cells += [marked(f"{peak / 1e6:.1f}", peak < limit), f"{limit / 1e6:.1f}"]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def report(setup: Setup) -> Report | None:
    shaders = [shader for shader in PAIRS if shader.stem in (setup.named_effects or USUAL_PAIRS)]
    if not shaders:
        return None
    print("Measuring threads, pixels and memory", file=sys.stderr)
    return Report("\n\n".join(table(setup, shaders) for table in (threads_table, pixels_table, memory_table)))
