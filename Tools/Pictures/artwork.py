"""Draws the pictures that the command carries. Each is seeded, so a second run changes nothing."""

import argparse
import subprocess
from collections.abc import Callable
from pathlib import Path

import landscape
import weather_card
from PIL import Image
from raster import Field, to_bytes

SUBJECTS = Path(__file__).resolve().parents[2] / "Effects/Subjects"

# Each returns gamma-encoded RGB, or RGBA with straight alpha.
PICTURES: dict[str, Callable[[], Field]] = {
    "landscape": landscape.draw,
    "card": weather_card.draw,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="Tools/artwork", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(PICTURES)} (default: all)")
    parser.add_argument("-o", "--output", type=Path, default=SUBJECTS, metavar="DIR", help="default: Effects/Subjects")
    options = parser.parse_args()
    for name in options.names:
        if name not in PICTURES:
            parser.error(f"no picture is called '{name}'; choose from {', '.join(PICTURES)}")

    options.output.mkdir(parents=True, exist_ok=True)
    for name in options.names or PICTURES:
        path = options.output / f"{name}.png"
        Image.fromarray(to_bytes(PICTURES[name]())).save(path)
        subprocess.run(["zopflipng", "-y", "--filters=e", path, path], check=True, stdout=subprocess.DEVNULL)
        print(f"{path}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
