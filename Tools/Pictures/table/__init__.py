"""The artwork of the table scenes. y points down, angles run clockwise from 12 o'clock, and the lamp is top left."""

from collections.abc import Callable
from functools import partial

from raster import Field

from . import bowl, cards, felt, pieces, rotor
from .pockets import WHEELS

PICTURES: dict[str, Callable[[], Field]] = {
    "bowl": bowl.draw,
    "turret": bowl.turret,
    **{f"rotor-{wheel}": partial(rotor.draw, wheel) for wheel in WHEELS},
    **{f"layout-{wheel}-tall": partial(felt.layout, wheel, is_wide=False) for wheel in WHEELS},
    **{f"layout-{wheel}-wide": partial(felt.layout, wheel, is_wide=True) for wheel in WHEELS},
    "baccarat": felt.baccarat,
    "pass-line": felt.pass_line,
    "card-back": cards.back,
    "card-face": cards.face,
    "card-shadow": cards.shadow,
    "ball": pieces.ball,
    "ball-shadow": pieces.ball_shadow,
    "die-shadow": pieces.die_shadow,
    "dolly": pieces.dolly,
    "chips": pieces.chips,
    "rail": pieces.rail,
}

# How the names start of those that look the same in 256 colours, at under half the bytes.
FEW_COLORS = ("rotor", "layout", "baccarat", "pass-line", "card-back", "card-face")
