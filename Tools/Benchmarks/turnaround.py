"""How long an author waits between saving a shader and having its picture."""

import statistics
import sys
import time
from pathlib import Path

from engines import StitchFX
from sections import Report, Setup
from targets import marked

SHADER = Path(__file__).with_name("lanterns.metal")
SIZE = "640x360"
EDITS = 7
EDIT_LIMIT_MS, CACHED_LIMIT_MS = 300, 60

MARCHER = Path(__file__).with_name("courtyard.metal")
MARCHER_LIMIT_MS = 2000


def replaced(source: str, old: str, new: str) -> str:
    assert old in source
    return source.replace(old, new)


def chain(term: str, edit: int) -> str:
    """An expression that no other `edit` gives, so that nothing compiled before can stand in for it."""
    return "(" + " + ".join([term] * (edit + 2)) + ")"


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


def watched_ms(stitchfx: StitchFX, folder: Path, shader: Path, edits: list[str]) -> list[float]:
    """From just before each save until `watch` says that the new PNG is in place."""
    folder.mkdir()
    copy = folder / shader.name
    copy.write_text(shader.read_text())
    times, pictures = [], set()
    with stitchfx.running("watch", folder, "--size", SIZE, "--out", folder) as lines:

        def await_picture() -> None:
            line = next((line for line in lines if line.startswith(f"{shader.stem}: ")), "nothing")
            if "built" not in line:
                sys.exit(f"error: watch said {line.strip()}")

        await_picture()
        for edit in edits:
            # An author's saves do not overlap with the end of the last one's work.
            time.sleep(1.5)
            start = time.perf_counter()
            copy.write_text(edit)
            await_picture()
            times.append(1000 * (time.perf_counter() - start))
            pictures.add(copy.with_suffix(".png").read_bytes())
    if len(pictures) != len(edits):
        sys.exit("error: a save left the picture as it was")
    return times


def edits_table(stitchfx: StitchFX, folder: Path) -> str:
    """Times saves under `watch`, and whole `render` processes."""
    source, copy = SHADER.read_text(), folder / SHADER.name

    def render_ms(text: str, *view: object) -> float:
        copy.write_text(text)
        return process_ms(stitchfx, "render", copy, *(view or ["--size", SIZE]), "-o", copy.with_suffix(".png"))

    # The first render also prepares what all shaders share.
    render_ms(source)
    picture = copy.with_suffix(".png").rename(folder / "input.png")

    code = [replaced(source, "mistiness * mist", chain("mist", edit) + " * mistiness") for edit in range(3 * EDITS)]
    params = [replaced(text, "float2 size,", f"float new{edit}, float2 size,") for edit, text in enumerate(code[2::3])]
    rows = [
        ("new code saved under watch", watched_ms(stitchfx, folder / "code", SHADER, code[::3]), EDIT_LIMIT_MS),
        ("the same, with a new param", watched_ms(stitchfx, folder / "params", SHADER, params), EDIT_LIMIT_MS),
        ("render of new code", [render_ms(edit) for edit in code[1::3]], EDIT_LIMIT_MS),
        ("render, cached", [render_ms(source, "--input", picture) for _ in range(EDITS)], CACHED_LIMIT_MS),
        ("the same, scaling a larger input", [render_ms(source) for _ in range(EDITS)], CACHED_LIMIT_MS),
    ]
    return table(f"{len(source.splitlines())} lines of Metal to a {SIZE} PNG", rows)


def marcher_table(setup: Setup) -> str:
    """Times whole processes that compile a long shader and draw next to nothing, and saves of it under `watch`."""
    source, copy = MARCHER.read_text(), setup.folder / MARCHER.name
    term = "haze * hit.distance"
    code = [replaced(source, term, "haze * " + chain("hit.distance", edit)) for edit in range(2 * EDITS)]

    def compile_ms(text: str) -> float:
        copy.write_text(text)
        return process_ms(setup.stitchfx, "bench", copy, "--frames", "1", "--size", "16x9")

    saves = watched_ms(setup.stitchfx, setup.folder / "marcher", MARCHER, code[1::2])
    rows = [
        ("compiling its kernel", [compile_ms(edit) for edit in code[::2]], MARCHER_LIMIT_MS),
        (f"a save under watch, to a {SIZE} PNG", saves, MARCHER_LIMIT_MS),
    ]
    return table(f"A ray marcher of {len(source.splitlines())} lines", rows)


def report(setup: Setup) -> Report:
    print("Measuring from source to picture", file=sys.stderr)
    return Report(f"{edits_table(setup.stitchfx, setup.folder)}\n\n{marcher_table(setup)}")
