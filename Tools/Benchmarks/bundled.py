"""How many frames a second each bundled Metal effect reaches."""

import sys
from functools import partial
from pathlib import Path

import agreement
from processes import ROOT
from sections import Report, Setup
from targets import marked

EFFECTS = sorted((ROOT / "Effects").rglob("*.metal"), key=lambda shader: shader.stem)
WIDTH, HEIGHT = 1280, 720
LEAST_RATE, SMOOTH_RATE = 30, 60
LEAST_SMOOTH_COUNT = 24

# The defaults show each effect at work, but these would leave much of this view as it was.
WAVE_IN_THE_CORNERS = ["--touch-age", "1.35"]
CARD_FILLING_THE_VIEW = ["--set", f"height={HEIGHT}"]
FLAGS = {
    "ripple": WAVE_IN_THE_CORNERS,
    "dollyRipple": WAVE_IN_THE_CORNERS,
    "cardCurlBend": CARD_FILLING_THE_VIEW,
    "cardCurlShade": CARD_FILLING_THE_VIEW,
    "cardCurlShadow": CARD_FILLING_THE_VIEW,
    "glow": ["--input", "subject:text", "--size", f"{WIDTH}x{HEIGHT}", "--scale", "1"],
    "wheelArcBlur": ["--set", f"center={WIDTH // 2},{HEIGHT // 2}", "--set", "outerRadius=320"],
}
# One pass is never used alone.
CHAINS = {"progressiveBlurPass": "progressiveBlur"}
# Those for an interface must be smooth.
SMOOTH = {shader.stem for shader in EFFECTS if shader.parent.name == "Interface"}


def scene(setup: Setup, shader: Path) -> list[object]:
    effect = CHAINS.get(shader.stem, shader)
    return [effect, "--input", setup.input((WIDTH, HEIGHT)), *FLAGS.get(shader.stem, [])]


def rests(setup: Setup, shader: Path) -> bool:
    picture = setup.folder / f"{shader.stem}.png"
    setup.stitchfx.run("render", *scene(setup, shader), "-o", picture)
    return agreement.compare(picture, setup.input((WIDTH, HEIGHT))).holds


def table(times_ms: dict[str, float]) -> str:
    lines = [f"| Bundled, {WIDTH}x{HEIGHT} | A frame, ms | Frames a second | Target |", "| --- | --: | --: | --: |"]
    rates = {name: 1000 / ms for name, ms in times_ms.items()}
    for name, rate in rates.items():
        target = SMOOTH_RATE if name in SMOOTH else LEAST_RATE
        cells = [CHAINS.get(name, name), f"{times_ms[name]:.2f}", marked(f"{rate:.1f}", rate >= target), str(target)]
        lines.append(f"| {' | '.join(cells)} |")
    if len(rates) == len(EFFECTS):
        for goal, least in [(LEAST_RATE, len(EFFECTS)), (SMOOTH_RATE, LEAST_SMOOTH_COUNT)]:
            count = sum(rate >= goal for rate in rates.values())
            lines.append(
                f"| effects at {goal} | | {marked(f'**{count} of {len(rates)}**', count >= least)} | {least} |"
            )
    return "\n".join(lines)


def report(setup: Setup) -> Report | None:
    shaders = setup.chosen(EFFECTS)
    if not shaders:
        return None
    print("Measuring the bundled effects", file=sys.stderr)
    resting = ", ".join(shader.stem for shader in shaders if rests(setup, shader))
    timings = setup.take_turns([partial(setup.stitchfx.time, scene(setup, shader)) for shader in shaders])
    return Report(
        table({shader.stem: timing.median_ms for shader, timing in zip(shaders, timings, strict=True)}),
        f"{resting} left the picture as it was, so its time means nothing" if resting else None,
    )
