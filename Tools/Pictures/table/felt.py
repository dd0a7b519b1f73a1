"""What is printed on the felt. Clear everywhere else, so that any theme shows through."""

import math

import cairo
from raster import Field, paint

from .materials import SCALE, flatten
from .pen import GOLD, IVORY, diamond, fill, letter, letter_arc, rounded, stroke
from .pockets import BLACK, RED, color_of, order

# RouletteLayout.swift finds the cells by the same figures.
MARGIN, ROW, COLUMN, OUTSIDE = 12, 30, 40, 26
LENGTH, BREADTH = 14 * ROW + 2 * MARGIN, 3 * COLUMN + 2 * OUTSIDE + 2 * MARGIN


def layout(wheel: str, is_wide: bool) -> Field:
    """The zeros are at the top of a tall layout. A wide one is that turned to the left, with its numbers upright."""
    zeros = sorted((label for label in order(wheel) if int(label) == 0), key=len)
    upright = math.pi / 2 if is_wide else 0

    def draw(pen: cairo.Context) -> None:
        if is_wide:
            pen.translate(0, BREADTH)
            pen.rotate(-math.pi / 2)
        pen.translate(MARGIN + 2 * OUTSIDE, MARGIN)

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
            letter(pen, text, *place, 11, turn, width=0.95)
            fill(pen, GOLD)

        for index, label in enumerate(zeros):
            number(label, index * 3 * COLUMN / len(zeros), 0, 3 * COLUMN / len(zeros))
        for index in range(36):
            number(str(index + 1), index % 3 * COLUMN, (1 + index // 3) * ROW, COLUMN)
        for index, text in enumerate(["1st 12", "2nd 12", "3rd 12"]):
            bet("2:1", cell(index * COLUMN, 13 * ROW, COLUMN, ROW), upright)
            bet(text, cell(-OUTSIDE, (1 + 4 * index) * ROW, OUTSIDE, 4 * ROW))
        for index, text in enumerate(["1–18", "EVEN", RED, BLACK, "ODD", "19–36"]):
            place = cell(-2 * OUTSIDE, (1 + 2 * index) * ROW, OUTSIDE, 2 * ROW)
            if text in (RED, BLACK):
                diamond(pen, *place, 17, 40)
                fill(pen, text)
                diamond(pen, *place, 17, 40)
                stroke(pen, GOLD, 0.8)
            else:
                bet(text, place)

    width, height = (LENGTH, BREADTH) if is_wide else (BREADTH, LENGTH)
    return flatten(paint(width, height, SCALE, draw))


def banner(pen: cairo.Context, text: str, x: float, y: float, radius: float, size: float, sweep: float) -> None:
    """Lettering in a curved band with round ends, along the bottom of a circle."""
    for half, width in [(size, 1.3), (size + 4, 0.6)]:
        start, end = math.pi / 2 - sweep, math.pi / 2 + sweep
        pen.new_sub_path()
        pen.arc(x, y, radius + half, start, end)
        pen.arc(x + radius * math.cos(end), y + radius * math.sin(end), half, end, end + math.pi)
        pen.arc_negative(x, y, radius - half, end, start)
        pen.arc(x + radius * math.cos(start), y + radius * math.sin(start), half, start + math.pi, start)
        stroke(pen, GOLD, width, 0.8)
    letter_arc(pen, text, x, y, radius, size)
    fill(pen, GOLD, 0.85)


def baccarat() -> Field:
    """The box for a card, centred 160 pt down, over a banner."""

    def draw(pen: cairo.Context) -> None:
        for margin, width in [(24, 1.3), (32, 0.6)]:
            rounded(pen, 220, 160, 200 + margin, 280 + margin, 10 + margin / 2)
            stroke(pen, GOLD, width, 0.7)
        banner(pen, "♦ BACCARAT ♦", 220, -340, 700, 17, 0.24)

    return flatten(paint(440, 390, SCALE, draw))


def pass_line() -> Field:
    def draw(pen: cairo.Context) -> None:
        for index, text in enumerate(["4", "5", "SIX", "8", "NINE", "10"]):
            x = 260 + (index - 2.5) * 78
            pen.rectangle(x - 39, 6, 78, 58)
            stroke(pen, GOLD, 1.1, 0.7)
            letter(pen, text, x, 35, 30 if text.isdigit() else 23, width=0.9)
            fill(pen, GOLD, 0.8)
        letter(pen, "C O M E", 260, 106, 34)
        fill(pen, GOLD, 0.4)
        banner(pen, "♦ PASS LINE ♦", 260, -560, 900, 20, 0.245)

    return flatten(paint(520, 370, SCALE, draw))
