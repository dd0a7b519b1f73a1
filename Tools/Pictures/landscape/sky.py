"""Dusk: a gradient, the sun's glow, clouds lit from beneath and the first stars."""

import numpy as np
from noise import fractal
from raster import Field, blend, blur, glow, gradient, light, smoothstep

from .view import HORIZON, LAND_X, LAND_Y, SUN_X, SUN_Y


def sunward(x: Field) -> Field:
    """1 in the sun's direction, falling to 0 away from it."""
    return np.asarray(np.exp(-(((x - SUN_X) / 400) ** 2)))


def sun_glow(radius: float, flattening: float = 1) -> Field:
    return np.asarray(np.exp(-np.hypot(LAND_X - SUN_X, (LAND_Y - SUN_Y) * flattening) / radius))


def haze_color() -> Field:
    haze = blend(light("#6a7cb4"), light("#ac7c98"), sunward(LAND_X) ** 2)
    return haze + glow(light("#ff9040"), 1.5 * sun_glow(70))


def draw_sky() -> Field:
    cool = gradient(LAND_Y, {0: "#14285c", 90: "#2b4a8a", 180: "#6272ac", 260: "#b48cb0", 340: "#eaa09c"})
    warm = gradient(LAND_Y, {0: "#244484", 80: "#4d70aa", 160: "#a598b4", 225: "#f0ae92", 300: "#ff9f52"})
    sky = blend(blur(cool, 30, 0), blur(warm, 30, 0), sunward(LAND_X))
    sky += glow(light("#ff9a3c"), 0.9 * sun_glow(85, 1.9)) + glow(light("#ffdc96"), 2.2 * sun_glow(24, 1.2))
    sky += glow(light("#fff2d0"), 14 * smoothstep(9.5, 7.5, np.hypot(LAND_X - SUN_X, LAND_Y - SUN_Y)))
    return add_clouds(sky + stars())


def stars() -> Field:
    random = np.random.RandomState(4)
    points = np.zeros_like(LAND_X)
    rows, columns = (random.randint(0, extent, 420) for extent in points.shape)
    points[rows, columns] = 0.6 + 14 * random.rand(420) ** 7
    darkness = smoothstep(170, 10, LAND_Y) * (1 - 0.9 * sunward(LAND_X))
    return glow(light("#e6eeff"), blur(points, 0.9, 0.9) * darkness)


def add_clouds(sky: Field) -> Field:
    # A flat sheet in perspective, so the clouds crowd towards the horizon.
    depth = 620 / (HORIZON + 40 - LAND_Y)
    across = (LAND_X - SUN_X) / 420 * depth
    u, v = across + 0.5 * depth, 2.3 * depth + 0.45 * across
    u, v = u + 0.25 * fractal(u, v, 11, 4), v + 0.22 * fractal(u, v, 12, 4)
    clear_corner = 0.55 * smoothstep(520, 0, LAND_X + 1.6 * LAND_Y) + 0.5 * sun_glow(60)
    body = 0.8 * fractal(0.8 * u, v, 21, 3) + 0.3 * fractal(6 * u, 6 * v, 14, 5, 0.6) - clear_corner + 0.08
    density = smoothstep(-0.15, 0.85, body) * smoothstep(335, 270, LAND_Y)

    # Cloud that is thinner towards the sun than here is an underside, and catches the light.
    towards_sun = np.pad(blur(body, 4, 4)[12:, 7:], [(0, 12), (0, 7)], mode="edge")
    underside = smoothstep(-0.2, 0.4, blur(body, 1.5, 1.5) - towards_sun)
    from_sun = np.hypot((LAND_X - SUN_X) * 0.45, LAND_Y - SUN_Y)
    lit = gradient(from_sun, {0: "#fff0b8", 70: "#ffcf7c", 150: "#ffa678", 240: "#ee8a8c", 380: "#9c6c9c"})
    shaded = gradient(from_sun, {0: "#f09c58", 80: "#c87870", 170: "#806088", 300: "#404678", 400: "#2c3868"})
    cloud = blend(shaded, 1.15 * lit, underside * (1 - 0.45 * density) + 0.25 * (1 - density))
    return blend(sky, cloud, 0.94 * density)
