"""The artwork of the table scenes. y points down, angles run clockwise from 12 o'clock, and the lamp is top left."""

from collections.abc import Callable
from functools import partial

from raster import Field

from . import bowl, cards, dice, layout, markings, pieces, rotor
from .pockets import WHEELS

PICTURES: dict[str, Callable[[], Field]] = {
    "bowl": bowl.draw,
    "turret": bowl.turret,
    **{f"rotor-{wheel}": partial(rotor.draw, wheel) for wheel in WHEELS},
    **{f"layout-{wheel}-{shape}": partial(layout.draw, wheel, shape) for wheel in WHEELS for shape in layout.SHAPES},
    "print-baccarat": markings.baccarat,
    "print-banker": markings.banker,
    "print-low-points": partial(markings.points, ["4", "5", "SIX"]),
    "print-high-points": partial(markings.points, ["8", "NINE", "10"]),
    "print-come": markings.come,
    "print-field": markings.field,
    "print-pass-line": markings.pass_line,
    "card-back": cards.back,
    "card-nine": cards.nine_of_hearts,
    "card-ten": cards.ten_of_spades,
    "card-shadow": cards.shadow,
    "ball": pieces.ball,
    "ball-shadow": pieces.ball_shadow,
    "die-corner": dice.corner,
    "die-face": dice.face,
    "die-glint": dice.glint,
    "die-shadow": dice.shadow,
    "dolly": pieces.dolly,
    "chips": pieces.chips,
    "rail": pieces.rail,
}

# How the names start of those that look the same in 256 colours, at under half the bytes.
FEW_COLORS = ("rotor", "layout", "print", "card-back", "card-nine", "card-ten")
