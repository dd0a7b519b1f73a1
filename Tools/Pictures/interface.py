"""Parts of an app, at 3 pixels to a point: a line of text, a button and a phone's screen."""

from collections.abc import Callable

import cairo
import numpy as np
from raster import Field, paint
from weather_card import WHITE, color, disc, rounded, shade, write

SCALE = 3
INK, GREY = color("#1c1c1e"), color("#8a8a8e")
TRAILS = [
    ("Lake circuit", "6.2 km · Easy", "#34c759"),
    ("North ridge", "11.8 km · Hard", "#ff453a"),
    ("Pine valley", "8.4 km · Moderate", "#ff9f0a"),
    ("Old mill path", "3.1 km · Easy", "#0a84ff"),
]


def picture(width: int, height: int, draw: Callable[[cairo.Context], None]) -> Field:
    painted = paint(width, height, SCALE, draw)
    painted[..., :3] /= np.maximum(painted[..., 3:], 1e-6)
    return painted


def draw_text(context: cairo.Context) -> None:
    """In colours that show on both light and dark."""
    context.select_font_face("Inter", cairo.FONT_SLANT_NORMAL, cairo.FONT_WEIGHT_BOLD)
    context.set_font_size(48)
    context.move_to(150 - context.text_extents("Hello, world").x_advance / 2, 57)
    context.text_path("Hello, world")
    shade(context, cairo.LinearGradient(0, 0, 300, 0), color("#2f8cff"), color("#a05cff"), color("#ff4f8b"))
    context.fill()


def draw_button(context: cairo.Context, x: float = 0, y: float = 0, width: float = 240) -> None:
    rounded(context, x, y, width, 56, 28)
    shade(context, cairo.LinearGradient(0, y, 0, y + 56), color("#5b7cff"), color("#3a48e8"))
    context.fill()
    write(context, "Get started", x + width / 2, y + 35, 19, WHITE, anchor=0.5)


def draw_hills(context: cairo.Context) -> None:
    context.save()
    rounded(context, 16, 132, 358, 232, 22)
    context.clip()
    shade(context, cairo.LinearGradient(0, 132, 0, 320), color("#3d3fb4"), color("#e5689b"), color("#ffc27a"))
    context.paint()
    disc(context, 276, 232, 30)
    context.set_source_rgba(*color("#fff3d1"))
    context.fill()
    for code, heights in [("#7a4a9e", [270, 226, 268, 244, 276, 238]), ("#272a66", [286, 304, 270, 306, 282, 300])]:
        context.move_to(16, 364)
        for index, height in enumerate(heights):
            context.line_to(16 + index * 358 / 5, height)
        context.line_to(374, 364)
        context.set_source_rgba(*color(code))
        context.fill()
    context.restore()
    write(context, "Sunset from the summit", 36, 342, 20, WHITE)


def draw_phone(context: cairo.Context) -> None:
    context.set_source_rgba(*color("#f2f2f7"))
    context.paint()
    write(context, "9:41", 58, 34, 16, INK, anchor=0.5)
    rounded(context, 326, 22, 26, 13, 4)
    rounded(context, 128, 830, 134, 5, 2.5)
    context.fill()
    write(context, "Trails", 20, 110, 34, INK)
    draw_hills(context)
    write(context, "Nearby", 20, 408, 20, INK)
    for index, (name, detail, code) in enumerate(TRAILS):
        top = 424 + 76 * index
        rounded(context, 16, top, 358, 68, 16)
        context.set_source_rgba(*WHITE)
        context.fill()
        disc(context, 50, top + 34, 20)
        context.set_source_rgba(*color(code))
        context.fill()
        write(context, name[0], 50, top + 41, 19, WHITE, anchor=0.5)
        write(context, name, 84, top + 30, 17, INK)
        write(context, detail, 84, top + 50, 14, GREY)
    draw_button(context, 16, 746, 358)


PICTURES: dict[str, Callable[[], Field]] = {
    "text@3x": lambda: picture(300, 80, draw_text),
    "button@3x": lambda: picture(240, 56, draw_button),
    "phone@3x": lambda: picture(390, 844, draw_phone)[..., :3],
}
