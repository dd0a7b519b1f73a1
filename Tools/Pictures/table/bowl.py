"""The parts of the wheel that stand still: the bowl under the rotor, and the lamplight and turret over it."""

import numpy as np
from raster import Field, smoothstep

from . import materials as m
from .rotor import CONE, DIAMETER, NUMBERS, POCKETS, SIDE

TRACK = 0.497 * DIAMETER
RIM = 0.575 * DIAMETER


def draw() -> Field:
    """1.3 wheel diameters across, with its shadow."""
    side = round(1.3 * DIAMETER)
    x, y = m.plane(side, side)
    radius, angle = np.hypot(x, y), np.arctan2(x, -y)

    # Eight lengths of timber, each with its own figure.
    length = np.floor(angle * 4 / np.pi + 0.5) % 8
    along = (angle - length * np.pi / 4 + np.pi) % (2 * np.pi) - np.pi
    timber = m.wood(radius * np.sin(along) + 300 * length, radius * np.cos(along / 1.3), m.MAHOGANY, seed=3)
    joint = 1 - 0.45 * m.within((np.pi / 8 - np.abs(along)) * radius, 0.3)
    rim = m.lacquer(timber * joint[..., None], m.turned(x, y, 0.62 * m.bead(radius, TRACK - 1, RIM)))
    banking = 0.1 + 0.75 * smoothstep(NUMBERS, TRACK + 4, radius)
    track = m.lacquer(m.wood(x, y, m.EBONY, seed=5), m.turned(x, y, banking))

    def inlay(inner: float, outer: float) -> Field:
        return m.sheet(m.brass(m.turned(x, y, m.bead(radius, inner, outer))), m.ring(radius, inner, outer))

    body, wall = m.within(radius, RIM), m.ring(radius, TRACK, RIM)
    return m.flatten(
        m.cast(body, 11, 0.62),
        m.cast(body, 2.5, 0.6),
        m.sheet(track, body),
        m.cast(wall, 4, 0.6) * body[..., None],
        m.sheet(rim, wall),
        inlay(TRACK - 0.6, TRACK + 2.4),
        inlay(RIM - 5.4, RIM - 4.2),
        inlay(NUMBERS - 2, NUMBERS + 2.6),
        m.darkness(m.within(radius, NUMBERS + 0.4)),
    )


def turret() -> Field:
    """Goes over the rotor, so that highlights stay towards the lamp while the wheel turns."""
    x, y = m.plane(SIDE, SIDE)
    radius = np.hypot(x, y)
    cone, dish = m.within(radius, CONE), m.ring(radius, POCKETS, NUMBERS)
    normal = m.turned(x, y, np.where(radius < CONE + 4, -0.28 - 0.2 * radius / CONE, 0.3))
    shade = np.clip(0.78 * (0.8 - normal @ m.LAMP), 0, 1) * (cone + 0.55 * dish)
    sheen = cone * (0.13 * m.glint(normal, 16) + 0.24 * m.glint(normal, 90)) + dish * 0.13 * m.glint(normal, 40)
    pockets = m.ring(radius, CONE, POCKETS)

    def moulding(inner: float, outer: float, depth: float = 1) -> Field:
        slope = depth * m.bead(radius, inner if inner else -outer, outer)
        return m.sheet(m.brass(m.turned(x, y, slope)), m.ring(radius, inner or -1, outer))

    return m.flatten(
        m.darkness(shade),
        m.sheet(m.WARM_WHITE, sheen),
        m.cast(1 - pockets, 3.5, 0.55) * pockets[..., None],
        moulding(CONE - 2.6, CONE + 0.8),
        moulding(POCKETS - 0.9, POCKETS + 1.1),
        m.cast(m.within(radius, 22), 6, 0.55),
        moulding(19, 24),
        moulding(0, 19.3, depth=0.55),
        m.cast(m.within(radius, 10), 4, 0.6),
        moulding(9, 12),
        moulding(0, 9.2),
    )
