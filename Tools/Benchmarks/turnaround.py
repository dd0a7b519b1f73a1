"""How long an author waits between saving a shader and having its picture."""

import statistics
import time
from pathlib import Path

from engines import StitchFX

SHADER = Path(__file__).with_name("lanterns.metal")
EDITED_TEXT = "mistiness = 0.25"
SIZE = "640x360"
EDITS = 7


def report(stitchfx: StitchFX, folder: Path) -> str:
    """Times whole `render` processes, and returns a Markdown table."""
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
    for label, times in [("after an edit", edited), ("cached", cached)]:
        lines.append(f"| {label} | {statistics.median(times):.0f} | {max(times):.0f} |")
    return "\n".join(lines)
