"""`cardrules new` and `cardrules course`."""

import builtins
import errno
import io
import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import cardrules
from cardrules.cli import starting

LANGUAGES = ["de", "el", "en", "es", "fr", "nl", "pt"]
COURSE = Path(__file__).parents[2] / "course"


@pytest.fixture(autouse=True)
def _a_system_with_no_language(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("file", ["a.csv", pytest.param("a.xlsx", marks=pytest.mark.heavy)])
def test_the_table_is_read_as_it_is_meant_and_plays_both_games(run, file, lang):
    assert run(f"new {file} --lang {lang}")[::2] == (0, "")
    read = cardrules.explain_deck(file)
    deck = read.deck
    assert not read.warnings and [len(codes) for codes in deck.families.values()] == [4, 4]
    assert all(len(name) > 8 for name in deck.family_names.values())
    assert [stat.better for stat in deck.stats] == ["high", "high", "high", "low"]
    assert all(stat.unit for stat in deck.stats)
    assert list(deck["A3"].values.values()) == [12756, 5514, 24, 365] and not deck["A3"].info
    for game in ("trumps", "quartet"):
        assert run(f"simulate {game} {file} --games 2 --seed 1")[::2] == (0, "")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_name_in_the_last_column_is_the_cards_photo(run, lang):
    run(f"new a.csv --lang {lang}")
    Path("a.csv").write_bytes(Path("a.csv").read_bytes().rstrip() + b"sea.jpg")
    assert cardrules.load_deck("a.csv")["B4"].image == "sea.jpg"


@pytest.mark.parametrize("lang", ["en", "el"])
def test_the_commands_that_it_suggests_work(run, lang):
    lines = run(["new", "planets.csv", "--lang", lang]).out.splitlines()
    commands = [shlex.split(line.replace(".pdf", ".html"))[1:] for line in lines[-3:]]
    assert [command[0] for command in commands] == ["check", "play", "print"]
    assert [run(command)[::2] for command in commands] == [(0, "")] * 3
    assert json.loads(run("check planets.csv --json --games 4").out)["warnings"] == []


@pytest.mark.parametrize(
    ("system", "flags", "start"),
    [
        ("C", "", "Name,Family,"),
        ("C", "--lang fr", "Nom;Famille;"),
        ("de_AT.UTF-8", "", "Name;Familie;"),
        ("Dutch_Belgium.1252", "", "Naam;Kwartet;"),
        ("de_DE.UTF-8", "--lang en", "Name;Family;"),
        ("en_GB.UTF-8", "--lang de", "Name,Familie,"),
        ("ja_JP.UTF-8", "", "Name,Family,"),
    ],
)
def test_a_csv_suits_the_systems_excel(run, monkeypatch, system, flags, start):
    monkeypatch.setenv("LC_ALL", system)
    assert run(f"new a.csv {flags}").err == ""
    assert Path("a.csv").read_bytes().startswith(start.encode("utf-8-sig"))


def test_new_never_replaces_a_file(run):
    Path("a.csv").write_text("mine")
    ran = run("new a.csv")
    assert (ran.status, ran.out) == (1, "") and "there already" in ran.err
    assert Path("a.csv").read_text() == "mine"


if sys.platform != "win32":

    def test_new_does_not_write_through_a_link(run):
        Path("a.csv").symlink_to("elsewhere.csv")
        assert run("new a.csv").status == 1 and not Path("elsewhere.csv").exists()


@pytest.mark.parametrize("file", ["a.ods", "a.xls", "a"])
def test_another_ending_is_told_the_two_that_work(run, file):
    ran = run(f"new {file}")
    assert ran.status == 2 and ".csv or .xlsx" in ran.err and not Path(file).exists()


def test_a_workbook_without_its_extra_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "'xlsx' extra" in run("new a.xlsx").err and not Path("a.xlsx").exists()


def test_a_full_disk_leaves_no_half_file(run, monkeypatch):
    class Full(io.FileIO):
        def write(self, content):
            raise OSError(errno.ENOSPC, "No space left on device")

    def opened(path, mode="r", *args, real=open, **kwargs):
        return Full(path, "x") if mode == "xb" else real(path, mode, *args, **kwargs)

    monkeypatch.setattr(builtins, "open", opened)
    assert "No space left" in run("new a.csv").err and not Path("a.csv").exists()


def files_in(folder):
    return {it.relative_to(folder).as_posix() for it in Path(folder).rglob("*") if it.is_file()}


def test_the_course_has_solutions_only_if_asked_and_keeps_a_pupils_work(run):
    assert "jupyter notebook" in run("course class/ann").out
    assert {"1-states.ipynb", "checks/lesson1.py", "creatures.csv"} < files_in("class/ann")
    assert not Path("class/ann/solutions").exists()

    Path("class/ann/1-states.ipynb").write_text("my work")
    Path("class/ann/2-bots.ipynb").unlink()
    assert "there already" in run("course class/ann --solutions").out
    assert Path("class/ann/1-states.ipynb").read_text() == "my work"
    for name in ("2-bots.ipynb", "solutions/lesson1.py"):
        assert Path("class/ann", name).read_bytes() == (COURSE / name).read_bytes()


def test_an_installed_course_is_written_without_caches_and_checkpoints(run, monkeypatch, tmp_path):
    package = tmp_path / ".venv/site-packages/cardrules"
    for name in ("1.ipynb", "checks/__init__.py", "checks/__pycache__/a.pyc", ".points/1.ipynb"):
        (package / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        (package / "course" / name).touch()
    monkeypatch.setattr(starting, "__file__", str(package / "cli/starting.py"))
    run("course lessons")
    assert files_in("lessons") == {"1.ipynb", "checks/__init__.py"}
    shutil.rmtree(package / "course")
    assert "no lessons" in run("course lessons").err


def test_a_file_is_no_folder_for_the_course(run):
    Path("lessons").write_text("mine")
    ran = run("course lessons")
    assert ran.status == 1 and "cannot be written" in ran.err
    assert Path("lessons").read_text() == "mine"
