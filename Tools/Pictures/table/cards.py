"""Playing cards, 200 x 280 pt."""

import math
from collections.abc import Callable

import cairo
from raster import Field, blur, paint

from .materials import FINE_SCALE, darkness, flatten
from .pen import GOLD, diamond, fill, letter, rounded, stroke

WIDTH, HEIGHT, CORNER = 200, 280, 11
STOCK, NAVY, CRIMSON, BLACK = "#faf5e8", "#16264f", "#c0182b", "#1a1b20"


def blank(pen: cairo.Context) -> None:
    pen.translate(WIDTH / 2, HEIGHT / 2)
    rounded(pen, 0, 0, WIDTH, HEIGHT, CORNER)
    fill(pen, STOCK)
    rounded(pen, 0, 0, WIDTH - 0.6, HEIGHT - 0.6, CORNER)
    stroke(pen, "#cfc5ac", 0.6)


def heart(pen: cairo.Context, x: float, y: float, size: float) -> None:
    for side in (size, -size):
        pen.move_to(x, y + 0.52 * size)
        pen.curve_to(
            x + 0.14 * side, y + 0.24 * size, x + 0.48 * side, y + 0.04 * size, x + 0.48 * side, y - size / 4.5
        )
        pen.curve_to(x + 0.48 * side, y - 0.56 * size, x + 0.06 * side, y - 0.58 * size, x, y - 0.24 * size)
        pen.close_path()


def spade(pen: cairo.Context, x: float, y: float, size: float) -> None:
    heart(pen, x, y - 0.06 * size, -0.92 * size)
    fill(pen, BLACK)
    pen.move_to(x, y)
    pen.curve_to(x, y + 0.3 * size, x - 0.06 * size, y + 0.46 * size, x - 0.18 * size, y + 0.54 * size)
    pen.line_to(x + 0.18 * size, y + 0.54 * size)
    pen.curve_to(x + 0.06 * size, y + 0.46 * size, x, y + 0.3 * size, x, y)
    pen.close_path()


def face(rank: int, suit: Callable[[cairo.Context, float, float, float], None], color: str) -> Field:
    """A nine or a ten."""

    def pip(pen: cairo.Context, x: float, y: float, size: float) -> None:
        suit(pen, x, y, size)
        fill(pen, color)

    def draw(pen: cairo.Context) -> None:
        blank(pen)
        if rank == 9:
            pip(pen, 0, 0, 40)
        for _ in range(2):
            for x, y in [(-38, -90), (38, -90), (-38, -31), (38, -31)]:
                pip(pen, x, y, 40)
            if rank == 10:
                pip(pen, 0, -60, 40)
            for x in (-80, 80):
                letter(pen, str(rank), x, -116, 27, width=0.9 if rank == 9 else 0.68)
                fill(pen, color)
                pip(pen, x, -91, 17)
            pen.rotate(math.pi)

    return flatten(paint(WIDTH, HEIGHT, FINE_SCALE, draw))


def nine_of_hearts() -> Field:
    """The card that is squeezed."""
    return face(9, heart, CRIMSON)


def ten_of_spades() -> Field:
    """The card under it. A ten counts nothing in baccarat, so the two make nine: the best hand."""
    return face(10, spade, BLACK)


def rosette(pen: cairo.Context, radius: float, depth: float, petals: int, strands: int) -> None:
    for strand in range(strands):
        pen.new_sub_path()
        for step in range(720):
            angle = step * math.pi / 360
            reach = radius + depth * math.cos(petals * angle + 2 * math.pi * strand / strands)
            pen.line_to(reach * math.sin(angle), reach * math.cos(angle))
        pen.close_path()
    stroke(pen, GOLD, 0.5)


def back() -> Field:
    """A gold lattice on navy, around an engine-turned medallion."""

    def draw(pen: cairo.Context) -> None:
        blank(pen)
        rounded(pen, 0, 0, WIDTH - 18, HEIGHT - 18, 5)
        fill(pen, NAVY)
        for inset, width in [(27, 1.2), (34, 0.5)]:
            rounded(pen, 0, 0, WIDTH - inset, HEIGHT - inset, 2)
            stroke(pen, GOLD, width)
        rounded(pen, 0, 0, WIDTH - 34, HEIGHT - 34, 2)
        pen.clip()
        for row in range(-6, 7):
            for column in range(-6, 7):
                diamond(pen, 16.5 * column, 24.5 * row, 16.5, 24.5)
                stroke(pen, GOLD, 0.5, 0.5)
                diamond(pen, 16.5 * column, 24.5 * row, 4, 6)
                fill(pen, GOLD, 0.8)
        for radius, width in [(62, 1.3), (58.5, 0.5)]:
            rounded(pen, 0, 0, 2 * radius, 2 * radius, radius)
            fill(pen, NAVY)
            rounded(pen, 0, 0, 2 * radius, 2 * radius, radius)
            stroke(pen, GOLD, width)
        rosette(pen, 45, 10, petals=12, strands=5)
        rosette(pen, 25, 8, petals=8, strands=4)
        diamond(pen, 0, 0, 16, 24)
        fill(pen, GOLD)

    return flatten(paint(WIDTH, HEIGHT, FINE_SCALE, draw))


def shadow() -> Field:
    """With 20 pt of room on every side of the card."""

    def draw(pen: cairo.Context) -> None:
        rounded(pen, WIDTH / 2 + 20, HEIGHT / 2 + 20, WIDTH, HEIGHT, CORNER)
        pen.fill()

    return flatten(darkness(blur(paint(WIDTH + 40, HEIGHT + 40, 1, draw)[..., 3], 5, 5)))
