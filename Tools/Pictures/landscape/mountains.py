"""A height field, lit by the low sun and projected column by column."""

import numpy as np
from noise import fractal, ridged
from raster import Field, blend, blur, glow, gradient, light, smoothstep

from .sky import haze_color, sunward
from .view import FOCAL_LENGTH, HORIZON, LAND_X, LAND_Y, SCALE, WIDTH

# Where each summit stands on the picture (x, y), then its distance and the steepness of its sides.
SUMMITS = [
    (352, 108, 9.0, 1.0),
    (232, 172, 8.4, 0.85),
    (468, 186, 9.8, 0.85),
    (80, 170, 10.5, 0.75),
    (560, 246, 12.5, 0.6),
    (660, 284, 19.0, 0.4),
    (830, 278, 21.0, 0.35),
    (890, 258, 13.0, 0.5),
    (1010, 214, 8.5, 0.6),
]
SUN_DIRECTION = np.array([0.95, 0.24, -0.12])
# The ground is sampled along each column's line of sight, more coarsely with distance.
COLUMNS = np.arange(WIDTH * SCALE)
DEPTHS = np.geomspace(5.5, 24, 1500)


def draw_mountains(sky: Field) -> Field:
    depth, bearing = np.meshgrid(DEPTHS, (LAND_X[0] - WIDTH / 2) / FOCAL_LENGTH, indexing="ij")
    east = bearing * depth
    height = ground_height(east, depth)
    surface = shade(east, depth, height)

    # A pixel shows the nearest ground that rises to it.
    skyline = np.maximum.accumulate(FOCAL_LENGTH * height / depth)
    rise = HORIZON - LAND_Y[:, 0]
    hit = np.stack([np.searchsorted(skyline[:, column], rise) for column in COLUMNS], axis=1)
    covered = hit < len(DEPTHS)
    hit = np.minimum(hit, len(DEPTHS) - 1)
    return blend(sky, add_haze(surface[hit, COLUMNS], DEPTHS[hit]), covered.astype(float))


def ground_height(east: Field, depth: Field) -> Field:
    u, v = east + 0.16 * fractal(east, depth, 1, 3), depth + 0.16 * fractal(east, depth, 2, 3)
    massif = np.zeros_like(east)
    for x, y, distance, steepness in SUMMITS:
        from_summit = np.hypot(u - (x - WIDTH / 2) / FOCAL_LENGTH * distance, v - distance)
        top = (HORIZON - y) / FOCAL_LENGTH * distance
        massif = np.maximum(massif, top * np.exp(-1.05 * (steepness * from_summit / top) ** 1.1))
    crags = (0.06 + 0.5 * np.minimum(massif, 1.3)) * (ridged(0.62 * u, 0.5 * v, 3, 9) - 0.62)
    return np.asarray((massif + crags) * smoothstep(DEPTHS[0], DEPTHS[0] + 1.8, depth))


def surface_normal(east: Field, depth: Field, height: Field) -> Field:
    points = np.stack([east, height, depth], axis=-1)
    normal = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
    return np.asarray(normal / np.linalg.norm(normal, axis=-1, keepdims=True))


def sunshine(east: Field, height: Field) -> Field:
    """The sun stands nearly square to the view, so shadows fall along the grid's rows."""
    above_ray = height - east * SUN_DIRECTION[1] / SUN_DIRECTION[0]
    obstacle = np.maximum.accumulate(above_ray[:, ::-1], axis=1)[:, ::-1]
    return blur(smoothstep(-0.05, 0, above_ray - obstacle), 1, 2) * smoothstep(0.6, 1.6, height)


def shade(east: Field, depth: Field, height: Field) -> Field:
    normal = surface_normal(east, depth, height)
    hollow = np.clip((blur(height, 6, 10) - height) / 0.03, -1, 1)
    patches = fractal(4 * east, 4 * depth + 3 * height, 5, 5, 0.7)
    strata = fractal(2 * east, 22 * height + 7 * east, 6, 3, 0.7)

    # Snow lies high, on gentle slopes and in gullies; forest lies low.
    flatness = 0.4 * normal[..., 1] + 0.6 * blur(normal[..., 1], 2, 2)
    snow = smoothstep(0.7, 0.85, flatness + 0.18 * hollow + 0.07 * strata + 0.11 * height)
    snow *= smoothstep(0.75, 1.0, height + 0.22 * patches + 0.3 * hollow)
    albedo = glow(light("#5e585e"), np.exp(0.45 * strata + 0.3 * patches))
    forest = glow(light("#2c4640"), np.exp(0.7 * fractal(40 * east, 25 * depth, 7, 2)))
    albedo = blend(albedo, forest, smoothstep(0.72, 0.5, height + 0.15 * patches))
    albedo = blend(albedo, light("#f4f4f8"), snow)

    skylight = (0.5 + 0.45 * normal[..., 1] + 0.3 * normal[..., 0]) * (1 - 0.3 * hollow)
    sunlight = np.clip(normal @ SUN_DIRECTION, 0, 1) * sunshine(east, height) * (1 - sunward_shade(east / depth))
    sun_color = gradient(height, {0.8: "#ff7864", 1.5: "#ffa064", 2.3: "#ffbc78"})
    return albedo * (glow(light("#7482bc"), skylight) + glow(sun_color, 2.7 * sunlight))


def sunward_shade(bearing: Field) -> Field:
    """Ridges in front of the sun show their unlit side."""
    return smoothstep(0.02, 0.25, bearing)


def add_haze(land: Field, depth: Field) -> Field:
    altitude = (HORIZON - LAND_Y) / FOCAL_LENGTH * depth
    wisps = fractal(LAND_X / 170 + 0.3 * depth, LAND_Y / 22, 8, 5)
    thickness = (depth / 26) ** 2.2 * (1 + 1.5 * sunward(LAND_X))
    thickness += 0.5 * depth * np.exp(-altitude / 0.3 + 0.8 * wisps)
    return blend(land, haze_color(), 1 - np.exp(-thickness))
