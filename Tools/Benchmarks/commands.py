"""The commands that have no peer, and effects in C and Swift beside their Metal twins."""

import functools
import shutil
import sys
from dataclasses import replace

from jobs import elapsed_ms
from processes import ROOT, output_of
from sections import Report, Setup

LANGUAGES = {"metal": "metal", "c": "effect.c", "swift": "effect.swift"}


def commands_table(setup: Setup) -> str:
    effects, output = setup.folder / "commands", setup.folder / "made"
    shutil.copytree(ROOT / "Effects", effects)
    commands: list[list[object]] = [
        ["list", effects],
        ["generate", effects],
        ["warm", effects],
        ["test", effects, "--goldens", ROOT / "Tests/Goldens"],
        ["export", effects, "-o", output / "site"],
        ["build", effects, "-o", output / "plugins"],
        ["trace", effects / "Gallery/ripple.metal", "--at", "400,180"],
    ]
    lines = ["| On the bundled effects | With an empty cache, s | Again, s |", "| --- | --: | --: |"]
    for arguments in commands:
        stitchfx = replace(setup.stitchfx, cache=setup.folder / f"{arguments[0]}-cache")
        cold, warm = (elapsed_ms([stitchfx.binary, *arguments], stitchfx) / 1000 for _ in range(2))
        lines.append(f"| `{arguments[0]}` | {cold:.2f} | {warm:.2f} |")
    return "\n".join(lines)


def languages_table(setup: Setup) -> str:
    lines = ["| What `new` writes, at 1920x1080 | Metal, ms | C, ms | Swift, ms |", "| --- | --: | --: | --: |"]
    for kind in ["color", "distortion", "layer"]:
        timers = []
        for language, extension in LANGUAGES.items():
            folder = setup.folder / f"{kind}-{language}"
            output_of([setup.stitchfx.binary, "new", "fresh", "--kind", kind, "--language", language, "-o", folder])
            timers.append(
                functools.partial(setup.stitchfx.time, [folder / f"fresh.{extension}", "--size", "1920x1080"])
            )
        lines.append(f"| {kind} | {' | '.join(f'{one.median_ms:.1f}' for one in setup.take_turns(timers))} |")
    return "\n".join(lines)


def report(setup: Setup) -> Report:
    print("Measuring the other commands", file=sys.stderr)
    return Report(f"{commands_table(setup)}\n\n{languages_table(setup)}")
