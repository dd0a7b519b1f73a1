"""Arithmetic on pictures: arrays of rows, columns and, for colours, channels."""

from collections.abc import Callable, Mapping
from typing import Any

import cairo
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Field = NDArray[np.floating[Any]]
GAMMA = 2.2


def light(code: str) -> Field:
    """The linear light of a colour written as #rrggbb."""
    return np.asarray((np.array(list(bytes.fromhex(code[1:]))) / 255) ** GAMMA)


def gradient(at: Field, stops: Mapping[float, str]) -> Field:
    colors = np.array([light(code) for code in stops.values()]) ** (1 / GAMMA)
    return np.asarray(np.stack([np.interp(at, list(stops), channel) for channel in colors.T], axis=-1) ** GAMMA)


def smoothstep(low: float, high: float, at: Field) -> Field:
    share = np.clip((at - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def blend(under: Field, over: Field, coverage: Field) -> Field:
    return under + (over - under) * coverage[..., None]


def glow(color: Field, strength: Field) -> Field:
    return color * strength[..., None]


def blur(picture: Field, down: float, across: float) -> Field:
    return np.asarray(ndimage.gaussian_filter(picture, (down, across, 0)[: picture.ndim]))


def sample(picture: Field, x: Field, y: Field) -> Field:
    channels = np.moveaxis(picture, -1, 0)
    return np.stack([ndimage.map_coordinates(channel, [y, x], order=1, mode="nearest") for channel in channels], -1)


def shrink(picture: Field, factor: int) -> Field:
    rows, columns, channels = picture.shape
    return np.asarray(picture.reshape(rows // factor, factor, columns // factor, factor, channels).mean(axis=(1, 3)))


def paint(width: int, height: int, scale: int, draw: Callable[[cairo.Context], None]) -> Field:
    """What Cairo draws in points, at `scale` pixels to a point, as premultiplied RGBA."""
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width * scale, height * scale)
    context = cairo.Context(surface)
    context.scale(scale, scale)
    draw(context)
    surface.flush()
    blue_first = np.frombuffer(surface.get_data(), np.uint8).reshape(height * scale, width * scale, 4)
    return np.asarray(blue_first[..., [2, 1, 0, 3]] / 255)


def lay(under: Field, painted: Field) -> Field:
    """Puts what `paint` made over a picture in linear light."""
    alpha = painted[..., 3]
    return blend(under, (painted[..., :3] / np.maximum(alpha, 1e-6)[..., None]) ** GAMMA, alpha)


def to_bytes(picture: Field) -> NDArray[np.uint8]:
    """Busy texture hides coarser steps, which make the PNG much smaller. Gradients and alpha keep every code."""
    codes = 255 * np.clip(picture, 0, 1)
    texture = blur(np.abs(codes - blur(codes, 1, 1)).max(axis=-1), 1.5, 1.5)
    step = np.ones_like(codes)
    step[..., :3] = 2 ** np.digitize(texture, [0.5, 2])[..., None]
    return np.asarray(np.minimum(step * np.rint(codes / step), 255), np.uint8)
