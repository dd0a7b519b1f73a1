"""Definition, references and rename, within Metal and across languages, in Neovim."""

from pathlib import Path

import pytest
from neovim_driver import Neovim
from server import wait_for

WAVE, TINT = "Shaders/wave.metal", "Shaders/tint.metal"


@pytest.mark.parametrize(
    "name, at, file, rest",
    [
        ("Card.swift", "ShaderLibrary.wa|ve", "wave.metal", "wave(float2"),
        ("catalog.json", '"name": "|tint"', "tint.metal", "tint(float2"),
        ("catalog.json", '"|amount"', "wave.metal", "amount) {"),
        (WAVE, "|sway", "shared.h", "sway(float"),
        (WAVE, '"|shared.h"', "shared.h", "#pragma"),
        ("Shaders/shared.h", "|dimmed", "tint.metal", "dimmed(half3 rgb, float level) {"),
    ],
)
def test_definition(nvim: Neovim, name: str, at: str, file: str, rest: str) -> None:
    nvim.open(name)
    wait_for(lambda: nvim.request("definition", at))
    nvim.lua("vim.lsp.buf.definition()")
    wait_for(nvim.cursor, lambda cursor: cursor[0] == file and cursor[1].startswith(rest))


def references(nvim: Neovim, at: str, with_declaration: bool) -> list[tuple[str, int]]:
    found = nvim.request("references", at, context={"includeDeclaration": with_declaration})
    return sorted((Path(one["uri"]).name, one["range"]["start"]["line"] + 1) for one in found)


def test_references(nvim: Neovim) -> None:
    nvim.open(WAVE)
    assert references(nvim, "half4 |wave", False) == [("Card.swift", 6), ("catalog.json", 5), ("catalog.json", 18)]
    assert references(nvim, "* |amount", True) == [("catalog.json", 9), ("wave.metal", 7), ("wave.metal", 8)]
    assert references(nvim, "|sway", True) == [("shared.h", 5), ("tint.metal", 8), ("wave.metal", 8)]
    assert references(nvim, "|sway", False) == [("tint.metal", 8), ("wave.metal", 8)]


@pytest.mark.parametrize(
    "name, at, new, replacements",
    [
        ("Card.swift", "ShaderLibrary.|wave", "ripple", [("wave(", "ripple("), ('"wave"', '"ripple"')]),
        (WAVE, "* |amount", "strength", [("amount", "strength")]),
        (
            "catalog.json",
            '"|level"',
            "gain",
            [('"level"', '"gain"'), ("r, float level", "r, float gain"), ("= level", "= gain")],
        ),
        (TINT, "|dimmed(color", "faded", [("dimmed", "faded")]),
        (WAVE, "- |shift", "by", [("shift", "by")]),
    ],
)
def test_rename(nvim: Neovim, project: Path, name: str, at: str, new: str, replacements: list[tuple[str, str]]) -> None:
    expected = {path: path.read_text() for path in project.rglob("*.*") if path.is_file()}
    for old, replacement in replacements:
        expected = {path: text.replace(old, replacement) for path, text in expected.items()}
    nvim.open(name)
    nvim.rename(at, new)
    wait_for(lambda: new in nvim.text(name))
    nvim.editor.command("wall")
    assert {path: path.read_text() for path in expected} == expected


@pytest.mark.parametrize(
    "edit, at, new, reason",
    [
        (None, "half4 |wave", "tint", "would bring a finding"),
        (None, "* |amount", "shift", "would bring a finding"),
        (None, "* |amount", "2fast", "is not a name"),
        (("/// Sways", "constant float gain = 2;\n/// Sways"), "* |amount", "gain", "already means something else"),
        (("0.5h);", "0.5h)"), "half4 |wave", "ripple", "mend this before renaming"),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(
    nvim: Neovim, edit: tuple[str, str] | None, at: str, new: str, reason: str
) -> None:
    nvim.open(WAVE)
    if edit:
        nvim.replace(*edit)
    if new == "gain":
        nvim.replace("amount, 0)", "amount / gain, 0)")
    before = nvim.text(WAVE)
    nvim.rename(at, new)
    wait_for(lambda: str(nvim.lua("return { shown.notices, vim.fn.execute('messages') }")), lambda told: reason in told)
    assert nvim.text(WAVE) == before
