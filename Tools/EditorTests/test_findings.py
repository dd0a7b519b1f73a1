"""Diagnostics and their quick fixes, in Neovim."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from neovim_driver import Neovim
from server import wait_for

WAVE, TINT = "Shaders/wave.metal", "Shaders/tint.metal"


def test_each_compile_error_is_at_its_word_and_goes_when_mended(nvim: Neovim, project: Path) -> None:
    saved = (project / WAVE).read_bytes()
    nvim.open(WAVE)
    nvim.replace("* amount", "/* 🌊é */ * amuont")
    nvim.replace("mix(left", "mix(nothing")
    nvim.expect(("wave.metal", "compile", "amuont"), ("wave.metal", "compile", "nothing"))
    nvim.code_action("|amuont", "Change 'amuont' to 'amount'")
    nvim.expect(("wave.metal", "compile", "nothing"))
    nvim.replace("nothing", "left")
    nvim.expect()
    assert (project / WAVE).read_bytes() == saved


def test_a_drawn_finding_follows_and_can_be_suppressed(nvim: Neovim) -> None:
    nvim.open(TINT)
    nvim.replace("level * (0.75", "sqrt(level - 2) * (0.75")
    (found,) = wait_for(nvim.findings)
    assert found[:2] == ("tint.metal", "not-finite")
    nvim.code_action("|sqrt", "Suppress 'not-finite'")
    nvim.expect()
    assert "    // stitchfx:disable:next not-finite\n    float band" in nvim.text(TINT)
    nvim.replace("sqrt(level - 2)", "level")
    wait_for(nvim.findings, lambda found: [one[1] for one in found] == ["stale-suppression"])


def test_a_header_updates_the_files_that_include_it(nvim: Neovim) -> None:
    nvim.open("Shaders/shared.h")
    nvim.replace("float sway(", "float swing(")
    nvim.expect(("tint.metal", "compile", "sway"), ("wave.metal", "compile", "sway"))
    nvim.editor.command("undo")
    nvim.expect()


def test_a_signature_updates_the_catalog_and_the_call_and_both_can_be_mended(nvim: Neovim) -> None:
    nvim.open(TINT)
    nvim.replace("color, float level) {", "color, float level, float2 centre) {")
    nvim.replace("position.x", "position.x - centre.x")
    found = wait_for(nvim.findings, lambda found: len(found) == 2)
    assert [one[:2] for one in found] == [("Card.swift", "call-arguments"), ("catalog.json", "catalog-mismatch")]

    nvim.open("Card.swift")
    nvim.code_action("|ShaderLibrary.tint", "Pass the arguments that 'tint' takes")
    assert "tint(.float(0.5), .float2(centre))" in nvim.text("Card.swift")
    nvim.open("catalog.json")
    row = wait_for(lambda: nvim.lua("return vim.diagnostic.get(0)"))[0]["lnum"]
    nvim.code_action("|" + nvim.editor.current.buffer[row].strip(), "Complete the catalog for 'tint'")
    nvim.expect()
    assert '"name": "centre"' in nvim.text("catalog.json")


def test_a_new_effect_gets_its_entry_and_warm_up_in_the_editor_alone(nvim: Neovim, project: Path) -> None:
    saved = (project / "catalog.json").read_bytes()
    nvim.open(TINT)
    nvim.editor.current.buffer.append("[[stitchable]] float2 nudge(float2 position) { return position + 3; }")
    nvim.expect(("tint.metal", "not-catalogued", "nudge"), ("tint.metal", "not-warmed", "nudge"))
    nvim.code_action("|nudge", "Complete the catalog for 'nudge'")
    nvim.expect()
    catalog = json.loads(nvim.text("catalog.json"))
    assert catalog["warmup"][-1] == "nudge" and catalog["effects"][-1]["maxSampleOffset"] == [3, 3]
    assert (project / "catalog.json").read_bytes() == saved


def test_a_first_catalog_is_made_by_the_editor(nvim: Neovim, project: Path) -> None:
    (project / "catalog.json").unlink()
    nvim.open(TINT)
    nvim.expect(("tint.metal", "not-catalogued", "tint"))
    nvim.code_action("half4 |tint", "Write a catalog")
    wait_for(lambda: nvim.text("Shaders/catalog.json"), lambda text: '"wave"' in text)
    nvim.expect()


def test_the_measured_offset_is_declared_in_the_catalog_and_in_the_call(nvim: Neovim) -> None:
    nvim.open(WAVE)
    nvim.replace("* amount, 0)", "* amount * 5, 0)")
    wait_for(nvim.findings, lambda found: [one[1] for one in found] == ["sample-offset"] * 2)
    nvim.open("catalog.json")
    wait_for(nvim.findings, lambda found: len(found) == 2)
    nvim.code_action("|[10, 0]", "Declare a maxSampleOffset of 50 by 0")
    nvim.open("Card.swift")
    wait_for(nvim.findings, lambda found: [one[0] for one in found] == ["Card.swift"])
    nvim.code_action("|CGSize", "Declare a maxSampleOffset of 20 by 0")
    nvim.expect()
    assert "maxSampleOffset: CGSize(width: 20, height: 0))" in nvim.text("Card.swift")
    assert '"maxSampleOffset": [50, 0],' in nvim.text("catalog.json")


def test_they_are_the_findings_of_check(nvim: Neovim, project: Path) -> None:
    for name, old, new in [(TINT, "level * (", "log(-level) * ("), ("Card.swift", "y.wave", "y.weave")]:
        (project / name).write_text((project / name).read_text().replace(old, new))
    check = subprocess.run([os.environ["STITCHFX"], "check", project, "--json"], capture_output=True)
    theirs = sorted((one["code"], one["message"], one["line"]) for one in json.loads(check.stdout)["findings"])
    assert len(theirs) == 2
    nvim.open("catalog.json")
    ours = wait_for(lambda: nvim.lua("return vim.diagnostic.get()"), lambda found: len(found) == 2)
    assert sorted((one["code"], one["message"], one["lnum"] + 1) for one in ours) == theirs


def test_a_change_outside_the_editor_is_noticed(nvim: Neovim, project: Path) -> None:
    nvim.open(WAVE)
    wait_for(nvim.lenses)
    (project / "Shaders/New").mkdir()
    (project / "Shaders/New/new.metal").write_text("float broken() { return oops; }\n")
    nvim.expect(("new.metal", "compile", "oops"))
    (project / "Shaders/New/new.metal").unlink()
    wait_for(lambda: nvim.lua("return #vim.diagnostic.get()"), lambda count: count == 0)


@pytest.mark.parametrize("mark, ending", [("", "\r\n"), ("\ufeff", "\n"), ("\ufeff", "\r\n")])
def test_files_as_people_save_them_are_renamed_and_mended_in_place(
    nvim: Neovim, project: Path, mark: str, ending: str
) -> None:
    names = [WAVE, TINT, "Shaders/shared.h", "catalog.json", "Card.swift"]
    clean = {name: (project / name).read_text() for name in names}
    # Each first line gets a name to rename, since readers differ in whether a mark counts as columns.
    clean["catalog.json"] = json.dumps(json.loads(clean["catalog.json"])) + "\n"
    clean["Card.swift"] = "let first = ShaderLibrary.wave(.float(4))\n" + clean["Card.swift"]
    for name in names:
        (project / name).write_bytes((mark + clean[name].replace("\n", ending)).encode())
    (project / "first.metal").write_bytes(f"{mark}float broken() {{ return oops; }}{ending}".encode())
    nvim.open(WAVE)
    wait_for(lambda: nvim.lua("return vim.diagnostic.get()"), lambda found: [one["col"] for one in found] == [24])
    nvim.rename("half4 |wave(", "ripple")
    wait_for(lambda: nvim.text("Card.swift"), lambda text: "ripple" in text)
    nvim.editor.command("wall")
    for name in names:
        renamed = clean[name].replace("wave(", "ripple(").replace('"wave"', '"ripple"')
        assert (project / name).read_bytes() == (mark + renamed.replace("\n", ending)).encode()
