"""What is printed on the baccarat and craps tables, in parts that each scene arranges to suit its view."""

import math
from collections.abc import Callable

import cairo
from raster import Field, paint

from .materials import FINE_SCALE, flatten
from .pen import GOLD, fill, letter, letter_arc, rounded, stroke


def printed(width: int, height: int, draw: Callable[[cairo.Context], None]) -> Field:
    """Calls `draw` with the origin in the middle. The rest is clear, so that any theme shows through."""

    def centred(pen: cairo.Context) -> None:
        pen.translate(width / 2, height / 2)
        draw(pen)

    return flatten(paint(width, height, FINE_SCALE, centred))


def banner(pen: cairo.Context, text: str, lowest: float, radius: float, size: float, sweep: float) -> None:
    """Lettering in a curved band with round ends, along the bottom of a circle."""
    y = lowest - radius
    for half, width in [(size, 1.3), (size + 4, 0.6)]:
        start, end = math.pi / 2 - sweep, math.pi / 2 + sweep
        pen.new_sub_path()
        pen.arc(0, y, radius + half, start, end)
        pen.arc(radius * math.cos(end), y + radius * math.sin(end), half, end, end + math.pi)
        pen.arc_negative(0, y, radius - half, end, start)
        pen.arc(radius * math.cos(start), y + radius * math.sin(start), half, start + math.pi, start)
        stroke(pen, GOLD, width, 0.8)
    letter_arc(pen, text, 0, y, radius, size)
    fill(pen, GOLD, 0.85)


def baccarat() -> Field:
    return printed(340, 66, lambda pen: banner(pen, "♦ BACCARAT ♦", 8, 640, 17, 0.225))


def pass_line() -> Field:
    return printed(380, 72, lambda pen: banner(pen, "♦ PASS LINE ♦", 8, 800, 20, 0.203))


def banker() -> Field:
    """A box for two cards, centred 10 pt above the middle, with its name below."""

    def draw(pen: cairo.Context) -> None:
        for margin, width in [(0, 1.1), (6, 0.5)]:
            rounded(pen, 0, -10, 150 + margin, 104 + margin, 9 + margin / 2)
            stroke(pen, GOLD, width, 0.7)
        letter(pen, "B A N K E R", 0, 57, 12)
        fill(pen, GOLD, 0.8)

    return printed(160, 134, draw)


def points(labels: list[str]) -> Field:
    """Three of the boxes for the point numbers."""

    def draw(pen: cairo.Context) -> None:
        for index, text in enumerate(labels):
            x = (index - 1) * 78
            rounded(pen, x, 0, 74, 52, 5)
            stroke(pen, GOLD, 1.1, 0.7)
            letter(pen, text, x, 0, 29 if text.isdigit() else 21, width=0.9)
            fill(pen, GOLD, 0.8)

    return printed(234, 56, draw)


def come() -> Field:
    def draw(pen: cairo.Context) -> None:
        letter(pen, "C O M E", 0, 0, 34)
        fill(pen, GOLD, 0.4)

    return printed(170, 34, draw)


def field() -> Field:
    """The numbers that win a field bet. The ringed ones pay double."""

    def draw(pen: cairo.Context) -> None:
        rounded(pen, 0, 0, 296, 88, 7)
        stroke(pen, GOLD, 1.3, 0.7)
        letter(pen, "3 · 4 · 9 · 10 · 11", 0, -17, 20, width=0.9)
        letter(pen, "F I E L D", 0, 19, 22)
        fill(pen, GOLD, 0.8)
        for x, text in [(-116, "2"), (116, "12")]:
            rounded(pen, x, 0, 42, 42, 21)
            stroke(pen, GOLD, 1.1, 0.7)
            letter(pen, text, x, 0, 22, width=0.9)
            fill(pen, GOLD, 0.8)

    return printed(300, 92, draw)
