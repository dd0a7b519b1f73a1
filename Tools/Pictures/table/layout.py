"""The roulette betting layout. Clear everywhere else, so that any theme shows through."""

import math

import cairo
from raster import Field, paint

from .materials import SCALE, flatten
from .pen import GOLD, IVORY, diamond, fill, letter, rounded, stroke
from .pockets import BLACK, RED, color_of, order

# RouletteBoard.swift finds the cells by the same figures.
MARGIN, ROW = 12, 30
LENGTH = 14 * ROW + 2 * MARGIN
# For each shape, the widths of a column of numbers and of a column of outside bets.
SHAPES = {"tall": (40, 26), "wide": (40, 26), "broad": (102, 42)}


def draw(wheel: str, shape: str) -> Field:
    """The zeros are at the top of a tall or broad layout. A wide one is turned left, with its numbers upright."""
    column, outside = SHAPES[shape]
    breadth = 3 * column + 2 * outside + 2 * MARGIN
    is_wide = shape == "wide"
    is_broad = shape == "broad"
    zeros = sorted((label for label in order(wheel) if int(label) == 0), key=len)
    upright = math.pi / 2 if is_wide else 0

    def cells(pen: cairo.Context) -> None:
        if is_wide:
            pen.translate(0, breadth)
            pen.rotate(-math.pi / 2)
        pen.translate(MARGIN + 2 * outside, MARGIN)

        def cell(left: float, top: float, width: float, height: float) -> tuple[float, float]:
            pen.rectangle(left, top, width, height)
            stroke(pen, GOLD, 0.9)
            return left + width / 2, top + height / 2

        def number(label: str, left: float, top: float, width: float) -> None:
            x, y = cell(left, top, width, ROW)
            rounded(pen, x, y, width - 6, ROW - 6, 4)
            fill(pen, color_of(label))
            letter(pen, label, x, y, 15.5, upright, width=0.58 if len(label) > 2 else 0.8)
            fill(pen, IVORY)

        def bet(text: str, place: tuple[float, float], turn: float = math.pi / 2) -> None:
            letter(pen, text, *place, 14 if is_broad else 11, turn, width=0.95)
            fill(pen, GOLD)

        for index, label in enumerate(zeros):
            number(label, index * 3 * column / len(zeros), 0, 3 * column / len(zeros))
        for index in range(36):
            number(str(index + 1), index % 3 * column, (1 + index // 3) * ROW, column)
        for index, text in enumerate(["1st 12", "2nd 12", "3rd 12"]):
            bet("2:1", cell(index * column, 13 * ROW, column, ROW), upright)
            bet(text, cell(-outside, (1 + 4 * index) * ROW, outside, 4 * ROW))
        for index, text in enumerate(["1–18", "EVEN", RED, BLACK, "ODD", "19–36"]):
            place = cell(-2 * outside, (1 + 2 * index) * ROW, outside, 2 * ROW)
            if text in (RED, BLACK):
                diamond(pen, *place, 17, 40)
                fill(pen, text)
                diamond(pen, *place, 17, 40)
                stroke(pen, GOLD, 0.8)
            else:
                bet(text, place)

    width, height = (LENGTH, breadth) if is_wide else (breadth, LENGTH)
    return flatten(paint(width, height, 3 if is_broad else SCALE, cells))
