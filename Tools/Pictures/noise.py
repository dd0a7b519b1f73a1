"""Seeded gradient noise over the plane."""

from collections.abc import Iterator

import numpy as np
from raster import Field

PERIOD = 256


def gradient_noise(x: Field, y: Field, seed: int) -> Field:
    """About -1...1, with features about one unit wide."""
    angles = np.random.RandomState(seed).uniform(0, 2 * np.pi, PERIOD * PERIOD).astype(np.float32)
    slope_x, slope_y = np.cos(angles), np.sin(angles)
    column, row = np.floor(x).astype(np.int32), np.floor(y).astype(np.int32)
    across, down = (x - column).astype(np.float32), (y - row).astype(np.float32)

    def corner(right: int, below: int) -> Field:
        index = ((row + below) & PERIOD - 1) * PERIOD + ((column + right) & PERIOD - 1)
        return np.asarray(slope_x[index] * (across - right) + slope_y[index] * (down - below))

    u, v = (t * t * t * (t * (t * 6 - 15) + 10) for t in (across, down))
    top = corner(0, 0) * (1 - u) + corner(1, 0) * u
    bottom = corner(0, 1) * (1 - u) + corner(1, 1) * u
    return np.asarray(1.5 * (top * (1 - v) + bottom * v))


def octaves(x: Field, y: Field, seed: int, count: int) -> Iterator[Field]:
    """Each is twice as fine as the last, and turned, so that no grid shows."""
    for octave in range(count):
        yield gradient_noise(x, y, 100 * seed + octave)
        x, y = 1.92 * x - 0.56 * y + 3.1, 0.56 * x + 1.92 * y + 1.7


def fractal(x: Field, y: Field, seed: int, count: int, roughness: float = 0.5) -> Field:
    return np.asarray(sum(noise * roughness**octave for octave, noise in enumerate(octaves(x, y, seed, count))))


def ridged(x: Field, y: Field, seed: int, count: int) -> Field:
    """About 0...1: sharp, rugged crests between smooth valleys."""
    total, weight = np.zeros_like(x), np.ones_like(x)
    for octave, noise in enumerate(octaves(x, y, seed, count)):
        crest = (1 - np.abs(noise)) ** 2 * weight
        total += crest * 0.5 ** (octave + 1)
        weight = np.clip(0.25 + 1.5 * crest, 0, 1)
    return total
