"""The unpacked packages, and a machine on which only they are left."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[2]
SCRATCH = Path(tempfile.mkdtemp(prefix="stitchfx-package-")).resolve()
atexit.register(shutil.rmtree, SCRATCH)

DEBIAN_CLANG = ("clang-19", "ld", "ld.bfd")
PATIENCE_SECONDS = 60


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def package(pattern: str) -> Path:
    (path,) = Path(os.environ["PACKAGES"]).glob(pattern)
    return path


@functools.cache
def deb_prefix() -> Path:
    output_of("dpkg-deb", "--extract", package("*.deb"), SCRATCH / "un packed")
    return SCRATCH / "un packed/usr"


def unpack_tarball(prefix: Path) -> Path:
    prefix.mkdir()
    output_of("tar", "-xf", package("*.tar.gz"), "--strip-components=1", "-C", prefix)
    return prefix


@functools.cache
def swift_libraries() -> Path:
    return Path(json.loads(output_of("swiftc", "-frontend", "-print-target-info"))["paths"]["runtimeResourcePath"])


class InstalledTest(unittest.TestCase):
    """Each test has a folder, in which the command sees no checkout, no Swift and no program that it is not given."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.programs = self.folder / ".programs"
        self.programs.mkdir()
        self.prefix = deb_prefix()
        self.hidden = [CHECKOUT, swift_libraries()]

    def provide(self, *names: str) -> None:
        for name in names:
            (self.programs / name).symlink_to(shutil.which(name) or self.fail(f"{name} is not installed"))

    def command(self, *arguments: str) -> list[str | Path]:
        hide = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit 99; shift; done; shift; exec "$@"'
        alone = ["env", "-i", "-C", str(self.folder), f"PATH={self.programs}", f"HOME={SCRATCH}"]
        namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c", hide, "sh"]
        return [*namespace, *self.hidden, "--", *alone, self.prefix / "bin/stitchfx", *arguments]

    def stitchfx(self, line: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(self.command(*line.split()), capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start(self, line: str) -> Path:
        """Leaves the command running until the test ends. Returns the file that has all that it prints."""
        log = self.folder / ".log"
        with log.open("w") as output:
            process = subprocess.Popen(self.command(*line.split()), stdout=output, stderr=subprocess.STDOUT)
        self.addCleanup(process.wait, PATIENCE_SECONDS)
        self.addCleanup(process.terminate)
        return log

    def wait_until(self, condition: Callable[[], object], log: Path) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline, log.read_text())
            time.sleep(0.05)

    def picture(self, name: str) -> Image.Image:
        with Image.open(self.folder / name) as image:
            return image.convert("RGBA")

    def render(self, line: str) -> Image.Image:
        self.stitchfx(f"render {line} --size 96x64 -o out.png")
        return self.picture("out.png")
