"""How the cost of a project grows with its size."""

import itertools
import statistics
import sys
import time
from dataclasses import replace

import projects
from processes import output_of
from sections import Report, Setup
from targets import marked

MOST_GROWTH = 11
SAVES = 7


def watch_seconds(setup: Setup, count: int) -> tuple[float, float]:
    """From a start with an empty cache until every effect is drawn, and from one save until its effect is."""
    folder = projects.effects(setup.folder / f"effects-{count}", count)
    stitchfx = replace(setup.stitchfx, cache=setup.folder / f"cache-{count}")
    shader, saves = folder / "tint0.metal", []
    start = time.perf_counter()
    with stitchfx.running("watch", folder, "--size", "320x200") as lines:

        def await_pictures(count: int) -> None:
            of_effects = (line for line in lines if line.startswith("tint"))
            if sum("built" in line for line in itertools.islice(of_effects, count)) != count:
                sys.exit("error: watch did not build every effect")

        await_pictures(count)
        start_up = time.perf_counter() - start
        for _ in range(SAVES):
            time.sleep(1)
            start = time.perf_counter()
            shader.write_text(shader.read_text().replace("amount *", "amount * amount *", 1))
            await_pictures(1)
            saves.append(time.perf_counter() - start)
    return start_up, statistics.median(saves)


def check_cost(setup: Setup, count: int) -> tuple[float, float]:
    """Seconds and megabytes, with the effect's own result cached and nothing of the Swift."""
    folder = projects.app(setup.folder / f"app-{count}", count)
    check = ["time", "--format=%e %M", "--output=/dev/stdout", setup.stitchfx.binary, "check", folder]
    output_of(check, setup.stitchfx.environment, quiet=True)
    with (folder / "Screen0.swift").open("a") as edited:
        edited.write("// Edited\n")
    output = output_of(check, setup.stitchfx.environment, quiet=True)
    if f"{count // 10} Swift calls" not in output:
        sys.exit(f"error: check did not read every call: {output}")
    seconds, kibibytes = output.split()[-2:]
    return float(seconds), int(kibibytes) * 1024 / 1e6


def report(setup: Setup) -> Report:
    print("Measuring growth", file=sys.stderr)
    titles = [
        "`watch` of 400 effects starts, s",
        "one save among them, s",
        "`check` of 3,000 Swift files, s",
        "its peak memory, MB",
    ]
    tenths = [*watch_seconds(setup, 40), *check_cost(setup, 300)]
    wholes = [*watch_seconds(setup, 400), *check_cost(setup, 3000)]
    lines = [f"| A large project | A tenth of it | All of it | Limit | Growth (limit {MOST_GROWTH}x) |"]
    lines.append("| --- | --: | --: | --: | --: |")
    for title, tenth, whole, limit in zip(titles, tenths, wholes, [None, None, 5, 300], strict=True):
        cost = marked(f"{whole:.3g}", limit is None or whole <= limit)
        growth = marked(f"{whole / tenth:.1f}x", whole <= MOST_GROWTH * tenth)
        lines.append(f"| {title} | {tenth:.3g} | {cost} | {limit or ''} | {growth} |")
    return Report("\n".join(lines))
