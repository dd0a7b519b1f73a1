"""The set-ups in docs/editors.md, so that what is tested is what the manual says."""

import re
from pathlib import Path


def setup_of(editor: str) -> str:
    page = (Path(__file__).parents[2] / "docs/editors.md").read_text()
    block = re.search(rf"^### {editor}\n.*?^```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert block
    return block[1]
