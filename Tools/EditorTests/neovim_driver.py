"""A headless Neovim, set up as the manual says."""

import contextlib
import os
from pathlib import Path
from typing import Any

import pynvim
from manual import setup_of
from server import wait_for

# Stands in for the user, who picks from a menu, and for the browser.
STAND_INS = """
shown = { notices = {}, addresses = {} }
vim.notify = function(text) table.insert(shown.notices, text) end
vim.ui.open = function(address) table.insert(shown.addresses, address) return {} end
vim.ui.select = function(items, options, choose)
  shown.menu = vim.tbl_map(options.format_item, items)
  for number, title in ipairs(shown.menu) do
    if title:find(wanted, 1, true) then return choose(items[number]) end
  end
end
"""
REQUEST = """
local method, more = ...
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, client.offset_encoding), more)
return client:request_sync(method, params, 60000, vim.api.nvim_get_current_buf()).result
"""


class Neovim:
    def __init__(self, project: Path) -> None:
        self.project = project
        self.editor: Any = pynvim.attach(
            "child", argv=[os.environ["NVIM_PROGRAM"], "--clean", "--embed", "--headless", "-n"]
        )
        self.lua("vim.env.PATH = ... .. ':' .. vim.env.PATH", str(Path(os.environ["STITCHFX"]).parent))
        self.lua(STAND_INS + setup_of("Neovim"))

    def lua(self, code: str, *arguments: object) -> Any:
        return self.editor.exec_lua(code, *arguments)

    def quit(self) -> None:
        with contextlib.suppress(EOFError):
            self.editor.quit()
        self.editor.close()

    def open(self, name: str) -> None:
        self.lua("vim.cmd.edit(vim.fn.fnameescape(...))", str(self.project / name))
        wait_for(lambda: self.lua("return #vim.lsp.get_clients({ bufnr = 0 })"))

    def text(self, name: str) -> str:
        """Of its buffer."""
        return str(
            self.lua(
                "return table.concat(vim.fn.getbufline(vim.fn.bufadd(...), 1, '$'), '\\n')", str(self.project / name)
            )
        )

    def go_to(self, marked: str) -> tuple[int, int]:
        """Puts the cursor at the bar in some text of the buffer. Returns the row and the column, from 0."""
        before, _, after = marked.partition("|")
        row, line = next((row, line) for row, line in enumerate(self.editor.current.buffer) if before + after in line)
        column = len((line[: line.index(before + after)] + before).encode())
        self.editor.current.window.cursor = (row + 1, column)
        return row, column

    def replace(self, old: str, new: str) -> None:
        row, column = self.go_to("|" + old)
        self.editor.api.buf_set_text(0, row, column, row, column + len(old.encode()), new.split("\n"))

    def cursor(self) -> tuple[str, str]:
        """The file's name, and the rest of the line."""
        rest = self.editor.current.line.encode()[self.editor.current.window.cursor[1] :].decode()
        return Path(self.editor.current.buffer.name).name, rest

    def findings(self) -> list[tuple[str, str, str]]:
        """Each one's file, code and underlined text."""
        found = []
        for one in self.lua("return vim.diagnostic.get()"):
            path = Path(self.editor.api.buf_get_name(one["bufnr"]))
            lines = self.editor.api.buf_get_lines(one["bufnr"], 0, -1, False) or path.read_text().splitlines()
            line = "".join(lines[one["lnum"] : one["lnum"] + 1])
            found.append((path.name, one["code"], line.encode()[one["col"] : one["end_col"]].decode(errors="replace")))
        return sorted(found)

    def expect(self, *findings: tuple[str, str, str]) -> None:
        wait_for(self.findings, lambda found: found == sorted(findings))

    def request(self, method: str, at: str, **more: object) -> Any:
        self.go_to(at)
        return self.lua(REQUEST, "textDocument/" + method, more)

    def code_action(self, at: str, title: str) -> list[str]:
        """Picks one from the menu, and returns the menu."""
        self.go_to(at)
        self.lua("wanted, shown.menu = ..., nil; vim.lsp.buf.code_action()", title)
        menu: list[str] = wait_for(lambda: self.lua("return shown.menu"))
        assert any(title in item for item in menu), menu
        return menu

    def rename(self, at: str, name: str) -> None:
        self.go_to(at)
        self.lua("vim.lsp.buf.rename(...)", name)

    def lenses(self) -> list[str]:
        return [one["lens"]["command"]["title"] for one in self.lua("return vim.lsp.codelens.get({ bufnr = 0 })")]

    def hints(self) -> dict[int, str]:
        """By line, from 1."""
        hints = [one["inlay_hint"] for one in self.lua("return vim.lsp.inlay_hint.get({ bufnr = 0 })")]
        return {hint["position"]["line"] + 1: hint["label"] for hint in hints}
