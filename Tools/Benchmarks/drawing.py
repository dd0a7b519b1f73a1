"""How long StitchFX and llvmpipe take to draw a frame of each pair."""

import shutil
import statistics
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import agreement
from engines import HEIGHT, WIDTH, LLVMPipe, Timing, pair_scene
from processes import ROOT
from sections import Report, Setup
from targets import marked

PAIRS = sorted(Path(__file__).with_name("Pairs").glob("*.metal"))
VARYING = {"arc", "mosaic", "split"}
KEPT_PICTURES = ROOT / ".build/bench-disagreements"


@dataclass(frozen=True)
class Target:
    """The least ratios."""

    mean: float
    each: float


@dataclass(frozen=True)
class Group:
    title: str
    shaders: list[Path]
    targets: dict[str, Target]
    """By instruction set. The others have none."""


GROUPS = [
    Group(
        "Mixed work",
        [shader for shader in PAIRS if shader.stem not in VARYING],
        {"avx512": Target(mean=4.5, each=2), "avx2": Target(mean=3, each=1.5)},
    ),
    Group(
        "Samples that vary by pixel",
        [shader for shader in PAIRS if shader.stem in VARYING],
        {"avx512": Target(mean=2.5, each=1.5), "avx2": Target(mean=1.8, each=1.1)},
    ),
]


@dataclass(frozen=True)
class Result:
    name: str
    ours: Timing
    theirs: Timing
    pictures: agreement.Agreement

    @property
    def ratio(self) -> float:
        return self.theirs.median_ms / self.ours.median_ms


def measure(shader: Path, setup: Setup, llvmpipe: LLVMPipe) -> Result:
    print(f"Measuring {shader.stem}", file=sys.stderr)
    scene = [shader, *pair_scene(llvmpipe.input)]
    ours, theirs = (setup.folder / f"{shader.stem}-{engine}.png" for engine in ("stitchfx", "llvmpipe"))
    setup.stitchfx.run("render", *scene, "-o", ours)
    llvmpipe.draw(shader, theirs)
    pictures = agreement.compare(ours, theirs)
    if not pictures.holds:
        KEPT_PICTURES.mkdir(parents=True, exist_ok=True)
        for picture in (ours, theirs):
            shutil.copy(picture, KEPT_PICTURES)

    our_time, their_time = setup.take_turns([partial(setup.stitchfx.time, scene), partial(llvmpipe.time, shader)])
    return Result(shader.stem, our_time, their_time, pictures)


def ratio_cells(text: str, ratio: float, least: float | None) -> str:
    return f"{marked(text, ratio >= least)} | {least:g}x" if least else f"{text} | none"


def table(group: Group, results: list[Result]) -> str:
    target = group.targets.get(results[0].ours.engine)
    lines = [
        f"| {group.title}, {WIDTH}x{HEIGHT} | StitchFX, ms | llvmpipe, ms | Ratio | Target"
        " | Mean difference | Pixels that differ |",
        "| --- | --: | --: | --: | --: | --: | --: |",
    ]
    for result in results:
        lines.append(
            f"| {result.name} | {result.ours.median_ms:.2f} | {result.theirs.median_ms:.2f}"
            f" | {ratio_cells(f'{result.ratio:.2f}x', result.ratio, target.each if target else None)}"
            f" | {result.pictures.cells} |"
        )
    mean = statistics.geometric_mean(result.ratio for result in results)
    least_mean = target.mean if target and len(results) == len(group.shaders) else None
    return "\n".join([*lines, f"| geometric mean | | | {ratio_cells(f'**{mean:.2f}x**', mean, least_mean)} | | |"])


def report(setup: Setup) -> Report | None:
    if not setup.chosen(PAIRS):
        return None
    peer = LLVMPipe.build(setup.folder / "glpeer")
    llvmpipe = LLVMPipe(peer, setup.input((WIDTH, HEIGHT)), setup.stitchfx.threads)
    tables, results = [], []
    for group in GROUPS:
        if measured := [measure(shader, setup, llvmpipe) for shader in setup.chosen(group.shaders)]:
            tables.append(table(group, measured))
            results += measured

    notes = f"- Peer: {results[0].theirs.engine}\n- Tolerance: {agreement.TOLERANCE}"
    failed = ", ".join(result.name for result in results if not result.pictures.holds)
    failure = f"the engines' pictures of {failed} disagree; both are in {KEPT_PICTURES}" if failed else None
    return Report("\n\n".join([*tables, notes]), failure)
