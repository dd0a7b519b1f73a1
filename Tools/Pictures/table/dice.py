"""The parts that Die.swift builds a die from. Only their alpha has detail."""

import numpy as np
from raster import Field, smoothstep

from . import materials as m


def past_square(side: int, half: float) -> Field:
    """The distance from a centred square that reaches `half` points each way."""
    x, y = m.plane(side, side)
    return np.asarray(np.hypot(np.maximum(np.abs(x) - half, 0), np.maximum(np.abs(y) - half, 0)))


def corner() -> Field:
    """A disc, which rounds a corner of the outline."""
    return m.flatten(m.sheet(np.ones(3), m.within(past_square(32, 0), 16)))


def face() -> Field:
    """A face, which fades out where it rounds into the edges."""
    return m.flatten(m.sheet(np.ones(3), 1 - smoothstep(5, 12, past_square(100, 36))))


def glint() -> Field:
    """The lamp's reflection in a level edge."""
    x, y = m.plane(64, 64)
    return m.flatten(m.sheet(np.ones(3), (1 - smoothstep(16, 32, np.abs(x))) * np.exp(-((y / 2.2) ** 2))))


def shadow() -> Field:
    """The shadow of a square, in a picture half as wide again."""
    return m.flatten(m.darkness(1 - smoothstep(0, 12, past_square(48, 11))))
