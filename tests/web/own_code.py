"""Importing a user's file for one test only."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

from cardrules.core import kinds

EIGHTS = Path(__file__).parents[2] / "examples" / "crazy_eights.py"
TO_LOAD = Path(__file__).with_name("to_load.py")


@pytest.fixture
def load(monkeypatch):
    """Gives a function that starts afresh, as a new process does, with just these files loaded."""

    def load(*paths):
        monkeypatch.setattr(kinds, "_registered", {})
        monkeypatch.setattr(kinds, "_variants", {game: {} for game in kinds.BUILT_IN})
        for path in paths:
            spec = spec_from_file_location(f"loaded_{path.stem}", path)
            monkeypatch.setitem(sys.modules, spec.name, module := module_from_spec(spec))
            spec.loader.exec_module(module)

    return load
