"""Hypothesis is seeded and quick by default. `make test-long` tries many more, and new, cases.

`make test` leaves out the tests that are marked `heavy`, and does not install what they need.
It tries 30 generated cases where `make test-all` tries 100. Both leave out those marked `release`.
"""

import re
import sys

import pytest
from hypothesis import HealthCheck, settings

import cardrules
from cardrules.core import kinds as registry
from cardrules.decks import native as translations
from cardrules.present.words import language

unchecked = [HealthCheck.too_slow, HealthCheck.function_scoped_fixture]
patient = settings(deadline=None, suppress_health_check=unchecked, database=None)
settings.register_profile("quick", patient, max_examples=100, derandomize=True)
settings.register_profile("light", patient, max_examples=30, derandomize=True)
settings.register_profile("long", patient, max_examples=3_000, derandomize=False, print_blob=True)
settings.load_profile("quick")


def left_out(config):
    """The marks in `-m "not heavy and not release"`."""
    return re.findall(r"\bnot (\w+)", config.getoption("markexpr"))


def pytest_configure(config):
    if "heavy" in left_out(config) and not config.getoption("hypothesis_profile", None):
        settings.load_profile("light")


# They need OpenSpiel or PettingZoo, which cannot be installed there yet.
NOT_ON_THIS_PYTHON = (
    ("test_open_spiel.py", "test_encoding.py") if sys.version_info >= (3, 15) else ()
)


def pytest_ignore_collect(collection_path, config):
    """A file that is left out as a whole is not imported, so its imports may be large."""
    if collection_path.match("test_*.py") and collection_path.name in NOT_ON_THIS_PYTHON:
        return True
    if collection_path.match("test_*.py"):
        lines = collection_path.read_text(encoding="utf-8").splitlines()
        if any(f"pytestmark = pytest.mark.{mark}" in lines for mark in left_out(config)):
            return True
    return None  # False would overrule --ignore


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker(pytest.mark.heavy)


@pytest.fixture(scope="session")
def cars():
    return cardrules.load_deck("cars")


@pytest.fixture(autouse=True)
def _forget_loaded_languages():
    yield
    language._loaded.clear()
    translations.BORROWS_FROM.clear()


IMPORTED = {}  # the games and the variants that the test files register as they are imported


def pytest_collection_finish():
    """Only a test that asks for `own_registry` knows them, since they would be in every menu."""
    IMPORTED.update(_registered=registry._registered, _variants=registry._variants)
    registry._registered, registry._variants = {}, {name: {} for name in registry.BUILT_IN}


@pytest.fixture
def own_registry(monkeypatch):
    """The imported games and variants are known, and any that the test adds are forgotten."""
    variants = {game: dict(known) for game, known in IMPORTED["_variants"].items()}
    monkeypatch.setattr(registry, "_registered", dict(IMPORTED["_registered"]))
    monkeypatch.setattr(registry, "_variants", variants)
