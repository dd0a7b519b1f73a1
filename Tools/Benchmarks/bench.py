"""Measures StitchFX against its targets for speed and memory, and prints Markdown. A missed target fails no run."""

import argparse
import os
import platform
import re
import sys
import tempfile
from pathlib import Path

import bundled
import commands
import drawing
import editor
import gallery
import growth
import jobs
import peers
import scaling
import turnaround
import web
from engines import StitchFX
from flags import count
from processes import stitchfx_to_measure
from sections import Setup

SECTIONS = {
    "drawing": drawing.report,
    "peers": peers.report,
    "scaling": scaling.report,
    "bundled": bundled.report,
    "turnaround": turnaround.report,
    "jobs": jobs.report,
    "growth": growth.report,
    "commands": commands.report,
    "gallery": gallery.report,
    "web": web.report,
    "editor": editor.report,
}
CORES = len(os.sched_getaffinity(0))


def section_names(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in SECTIONS:
            raise argparse.ArgumentTypeError(f"no section is called '{name}'; choose from {', '.join(SECTIONS)}")
    return names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="Tools/bench", description=__doc__)
    parser.add_argument("effects", nargs="*", metavar="EFFECT", help="a pair or a bundled effect (default: all)")
    parser.add_argument(
        "--only",
        type=section_names,
        action="extend",
        metavar="SECTION[,SECTION]",
        help=f"any of {', '.join(SECTIONS)} (default: all)",
    )
    parser.add_argument("--threads", type=count, default=CORES, help="for both engines (default: every core)")
    parser.add_argument("--frames", type=count, default=10, help="timed in each round (default: 10)")
    parser.add_argument("--rounds", type=count, default=3, help="turns that each timing takes (default: 3)")
    parser.add_argument("--isa", choices=["avx512", "avx2", "sse2"], help="StitchFX's (default: this CPU's best)")
    parser.add_argument("--stitchfx", type=Path, metavar="BINARY", help="measure this one instead of building")
    options = parser.parse_args()

    known = [shader.stem for shader in (*drawing.PAIRS, *bundled.EFFECTS)]
    for name in options.effects:
        if name not in known:
            parser.error(f"no effect is called '{name}'; choose from {', '.join(known)}")
    for twin in (shader.with_suffix(".frag") for shader in drawing.PAIRS):
        if not twin.is_file():
            parser.error(f"{twin} is missing; each pair needs its Metal and a GLSL twin")
    return options


def hardware() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}; cores: {CORES}"


def run(options: argparse.Namespace, folder: Path) -> None:
    binary = stitchfx_to_measure(options.stitchfx)
    stitchfx = StitchFX(binary, options.threads, options.isa, cache=folder / "cache")
    setup = Setup(stitchfx, options.effects, options.rounds, options.frames, folder)
    instruction_set = stitchfx.time([drawing.PAIRS[0], "--size", "16x16"], frames=1).engine

    reports = []
    for name, section in SECTIONS.items():
        if name in (options.only or SECTIONS) and (report := section(setup)):
            print(report.markdown, end="\n\n", flush=True)
            reports.append(report)
    if not reports:
        sys.exit(f"error: {', '.join(options.effects)} has no part in {', '.join(options.only)}")

    print(f"- Hardware: {hardware()}; instruction set: {instruction_set}")
    print(f"- Threads: {options.threads}; rounds: {options.rounds}; frames a round: {options.frames}")
    if failures := [f"error: {report.failure}" for report in reports if report.failure]:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="stitchfx-bench-") as scratch:
        run(parse_options(), Path(scratch))
