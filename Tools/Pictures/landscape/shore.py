"""What stands by the water: conifers, a cabin, a jetty with lanterns and a far village."""

from collections.abc import Callable
from dataclasses import dataclass

import cairo
import numpy as np
from numpy.random import RandomState

from .view import HORIZON, WIDTH

Color = tuple[float, float, float]


@dataclass(frozen=True)
class Bank:
    """Things at one distance, which the lake mirrors about one line."""

    waterline: float
    draw: Callable[[cairo.Context], None]
    draw_lights: Callable[[cairo.Context], None]


def fill(context: cairo.Context, color: Color, *corners: tuple[float, float]) -> None:
    context.set_source_rgb(*color)
    for corner in corners:
        context.line_to(*corner)
    context.fill()


def box(context: cairo.Context, color: Color, x: float, y: float, width: float, height: float) -> None:
    fill(context, color, (x, y), (x + width, y), (x + width, y + height), (x, y + height))


def lamp(context: cairo.Context, color: Color, x: float, y: float, radius: float) -> None:
    context.set_source_rgb(*color)
    context.arc(x, y, radius, 0, 2 * np.pi)
    context.fill()


def conifer(context: cairo.Context, random: RandomState, x: float, foot: float, height: float, color: Color) -> None:
    lean, spread = random.normal(0, 0.015) * height, random.uniform(0.15, 0.21) * height
    trunk = 0.2 + 0.009 * height
    fill(context, color, (x - trunk, foot), (x + lean, foot - height), (x + trunk, foot))
    for drop in np.sort(random.uniform(0.02, 0.9, int(14 + 1.5 * height)))[::-1]:
        side = random.choice([-1, 1]) * random.uniform(0.05, 1) ** 0.5
        reach = side * spread * (drop**0.9 + 0.03) * (1 + 0.18 * np.sin(drop * height**0.5 * 6 + x))
        shade = random.uniform(0.75, 1.25) + 0.3 * side * (1 - drop)
        context.set_source_rgb(*(channel * shade for channel in color))
        bough(context, random, x + lean * (1 - drop), foot - height * (1 - drop), reach, 0.75 * drop - 0.15)


def bough(context: cairo.Context, random: RandomState, x: float, y: float, reach: float, sag: float) -> None:
    """It sags and then lifts at the tip, with twigs hanging from it."""
    length = abs(reach)
    along = np.linspace(0, 1, 3 + int(1.3 * length))
    spine = np.stack([x + reach * along, y + length * (sag * 1.5 * along - 0.42 * along**2.5)], axis=1)
    hang = (0.7 + 0.26 * length**0.9 * random.rand(len(along)) ** 1.5) * (1 - along**3)
    for (twig_x, twig_y), drop in zip(spine, hang, strict=True):
        context.line_to(twig_x, twig_y - 0.3 * drop * random.rand())
    for (twig_x, twig_y), drop in zip(spine[::-1], hang[::-1], strict=True):
        context.line_to(twig_x + 0.2 * drop * np.sign(reach), twig_y + drop)
    context.fill()


def far_forest(context: cairo.Context) -> None:
    random = RandomState(1)
    for lift, color in [(3, (0.12, 0.15, 0.24)), (0, (0.07, 0.11, 0.17))]:
        for x in random.uniform(0, WIDTH, 800):
            stand = 0.3 + min(abs(x - 700) / 330, 1) * (0.8 + 0.25 * np.sin(x / 37 + lift))
            foot = HORIZON - lift * stand
            conifer(context, random, x, foot + 1, stand * random.uniform(6, 14), color)
            box(context, color, x - 3, foot - 2 * stand, 6, HORIZON - foot + 2 * stand)


def village_lights(context: cairo.Context) -> None:
    random = RandomState(7)
    for center, width, count in [(560, 34, 15), (858, 26, 8), (440, 14, 3)]:
        for x in random.normal(center, width, count):
            color = (1, random.uniform(0.62, 0.8), random.uniform(0.35, 0.6))
            lamp(context, color, x, HORIZON - 2 - random.exponential(2.4), random.uniform(0.45, 0.95))


POINT_WATERLINE = 436
CABIN_X, CABIN_FLOOR = 214, 424
LANTERN_XS = [318, 352, 386, 420]


def wooded_point(context: cairo.Context) -> None:
    random = RandomState(12)

    def ground(x: float) -> float:
        return float(POINT_WATERLINE - np.interp(x, [0, 120, 280, 330], [26, 17, 11, 0]))

    for count, tallest, color in [(46, 105, (0.085, 0.125, 0.19)), (20, 165, (0.045, 0.085, 0.11))]:
        for x in random.uniform(-10, 286, count):
            height = tallest * float(np.interp(x, [0, 150, 290], [1, 0.7, 0.36])) * random.uniform(0.55, 1.1)
            conifer(context, random, x, ground(x) + 3, height, color)
    fill(context, (0.04, 0.06, 0.075), *((x, ground(x)) for x in range(0, 331, 5)), (0, POINT_WATERLINE))
    cabin(context, random)
    jetty(context)
    for x in random.uniform(0, 185, 16):
        conifer(context, random, x, ground(x) + 9, random.uniform(14, 42), (0.04, 0.08, 0.09))
    for x in random.uniform(0, 335, 170):
        foot = POINT_WATERLINE - (POINT_WATERLINE - ground(x)) * 0.6 * random.rand() ** 3
        boulder(context, random, x, foot, random.uniform(1.3, 2.3) ** 2)


def boulder(context: cairo.Context, random: RandomState, x: float, foot: float, radius: float) -> None:
    shading = cairo.LinearGradient(x + 0.3 * radius, foot - radius, x, foot)
    shading.add_color_stop_rgb(0, *(random.uniform(0.5, 1.1) * np.array([0.24, 0.23, 0.31])))
    shading.add_color_stop_rgb(0.85, 0.03, 0.04, 0.06)
    context.set_source(shading)
    for angle in np.linspace(0, np.pi, 7):
        extent = radius * random.uniform(0.8, 1.15)
        context.line_to(x + 1.4 * extent * np.cos(angle), foot - 0.9 * extent * np.sin(angle))
    context.fill()


def cabin(context: cairo.Context, random: RandomState) -> None:
    context.translate(CABIN_X, CABIN_FLOOR)
    for level in np.arange(0, 36, 2.0):
        tone, inset = random.uniform(0.8, 1.15), max(0, level - 19)
        box(context, (0.13 * tone, 0.07 * tone, 0.06 * tone), 30 + inset, -level - 2, 36 - 2 * inset, 2.2)
        box(context, (0.27 * tone, 0.14 * tone, 0.1 * tone), 30 + inset, -level - 2, 36 - 2 * inset, 1.3)
        if level < 20:
            box(context, (0.08, 0.05, 0.05), -4, -level - 2, 34, 2.2)
            box(context, (0.16 * tone, 0.09 * tone, 0.08 * tone), -4, -level - 2, 34, 1.3)
    box(context, (0.15, 0.14, 0.19), 16, -44, 5, 9)
    fill(context, (0.2, 0.22, 0.34), (-8, -18), (10, -38), (48, -39), (27, -17))
    for x in range(-6, 27, 4):
        fill(context, (0.14, 0.15, 0.25), (x, -17.6), (x + 19, -38.3), (x + 19.7, -38.3), (x + 0.7, -17.6))
    fill(context, (0.36, 0.25, 0.25), (26, -17), (48, -40), (70, -18), (68.5, -17), (48, -37.5), (28, -16.5))
    box(context, (0.17, 0.11, 0.1), -6, 0, 76, 2)
    context.translate(-CABIN_X, -CABIN_FLOOR)


def jetty(context: cairo.Context) -> None:
    deck = POINT_WATERLINE - 7
    for x in range(LANTERN_XS[0] - 17, LANTERN_XS[-1] + 1, 17):
        box(context, (0.05, 0.045, 0.06), x - 0.9, deck - 2, 1.8, 9)
    box(context, (0.06, 0.05, 0.06), 284, deck, 141, 2.4)
    box(context, (0.36, 0.24, 0.2), 284, deck - 0.4, 141, 0.9)
    for x in LANTERN_XS:
        box(context, (0.08, 0.06, 0.06), x - 0.5, deck - 14, 1, 14)
        fill(context, (0.08, 0.06, 0.06), (x - 2.6, deck - 17.5), (x, deck - 20), (x + 2.6, deck - 17.5))


def cabin_lights(context: cairo.Context) -> None:
    for x, y, panes in [(2, -14, 2), (17, -14, 2), (36, -15, 3), (52, -15, 3), (45.3, -28, 2)]:
        for pane in range(panes):
            box(context, (0.74, 0.5, 0.28), CABIN_X + x + 3 * pane, CABIN_FLOOR + y, 2.1, 2.6)
            box(context, (0.68, 0.42, 0.2), CABIN_X + x + 3 * pane, CABIN_FLOOR + y + 3.4, 2.1, 3.4)
    for x in LANTERN_XS:
        lamp(context, (1, 0.74, 0.48), x, POINT_WATERLINE - 22.7, 1.8)


def near_trees(context: cairo.Context) -> None:
    """They stand on the viewer's own shore, which has no reflection."""
    random = RandomState(5)
    for x, height in [(884, 190), (958, 400), (918, 120)]:
        conifer(context, random, x, 606, height, (0.025, 0.05, 0.06))


BANKS = [Bank(HORIZON, far_forest, village_lights), Bank(POINT_WATERLINE, wooded_point, cabin_lights)]
