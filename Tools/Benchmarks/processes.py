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


def process_files(process: int, name: str) -> list[str]:
    """One file of /proc, for a process and all its descendants. Any of them may end meanwhile."""
    try:
        children = " ".join(path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")).split()
        own = Path(f"/proc/{process}/{name}").read_text()
    except OSError:
        return []
    return [own, *(text for child in children for text in process_files(int(child), name))]


def cpu_seconds(process: int) -> float:
    """With its children's, living or not."""
    ticks = sum(
        int(field) for text in process_files(process, "stat") for field in text.rpartition(")")[2].split()[11:15]
    )
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(process: int) -> float:
    """Resident, with its children's."""
    return sum(int(text.split()[1]) for text in process_files(process, "statm")) * os.sysconf("SC_PAGE_SIZE") / 1e6
