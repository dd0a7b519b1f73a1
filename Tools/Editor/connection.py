"""A bare client of `stitchfx lsp`, for what no real editor would send, and for timing."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

PATIENCE_SECONDS = 60

Message = dict[str, Any]


class Connection:
    def __init__(self, binary: Path, environment: Mapping[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([binary, "lsp"], stdin=pipe, stdout=pipe, env=environment)
        self.versions: dict[Path, int] = {}
        self.messages: list[str] = []
        """All that the server has shown the user."""
        self._incoming: queue.Queue[Message] = queue.Queue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        self.process.wait(PATIENCE_SECONDS)

    def _read(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.removeprefix(b"Content-Length:"))))
            if message.get("method") == "window/showMessage":
                self.messages.append(message["params"]["message"])
            self._incoming.put(message)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)

    def receive(self, is_wanted: Callable[[Message], object]) -> Message:
        """Drops the messages before it."""
        while not is_wanted(message := self._incoming.get(timeout=PATIENCE_SECONDS)):
            pass
        return message

    def request(self, method: str, **params: object) -> Message:
        self._last_id += 1
        self.send(id=self._last_id, method=method, params=params)
        return self.receive(lambda message: "method" not in message and message["id"] == self._last_id)

    def start(self, root: Path | None) -> Self:
        self.request("initialize", capabilities={}, rootUri=root and root.as_uri())
        self.send(method="initialized", params={})
        return self

    def set_text(self, path: Path, text: str) -> None:
        """Opens it, if it is not open."""
        version = self.versions[path] = self.versions.get(path, 0) + 1
        item = {"uri": path.as_uri(), "version": version}
        if version == 1:
            self.send(method="textDocument/didOpen", params={"textDocument": {**item, "text": text}})
        else:
            change = {"textDocument": item, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=change)

    def diagnostics(self, path: Path, is_wanted: Callable[[list[Message]], object] = lambda _: True) -> list[Message]:
        """The next that are of its latest text."""

        def is_list(message: Message) -> bool:
            params = message.get("params", {})
            is_current = params.get("uri") == path.as_uri() and params.get("version") == self.versions.get(path)
            return is_current and bool(is_wanted(params["diagnostics"]))

        return list(self.receive(is_list)["params"]["diagnostics"])

    def preview(self, path: Path, effect: str) -> str:
        """Its address in the gallery."""
        arguments = [path.as_uri(), effect]
        return str(self.request("workspace/executeCommand", command="stitchfx.preview", arguments=arguments)["result"])
