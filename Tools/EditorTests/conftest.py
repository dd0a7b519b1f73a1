"""Each test has its own copy of Project. They share a cache."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from connection import Connection
from neovim_driver import Neovim


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["STITCHFX_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def project(tmp_path: Path) -> Path:
    root = Path(shutil.copytree(Path(__file__).with_name("Project"), tmp_path / "My Äpp #1"))
    (root / ".git").mkdir()
    return root


@pytest.fixture
def nvim(project: Path) -> Iterator[Neovim]:
    editor = Neovim(project)
    yield editor
    editor.quit()


@pytest.fixture
def server(project: Path) -> Iterator[Connection]:
    with Connection(Path(os.environ["STITCHFX"])) as connection:
        yield connection.start(project)
