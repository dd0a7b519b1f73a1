"""How long an author waits between saving a shader and having its picture."""

import statistics
import sys
import time
from pathlib import Path

from engines import StitchFX

SHADER = Path(__file__).with_name("lanterns.metal")
EDITED_TEXT = "mistiness = 0.25"
SIZE = "640x360"
EDITS = 7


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


def report(stitchfx: StitchFX, folder: Path) -> str:
    """Times whole `render` processes and saves under `watch`, and returns a Markdown table."""
    source = SHADER.read_text()
    assert EDITED_TEXT in source
    copy = folder / SHADER.name

    def render_ms() -> float:
        start = time.perf_counter()
        stitchfx.run("render", copy, "--size", SIZE, "-o", copy.with_suffix(".png"))
        return 1000 * (time.perf_counter() - start)

    # The first render also prepares what all shaders share.
    copy.write_text(source)
    render_ms()

    edited, cached = [], []
    for edit in range(1, EDITS + 1):
        # A constant changes, since a changed comment could leave the generated code in the cache.
        copy.write_text(source.replace(EDITED_TEXT, f"{EDITED_TEXT}{edit}"))
        edited.append(render_ms())
        cached.append(render_ms())

    lines = [
        f"| {len(source.splitlines())} lines of Metal to a {SIZE} PNG | Median of {EDITS}, ms | Slowest, ms |",
        "| --- | --: | --: |",
    ]
    watched = watched_ms(stitchfx, folder / "watched")
    for label, times in [("after an edit", edited), ("cached", cached), ("saved under watch", watched)]:
        lines.append(f"| {label} | {statistics.median(times):.0f} | {max(times):.0f} |")
    return "\n".join(lines)
