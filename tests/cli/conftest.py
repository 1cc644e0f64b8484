import io
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

import cardrules
from cardrules.cli import main
from cardrules.core import kinds
from tests.analysis.tables import hurry


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Screen(io.TextIOWrapper):
    def __init__(self, live, encoding):
        super().__init__(io.BytesIO(), encoding, newline="")
        self.live = live

    def isatty(self):
        return self.live

    def text(self):
        self.flush()
        return self.buffer.getvalue().decode(self.encoding)


class Keyboard(io.StringIO):
    """It types lines. A function among them is called when its turn comes, and gives the line."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        line = next(self.lines, None)
        return "" if line is None else f"{line() if callable(line) else line}\n"


@pytest.fixture(autouse=True)
def _own_folder_and_terminal(tmp_path, monkeypatch):
    hurry(monkeypatch)  # so that trim plays few games
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in {"TERM": "xterm", "COLUMNS": "80", "WT_SESSION": "1"}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def run(monkeypatch):
    """Run the command in this process. With `live`, its output is a terminal."""

    def run(command, *typed, live=False, encoding="utf-8"):
        out, err = Screen(live, encoding), Screen(live, encoding)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Keyboard(typed))
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            if live:
                patch.setattr(time, "sleep", lambda seconds: None)
            status = main(command.split() if isinstance(command, str) else command)
        return Ran(status, out.text(), err.text())

    return run


@pytest.fixture
def save():
    """Write a position to game.json, with these names or levels in the seats."""

    def save(state, *seats):
        tags = {f"seat {seat}": who for seat, who in enumerate(seats)}
        Path("game.json").write_text(cardrules.dumps(cardrules.Game(state, tags)), encoding="utf-8")

    return save


@pytest.fixture
def saved():
    return lambda name="game.json": cardrules.loads(Path(name).read_bytes())


@pytest.fixture
def own_modules(monkeypatch):
    """No game or variant is known until `--load` imports it, and afterwards it is forgotten."""
    monkeypatch.setattr(kinds, "_registered", {})
    monkeypatch.setattr(kinds, "_variants", {game: {} for game in kinds.BUILT_IN})
    monkeypatch.setattr(sys, "path", [*sys.path])
    before = set(sys.modules)
    yield
    for name in set(sys.modules) - before:
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "cardrules", "attr", "attrs"}:
            del sys.modules[name]
