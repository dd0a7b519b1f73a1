"""Draws the pictures that the README and the docs show, and writes docs/effects.md from the catalog."""

import io
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from effects_page import effects_page
from gallery_picture import gallery_picture
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[2]
PICTURES = ROOT / "docs/pictures"
SUBJECTS = [ROOT / "Effects/Subjects/landscape.png", ROOT / "Effects/Subjects/card.png"]
FONT = "/usr/share/fonts/opentype/inter/Inter-Medium.otf"
BACKDROP = (22, 24, 30)
VIEW = (480, 300)
BYTE_BUDGET = 5_000_000

# The table effects' defaults are set for the subjects' full size.
SCALES = {"Interface": 2, "Gallery": 2, "Table": 1}
# What the contact sheet leaves out, and the effects that it shows on the card.
LESSER = ["progressiveBlurPass", "filmGrain", "chromaticAberration", "bokeh"]
ON_CARD = ["shimmer", "holographicFoil", "glow", "wipe"]
SCENES = ["roulette", "squeeze", "craps"]
CLIPS = {
    "roulette": ["roulette", "--size", "320x240", "--duration", "5.5", "--fps", "15"],
    "ripple": ["ripple", "--size", "320x240", "--duration", "1.6", "--fps", "15"],
    "dissolve": ["dissolve", "--size", "320x240", "--duration", "2", "--fps", "15", "--animate", "progress=0..1"],
}


def stitchfx(*arguments: str | Path) -> bytes:
    return subprocess.run([sys.argv[1], *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout


def still(name: str, *flags: str | Path, scale: int = 2) -> Image.Image:
    """Draws twice as many pixels across as are kept, as a phone's screen is seen."""
    size = "x".join(str(2 * side // scale) for side in VIEW)
    png = stitchfx("render", name, "--size", size, "--scale", str(scale), *flags, "-o", "-")
    picture = Image.open(io.BytesIO(png)).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, BACKDROP), picture).convert("RGB").reduce(2)


def contact_sheet(tiles: dict[str, Image.Image], columns: int) -> Image.Image:
    (width, height), gap = VIEW, 6
    rows = -(-len(tiles) // columns)
    sheet = Image.new("RGB", (columns * (width + gap) - gap, rows * (height + gap) - gap), BACKDROP)
    pen, font = ImageDraw.Draw(sheet, "RGBA"), ImageFont.truetype(FONT, 22)
    for index, (name, tile) in enumerate(tiles.items()):
        left, top = index % columns * (width + gap), index // columns * (height + gap)
        sheet.paste(tile, (left, top))
        right = left + width - 10
        pen.rounded_rectangle((right - 24 - font.getlength(name), top + 10, right, top + 46), 18, (0, 0, 0, 150))
        pen.text((right - 12, top + 28), name, "white", font, anchor="rm")
    return sheet


def main() -> None:
    (PICTURES / "effects").mkdir(parents=True, exist_ok=True)
    groups: dict[str, list[dict[str, Any]]] = {
        folder: json.loads(stitchfx("list", f"Effects/{folder}", "--json")) for folder in SCALES
    }
    (ROOT / "docs/effects.md").write_text(effects_page(groups))

    tiles = {}
    for folder, effects in groups.items():
        for name in [effect["name"] for effect in effects]:
            pair = Image.new("RGB", (2 * VIEW[0], VIEW[1]))
            for index, subject in enumerate(SUBJECTS):
                pair.paste(still(name, "--input", subject, scale=SCALES[folder]), (index * VIEW[0], 0))
            pair.save(PICTURES / f"effects/{name}.jpg", quality=80, optimize=True)
            if folder != "Table" and name not in LESSER:
                left = VIEW[0] if name in ON_CARD else 0
                tiles[name] = pair.crop((left, 0, left + VIEW[0], VIEW[1]))
    tiles |= {name: still(name) for name in SCENES}
    contact_sheet(tiles, columns=5).save(PICTURES / "contact-sheet.jpg", quality=85, optimize=True)

    for name, arguments in CLIPS.items():
        stitchfx("render", *arguments, "-o", PICTURES / f"{name}.gif")

    gallery_picture(Path(sys.argv[1])).save(PICTURES / "gallery.jpg", quality=80, optimize=True)

    total = sum(file.stat().st_size for file in PICTURES.rglob("*") if file.is_file())
    print(f"docs/pictures holds {total:,} bytes")
    if total > BYTE_BUDGET:
        sys.exit(f"error: that is over the budget of {BYTE_BUDGET:,}")


if __name__ == "__main__":
    main()
