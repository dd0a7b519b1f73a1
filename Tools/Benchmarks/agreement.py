"""Whether two engines drew the same picture."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

# llvmpipe filters with 8-bit weights and carries `half` as float, which moves a channel by a code value or two.
CODE_VALUES = 3
# A last-bit difference can send a pixel on a silhouette down the other side of a branch.
OUTLIER_SHARE = 0.001
TOLERANCE = f"at most {OUTLIER_SHARE:.1%} of pixels may differ by more than {CODE_VALUES} code values in any channel"


@dataclass(frozen=True)
class Agreement:
    mean_difference: float
    outlier_share: float

    @property
    def holds(self) -> bool:
        return self.outlier_share <= OUTLIER_SHARE

    @property
    def cells(self) -> str:
        """For a table's columns "Mean difference" and "Pixels that differ"."""
        return f"{self.mean_difference:.2f} | {self.outlier_share:.3%}{'' if self.holds else ' (failed)'}"


def compare(first: Path, second: Path) -> Agreement:
    one, other = (np.asarray(Image.open(path).convert("RGBA"), dtype=np.int16) for path in (first, second))
    difference = np.abs(one - other)
    return Agreement(float(difference.mean()), float((difference.max(axis=2) > CODE_VALUES).mean()))
