"""Kernels on one thread, beside twins that ispc and Halide compile. Of each twin's builds, the best counts."""

import ctypes
import mmap
import shutil
import statistics
import sys
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import agreement
from drawing import PAIRS
from engines import HEIGHT, WIDTH, Timing, pair_scene
from PIL import Image
from processes import ROOT, output_of
from sections import Report, Setup
from targets import marked

TWINS = Path(__file__).with_name("Peers")
TOOLS = ROOT / ".build/peers"
ISPC_TARGETS = {"avx512": ["avx512skx-i32x16", "avx512skx-i16x32"], "avx2": ["avx2-i32x8", "avx2-i32x16"]}
HALIDE_ROWS = [1, 2, 4]
LEAST_MEAN, LEAST_EACH = {"avx512": 2, "avx2": 1.6}, 1.15


@dataclass(frozen=True)
class Twin:
    library: Path
    input: Path

    def time(self, frames: int) -> Timing:
        """Also saves the picture beside the library."""
        # Mappings start at a page, so that rows are as well aligned as StitchFX's.
        layer, out = (mmap.mmap(-1, 4 * WIDTH * HEIGHT, flags=mmap.MAP_PRIVATE) for _ in range(2))
        layer.write(Image.open(self.input).convert("RGBA").tobytes())
        pointers = [ctypes.byref(ctypes.c_char.from_buffer(pixels)) for pixels in (layer, out)]
        draw, times = ctypes.CDLL(str(self.library)).draw, []
        for _ in range(frames + 1):
            start = time.perf_counter()
            draw(*pointers, WIDTH, HEIGHT, ctypes.c_float(1))
            times.append(1000 * (time.perf_counter() - start))
        Image.frombytes("RGBA", (WIDTH, HEIGHT), out.read()).save(self.library.with_suffix(".tiff"))
        return Timing(statistics.median(times[1:]), "")


def ispc_compiler() -> Path:
    if found := shutil.which("ispc") or shutil.which("ispc", path=TOOLS / "ispc/bin"):
        return Path(found)
    if not shutil.which("micromamba"):
        sys.exit("error: the section 'peers' needs ispc on the PATH, or micromamba to install it")
    output_of(["micromamba", "create", "--yes", "--prefix", TOOLS / "ispc", "--channel", "conda-forge", "ispc"])
    return TOOLS / "ispc/bin/ispc"


def halide_python() -> Path:
    output_of([sys.executable, "-m", "venv", TOOLS / "halide"])
    output_of([TOOLS / "halide/bin/pip", "install", "--quiet", "--disable-pip-version-check", "halide==21.0.0"])
    return TOOLS / "halide/bin/python"


def linked(compiled: Path, *more: object) -> Path:
    output_of(["cc", "-shared", "-fPIC", "-O2", compiled, *more, "-lm", "-o", compiled.with_suffix(".so")])
    return compiled.with_suffix(".so")


def ispc_builds(compiler: Path, name: str, instruction_set: str, folder: Path) -> list[Path]:
    libraries = []
    for target in ISPC_TARGETS[instruction_set]:
        for maths in ["default", "fast"]:
            compiled = folder / f"{name}-ispc-{target}-{maths}.o"
            flags = ["-O2", "--pic", "--woff", f"--target={target}", f"--math-lib={maths}"]
            output_of([compiler, *flags, TWINS / f"{name}.ispc", "-o", compiled])
            libraries.append(linked(compiled))
    return libraries


def halide_builds(python: Path, name: str, instruction_set: str, folder: Path) -> list[Path]:
    headers = next(TOOLS.glob("halide/lib/*/site-packages/halide/include"))
    libraries = []
    for rows in HALIDE_ROWS:
        compiled = folder / f"{name}-halide-{rows}.o"
        output_of([python, "-B", TWINS / "halide_twins.py", name, instruction_set, rows, compiled])
        libraries.append(linked(compiled, "-I", headers, TWINS / "halide_draw.c"))
    return libraries


def best(libraries: list[Path], ours: Path, setup: Setup) -> Twin:
    """The quickest that draws our picture."""
    twins = [Twin(library, setup.input((WIDTH, HEIGHT))) for library in libraries]
    times = {twin: twin.time(3).median_ms for twin in twins}
    right = [twin for twin in times if agreement.compare(ours, twin.library.with_suffix(".tiff")).holds]
    if not right:
        sys.exit(f"error: {libraries[0].stem} and its other builds do not draw StitchFX's picture")
    return min(right, key=times.__getitem__)


def report(setup: Setup) -> Report | None:
    twinned = [shader for shader in PAIRS if (TWINS / f"{shader.stem}.ispc").exists()]
    stitchfx = replace(setup.stitchfx, threads=1)
    instruction_set = stitchfx.time([PAIRS[0], "--size", "16x16"], frames=1).engine
    if not setup.chosen(twinned) or instruction_set not in ISPC_TARGETS:
        return None
    ispc, python = ispc_compiler(), halide_python()
    lines = [f"| One thread, {WIDTH}x{HEIGHT} | StitchFX, ms | ispc, ms | Halide, ms | Ratio to the better | Target |"]
    lines.append("| --- | --: | --: | --: | --: | --: |")
    ratios = []
    for shader in setup.chosen(twinned):
        print(f"Measuring {shader.stem} beside ispc and Halide", file=sys.stderr)
        scene, ours = [shader, *pair_scene(setup.input((WIDTH, HEIGHT)))], setup.folder / "ours.png"
        stitchfx.run("render", *scene, "-o", ours)
        job = (shader.stem, instruction_set, setup.folder)
        twins = [best(builds, ours, setup) for builds in (ispc_builds(ispc, *job), halide_builds(python, *job))]
        times = [t.median_ms for t in setup.take_turns([partial(stitchfx.time, scene), *(one.time for one in twins)])]
        ratios.append(min(times[1:]) / times[0])
        cells = [*(f"{each:.2f}" for each in times), marked(f"{ratios[-1]:.2f}x", ratios[-1] >= LEAST_EACH)]
        lines.append(f"| {shader.stem} | {' | '.join(cells)} | {LEAST_EACH}x |")
    mean, least = statistics.geometric_mean(ratios), LEAST_MEAN[instruction_set]
    lines.append(f"| geometric mean | | | | {marked(f'**{mean:.2f}x**', mean >= least)} | {least}x |")
    return Report("\n".join(lines))
