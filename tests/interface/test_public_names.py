import pkgutil
import subprocess
import sys

import pytest

import cardrules
from tests.interface import listing

PINNED = set(listing.PINNED.read_text(encoding="utf-8").splitlines())


@pytest.mark.heavy
def test_nothing_becomes_a_promise_unseen():
    assert sorted(set(listing.lines()) ^ PINNED) == [], listing.__doc__


@pytest.mark.heavy
def test_no_module_hides_a_function_of_the_same_name():
    modules = {module.name for module in pkgutil.walk_packages(cardrules.__path__, "cardrules.")}
    assert [name for name, value in listing.exported() if callable(value) and name in modules] == []


def test_importing_the_library_loads_the_games_and_leaves_the_rest_for_later():
    program = "import sys, cardrules; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    parts = {name.split(".")[1] for name in loaded if name.startswith("cardrules.")}
    assert parts - {"rules__mypyc"} == {"core", "trumps", "quartet"}


def test_a_name_that_is_loaded_later_is_listed_and_a_misspelt_one_is_an_error():
    assert set(cardrules.__all__) <= set(dir(cardrules))
    with pytest.raises(AttributeError, match="no attribute 'load_dek'"):
        _ = cardrules.load_dek
