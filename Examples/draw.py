"""Draws a plugin's first effect over a picture. It needs Pillow.

python3 draw.py ripple.so in.png out.png amplitude=24
"""

import argparse
import sys
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    addressof,
    c_char_p,
    c_float,
    c_int32,
    c_size_t,
    c_ssize_t,
    c_uint32,
    c_void_p,
    create_string_buffer,
    sizeof,
)
from pathlib import Path
from typing import Any

from PIL import Image

# From stitchfx_plugin.h. The plugin's own structs are declared only as far as they are read here.
ABI_MAJOR, EDGE_CLEAR, TYPE_IMAGE = 1, 1, 8
FLOAT_COUNTS = {0: 1, 1: 2, 2: 3, 3: 4, 4: 4}


class Pixels(Structure):
    _fields_ = [("pixels", c_void_p), ("width", c_int32), ("height", c_int32), ("stride", c_ssize_t)]


class Value(Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t)]


class Uniforms(Structure):
    _fields_ = [
        ("size", c_float * 2),
        ("time", c_float),
        ("touch", c_float * 2),
        ("touch_age", c_float),
        ("params", POINTER(Value)),
    ]


class Frame(Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("scale", c_float),
        ("uniforms", Uniforms),
        ("input", Pixels),
        ("input_place", c_int32 * 2),
        ("edges", c_uint32 * 2),
    ]


class Tile(Structure):
    _fields_ = [("place", c_int32 * 2), ("size", c_int32 * 2), ("pixels", c_void_p), ("stride", c_ssize_t)]


class Failure(Structure):
    _fields_ = [("message", c_char_p), ("file", c_char_p), ("line", c_uint32), ("column", c_uint32)]


class Parameter(Structure):
    _fields_ = [("struct_size", c_uint32), ("type", c_uint32), ("name", c_char_p), ("default_value", Value)]


class Effect(Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("kind", c_uint32),
        ("name", c_char_p),
        ("draw", CFUNCTYPE(c_int32, POINTER(Frame), POINTER(Tile), POINTER(Failure))),
        ("parameter_count", c_uint32),
        ("parameters", POINTER(POINTER(Parameter))),
    ]


class Plugin(Structure):
    _fields_ = [
        ("abi", c_uint32 * 2),
        ("struct_size", c_uint32),
        ("effect_count", c_uint32),
        ("effects", POINTER(POINTER(Effect))),
    ]


def first_effect(path: Path) -> Effect:
    entry = CDLL(str(path.absolute())).stitchfx_entry
    entry.restype = POINTER(Plugin)
    plugin = entry().contents
    if plugin.abi[0] != ABI_MAJOR:
        sys.exit(f"{path} is for another version of the ABI")
    effect: Effect = plugin.effects[0].contents
    return effect


def draw(effect: Effect, picture: Image.Image, settings: dict[str, list[float]]) -> Image.Image:
    """`settings` has values for params that are numbers, vectors or premultiplied colours."""
    width, height = picture.size
    # Pillow's "RGBa" is premultiplied, as an effect's pixels are.
    source = create_string_buffer(picture.convert("RGBA").convert("RGBa").tobytes())
    output = create_string_buffer(4 * width * height)
    pixels = Pixels(addressof(source), width, height, 4 * width)

    parameters = {one.contents.name.decode(): one.contents for one in effect.parameters[: effect.parameter_count]}
    for name, numbers in settings.items():
        if name not in parameters or len(numbers) != FLOAT_COUNTS.get(parameters[name].type):
            sys.exit(f"{effect.name.decode()} has no param '{name}' that takes {len(numbers)} number(s)")
    floats: dict[str, Any] = {name: (c_float * 4)(*settings.get(name, [])) for name in parameters}

    def value(name: str, parameter: Parameter) -> Any:
        if name not in settings and parameter.default_value.count > 0:
            return parameter.default_value
        if parameter.type == TYPE_IMAGE:
            return Value(addressof(pixels), 1)
        return Value(addressof(floats[name]), parameter.type in FLOAT_COUNTS)

    params = (Value * len(parameters))(*(value(*item) for item in parameters.items()))
    uniforms = Uniforms(size=(width, height), time=1, touch=(width / 2, height / 2), touch_age=0.35, params=params)
    frame = Frame(sizeof(Frame), scale=1, uniforms=uniforms, input=pixels, edges=(EDGE_CLEAR, EDGE_CLEAR))
    failure = Failure()
    if effect.draw(frame, Tile((0, 0), (width, height), addressof(output), 4 * width), failure) != 0:
        sys.exit(f"{effect.name.decode()}: {(failure.message or b'it could not be drawn').decode()}")
    return Image.frombytes("RGBa", picture.size, output.raw).convert("RGBA")


def main() -> None:
    parser = argparse.ArgumentParser(description="Draws a plugin's first effect over a picture.")
    for name in ["plugin", "input", "output"]:
        parser.add_argument(name, type=Path)
    parser.add_argument("settings", nargs="*", metavar="NAME=X,Y")
    arguments = parser.parse_args()
    pairs = [setting.partition("=") for setting in arguments.settings]
    try:
        settings = {name: [float(number) for number in numbers.split(",")] for name, _, numbers in pairs}
    except ValueError:
        parser.error("a setting is a name and numbers, as in radius=4 or tint=1,0,0,1")
    draw(first_effect(arguments.plugin), Image.open(arguments.input), settings).save(arguments.output)


if __name__ == "__main__":
    main()
