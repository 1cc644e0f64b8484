"""`--load`, which imports the user's own variants and games."""

import pickle
import sys
from pathlib import Path

import pytest

import cardrules
from cardrules.cli import decks

pytestmark = pytest.mark.usefixtures("own_modules")

VARIANT = """
import cardrules

@cardrules.variant("mine")
class Mine(cardrules.trumps.Rules):
    "It is mine."

if __name__ == "__main__":
    print("as a script")
"""


def write(path, text=VARIANT):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "given", "module"),
    [
        ("rules.py", "rules.py", "rules"),
        ("rules.py", "rules", "rules"),
        ("sub/dir/rules.py", "sub/dir/rules.py", "rules"),
        ("my_package/rules.py", "my_package.rules", "my_package.rules"),
        ("my_package/__init__.py", "my_package", "my_package"),
        ("my-own rules.py", "my-own rules.py", "my-own rules"),
        ("trumps.py", "trumps.py", "trumps"),
    ],
)
def test_a_file_or_a_module_is_imported_under_its_own_name(run, file, given, module):
    write(file)
    ran = run(["play", "--help", "--load", given])
    assert (ran.status, ran.err) == (0, "")
    assert "mine" in ran.out and "as a script" not in ran.out
    mine = cardrules.game_kind("trumps").presets["mine"]
    assert mine.__module__ == module and pickle.loads(pickle.dumps(mine)) is mine


def test_every_command_takes_it(run):
    names = "play serve site advise check trim print replay simulate decks"
    assert all("--load FILE" in run(f"{name} --help").out for name in ["", *names.split()])


def test_each_module_is_loaded_once_and_can_import_its_neighbours(run, monkeypatch):
    write("sub/first.py", "import second")
    write("sub/second.py")
    write("sub/colorsys.py", "raise ValueError")
    seen = []
    monkeypatch.setattr(decks, "run_decks", lambda args, out: seen.extend(args.loaded))
    ran = run("--load sub/first.py decks --load sub/second.py --load ./sub/../sub/first.py")
    assert ran == (0, "", "")
    assert seen == [sys.modules["first"], sys.modules["second"]]
    assert __import__("colorsys").ONE_THIRD == 1 / 3


@pytest.mark.parametrize("name", ["random", "cardrules", "turtle", "sys", "attrs", "__main__"])
def test_a_file_with_the_name_of_another_module_must_be_renamed(run, name):
    write(f"{name}.py")
    for given in (f"{name}.py", name):
        ran = run(f"decks --load {given}")
        assert (ran.status, ran.out) == (1, "") and "rename" in ran.err


def test_two_files_cannot_have_one_name(run):
    write("a/rules.py")
    write("b/rules.py")
    assert "b/rules.py: another module" in run("decks --load a/rules.py --load b/rules.py").err


@pytest.mark.parametrize(
    ("given", "fact"),
    [
        ("nothing.py", "nothing.py: No such file"),
        ("nothing", "No module named 'nothing'"),
        ("no.thing", "No module named 'no'"),
        ("rules.py.txt", "a .py file"),
        ("rules.v2.py", "no other dot"),
        (".rules", "a module, or a .py file"),
        ("", "a module, or a .py file"),
    ],
)
def test_what_cannot_be_imported_is_refused(run, given, fact):
    write("rules.py.txt")
    write("rules.v2.py")
    ran = run(["decks", "--load", given])
    assert ran.status and not ran.out and fact in ran.err


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("import nothing", "rules.py, line 1: ModuleNotFoundError: No module named 'nothing'"),
        ("open('nothing')", "rules.py, line 1: FileNotFoundError"),
        ("\n1 / 0", "rules.py, line 2: ZeroDivisionError"),
        ("\ndef f(:", "(rules.py, line 2)"),
        ("import sys\nsys.exit()", "rules.py ends the program: put that under"),
        ("import cardrules\ncardrules.variant('a b')", "line 2: SetupError: a variant needs"),
    ],
)
def test_a_mistake_in_the_file_is_told_with_its_cause(run, text, fact):
    write("rules.py", text)
    ran = run("decks --load rules.py")
    assert (ran.status, ran.out) == (1, "")
    assert fact in ran.err and ran.err.count("\n") == 1


def test_a_file_that_adds_nothing_gets_a_warning(run):
    write("rules.py", "import cardrules")
    ran = run("decks --load rules.py")
    assert ran.status == 0 and "rules.py adds no variant and no game" in ran.err


def test_two_files_may_not_have_a_variant_of_one_name(run):
    write("ann.py")
    write("ben.py")
    ran = run("decks --load ann.py --load ben.py")
    assert ran.status == 1 and "ben.py: an earlier file has a variant 'mine' too" in ran.err
