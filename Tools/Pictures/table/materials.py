"""Wood, brass and lamplight. A sheet is premultiplied, gamma-encoded RGBA, as Cairo paints it."""

import numpy as np
from noise import fractal
from raster import GAMMA, Field, blur, gradient, smoothstep

# Pixels to a point. What a phone shows enlarged is drawn at the finer scale.
SCALE, FINE_SCALE = 2, 4
LAMP = np.array([-0.36, -0.62, 0.70])
HALFWAY = (LAMP + [0, 0, 1]) / np.linalg.norm(LAMP + [0, 0, 1])
WARM_WHITE = np.array([1, 0.94, 0.82])

MAHOGANY = {-1.0: "#2a0d06", 0.0: "#5e2410", 1.0: "#8f4720"}
MAPLE = {-1.0: "#7a4118", 0.0: "#a8672c", 1.0: "#c98c45"}
EBONY = {-1.0: "#170b07", 0.0: "#28140c", 1.0: "#3d2012"}
BRASS = {-0.2: "#2e1c07", 0.35: "#6f4c16", 0.68: "#bd9440", 0.88: "#ecd083", 1.0: "#fff6d2"}


def plane(width: int, height: int) -> tuple[Field, Field]:
    """Each pixel's centre, in points from the middle."""
    y, x = np.mgrid[: height * SCALE, : width * SCALE]
    return (x + 0.5) / SCALE - width / 2, (y + 0.5) / SCALE - height / 2


def within(distance: Field, edge: float) -> Field:
    """How much of each pixel is nearer than `edge` points."""
    return np.asarray(np.clip((edge - distance) * SCALE + 0.5, 0, 1))


def ring(radius: Field, inner: float, outer: float) -> Field:
    return within(radius, outer) - within(radius, inner)


def sheet(color: Field, coverage: Field) -> Field:
    alpha = coverage[..., None]
    return np.concatenate([np.clip(color, 0, 1) * alpha, alpha], axis=-1)


def darkness(strength: Field) -> Field:
    return sheet(np.zeros(3), strength)


def stack(*sheets: Field) -> Field:
    """The first is at the bottom."""
    total = sheets[0]
    for upper in sheets[1:]:
        total = upper + total * (1 - upper[..., 3:])
    return total


def flatten(*sheets: Field) -> Field:
    """The finished picture, with straight alpha."""
    total = stack(*sheets)
    alpha = total[..., 3:]
    return np.concatenate([total[..., :3] / np.maximum(alpha, 1e-6) * (alpha > 0.002), alpha], axis=-1)


def cast(coverage: Field, height: float, strength: float) -> Field:
    """The soft shadow of a shape that is `height` points above the surface."""
    moved = np.roll(coverage, (round(0.8 * height * SCALE), round(0.46 * height * SCALE)), axis=(0, 1))
    return darkness(strength * blur(moved, 0.6 * height * SCALE, 0.6 * height * SCALE))


def normals(slope_x: Field, slope_y: Field) -> Field:
    normal = np.stack([-slope_x, -slope_y, np.ones_like(slope_x)], axis=-1)
    return np.asarray(normal / np.linalg.norm(normal, axis=-1, keepdims=True))


def turned(x: Field, y: Field, slope: Field) -> Field:
    """The normals of a shape made on a lathe, which rises outwards by `slope`."""
    radius = np.hypot(x, y)
    return normals(slope * x / radius, slope * y / radius)


def bead(at: Field, start: float, end: float) -> Field:
    """The slope across a half-round moulding."""
    across = np.clip((2 * at - start - end) / (end - start), -0.97, 0.97)
    return np.asarray(-across / np.sqrt(1 - across * across))


def glint(normal: Field, tightness: float) -> Field:
    return np.asarray(np.clip(normal @ HALFWAY, 0, 1) ** tightness)


def wood(along: Field, across: Field, tones: dict[float, str], seed: int) -> Field:
    sway = 3.5 * fractal(along / 70, across / 26, seed, 2)
    figure = fractal(along / 110, (across + sway) / 5, seed + 1, 3, roughness=0.62)
    return np.asarray(gradient(0.8 * figure, tones) ** (1 / GAMMA))


def lacquer(color: Field, normal: Field) -> Field:
    diffuse = 0.42 + 0.78 * np.clip(normal @ LAMP, 0, 1)
    sheen = 0.17 * glint(normal, 14) + 0.42 * glint(normal, 130)
    return np.asarray(color * diffuse[..., None] + WARM_WHITE * sheen[..., None])


def brass(normal: Field) -> Field:
    """Polished metal shows the lamp, and the room's fainter light from the far side."""
    facing = normal @ LAMP
    bounce = 0.5 * smoothstep(0.45, 0.95, normal @ np.array([0.5, 0.8, 0.33]))
    return np.asarray(gradient(facing + bounce, BRASS) ** (1 / GAMMA) + 0.5 * glint(normal, 60)[..., None])
