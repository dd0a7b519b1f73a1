"""A weather card: large and small text, fine lines, bright points, and clear corners."""

from itertools import pairwise
from math import pi

import cairo
import numpy as np
from raster import Field, paint, shrink

WIDTH, HEIGHT, MARGIN, CORNER = 960, 600, 20, 64
LEFT, RIGHT = 76, 884
FORECAST = {"Now": 21, "15:00": 23, "16:00": 24, "17:00": 22, "18:00": 19, "19:00": 17, "20:00": 16}

Color = tuple[float, float, float, float]


def color(code: str, alpha: float = 1) -> Color:
    red, green, blue = bytes.fromhex(code[1:])
    return red / 255, green / 255, blue / 255, alpha


WHITE, MUTED, NAVY = color("#ffffff"), color("#c3cdf5"), color("#161a4f")


def shade(context: cairo.Context, gradient: cairo.Gradient, *colors: Color) -> None:
    for index, stop in enumerate(colors):
        gradient.add_color_stop_rgba(index / (len(colors) - 1), *stop)
    context.set_source(gradient)


def rounded(context: cairo.Context, x: float, y: float, width: float, height: float, radius: float) -> None:
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    context.new_sub_path()
    for quarter, center in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)]):
        context.arc(*center, radius, quarter * pi / 2, (quarter + 1) * pi / 2)
    context.close_path()


def disc(context: cairo.Context, x: float, y: float, radius: float) -> None:
    context.new_sub_path()
    context.arc(x, y, radius, 0, 2 * pi)


def write(context: cairo.Context, text: str, x: float, y: float, size: float, ink: Color, anchor: float = 0) -> None:
    """`anchor` is the share of the text's width that lies left of `x`."""
    context.select_font_face("Inter Medium")
    context.set_font_size(size)
    context.move_to(x - anchor * context.text_extents(text).x_advance, y)
    context.text_path(text)
    context.set_source_rgba(*ink)
    context.fill()


def draw_background(context: cairo.Context) -> None:
    rounded(context, MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN, CORNER)
    shade(context, cairo.LinearGradient(200, HEIGHT, 700, -60), color("#10143f"), color("#27308f"), color("#4a56d6"))
    context.fill_preserve()
    warmth = (color("#ff7a8a", alpha) for alpha in (0.8, 0.42, 0.16, 0.04, 0))
    shade(context, cairo.RadialGradient(800, 130, 0, 800, 130, 460), *warmth)
    context.fill_preserve()
    context.clip_preserve()
    context.set_source_rgba(*color("#ffffff", 0.2))
    context.set_line_width(4)
    context.stroke()


def draw_sun_and_cloud(context: cairo.Context) -> None:
    disc(context, 800, 144, 70)
    shade(context, cairo.LinearGradient(0, 74, 0, 214), color("#ffe985"), color("#ffa43b"))
    context.fill()
    rounded(context, 626, 178, 214, 72, 36)
    disc(context, 716, 176, 52)
    disc(context, 776, 190, 34)
    shade(context, cairo.LinearGradient(0, 130, 0, 250), WHITE, color("#d3d8ff"))
    context.fill()


def draw_headline(context: cairo.Context) -> None:
    write(context, "Mirror Lake", LEFT, 106, 42, WHITE)
    write(context, "21°", LEFT - 6, 252, 150, WHITE)
    write(context, "Mostly sunny", 332, 176, 32, WHITE)
    rounded(context, 332, 204, 210, 48, 24)
    context.set_source_rgba(*color("#6df0c2"))
    context.fill()
    write(context, "Sunset 20:14", 437, 237, 25, NAVY, anchor=0.5)


def draw_forecast(context: cairo.Context) -> None:
    rounded(context, LEFT - 20, 296, RIGHT - LEFT + 40, 248, 32)
    context.set_source_rgba(*color("#080a2b", 0.42))
    context.fill()

    columns = np.linspace(LEFT + 48, RIGHT - 48, len(FORECAST))
    points = [(float(x), 368.0 + 10 * (24 - degrees)) for x, degrees in zip(columns, FORECAST.values(), strict=True)]
    slopes = np.gradient([y for _, y in points]) / 3
    context.move_to(*points[0])
    for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(points)):
        third = (x1 - x0) / 3
        context.curve_to(x0 + third, y0 + slopes[index], x1 - third, y1 - slopes[index + 1], x1, y1)
    shade(context, cairo.LinearGradient(0, 368, 0, 448), color("#ffb454"), color("#ff6fa5"), color("#5fd0ff"))
    context.set_line_width(4)
    context.stroke_preserve()
    context.line_to(points[-1][0], 490)
    context.line_to(points[0][0], 490)
    shade(context, cairo.LinearGradient(0, 368, 0, 490), color("#ff6fa5", 0.35), color("#6f7bff", 0))
    context.fill()

    for (x, y), (hour, degrees) in zip(points, FORECAST.items(), strict=True):
        disc(context, x, y, 6)
        context.set_source_rgba(*WHITE)
        context.fill()
        write(context, f"{degrees}°", x + 4, y - 22, 28, WHITE, anchor=0.5)
        write(context, hour, x, 516, 23, MUTED, anchor=0.5)


def draw() -> Field:
    def card(context: cairo.Context) -> None:
        for part in (draw_background, draw_sun_and_cloud, draw_headline, draw_forecast):
            part(context)

    picture = shrink(paint(WIDTH, HEIGHT, 2, card), 2)
    picture[..., :3] /= np.maximum(picture[..., 3:], 1e-6)
    return picture
