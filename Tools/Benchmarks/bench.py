"""Times StitchFX beside Mesa's llvmpipe, checks that their pictures agree, and prints Markdown."""

import argparse
import os
import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

import agreement
import gallery
import throughput
import turnaround
from engines import HEIGHT, WIDTH, LLVMPipe, StitchFX
from PIL import Image
from processes import ROOT, SAMPLE, output_of

PAIRS = Path(__file__).with_name("Pairs")
KEPT_PICTURES = ROOT / ".build/bench-disagreements"
CORES = len(os.sched_getaffinity(0))


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    known = sorted({path.stem for path in PAIRS.iterdir() if path.suffix in (".metal", ".frag")})
    parser = argparse.ArgumentParser(prog="Tools/bench", description=__doc__)
    parser.add_argument("effects", nargs="*", metavar="EFFECT", help=f"any of {', '.join(known)} (default: all)")
    parser.add_argument("--threads", type=count, default=CORES, help="for both engines (default: every core)")
    parser.add_argument("--frames", type=count, default=10, help="timed in each round (default: 10)")
    parser.add_argument("--rounds", type=count, default=3, help="turns that each engine takes (default: 3)")
    parser.add_argument("--isa", choices=["avx512", "avx2", "sse2"], help="StitchFX's (default: this CPU's best)")
    parser.add_argument("--stitchfx", type=Path, metavar="BINARY", help="measure this one instead of building")
    options = parser.parse_args()

    options.effects = options.effects or known
    for name in options.effects:
        if name not in known:
            parser.error(f"no effect is called '{name}'; choose from {', '.join(known)}")
        for file in (PAIRS / f"{name}.metal", PAIRS / f"{name}.frag"):
            if not file.is_file():
                parser.error(f"{file} is missing; each effect needs its Metal and a GLSL twin")
    return options


def build_stitchfx() -> Path:
    output_of([ROOT / "Tools/run", "--version"])
    return ROOT / ".build/release/stitchfx"


def hardware() -> str:
    model = re.search(r"^model name\s*: (.+)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {CORES} cores"


def run(options: argparse.Namespace, folder: Path) -> None:
    # Enlarged here, since the engines would each do it their own way.
    frame = folder / "input.png"
    Image.open(SAMPLE).resize((WIDTH, HEIGHT), Image.LANCZOS).save(frame, compress_level=1)

    binary = options.stitchfx.absolute() if options.stitchfx else build_stitchfx()
    stitchfx = StitchFX(binary, frame, options.threads, options.isa, cache=folder / "cache")
    llvmpipe = LLVMPipe(LLVMPipe.build(folder / "glpeer"), frame, options.threads)
    results = [
        throughput.measure(PAIRS / f"{name}.metal", stitchfx, llvmpipe, options.rounds, options.frames, folder)
        for name in options.effects
    ]

    print(throughput.table(results), end="\n\n")
    print(turnaround.report(stitchfx, folder), end="\n\n")
    print(gallery.report(binary, stitchfx.cache), end="\n\n")
    print(f"- Hardware: {hardware()}")
    print(f"- Engines: StitchFX with {results[0].ours.engine}; {results[0].theirs.engine}")
    print(f"- Threads: {options.threads} each; rounds: {options.rounds}; frames a round: {options.frames}")
    print(f"- Tolerance: {agreement.TOLERANCE}")

    if failed := [result.name for result in results if not result.pictures.holds]:
        KEPT_PICTURES.mkdir(parents=True, exist_ok=True)
        for name in failed:
            for picture in folder.glob(f"{name}-*.png"):
                shutil.copy(picture, KEPT_PICTURES)
        sys.exit(f"error: the engines' pictures of {', '.join(failed)} disagree; both are in {KEPT_PICTURES}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="stitchfx-bench-") as scratch:
        run(parse_options(), Path(scratch))
