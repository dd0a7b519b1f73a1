"""A mountain lake at dusk, composed in linear light."""

import numpy as np
from noise import fractal
from raster import GAMMA, Field, blend, blur, glow, lay, light, paint, shrink

from .foothills import add_foothills
from .lake import as_water, mirrored
from .mountains import draw_mountains
from .shore import BANKS, near_trees
from .sky import draw_sky, sunward
from .view import HEIGHT, HORIZON, SCALE, WIDTH, X, Y

LAMP_BRIGHTNESS = 9.0


def draw() -> Field:
    backdrop = add_foothills(draw_mountains(draw_sky()))
    picture = np.pad(backdrop, [(0, (HEIGHT - HORIZON) * SCALE), (0, 0), (0, 0)], mode="edge")
    picture = blend(picture, as_water(mirrored(picture, HORIZON)), (Y > HORIZON).astype(float))

    for bank in BANKS:
        things = paint(WIDTH, HEIGHT, SCALE, bank.draw)
        lights: Field = LAMP_BRIGHTNESS * paint(WIDTH, HEIGHT, SCALE, bank.draw_lights)[..., :3] ** GAMMA
        things[..., :3] *= 1 + 1.5 * np.sqrt(blur(lights, 18, 22))
        picture = lay(picture, mirrored(things, bank.waterline) * 0.94)
        picture += 0.5 * mirrored(blur(lights, 9, 0.5), bank.waterline)
        picture = lay(picture, things)
        if bank.waterline == HORIZON:
            picture = add_mist(picture)
        picture += lights

    return develop(lay(picture, paint(WIDTH, HEIGHT, SCALE, near_trees)))


def add_mist(picture: Field) -> Field:
    mist = np.exp(-np.abs(Y - HORIZON + 1) / 7 + 0.9 * fractal(X / 130, Y / 9, 9, 4))
    return blend(picture, blend(light("#7880b4"), light("#e09888"), sunward(X) ** 3), 1 - np.exp(-0.16 * mist))


def develop(picture: Field) -> Field:
    """What a camera adds: bloom round bright lights, highlights that roll off to white, and darker corners."""
    excess = shrink(np.maximum(picture - 1, 0), SCALE)
    picture = picture + np.kron(0.22 * blur(excess, 3, 3) + 0.35 * blur(excess, 14, 16), np.ones((SCALE, SCALE, 1)))
    picture = glow(picture, 1 - 0.28 * ((X / WIDTH - 0.5) ** 2 + (Y / HEIGHT - 0.5) ** 2) * 2)
    return shrink(np.asarray((picture / (1 + picture**3) ** (1 / 3)) ** (1 / GAMMA)), SCALE)
