"""Times the programs that WebGL2 is given, through EGL, in a phone's view."""

import ctypes
import json
import statistics
import struct
import sys
import time
from pathlib import Path
from typing import Any

from gpu_kit import Kit
from PIL import Image

SIZE, SCALE = (390, 844), 3
TARGET_MS = 4
INPUT, IMAGE, LISTS, OUTPUT = range(4)
LIST_WIDTH = 1024


def numbers_of(parameter: dict[str, Any]) -> list[float]:
    """Of its default."""
    value = parameter["default"]
    values = value if isinstance(value, list) else [value]
    return [number for one in values for number in premultiplied(one)] if "color" in parameter["type"] else values


def premultiplied(text: str) -> list[float]:
    *color, alpha = (code / 255 for code in bytes.fromhex(text[1:].ljust(8, "f")))
    return [channel * alpha for channel in color] + [alpha]


def uniforms_of(effect: dict[str, Any], pixels: tuple[int, int]) -> tuple[bytes, bytes]:
    """The uniform block, and one row of the lists' texture."""
    block = struct.pack("7f13i", *SIZE, SIZE[0] / 2, SIZE[1] / 2, 1, 0.35, SCALE, 2, *[0] * 8, *pixels, 1, 1)
    listed: list[float] = []
    for parameter in effect["parameters"]:
        if parameter["type"] == "image":
            block += struct.pack("2i8x", *pixels)
        elif parameter["type"].endswith("Array"):
            block += struct.pack("2i8x", len(listed), len(parameter["default"]))
            listed += numbers_of(parameter)
        else:
            block += struct.pack("4f", *(numbers_of(parameter) + [0] * 3)[:4])
    return block, struct.pack(f"{len(listed)}f", *listed).ljust(4 * LIST_WIDTH, b"\0")


def table(kit: Kit, names: list[str], frames: int) -> str:
    """Each frame is timed from its draw call until the device has finished."""
    device = ctypes.CDLL(str(kit.es_device))
    device.es_open.restype = device.es_log.restype = ctypes.c_char_p
    device_name = device.es_open() or sys.exit("error: EGL has no device")
    picture = Image.open(kit.subjects / "phone@3x.png").convert("RGBA")
    for unit in (INPUT, IMAGE, OUTPUT):
        device.es_set(unit, *picture.size, None if unit == OUTPUT else picture.tobytes())

    lines = [f"| GLSL ES at {SIZE[0]}x{SIZE[1]}, {SCALE}x | ms | Under {TARGET_MS} ms |", "| --- | --: | --- |"]
    for index, effect in enumerate(json.loads((kit.export / "library.json").read_text())["effects"]):
        if effect["name"] not in names:
            continue
        source = json.loads(Path(kit.export, f"programs/{index}.json").read_text())["source"]
        program = device.es_compile(source.encode()) or sys.exit(f"error: {effect['name']}: {device.es_log().decode()}")
        block, lists = uniforms_of(effect, picture.size)
        device.es_set(LISTS, LIST_WIDTH, 1, lists)
        times = []
        for _ in range(frames + 1):
            start = time.perf_counter()
            if error := device.es_draw(program, block, len(block)):
                sys.exit(f"error: {effect['name']} gave GL's error {error:#x}")
            times.append(1000 * (time.perf_counter() - start))
        median = statistics.median(times[1:])
        lines.append(f"| `{effect['name']}` | {median:.2f} | {'yes' if median < TARGET_MS else 'no'} |")
    return "\n".join([*lines, "", f"- Device: {device_name.decode()}; frames: {frames}"])
