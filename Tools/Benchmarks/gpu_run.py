"""Times StitchFX on a GPU beside hand-written GLSL, checks its pictures against the CPU's, and prints Markdown."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import agreement
import gpu_pictures
import gpu_timing
import gpu_web
from flags import count, size
from gpu_kit import Kit, Runner
from PIL import Image


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("effects", nargs="*", metavar="EFFECT", help="a pair, a bundled effect or copy (default: all)")
    parser.add_argument("--only", choices=["times", "pictures", "web"], help="(default: all)")
    parser.add_argument("--device", help="as for stitchfx (default: its choice)")
    parser.add_argument("--size", type=size, default=gpu_timing.SIZE, metavar="WxH", help="timed (default: 3840x2160)")
    parser.add_argument("--frames", type=count, default=200, help="timed in each round (default: 200)")
    parser.add_argument("--rounds", type=count, default=3, help="turns that each effect takes (default: 3)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="where to leave the pictures that disagree")


def report_times(runner: Runner, plugins: list[Path], options: argparse.Namespace, folder: Path) -> list[str]:
    """Returns the pairs whose pictures disagree."""
    kit, frame = runner.kit, folder / "input.png"
    Image.open(kit.subjects / "landscape.png").resize(options.size, Image.LANCZOS).save(frame, compress_level=1)
    stopwatch = gpu_timing.Stopwatch(runner, frame, options.rounds, options.frames)
    pairs = [(plugin, kit.twins / plugin.name) for plugin in plugins if plugin.parent == kit.pairs]
    singles = [plugin for plugin in plugins if plugin.parent != kit.pairs]
    times = stopwatch.time([plugin for pair in pairs for plugin in pair] + singles)

    rows = {ours.stem: (times[ours], times[twin], stopwatch.compare((ours, twin), folder)) for ours, twin in pairs}
    if rows:
        print(gpu_timing.pairs_table(rows), end="\n\n")
    if singles:
        targets = {plugin: gpu_timing.COPY_MS if plugin == kit.copy else gpu_timing.EFFECT_MS for plugin in singles}
        print(
            gpu_timing.effects_table({plugin.stem: (times[plugin], targets[plugin]) for plugin in singles}), end="\n\n"
        )
    print(f"- Device: {times[plugins[0]].device}")
    print(f"- Size: {'x'.join(map(str, options.size))}; rounds: {options.rounds}; frames a round: {options.frames}")
    print(f"- Targets: for an H100 or an H200 at {'x'.join(map(str, gpu_timing.SIZE))}")
    print(f"- Tolerance for twins: {agreement.TOLERANCE}", end="\n\n", flush=True)
    return [name for name, (_, _, pictures) in rows.items() if not pictures.holds]


def report_pictures(runner: Runner, plugins: list[Path], folder: Path) -> list[str]:
    """Returns the effects whose pictures disagree."""
    rows = gpu_pictures.compare(runner, plugins, folder)
    print(gpu_pictures.table(rows), end="\n\n")
    probe = runner.report("bench", runner.kit.copy, *runner.on_gpu, "--size", "16x16", "--frames", 1)
    print(f"- Device: {probe['device']}")
    print(f"- Pictures: two subjects at {len(gpu_pictures.MOMENTS)} settings of the time, the touch and the params")
    print(f"- Tolerance: {gpu_pictures.TOLERANCE}", flush=True)
    return [name for name, difference in rows.items() if not difference.holds]


def run(kit: Kit, options: argparse.Namespace) -> None:
    plugins = [*sorted(kit.pairs.glob("*.so")), kit.copy, *sorted(kit.bundled.glob("*.so"))]
    known = {plugin.stem: plugin for plugin in plugins}
    for name in options.effects:
        if name not in known:
            sys.exit(f"error: no effect is called '{name}'; choose from {', '.join(known)}")
    chosen = [plugin for name, plugin in known.items() if name in options.effects or not options.effects]

    with tempfile.TemporaryDirectory(prefix="stitchfx-bench-") as scratch:
        folder = Path(scratch)
        runner = Runner(kit, options.device, cache=folder / "cache")
        failed = report_times(runner, chosen, options, folder) if options.only in (None, "times") else []
        if options.only in (None, "pictures"):
            failed += report_pictures(runner, chosen, folder)
        if options.only in (None, "web"):
            print(f"\n{gpu_web.table(kit, [plugin.stem for plugin in chosen], options.frames)}")
        if failed and options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            for picture in (picture for name in failed for picture in folder.glob(f"{name}-*.png")):
                shutil.copy(picture, options.keep)
    if failed:
        where = f"they are in {options.keep}" if options.keep else "--keep DIR saves them"
        sys.exit(f"error: the pictures of {', '.join(failed)} disagree; {where}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="run", description=__doc__)
    add_options(parser)
    run(Kit(Path(__file__).resolve().parents[1]), parser.parse_args())
