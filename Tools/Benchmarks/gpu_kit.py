"""The kit: all that the GPU benchmark needs, for a machine that has a Vulkan driver and no compiler."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from processes import output_of


@dataclass(frozen=True)
class Kit:
    folder: Path

    @property
    def binary(self) -> Path:
        return self.folder / "stitchfx"

    @property
    def libraries(self) -> Path:
        return self.folder / "lib"

    @property
    def subjects(self) -> Path:
        return self.folder / "subjects"

    @property
    def pairs(self) -> Path:
        return self.folder / "plugins/pairs"

    @property
    def twins(self) -> Path:
        return self.folder / "plugins/twins"

    @property
    def bundled(self) -> Path:
        return self.folder / "plugins/bundled"

    @property
    def export(self) -> Path:
        return self.folder / "export"

    @property
    def es_device(self) -> Path:
        return self.folder / "es-device.so"

    @property
    def copy(self) -> Path:
        return self.folder / "plugins/copy.so"


@dataclass(frozen=True)
class Runner:
    """Runs a kit's command."""

    kit: Kit
    device: str | None
    cache: Path

    def report(self, *arguments: object) -> Any:
        return json.loads(self.run(*arguments, "--json"))

    def run(self, *arguments: object) -> str:
        environment = {"LD_LIBRARY_PATH": self._library_path(), "STITCHFX_CACHE": str(self.cache)}
        # Every run names its device, which the report does once.
        return output_of([self.kit.binary, *arguments], environment, quiet=True)

    @property
    def on_gpu(self) -> list[object]:
        return ["--backend", "gpu", *(["--device", self.device] if self.device else [])]

    def _library_path(self) -> str:
        # The machine's own path may lead to its driver.
        return ":".join(filter(None, [str(self.kit.libraries), os.environ.get("LD_LIBRARY_PATH")]))
