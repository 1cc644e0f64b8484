import csv
import os
import shlex
import sys
import unicodedata
from pathlib import Path

import pytest
from PIL import Image

from cardrules import load_deck
from cardrules.analysis import trim_deck
from tests.analysis.tables import hurry, rows
from tests.present.awkward import png

PNG = png()


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    hurry(monkeypatch)


def write(path, data):
    Path(path).parent.mkdir(exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, data[0])
        writer.writeheader()
        writer.writerows(data)


def write_with_photos(count, every=1):
    """data/all.csv names a photo in each row, and some of them are in data/photos."""
    data = [row | {"Photo": f"photos/{n}.png"} for n, row in enumerate(rows(count))]
    write("data/all.csv", data)
    Path("data/photos").mkdir()
    for n in range(0, count, every):
        Path(f"data/photos/{n}.png").write_bytes(png(width=n + 1))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_the_command_writes_the_librarys_pack_and_lists_it(run):
    write("all.csv", rows(80, ["Birds", "Fish", "Bugs", "Cats"]))
    ran = run("trim all.csv -o pack.toml --cards 12 --family-size 3 --seed 4 --keep B9 --red 1")
    pack = trim_deck(load_deck("all.csv", red=1), 12, family_size=3, seed=4, keep="B9")
    assert (ran.status, ran.err, load_deck("pack.toml")) == (0, "", pack)
    assert f"B (Fish): {pack['B1'].name}, " in ran.out and "No flaw was found." in ran.out


@pytest.mark.heavy
def test_the_flags_that_it_suggests_mend_the_flaw(run):
    write("all.csv", [row | {"Top pace": row["Speed"], "Legs": 4} for row in rows(60)])
    out = run("trim all.csv -o pack.toml --cards 16").out
    assert "a flaw remains" in out and "No flaw" not in out
    cures = [
        word for part in out.split("(--")[1:] for word in shlex.split(f"--{part.split(')')[0]}")
    ]
    again = run(["trim", "all.csv", "-o", "new.toml", "--cards", "16", *cures])
    assert cures and "No flaw was found." in again.out


@pytest.mark.parametrize(
    ("output", "fact"),
    [
        ("all.csv --force", "the table itself"),
        ("./link.csv --force", "the table itself"),
        ("old.toml", "--force"),
        ("notes.txt --force", ".toml"),
    ],
)
def test_a_slip_loses_no_file(run, output, fact):
    write("all.csv", rows(40))
    os.link("all.csv", "link.csv")
    for name in ("old.toml", "notes.txt"):
        Path(name).write_text("mine")
    before = files()
    ran = run(f"trim all.csv -o {output}")
    assert (ran.status, files()) == (2, before) and fact in ran.err


def test_force_replaces_an_earlier_pack(run):
    assert run("trim cars -o pack.json --cards 8").status == 0
    assert run("trim cars -o pack.json --cards 12 --force").status == 0
    assert len(load_deck("pack.json")) == 12


@pytest.mark.parametrize(
    ("output", "folder"),
    [
        ("data/pack.toml", "photos"),
        ("pack.toml", "data/photos"),
        ("other/pack.toml", "pack-pictures/photos"),
        ("data/new/pack.toml", "pack-pictures/photos"),
    ],
)
def test_the_pack_has_the_photos_that_exist_and_prints_them_from_any_folder(run, output, folder):
    write_with_photos(40, every=5)
    assert run(f"trim data/all.csv -o {output} --cards 8").status == 0
    for card in load_deck(output):
        assert card.image.rpartition("/")[0] == folder
        with Image.open(Path(output).parent / card.image) as photo:
            assert card.name == f"Beast {photo.width - 1}"
    assert run(f"print {output} -o cards.html").err == ""


def test_a_copy_never_replaces_another_picture(run):
    write_with_photos(8)
    command = "trim data/all.csv -o other/pack.toml --cards 8 --force"
    assert run(command).status == run(command).status == 0
    Path("other/pack-pictures/photos/3.png").write_bytes(b"retouched")
    before = files()
    ran = run(command)
    assert (ran.status, files()) == (1, before) and "3.png is there already" in ran.err


def test_a_picture_that_is_not_in_the_tables_folder_is_named_and_never_copied(run):
    images = ["../private.png", "https://example.org/a.png", "later.png", "here.png"]
    write("data/all.csv", [row | {"Photo": i} for row, i in zip(rows(4), images, strict=True)])
    for name in ("private.png", "data/here.png"):
        Path(name).write_bytes(PNG)
    out = run("trim data/all.csv -o other/pack.toml --cards 4").out
    assert "folder for A1, A2, A3." in out
    assert os.listdir("other/pack-pictures") == ["here.png"]
    kept = [card.image for card in load_deck("other/pack.toml")]
    assert kept == [*images[:3], "pack-pictures/here.png"]
    assert "check its spelling" in " ".join(run("print other/pack.toml -o a.html").err.split())
    Path("other/later.png").write_bytes(PNG)
    assert "later.png" not in run("print other/pack.toml -o a.html").err


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_does_not_bring_in_a_file_from_outside(run):
    write_with_photos(4, every=4)
    Path("private.png").write_bytes(PNG)
    links = {"1.png": "../../private.png", "2.png": "2.png", "3.png": "2.png/../1.png"}
    for name, target in links.items():
        Path("data/photos", name).symlink_to(target)
    assert run("trim data/all.csv -o other/pack.toml --cards 4").status == 0
    assert os.listdir("other/pack-pictures/photos") == ["0.png"]


def test_a_picture_is_found_with_its_accents_in_either_form(run):
    write("data/all.csv", [row | {"Photo": "émeu.png"} for row in rows(4)])
    Path("data", unicodedata.normalize("NFD", "émeu.png")).write_bytes(PNG)
    assert "no picture" not in run("trim data/all.csv -o other/pack.toml --cards 4").out
    assert len(os.listdir("other/pack-pictures")) == 1


def test_a_folder_that_cannot_be_made_is_named(run):
    Path("file").write_text("mine")
    ran = run("trim cars -o file/pack.toml --cards 8")
    assert ran.status == 1 and "the folder file cannot be made" in ran.err
