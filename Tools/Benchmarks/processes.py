"""Runs the programs that are measured."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "Effects/Subjects/landscape.png"


def output_of(command: Sequence[object], environment: Mapping[str, str] | None = None, quiet: bool = False) -> str:
    """Returns the command's standard output. Its failure ends the benchmark. `quiet` hides its messages till then."""
    words = [str(word) for word in command]
    variables, errors = {**os.environ, **(environment or {})}, subprocess.PIPE if quiet else None
    try:
        result = subprocess.run(words, env=variables, stdout=subprocess.PIPE, stderr=errors, text=True)
    except OSError as error:
        sys.exit(f"error: cannot run {words[0]}: {error.strerror}")
    if result.returncode != 0:
        sys.exit(f"{result.stderr or ''}error: status {result.returncode} from {shlex.join(words)}")
    return result.stdout


def stitchfx_to_measure(given: Path | None) -> Path:
    """Without one given, this checkout's release build, brought up to date."""
    if given:
        return given.absolute()
    output_of([ROOT / "Tools/run", "--version"])
    return ROOT / ".build/release/stitchfx"
