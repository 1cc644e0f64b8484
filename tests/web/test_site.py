"""The files that `cardrules site` writes. browser/ plays them in a browser."""

import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardrules.cli import main
from cardrules.web import site
from tests.web.own_deck import write_deck


@pytest.fixture
def write(tmp_path, monkeypatch, capsys):
    """Runs the command, and gives what it complained of."""
    monkeypatch.chdir(tmp_path)
    write_deck(tmp_path)

    def write(*args, status=0):
        assert main(["site", *args]) == status
        return capsys.readouterr().err

    return write


def contents(folder):
    """Without the hashes in the names of its folders."""
    return {
        re.sub(r"-\w{12}/", "/", path.relative_to(folder).as_posix()): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_site_has_the_decks_photo_once_and_no_other_file_of_its_folder(write, tmp_path):
    assert write("pets.csv", "-o", "out", "--lower-wins", "Age") == ""
    files = contents(tmp_path / "out")
    (picture,) = (name for name in files if name.startswith("pictures/"))
    for lang in "en", "el":
        pack = json.loads(files[f"data/pack.pets.{lang}.json"])
        assert pack["pictures"] == [picture] and f'href="{picture}"' in pack["faces"]["A1"]
        assert pack["deck"]["stats"][0]["better"] == "low"
    assert not re.search(rb'(?:src|href)="(?:/|http)', files["index.html"])
    assert b"new Worker" in files["static/connection.js"]
    address = json.loads(files["site.json"])["pyodide"]
    assert address == f"https://cdn.jsdelivr.net/pyodide/v{site.PYODIDE_VERSION}/full/"


def test_the_sites_library_runs_with_nothing_else_and_has_the_users_language(write, tmp_path):
    (tmp_path / "pirate.toml").write_text(
        '[language]\ncode = "en-ARR"\nname = "Pirate"\nbased_on = "en"\n'
        '[notices]\nsat = "{name} comes aboard."'
    )
    write("pets.csv", "-o", "out", "--lang", "pirate.toml")
    form = {"game": "trumps", "deck": "pets", "lang": "en-ARR", "bot": "expert", "players": 2}
    program = f"""
import json, sys, zipfile
site = json.load(open("out/site.json"))
zipfile.ZipFile("out/" + site["static"] + "library.zip").extractall("unpacked")
sys.path.insert(0, "unpacked")
from cardrules.web.site import Worker
worker = Worker(open("out/" + site["data"] + "menu.json").read())
ask = lambda **request: json.loads(worker.answer(json.dumps(request)))
ask(open=ask(make={form}) | {{"moves": []}})
print(ask(message={{"type": "sit", "name": "Ann"}})["frames"][0]["events"][0]["text"])
"""
    said = subprocess.check_output([sys.executable, "-I", "-S", "-c", program], text=True)
    assert said == "Ann comes aboard.\n"
    assert (tmp_path / "unpacked/attrs/LICENSE").exists()


@pytest.mark.heavy
def test_a_folder_that_it_did_not_write_is_left_alone(write, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("mine")
    before = contents(tmp_path)
    for output in "mine", ".", "pets.csv":
        assert "did not write it" in write("pets.csv", "-o", output, status=1)
    assert "cannot be written" in write("pets.csv", "-o", "pets.csv/out", status=1)
    assert contents(tmp_path) == before


@pytest.mark.heavy
def test_its_own_folder_is_brought_up_to_date_and_keeps_what_others_added(write, tmp_path):
    write("pets.csv", "-o", "out")
    (tmp_path / "out/CNAME").write_text("mine")
    (photo,) = tmp_path.glob("out/pictures/*")
    write_deck(tmp_path, "Ζώα.csv", picture="")
    write("Ζώα.csv", "-o", "out")
    files = contents(tmp_path / "out")
    assert files["CNAME"] == b"mine" and "data/pack.deck.en.json" in files
    assert [name for name in files if "pets" in name or name.startswith("pictures")] == []

    assert sum(path.is_dir() for path in tmp_path.glob("out/*")) == 2

    photo.parent.mkdir()
    photo.write_text("mine")
    assert photo.name in write("pets.csv", "-o", "out", status=1)
    assert contents(tmp_path / "out") == files | {f"pictures/{photo.name}": b"mine"}


@pytest.mark.heavy
def test_whichever_write_fills_the_disk_a_whole_site_is_left(write, tmp_path, monkeypatch):
    def edition():
        settings = json.loads((tmp_path / "out/site.json").read_bytes())
        folders = (tmp_path / "out" / settings[name] for name in ("static", "data"))
        return [contents(folder) for folder in folders]

    def fill_at(count):
        writes = iter(range(count))

        def fsync(_):
            if next(writes, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)

    write("pets.csv", "-o", "out")
    old, files = edition(), contents(tmp_path / "out")
    for count in 0, 1, 9, len(old[1]), len(old[1]) + 1:  # the list, the data, and then site.json
        fill_at(count)
        assert "No space left" in write("pets.csv", "-o", "out", "--lower-wins=Age", status=1)
        assert edition() == old and files.keys() == contents(tmp_path / "out").keys()
    fill_at(1000)
    write("pets.csv", "-o", "out", "--lower-wins=Age")
    assert edition() != old and contents(tmp_path / "out").keys() == files.keys()


def test_no_path_is_published_and_the_text_columns_are_named(write, tmp_path, capsys):
    (tmp_path / "alice").mkdir()
    write_deck(tmp_path / "alice")
    rows = [
        "Name,Age,Image,Email,Report",
        f"Kid,9,{tmp_path}/alice/rex.png,kid@school.example,/home/alice/3b/kid.pdf",
        r"Pal,8,/home/alice/3b/pal.jpg,pal@school.example,C:\Users\alice\pal.docx",
    ]
    (tmp_path / "alice/kids.csv").write_text("\n".join(rows))

    def published(*flags):
        assert main(["site", "alice/kids.csv", "-o", "out", *flags]) == 0
        files = contents(tmp_path / "out")
        return capsys.readouterr().out, b"".join(files[n] for n in files if n.endswith(".json"))

    told, data = published()
    assert "and pictures" in told and "text columns: 'Email'." in told and "--ignore Email" in told
    assert b"alice" not in data and b"rex" not in data and b"kid@school" in data
    told, data = published("--ignore", "Email")
    assert "text columns" not in told and b"school" not in data


def test_an_edited_list_cannot_make_it_delete_a_file_elsewhere(write, tmp_path):
    write("pets.csv", "-o", "out")
    with (tmp_path / "out" / "cardrules-site.txt").open("a") as names:
        names.write("../marks.png\n")
    assert "marks.png" in write("pets.csv", "-o", "out", status=1)
    assert (tmp_path / "marks.png").exists()


def test_bad_arguments_say_what_is_wrong_and_write_nothing(write, tmp_path):
    (tmp_path / "one.csv").write_text("Name,Age\nRex,3\n")
    assert "npm install pyodide@" in write("pets.csv", "-o", "out", "--pyodide", ".", status=1)
    assert "gone.csv" in write("gone.csv", "-o", "out", status=1)
    assert "one.csv" in write("pets.csv", "one.csv", "-o", "out", status=1)
    assert "seconds" in write("-o", "out", "--bot-delay", "nan", status=2)
    assert not (tmp_path / "out").exists()


def test_a_picture_outside_the_folder_and_a_game_that_cannot_be_played_are_told(write, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/odd.csv").write_text("Code,Name,Age,Image\nA1,Rex,1,../rex.png\nB1,Pip,3,")
    told = write("class/odd.csv", "pets.csv", "-o", "out")
    assert "Quartet cannot be played with class/odd.csv" in told and told.count("be played") == 1
    assert told.count("outside the folder") == 1
    assert json.loads(contents(tmp_path / "out")["data/pack.odd.en.json"])["pictures"] == []


def test_the_docs_name_the_pinned_pyodide():
    docs = (Path(__file__).parents[2] / "docs/web.md").read_text(encoding="utf-8")
    assert set(re.findall(r"[Pp]yodide[ @]([\d.]+\d)", docs)) == {site.PYODIDE_VERSION}


@pytest.mark.parametrize("deck", ["pets.csv", "cars"])
def test_a_deck_after_host_is_not_taken_for_an_address(write, capsys, deck):
    assert main(["serve", "--host", deck]) == 1
    assert f"cardrules serve {deck} --host" in capsys.readouterr().err


@pytest.mark.parametrize("package", ["ifaddr", "segno"])
def test_the_server_needs_the_whole_of_its_extra(write, monkeypatch, capsys, package):
    monkeypatch.setitem(sys.modules, package, None)
    assert main(["serve"]) == 1
    told = " ".join(capsys.readouterr().err.split())
    assert package in told and told.count("'web' extra") == 1
