"""Forested ridges, one behind another, with mist lying between them."""

from dataclasses import dataclass

import cairo
import numpy as np
from noise import fractal
from raster import Field, blend, lay, paint

from .shore import fill
from .sky import haze_color
from .view import HORIZON, LAND_X, LAND_Y, SCALE, WIDTH


@dataclass(frozen=True)
class Ridge:
    seed: int
    outline: dict[int, int]
    """Its height above the lake at some places across the picture."""
    tree_height: float
    haze: float

    def crest(self, x: Field) -> Field:
        nearby = x[..., None] + np.linspace(-24, 24, 7)
        rise = np.interp(nearby, list(self.outline), list(self.outline.values())).mean(axis=-1)
        return np.asarray(HORIZON - rise * (1 + 0.13 * fractal(x / 90, np.full_like(x, 0.3), self.seed, 4)))

    def plant(self, context: cairo.Context) -> None:
        random = np.random.RandomState(self.seed)
        x = LAND_X[0]
        fill(context, (0.05, 0.09, 0.12), *zip(x, self.crest(x) + 1, strict=True), (WIDTH, HORIZON), (0, HORIZON))
        x, y = random.rand(2, int(700_000 / self.tree_height**2)) * [[WIDTH], [-110]] + [[0], [HORIZON + 3]]
        tones = np.exp(0.3 * fractal(x / 40, y / 12, self.seed, 3) + random.normal(0, 0.28, len(x)))
        for tree in sorted(np.flatnonzero(y > self.crest(x)), key=lambda tree: y[tree]):
            height, tone = self.tree_height * random.uniform(0.5, 1.2), tones[tree]
            corners = [(x[tree] + side * 0.22 * height, y[tree] + 1 - height * (side == 0)) for side in (-1, 0, 1)]
            fill(context, (0.08 * tone, 0.14 * tone, 0.17 * tone), *corners)


RIDGES = [
    Ridge(41, {0: 62, 150: 50, 330: 58, 480: 72, 600: 56, 740: 44, 860: 56, 960: 78}, 3.0, 0.42),
    Ridge(42, {0: 88, 120: 74, 300: 44, 470: 34, 640: 22, 760: 30, 960: 52}, 4.2, 0.22),
    Ridge(43, {0: 44, 200: 30, 380: 20, 560: 6, 720: 2, 840: 18, 960: 40}, 6.0, 0.09),
]


def add_foothills(picture: Field) -> Field:
    haze = haze_color()
    for ridge in RIDGES:
        forest = paint(WIDTH, HORIZON, SCALE, ridge.plant)
        below_crest = np.maximum(LAND_Y - ridge.crest(LAND_X[0]), 0)
        wisps = fractal(LAND_X / 120, LAND_Y / 18, ridge.seed, 4)
        thickness = ridge.haze * (1 + (below_crest / 24) ** 1.5 * np.exp(0.8 * wisps))
        picture = blend(picture, blend(lay(picture, forest), haze, 1 - np.exp(-thickness)), forest[..., 3])
    return picture
