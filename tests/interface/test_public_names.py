import pkgutil
import re
import subprocess
import sys

import pytest

import cardrules
from tests.interface import listing

PINNED = set(listing.PINNED.read_text(encoding="utf-8").splitlines())
RELEASED = listing.PINNED.with_name("released_names.txt").read_text(encoding="utf-8").splitlines()


def keeps(promise, line):
    """Whether a line is the promised one, or that with more defaults or optional keywords."""
    name, _, arguments = promise.removesuffix(")").partition("(")
    if not line.startswith(f"{name}("):
        return line == promise
    comma = re.compile(r", (?![^(]*\))")  # but not one inside a default's brackets
    before, after = comma.split(arguments), comma.split(line.removesuffix(")").partition("(")[2])
    after = [name if (name := part.partition("=")[0]) in before else part for part in after]
    keywords = after[after.index("*") + 1 :] if "*" in after else []
    kept = [part for part in after if part in before or part not in keywords or "=" not in part]
    return ", ".join(kept).removesuffix("*").removesuffix(", ") == arguments


@pytest.mark.heavy
def test_nothing_that_was_released_is_gone_or_changed():
    lines = listing.lines()
    assert [old for old in RELEASED if not any(keeps(old, line) for line in lines)] == []


def test_only_an_optional_keyword_may_be_added_to_a_signature():
    assert keeps("f(a)", "f(a, *, b=(0, 1))") and keeps("f(a, *, c=2)", "f(a, *, b=1, c=2)")
    assert keeps("f(a, b)", "f(a, b=None)") and not keeps("f(a=1)", "f(a=2)")
    for changed in ("f(a, *, b)", "f(b=1, a)", "f(*, a)", "f()", "f(*, b=1)", "g(a)"):
        assert not keeps("f(a)", changed)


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
