"""The small things on the table, and their shadows."""

import math

import cairo
import numpy as np
from raster import Field, blur, paint, smoothstep

from . import materials as m
from .pen import GOLD, IVORY, diamond, fill, rounded, stroke


def ball() -> Field:
    x, y = m.plane(24, 24)
    radius = np.hypot(x, y)
    normal = m.turned(x, y, m.bead(radius, -12, 12))
    lit = smoothstep(-0.35, 0.95, normal @ m.LAMP)[..., None]
    ivory = np.array([0.52, 0.46, 0.39]) * (1 - lit) + np.array([0.97, 0.95, 0.89]) * lit
    return m.flatten(m.sheet(ivory + 0.3 * m.glint(normal, 40)[..., None], m.within(radius, 11.8)))


def ball_shadow() -> Field:
    """Twice the ball's size."""
    return m.flatten(m.darkness(blur(m.within(np.hypot(*m.plane(32, 32)), 8), 4, 4)))


def dolly() -> Field:
    """The marker for the winning number: a lens in a brass collar, so that the number still shows."""
    x, y = m.plane(64, 64)
    radius = np.hypot(x, y)
    collar = m.ring(radius, 15, 19.5)
    gleam = 0.1 + 0.5 * m.glint(m.turned(x, y, m.bead(radius, -16, 16)), 70)
    metal = m.brass(m.turned(x, y, m.bead(radius, 15, 19.5)))
    return m.flatten(
        m.cast(collar, 4, 0.9), m.sheet(m.WARM_WHITE, gleam * m.within(radius, 16)), m.sheet(metal, collar)
    )


def chips() -> Field:
    """Three untidy stacks, seen from above."""
    side = 150
    zoom = m.FINE_SCALE // m.SCALE
    sheets = []
    random = np.random.RandomState(4)
    x, y = (axis / zoom for axis in m.plane(zoom * side, zoom * side))
    for left, top, count, code in [(-26, -24, 5, "#1a1b20"), (26, -8, 4, "#b01c2c"), (-12, 30, 3, "#1f4590")]:
        for level in range(count):
            place = np.array([left, top - 1.6 * level]) + random.uniform(-1.3, 1.3, 2)
            face = chip(side, place + side / 2, random.uniform(0, 1), code)
            dx, dy = x - place[0], y - place[1]
            normal = m.turned(dx, dy, np.minimum(m.bead(np.hypot(dx, dy), 20, 25), 0))
            lit = face[..., :3] * (0.45 + 0.72 * np.clip(normal @ m.LAMP, 0, 1))[..., None]
            height = 2 * count if level == 0 else 1.2
            sheets += [m.cast(face[..., 3], zoom * height, 0.55), m.sheet(lit, face[..., 3])]
    return m.flatten(*sheets)


def chip(side: int, center: Field, turn: float, code: str) -> Field:
    def draw(pen: cairo.Context) -> None:
        pen.translate(*center)
        pen.rotate(turn)
        rounded(pen, 0, 0, 50, 50, 25)
        fill(pen, code)
        for spot in range(6):
            pen.arc(0, 0, 22, spot * math.pi / 3, spot * math.pi / 3 + 0.4)
            stroke(pen, IVORY, 6)
        for radius, width in [(15.5, 1.1), (13, 0.5)]:
            rounded(pen, 0, 0, 2 * radius, 2 * radius, radius)
            stroke(pen, GOLD, width)
        diamond(pen, 0, 0, 11, 16)
        fill(pen, GOLD)

    return paint(side, side, m.FINE_SCALE, draw)


def rail() -> Field:
    """The table's far edge, with its shadow. The grain runs its length, so it can be stretched to any view."""
    x, y = m.plane(640, 60)
    down = y + 30
    flat = np.zeros_like(x)
    timber = m.lacquer(m.wood(x, down, m.MAHOGANY, seed=11), m.normals(flat, 0.7 * m.bead(down, -6, 30)))
    lamplight = 0.55 + 0.6 * np.exp(-(((x + 120) / 300) ** 2))[..., None]
    return m.flatten(
        m.darkness(0.7 * (1 - smoothstep(22, 60, down)) ** 2),
        m.sheet(timber * lamplight, m.within(down, 30)),
        m.sheet(m.brass(m.normals(flat, m.bead(down, 29, 33))) * lamplight, m.ring(down, 29, 33)),
    )
