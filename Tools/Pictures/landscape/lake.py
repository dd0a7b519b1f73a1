"""Nearly still water."""

import numpy as np
from noise import fractal
from raster import Field, blend, blur, glow, gradient, light, sample, smoothstep

from .view import HEIGHT, HORIZON, SCALE, SUN_X, SUN_Y, WIDTH, X, Y


def mirrored(picture: Field, waterline: float) -> Field:
    """The picture upside down about a line, stirred by the waves."""
    return blur(sample(picture, SCALE * (X + SWAY), SCALE * (2 * waterline - Y + BOB)), 2.2, 0.9)


def as_water(reflection: Field) -> Field:
    # Water reflects less as the eye looks down into it, and its own colour comes through.
    water = reflection * gradient(NEARNESS, {0: "#ecebf0", 0.4: "#ccd2e0", 1: "#98acc8"})
    water = glow(water, 1 + 0.13 * SWELL * NEARNESS) + glow(light("#0c2434"), NEARNESS)
    # Where a breeze roughens it, it shows the high sky.
    breeze = smoothstep(0.15, 0.8, fractal(ACROSS / 9, AWAY / 3.2, 33, 4)) * smoothstep(0.5, 0.03, NEARNESS)
    return blend(water, 0.7 * blur(water, 0, 40) + 0.4 * light("#8c8cbc"), 0.45 * breeze) + sun_glitter()


def sun_glitter() -> Field:
    """Wavelets that tilt the sun into the eye: many near its mirror image, few far from it."""
    chance = np.exp(-(((X - SUN_X) / (9 + 42 * NEARNESS)) ** 2) - np.abs(Y - 2 * HORIZON + SUN_Y) / 85)
    wavelets = fractal(9 * ACROSS, 9 * AWAY, 34, 2)
    glints = smoothstep(0.75, 1.25, wavelets + chance) * smoothstep(0.02, 0.2, chance)
    return glow(light("#ffa850"), 0.45 * chance) + glow(light("#ffd08c"), 2.2 * glints)


NEARNESS = np.clip((Y - HORIZON) / (HEIGHT - HORIZON), 0, 1)
AWAY = 12 / (NEARNESS + 0.16)
ACROSS = (X - WIDTH / 2) * AWAY / 900
SWELL = fractal(0.9 * ACROSS, 3.2 * AWAY, 31, 3)
SWAY = (0.5 + 3.5 * NEARNESS) * fractal(0.7 * ACROSS, 4.5 * AWAY, 32, 2)
BOB = (0.6 + 8 * NEARNESS) * SWELL
