"""The part of the wheel that turns. It is lit from straight above, so it looks right at any angle."""

import math

import cairo
import numpy as np
from raster import GAMMA, Field, blur, gradient, paint, smoothstep

from . import materials as m
from .pen import GOLD, IVORY, fill, letter, stroke
from .pockets import color_of, order

DIAMETER = 360
NUMBERS = 0.44 * DIAMETER
POCKETS = 0.367 * DIAMETER
CONE = 0.29 * DIAMETER
SIDE = round(0.9 * DIAMETER)


def draw(wheel: str) -> Field:
    """0.9 wheel diameters across, with the zero at the top."""
    x, y = m.plane(SIDE, SIDE)
    radius = np.hypot(x, y)
    labels = order(wheel)
    pitch = 2 * math.pi / len(labels)

    def faces(pen: cairo.Context) -> None:
        pen.translate(SIDE / 2, SIDE / 2)
        for label in labels:
            pen.move_to(0, 0)
            pen.arc(0, 0, NUMBERS + 2, (-math.pi - pitch) / 2, (-math.pi + pitch) / 2 + 0.004)
            fill(pen, color_of(label))
            letter(pen, label, 0, -(NUMBERS + POCKETS) / 2 - 0.6, 15.5, width=0.58 if len(label) > 2 else 0.8)
            fill(pen, IVORY)
            pen.rotate(pitch)

    def frets(pen: cairo.Context) -> None:
        pen.translate(SIDE / 2, SIDE / 2)
        pen.rotate(pitch / 2)
        for _ in labels:
            for end, code, width in [(NUMBERS, GOLD, 0.7), (POCKETS, "#8a6423", 2.2), (POCKETS, "#f6e2a0", 0.9)]:
                pen.move_to(0, -CONE)
                pen.line_to(0, -end)
                stroke(pen, code, width)
            pen.rotate(pitch)

    painted = paint(SIDE, SIDE, m.SCALE, faces) * m.within(radius, NUMBERS)[..., None]
    depth = m.within(radius, POCKETS) * (0.42 - 0.24 * smoothstep(CONE, POCKETS - 8, radius))
    return m.flatten(painted, m.darkness(depth), paint(SIDE, SIDE, m.SCALE, frets), cone(x, y), handles(x, y))


def cone(x: Field, y: Field) -> Field:
    """Eight matched leaves of veneer, with a line of inlay between them."""
    radius = np.hypot(x, y)
    from_joint = np.abs((np.arctan2(x, -y) + np.pi / 8) % (np.pi / 4) - np.pi / 8)
    along, across = radius * np.cos(from_joint), radius * np.sin(from_joint)
    border = m.ring(radius, CONE - 15, CONE)
    return m.stack(
        m.sheet(m.wood(along, across * 0.8 + 0.22 * along, m.MAPLE, seed=7), m.within(radius, CONE)),
        m.darkness(0.4 * m.within(across, 0.35) * m.within(radius, CONE)),
        m.sheet(m.wood(across, radius, m.MAHOGANY, seed=9), border),
        m.sheet(np.array([0.9, 0.78, 0.47]), m.ring(radius, CONE - 15.6, CONE - 14.7)),
    )


def handles(x: Field, y: Field) -> Field:
    """The turret's four tapered arms, each ending in a knob."""
    along, across = np.abs(x + y) / math.sqrt(2), np.abs(x - y) / math.sqrt(2)
    along, across = np.maximum(along, across), np.minimum(along, across)
    half_width = np.interp(along, [20, 34, 62], [5.2, 3.2, 2.2])

    def rod(distance: Field, thickness: Field | float, reach: Field | float) -> Field:
        facing = np.sqrt(np.clip(1 - (distance / thickness) ** 2, 0, 1)) ** 2.2
        return m.sheet(gradient(facing, m.BRASS) ** (1 / GAMMA), m.within(distance - thickness, 0) * reach)

    metal = m.stack(rod(across, half_width, m.within(along, 66)), rod(np.hypot(along - 68, across), 6.2, 1))
    return m.stack(m.darkness(np.minimum(1.1 * blur(metal[..., 3], 5, 5), 0.7)), metal)
