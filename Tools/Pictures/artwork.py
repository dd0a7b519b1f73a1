"""Draws the pictures that the command carries. Each is seeded, so a second run changes nothing."""

import argparse
import subprocess
from collections.abc import Callable
from pathlib import Path

import interface
import landscape
import table
import weather_card
from PIL import Image
from raster import Field, to_bytes

EFFECTS = Path(__file__).resolve().parents[2] / "Effects"

# Each returns gamma-encoded RGB, or RGBA with straight alpha.
PICTURES: dict[str, Callable[[], Field]] = {
    "landscape": landscape.draw,
    "card": weather_card.draw,
    **interface.PICTURES,
    **table.PICTURES,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="Tools/artwork", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(PICTURES)} (default: all)")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="default: Effects/Subjects or Effects/Artwork")
    options = parser.parse_args()
    for name in options.names:
        if name not in PICTURES:
            parser.error(f"no picture is called '{name}'; choose from {', '.join(PICTURES)}")

    for name in options.names or PICTURES:
        folder = options.output or EFFECTS / ("Artwork" if name in table.PICTURES else "Subjects")
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{name}.png"
        Image.fromarray(to_bytes(PICTURES[name]())).save(path)
        if name.startswith(table.FEW_COLORS):
            subprocess.run(["pngquant", "--nofs", "--force", "--output", path, path], check=True)
        subprocess.run(["zopflipng", "-y", "--filters=e", path, path], check=True, stdout=subprocess.DEVNULL)
        print(f"{path}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
