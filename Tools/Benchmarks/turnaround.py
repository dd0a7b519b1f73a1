"""How long an author waits between saving a shader and having its picture."""

import statistics
import sys
import time
from pathlib import Path

from engines import StitchFX
from sections import Report, Setup
from targets import marked

SHADER = Path(__file__).with_name("lanterns.metal")
EDITED_TEXT = "mistiness = 0.25"
SIZE = "640x360"
EDITS = 7
EDIT_LIMIT_MS, CACHED_LIMIT_MS = 300, 60

MARCHER = Path(__file__).with_name("courtyard.metal")
MARCHER_EDITED_TEXT = "haze = 0.012"
MARCHER_LIMIT_MS = 2000


def process_ms(stitchfx: StitchFX, *arguments: object) -> float:
    start = time.perf_counter()
    stitchfx.run(*arguments)
    return 1000 * (time.perf_counter() - start)


def table(title: str, rows: list[tuple[str, list[float], int]]) -> str:
    """Each row has a label, its times and the limit of their median."""
    lines = [f"| {title} | Median of {len(rows[0][1])}, ms | Limit, ms | Slowest, ms |", "| --- | --: | --: | --: |"]
    for label, times, limit in rows:
        median = statistics.median(times)
        lines.append(f"| {label} | {marked(f'{median:.0f}', median < limit)} | {limit} | {max(times):.0f} |")
    return "\n".join(lines)


def watched_ms(stitchfx: StitchFX, folder: Path) -> list[float]:
    """From just before each save until `watch` says that the new PNG is in place."""
    folder.mkdir()
    source, copy = SHADER.read_text(), folder / SHADER.name
    copy.write_text(source)
    times, pictures = [], set()
    with stitchfx.running("watch", folder, "--size", SIZE, "--out", folder) as lines:

        def await_picture() -> None:
            line = next((line for line in lines if line.startswith(f"{SHADER.stem}: ")), "nothing")
            if "built" not in line:
                sys.exit(f"error: watch said {line.strip()}")

        await_picture()
        for edit in range(1, EDITS + 1):
            # An author's saves do not overlap with the end of the last one's work.
            time.sleep(1)
            start = time.perf_counter()
            copy.write_text(source.replace(EDITED_TEXT, f"mistiness = 0.{edit}1"))
            await_picture()
            times.append(1000 * (time.perf_counter() - start))
            pictures.add(copy.with_suffix(".png").read_bytes())
    if len(pictures) != EDITS:
        sys.exit("error: a save left the picture as it was")
    return times


def edits_table(stitchfx: StitchFX, folder: Path) -> str:
    """Times whole `render` processes and saves under `watch`."""
    source = SHADER.read_text()
    assert EDITED_TEXT in source
    copy = folder / SHADER.name

    def render_ms() -> float:
        return process_ms(stitchfx, "render", copy, "--size", SIZE, "-o", copy.with_suffix(".png"))

    # The first render also prepares what all shaders share.
    copy.write_text(source)
    render_ms()

    edited, cached = [], []
    for edit in range(1, EDITS + 1):
        # A constant changes, since a changed comment could leave the generated code in the cache.
        copy.write_text(source.replace(EDITED_TEXT, f"{EDITED_TEXT}{edit}"))
        edited.append(render_ms())
        cached.append(render_ms())

    rows = [
        ("after an edit", edited, EDIT_LIMIT_MS),
        ("cached", cached, CACHED_LIMIT_MS),
        ("saved under watch", watched_ms(stitchfx, folder / "watched"), EDIT_LIMIT_MS),
    ]
    return table(f"{len(source.splitlines())} lines of Metal to a {SIZE} PNG", rows)


def marcher_table(setup: Setup) -> str:
    """Times whole processes that compile a long shader and draw next to nothing."""
    source = MARCHER.read_text()
    assert MARCHER_EDITED_TEXT in source
    copy = setup.folder / MARCHER.name
    # A small still gets a quick build, and whatever is timed gets a tuned one.
    commands = {"quick": ["render"], "tuned": ["bench", "--frames", "1"]}
    times: dict[str, list[float]] = {effort: [] for effort in commands}
    for edit, effort in enumerate([*commands] * setup.rounds):
        copy.write_text(source.replace(MARCHER_EDITED_TEXT, f"{MARCHER_EDITED_TEXT}{edit}1"))
        scene = [copy, "--size", "16x9", "-o", copy.with_suffix(".png")]
        times[effort].append(process_ms(setup.stitchfx, *commands[effort], *scene))
    rows = [(f"{effort} build", times[effort], MARCHER_LIMIT_MS) for effort in commands]
    return table(f"Compiling a ray marcher of {len(source.splitlines())} lines", rows)


def report(setup: Setup) -> Report:
    print("Measuring from source to picture", file=sys.stderr)
    return Report(f"{edits_table(setup.stitchfx, setup.folder)}\n\n{marcher_table(setup)}")
