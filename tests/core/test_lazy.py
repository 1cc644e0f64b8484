import sys
from types import ModuleType

import pytest

import cardrules.quartet
from cardrules.core.lazy import on_first_use


@pytest.fixture
def package(monkeypatch):
    package = ModuleType("cardrules")
    monkeypatch.setitem(sys.modules, "cardrules", package)
    places = {"Deck": "core.deck", "quartet": "quartet"}
    package.__getattr__, package.__dir__ = on_first_use("cardrules", places)
    return package


def test_a_name_is_listed_before_its_first_use_and_kept_after_it(package):
    assert {"Deck", "quartet", "__name__"} <= set(dir(package)) and "Deck" not in vars(package)
    assert package.Deck is cardrules.Deck is vars(package)["Deck"]


def test_a_name_can_be_a_module_of_the_package(package):
    assert package.quartet is cardrules.quartet


def test_any_other_name_is_missing_as_from_any_module(package):
    with pytest.raises(AttributeError, match=r"^module 'cardrules' has no attribute 'Dek'$"):
        _ = package.Dek
