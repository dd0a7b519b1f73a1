"""What must leave the server running and right."""

import os
import random
import shutil
import signal
from pathlib import Path

import pytest
from connection import Connection, Message
from server import wait_for

BINARY = Path(os.environ["STITCHFX"])


def hover(server: Connection, path: Path, line: int = 7, character: int = 26) -> Message:
    position = {"line": line, "character": character}
    return server.request("textDocument/hover", textDocument={"uri": path.as_uri()}, position=position)


def children(server: Connection, name: str) -> list[int]:
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            title, _, rest = status.read_text().rpartition(") ")
        except OSError:
            continue
        if name in title and rest.split()[1] == str(server.process.pid) and rest[0] != "Z":
            found.append(int(status.parent.name))
    return found


@pytest.mark.parametrize("shuts_down", [True, False])
def test_the_lifecycle(project: Path, shuts_down: bool) -> None:
    wave = project / "Shaders/wave.metal"
    with Connection(BINARY) as server:
        assert hover(server, wave)["error"]["code"] == -32002
        server.start(project).set_text(wave, wave.read_text())
        assert server.request("initialize", capabilities={})["error"]["code"] == -32600
        assert hover(server, wave)["result"]
        server.preview(wave, "wave")
        started = children(server, "")
        if shuts_down:
            assert server.request("shutdown")["result"] is None
            assert hover(server, wave)["error"]["code"] == -32600
        server.send(method="exit")
        assert server.process.wait(60) == (0 if shuts_down else 1)
    assert started
    wait_for(lambda: not any(Path(f"/proc/{child}/exe").exists() for child in started))


def test_malformed_messages_get_errors(server: Connection, project: Path) -> None:
    def framed(body: bytes) -> bytes:
        return b"Content-Length: %d\r\n\r\n" % len(body) + body

    wave = project / "Shaders/wave.metal"
    for data, code in [
        (framed(b"{nothing"), -32700),
        (framed(b'"\xff"'), -32700),
        (framed(b"[" * 100_000), -32700),
        (b"Content-Length: many\r\n\r\n", -32700),
        (b"Content-Length: 99999999999\r\n\r\n", -32700),
        (b"Content-Type: text\r\n\r\n", -32700),
        (b'Content-Length: 2\r\n\r\n{"id": 1}', -32700),
        (framed(b"[]"), -32600),
        (framed(b'{"id": 7}'), -32600),
        (framed(b'{"id": [], "method": "shutdown"}'), -32600),
        (framed(b'{"id": "a", "method": "$/unknown"}'), -32601),
        (framed(b'{"id": 7, "method": "textDocument/hover", "params": 3}'), -32602),
    ]:
        server.write(data)
        assert server.receive(lambda message: "error" in message)["error"]["code"] == code, data[:50]
    for params in [None, {"textDocument": {"uri": wave.as_uri()}}, {"textDocument": {"uri": "untitled:1", "text": ""}}]:
        server.send(method="textDocument/didOpen", params=params)
    server.send(id=99, result=None)
    assert hover(server, wave, -1, 0)["error"]["code"] == -32602
    assert hover(server, wave, 2**62, 2**62)["result"] is None
    assert hover(server, project / "absent.metal")["result"] is None
    assert "sway" in hover(server, wave)["result"]["contents"]["value"]


def test_a_cancelled_request_gets_one_answer(server: Connection, project: Path) -> None:
    wave = project / "Shaders/wave.metal"
    server.set_text(wave, wave.read_text())
    assert hover(server, wave)["result"]
    (clangd,) = children(server, "clangd")
    os.kill(clangd, signal.SIGSTOP)
    place = {"textDocument": {"uri": wave.as_uri()}, "position": {"line": 7, "character": 26}}
    server.send(id="slow", method="textDocument/hover", params=place)
    server.send(method="$/cancelRequest", params={"id": "slow"})
    assert server.receive(lambda message: message.get("id") == "slow")["error"]["code"] == -32800
    os.kill(clangd, signal.SIGCONT)
    server.send(id="next", method="textDocument/hover", params=place)
    assert server.receive(lambda message: "id" in message)["id"] == "next"


def test_crashes_of_clangd_and_of_a_reader_are_survived(server: Connection, project: Path) -> None:
    wave = project / "Shaders/wave.metal"
    for text in ["// One\n", "// Two\n"]:
        server.set_text(wave, wave.read_text() + text)
        assert server.diagnostics(wave) == []
        assert "sway" in hover(server, wave)["result"]["contents"]["value"]
        readers = [
            one for one in children(server, "") if b"read" in Path(f"/proc/{one}/cmdline").read_bytes().split(b"\0")
        ]
        assert readers
        for child in children(server, "clangd") + readers:
            os.kill(child, signal.SIGKILL)


def test_without_clangd_the_rest_works_and_one_message_says_so(project: Path, tmp_path: Path) -> None:
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "clang").write_text(f'#!/bin/sh\nPATH="{os.environ["PATH"]}" exec {shutil.which("clang")} "$@"\n')
    (tools / "clang").chmod(0o755)
    wave, card = project / "Shaders/wave.metal", project / "Card.swift"
    with Connection(BINARY, {**os.environ, "PATH": str(tools), "STITCHFX_CLANG": str(tools / "clang")}) as server:
        server.start(project).set_text(wave, wave.read_text())
        assert server.diagnostics(wave) == []
        assert [hover(server, wave)["result"] for _ in range(2)] == [None, None]
        call = {"textDocument": {"uri": card.as_uri()}, "position": {"line": 5, "character": 40}}
        assert server.request("textDocument/definition", **call)["result"]["uri"] == wave.as_uri()
        assert len(server.request("textDocument/rename", **call, newName="ripple")["result"]["changes"]) == 3
        (message,) = server.messages
        assert "install clangd" in message


def test_half_typed_code_never_leaves_a_stale_answer(server: Connection, project: Path) -> None:
    generator = random.Random(18)
    paths = [project / name for name in ["Shaders/wave.metal", "Shaders/shared.h", "catalog.json", "Card.swift"]]
    methods = [
        "completion",
        "hover",
        "signatureHelp",
        "definition",
        "references",
        "prepareRename",
        "codeAction",
        "codeLens",
    ]
    for _ in range(int(os.environ.get("STITCHFX_EDITS", 60))):
        path = generator.choice(paths)
        text = path.read_text()
        cut = generator.randrange(len(text))
        typed = generator.choice(["", "(", "{", '"', "/*", "<", ".", "::", "#", "\r", "🌊", "\0"])
        server.set_text(path, text[:cut] + typed + text[cut + generator.choice([0, 1, 5, 9999]) :])
        position = {"line": text.count("\n", 0, cut), "character": cut - text.rfind("\n", 0, cut)}
        params = {
            "textDocument": {"uri": path.as_uri()},
            "position": position,
            "range": {"start": position, "end": position},
        }
        answer = server.request("textDocument/" + generator.choice(methods), **params)
        assert "result" in answer
    for path in paths:
        server.set_text(path, path.read_text())
    server.set_text(paths[0], paths[0].read_text().replace("mix(", "max("))
    assert [one["code"] for one in server.diagnostics(paths[0], bool)] == ["compile"]
    server.set_text(paths[0], paths[0].read_text())
    assert server.diagnostics(paths[0]) == []


def test_a_file_outside_any_folder_is_checked_alone_until_it_is_closed(project: Path) -> None:
    wave = project / "Shaders/wave.metal"
    with Connection(BINARY) as server:
        server.start(None).set_text(wave, wave.read_text() + "oops")
        assert server.diagnostics(wave)
        server.send(method="textDocument/didClose", params={"textDocument": {"uri": wave.as_uri()}})
        server.versions.clear()
        assert server.diagnostics(wave) == []


def test_a_damaged_configuration_is_named_and_its_mending_noticed(server: Connection, project: Path) -> None:
    wave, configuration = project / "Shaders/wave.metal", project / ".stitchfx.json"
    configuration.write_text("{")
    server.set_text(wave, wave.read_text() + "oops")
    assert server.diagnostics(configuration)
    configuration.unlink()
    assert server.diagnostics(wave, bool)[0]["code"] == "compile"
