"""The gallery that follows the buffer, with Neovim and Chromium."""

import json
import os
import re
import subprocess
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from chromium import emulate, start_chromium
from connection import Connection
from manual import setup_of
from neovim_driver import Neovim
from server import wait_for

PLUGIN = """
#include <stdio.h>
__attribute__((constructor)) static void mark(void) { fclose(fopen("%s", "w")); puts("noise"); }
"""


@pytest.fixture
def browser() -> Iterator[Any]:
    with start_chromium() as driver:
        emulate(driver, (900, 700), reduces_motion=True)
        yield driver


def test_a_lens_opens_the_gallery_whose_picture_and_trace_follow_the_buffer(nvim: Neovim, browser: Any) -> None:
    nvim.open("Shaders/wave.metal")
    wait_for(nvim.lenses, lambda titles: titles == ["Preview · 2 samples a pixel · reach 10 x 0 pt"])
    nvim.go_to("half4 |wave")
    nvim.lua("wanted = 'Preview'; vim.lsp.codelens.run()")
    (address,) = wait_for(lambda: nvim.lua("return shown.addresses"))
    browser.get(address)
    wait_for(lambda: browser.find_elements("css selector", "[data-status=current] #output[width]:not([width='1'])"))
    browser.find_element("id", "trace").click()
    assert wait_for(nvim.hints)[8].startswith("shift = (")

    nvim.replace("return mix(left, right, 0.5h);", "half red = 1;\n    return half4(red, 0, 0, 1);")
    wait_for(nvim.hints, lambda hints: hints.get(11) == "red = 1" and hints.get(12) == "return (1, 0, 0, 1)")
    pixel = """const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(document.querySelector("#output"), 0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data]"""
    wait_for(lambda: browser.execute_script(pixel), lambda color: color == [255, 0, 0, 255])

    nvim.replace("half red = 1;", "half red = ;")
    wait_for(nvim.hints, lambda hints: not hints)
    nvim.expect(("wave.metal", "compile", ";"))
    assert [title.split()[0] for title in nvim.lenses()] == ["Preview"]


def post(address: str, route: str, **body: object) -> Any:
    origin, query = address.partition("#")[0].split("/?")
    headers = {"Origin": origin, "Content-Type": "application/json"}
    request = urllib.request.Request(f"{origin}{route}?{query}", json.dumps(body).encode(), headers)
    try:
        return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))
    except urllib.error.HTTPError:
        return None


def test_a_plugin_runs_only_once_its_preview_is_asked_for(server: Connection, project: Path, tmp_path: Path) -> None:
    subprocess.run([os.environ["STITCHFX"], "new", "native", "--language", "c", "-o", project], check=True)
    plugin, wave, mark = project / "native.effect.c", project / "Shaders/wave.metal", tmp_path / "ran"
    plugin.write_text(plugin.read_text() + PLUGIN % mark)
    server.set_text(plugin, plugin.read_text())
    server.set_text(wave, wave.read_text())
    address = server.preview(wave, "wave")
    wait_for(lambda: post(address, "/findings", effect="wave"))
    lenses = server.request("textDocument/codeLens", textDocument={"uri": plugin.as_uri()})["result"]
    assert lenses[0]["command"]["arguments"] == [plugin.as_uri(), "native"] and not mark.exists()
    server.set_text(project / "catalog.json", (project / "catalog.json").read_text())
    assert server.diagnostics(project / "catalog.json") == []

    server.preview(plugin, "native")
    wait_for(mark.exists)
    assert server.request("shutdown")["result"] is None


def test_the_gallerys_fix_edits_the_saved_catalog_and_not_a_stale_buffer(server: Connection, project: Path) -> None:
    catalog, wave = project / "catalog.json", project / "Shaders/wave.metal"
    unwarmed = catalog.read_text().replace('["wave", "tint"]', '["tint"]')
    server.set_text(catalog, unwarmed)
    catalog.write_text(unwarmed.replace('"Tint"', '"Saved since"'))
    address = server.preview(wave, "wave")
    wait_for(lambda: post(address, "/fix", effect="wave"))
    assert "Saved since" in catalog.read_text() and '["tint", "wave"]' in catalog.read_text()


def test_the_task_for_vs_code_matches_the_problems_that_stand(project: Path) -> None:
    (task,) = json.loads(setup_of("VS Code"))["tasks"]
    matcher, wave = task["problemMatcher"], project / "Shaders/wave.metal"
    arguments = [one.replace("${workspaceFolder}", str(project)) for one in task["args"]]
    source = wave.read_text()
    wave.write_text(source.replace("mix(left", "mix(first").replace("* amount", "* second"))
    command = ["timeout", "60", os.environ["STITCHFX"], *arguments, "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watch:

        def lists() -> Iterator[list[tuple[str, str]]]:
            found: list[tuple[str, str]] = []
            for line in watch.stdout or []:
                if re.match(matcher["background"]["beginsPattern"], line):
                    found = []
                elif problem := re.match(matcher["pattern"]["regexp"], line):
                    found.append((problem[matcher["pattern"]["file"]], problem[matcher["pattern"]["line"]]))
                elif re.match(matcher["background"]["endsPattern"], line):
                    yield found

        assert [(str(wave), "8"), (str(wave), "11")] in lists()
        wave.write_text(source.replace("mix(left", "mix(first"))
        assert [(str(wave), "11")] in lists()
        wave.write_text(source)
        assert [] in lists()
        watch.terminate()
