"""Shapes and lettering for Cairo."""

import math

import cairo

GOLD = "#e6c878"
IVORY = "#f8f1de"
SERIF = "DejaVu Serif"


def ink(pen: cairo.Context, code: str, alpha: float = 1) -> None:
    red, green, blue = (value / 255 for value in bytes.fromhex(code[1:]))
    pen.set_source_rgba(red, green, blue, alpha)


def stroke(pen: cairo.Context, code: str, width: float, alpha: float = 1) -> None:
    ink(pen, code, alpha)
    pen.set_line_width(width)
    pen.stroke()


def fill(pen: cairo.Context, code: str, alpha: float = 1) -> None:
    ink(pen, code, alpha)
    pen.fill()


def rounded(pen: cairo.Context, x: float, y: float, width: float, height: float, radius: float) -> None:
    """A rectangle centred on (x, y)."""
    pen.new_sub_path()
    for quarter, (right, down) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        corner = x + right * (width / 2 - radius), y + down * (height / 2 - radius)
        pen.arc(*corner, radius, quarter * math.pi / 2, (quarter + 1) * math.pi / 2)
    pen.close_path()


def diamond(pen: cairo.Context, x: float, y: float, width: float, height: float) -> None:
    pen.move_to(x, y - height / 2)
    for right, down in [(1, 0), (0, 1), (-1, 0)]:
        pen.line_to(x + right * width / 2, y + down * height / 2)
    pen.close_path()


def choose_type(pen: cairo.Context) -> None:
    """Unhinted and 100 units high, so that its measures scale."""
    pen.select_font_face(SERIF, cairo.FONT_SLANT_NORMAL, cairo.FONT_WEIGHT_BOLD)
    options = cairo.FontOptions()
    options.set_hint_style(cairo.HINT_STYLE_NONE)
    options.set_hint_metrics(cairo.HINT_METRICS_OFF)
    pen.set_font_options(options)
    pen.set_font_size(100)


def letter(pen: cairo.Context, text: str, x: float, y: float, size: float, turn: float = 0, width: float = 1) -> None:
    """Adds the outline of `text`, centred on (x, y), and narrowed to `width` times its own."""
    pen.save()
    pen.translate(x, y)
    pen.rotate(turn)
    pen.scale(width * size / 100, size / 100)
    choose_type(pen)
    pen.move_to(-pen.text_extents(text).x_advance / 2, pen.text_extents("H").height / 2)
    pen.text_path(text)
    pen.restore()


def letter_arc(pen: cairo.Context, text: str, x: float, y: float, radius: float, size: float) -> None:
    """Spaced capitals along the bottom of a circle."""
    choose_type(pen)
    sweeps = [(pen.text_extents(character).x_advance / 100 + 0.34) * size / radius for character in text]
    for place, character in enumerate(text):
        turn = sum(sweeps) / 2 - sum(sweeps[:place]) - sweeps[place] / 2
        letter(pen, character, x - radius * math.sin(turn), y + radius * math.cos(turn), size, turn)
