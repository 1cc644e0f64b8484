"""`cardrules decks`, `check`, `trim` and `print`."""

import csv
import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

import cardrules
from cardrules import Card, Deck, load_deck, quartet, trumps
from cardrules.analysis import trim_deck
from cardrules.present import Design, card_pngs, print_pdf, print_sheet
from tests.analysis.tables import rows
from tests.present.awkward import png

# --- decks and check

ANIMALS = "Code,Name,Speed,Weight\nA1,Lion,80,190\nA2,Ox,40,700\nB1,Owl,60,2\nB2,Hawk,160,1\n"


def check(run, text, flags=""):
    Path("deck.csv").write_text(text, encoding="utf-8")
    return run(f"check deck.csv --games 4 {flags}")


def lines_of(ran):
    return [" ".join(line.split()) for line in ran.out.splitlines()]


def test_check_opens_with_its_verdict_and_then_shows_how_the_table_was_read(run):
    text = "Name,Home,Notes,Speed (km/h),Weight\nLion,Kenya,a,80,190\nOx,Peru,b,40,700\n"
    text += "Owl,Chad,c,60,\nHawk,Fiji,d,160,1\n"
    ran = check(run, text, "--lower-wins weight --ignore Notes --super-trump owl --red 2")
    lines = lines_of(ran)
    assert lines[:5] == [
        "deck: 4 cards in 1 family, 2 red",
        "Trumps can be played.",
        "Quartet can be played.",
        "",
        "To mend:",
    ]
    assert {
        "↑ Speed highest wins 40 km/h to 160 km/h",
        "↓ Weight lowest wins 1 to 700 (1 missing)",
        "- Super trump: Owl",
        "- Shown as text, and never called: Home",
    } <= set(lines)
    assert "'Notes' (left out)" in ran.out and "--games 100" in ran.out and "--all" in lines[-1]
    assert (ran.status, ran.err) == (0, "")


def test_all_adds_the_cards_and_the_balance(run):
    more = {"B1 Owl 60 2 ★ super trump", "The balance of 'deck' in Trumps for 2 players"}
    assert more <= set(lines_of(check(run, ANIMALS, "--super-trump owl --all")))
    assert more.isdisjoint(lines_of(check(run, ANIMALS, "--super-trump owl")))


def test_check_fits_two_screens_whatever_is_wrong_and_all_has_the_rest(run):
    long = "very long " * 9
    data = [
        {"Name": f"{n % 9} {long}", "Family": f"{n % 31} {long}", "Photo": f"{long}{n}.png"}
        | {f"{s} {long} ({long[:19]})": "1 or 2" if n == s else n * 10**9 for s in range(25)}
        | {f"Text {t} {long}": "words" for t in range(20)}
        for n in range(70)
    ]
    write("deck.csv", data)
    command = "check deck.csv --games 1 --max-rounds 3"
    short, full = (run(command + flag, live=True).out for flag in ("", " --all"))
    lines = re.sub("\x1b.*?m", "", short).splitlines()
    assert len(lines) <= 58 and max(map(len, lines)) <= 80
    for fact in (
        "Warning:",
        "70 pictures cannot",
        "share a name",
        "more, which --all",
        "More stats",
    ):
        assert fact in short
    assert full.count("Warning:") > short.count("Warning:") and "which --all" not in full


def test_check_names_repeated_names_in_a_deck_without_stats_too(run):
    out = check(run, "Code,Name\nA1,Ox\nA2,Ox\nB1,Owl\nB2,Hen\n").out
    assert "2 are 'Ox'" in out and "--name-column" in out and "No flaw" not in out


@pytest.mark.parametrize(
    "command", ["check --games 1", "trim -o a.toml --cards 8 --force", "print -o a.html"]
)
def test_the_deck_is_an_argument_or_a_flag(run, command):
    assert run(f"{command} cars") == run(f"{command} --deck cars")
    assert (run(f"{command} cars").status, run(command).status) == (0, 2)


def test_a_deck_with_a_broken_family_plays_trumps_alone(run):
    data = json.loads(check(run, ANIMALS + "C1,Cod,8,9\n", "--json").out)
    assert data["games"]["trumps"] == {"playable": True, "reason": None}
    assert not data["games"]["quartet"]["playable"]
    assert "family C lacks 1 card" in data["games"]["quartet"]["reason"]


def test_a_deck_without_stats_passes_unless_quartet_cannot_be_played_either(run):
    ran = check(run, ANIMALS, "--ignore Speed --ignore Weight")
    assert ran.status == 0 and "Trumps cannot be played: the deck 'deck' has no stats" in ran.out
    ran = check(run, "Code,Name\nA1,Lion\nB1,Owl\n", "--json")
    assert (ran.status, json.loads(ran.out)["balance"]) == (1, None)


def test_an_odd_cell_gets_a_warning_in_the_report_and_its_json_and_stays_a_stat(run):
    text = ANIMALS.replace("700", "6oo")
    out = check(run, text).out
    assert "Warning: deck.csv, row 3" in out and "never called" not in out
    assert "row 3" in json.loads(check(run, text, "--json").out)["warnings"][0]


def test_the_json_has_the_librarys_own_deck_and_report(run, cars):
    data = json.loads(run("check cars --games 4 --players 3 --caller rotate --json", live=True).out)
    report = cardrules.balance(cars, 3, games=4, rules=cardrules.trumps.Rules(caller="rotate"))
    assert cardrules.load_deck(data["deck"]) == cars
    assert data["balance"]["casual"]["lengths"] == list(map(list, report.casual.lengths))
    assert data["balance"]["flaws"] == list(report.flaws)


def test_the_flags_for_reading_a_table_reach_the_loader(run):
    Path("deck.csv").write_bytes("A1;Γάτα;1.234\nA2;Κότα;2.345\n".encode("cp1253"))
    flags = "--columns Code,Name,Size --encoding cp1253 --decimal , --name Ζώα --yellow 3"
    data = json.loads(run(f"check deck.csv --games 4 --json {flags}").out)
    deck = cardrules.load_deck(data["deck"])
    assert (deck.name, deck.yellow, deck["A1"].name) == ("Ζώα", 3, "Γάτα")
    assert list(deck["A1"].values.values()) == [1234]


@pytest.mark.parametrize("flag", ["", "--json"])
def test_decks_lists_every_built_in_deck(run, flag):
    out = run(f"decks {flag}").out
    listed = [deck["deck"] for deck in json.loads(out)] if flag else out
    assert all(name in listed for name in cardrules.deck_names())


def test_check_tells_how_each_column_was_read_and_which_flag_changes_it(run):
    reason, option = "nothing says that low wins", "--lower-wins 'Weight'"
    out = check(run, ANIMALS, "--all").out
    assert f"  highest wins: {reason}. To change that: {option}\n" in out
    decision = {"topic": "arrow", "choice": "high", "reason": reason, "option": option}
    decisions = json.loads(check(run, ANIMALS, "--json").out)["decisions"]
    assert decision | {"place": "column 'Weight'"} in decisions


def test_check_tells_of_pictures_that_are_not_there(run):
    table = "Name,Speed,Image\nLion,80,lion.png\nOx,40,ox.png\nOwl,60,https://example.org/owl.png\n"
    Path("lion.png").touch()
    said = " ".join(check(run, table).out.split())
    assert "A2, 'ox.png', is not a file" in said and "2 pictures cannot be used" in said
    Path("ox.png").touch()
    assert "picture of" not in check(run, table.rpartition("Owl")[0]).out


# --- trim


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


@pytest.mark.parametrize(("count", "said"), [(9, "1 card with a photo"), (300, "and 287 more")])
def test_trim_says_briefly_which_cards_with_a_photo_it_drops(run, count, said):
    write_with_photos(count)
    out = run("trim data/all.csv -o data/pack.toml --cards 8").out
    (note,) = [line for line in out.splitlines() if "with a photo" in line]
    assert said in note and "--keep" in note and len(note) < 200
    assert not any(repr(card.name) in note for card in load_deck("data/pack.toml"))


def test_trim_does_not_speak_of_photos_that_are_kept_or_were_never_there(run):
    write_with_photos(40, every=5)
    assert "with a photo" not in run("trim data/all.csv -o pack.toml --cards 8").out


@pytest.mark.parametrize(
    ("output", "fact"),
    [
        ("all.csv --force", "the deck itself"),
        ("./link.csv --force", "the deck itself"),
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
        Path(name).write_bytes(png())
    out = run("trim data/all.csv -o other/pack.toml --cards 4").out
    assert "none was found, for A1, A2, A3." in out
    assert os.listdir("other/pack-pictures") == ["here.png"]
    kept = [card.image for card in load_deck("other/pack.toml")]
    assert kept == [*images[:3], "pack-pictures/here.png"]
    assert "check its spelling" in " ".join(run("print other/pack.toml -o a.html").err.split())
    Path("other/later.png").write_bytes(png())
    assert "later.png" not in run("print other/pack.toml -o a.html").err


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_does_not_bring_in_a_file_from_outside(run):
    write_with_photos(4, every=4)
    Path("private.png").write_bytes(png())
    links = {"1.png": "../../private.png", "2.png": "2.png", "3.png": "2.png/../1.png"}
    for name, target in links.items():
        Path("data/photos", name).symlink_to(target)
    assert run("trim data/all.csv -o other/pack.toml --cards 4").status == 0
    assert os.listdir("other/pack-pictures/photos") == ["0.png"]


# --- print

GO_FISH = cardrules.deal("quartet", load_deck("cars"), 4, seed=0, rules="go-fish").rules


def test_pictures_come_from_the_deck_files_folder_alone(run):
    Path("pack").mkdir()
    Path("pack/in.png").write_bytes(png())
    Path("out.png").write_bytes(png())
    cards = [Card("A1", "In", image="in.png"), Card("A2", "Out", image="../out.png")]
    cardrules.save_deck(Deck("d", cards), "pack/deck.toml")
    ran = run("print pack/deck.toml -o cards.html")
    sheet = Path("cards.html").read_bytes()
    assert sheet.count(b"<image") == 1
    assert ran.err.startswith("cardrules: warning: card A2 is drawn without its picture")


@pytest.mark.parametrize("output", ["deck.csv", "./deck.csv", "link.html", "copy.csv"])
def test_print_never_replaces_a_deck(run, output):
    text = "Code,Name\nA1,Lion\nA2,Ox\n"
    Path("deck.csv").write_text(text)
    shutil.copy("deck.csv", "copy.csv")
    Path("link.html").hardlink_to("deck.csv")
    assert run(f"print deck.csv -o {output}").status == 2
    assert Path(output).read_text() == text


def test_each_flag_reaches_the_sheet_which_replaces_an_earlier_one(run):
    Path("cards.html").write_text("old")
    Path("back.png").write_bytes(png())
    deck = Deck("d", [Card("A1", "Ox", image="back.png", info={"Fact": "It is strong."})])
    cardrules.save_deck(deck, "deck.toml")
    flags = "--theme night --flavour Fact --back-picture back.png --no-crop --bleed 2 --shift -1 .5"
    assert run(f"print deck.toml -o cards.html --paper letter --blank {flags}").status == 0
    design = Design(theme="night", flavour="Fact", back="back.png", crop=False, bleed=2, blank=True)
    sheet = print_sheet(
        deck, images=".", paper="Letter", backs=True, design=design, shift=(-1, 0.5)
    )
    assert Path("cards.html").read_text(encoding="utf-8") == sheet


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        (
            "--rules trumps --rules quartet --preset 7-familles --preset supertrumpf "
            "--ties everyone --no-lucky-draw",
            [trumps.Rules(choose_from=3), quartet.Rules(after_miss="next", hand_size=6)],
        ),
        ("--rules go-fish --rules trumps", [GO_FISH, trumps.Rules()]),
        ("--rules quartet --players 2", [quartet.Rules(hand_size=7)]),
    ],
)
def test_the_rules_card_follows_the_flags(run, flags, rules):
    assert run(f"print cars -o cards.html --lang el {flags}").status == 0
    sheet = print_sheet(load_deck("cars", lang="el"), lang="el", rules=rules)
    assert Path("cards.html").read_text(encoding="utf-8") == sheet


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o a.html --ties tied", "--ties is for the rules card"),
        ("-o a.html --preset go-fish", "--preset is for the rules card"),
        ("-o a.html --rules quartet --ties tied", "not a house rule of Quartet"),
        ("-o a.html --rules trumps --preset go-fish", "not for Trumps"),
        ("-o a.html --rules trumps --players 99", "99"),
        ("-o a.html --bleed nan", "bleed must be from 0 to 5"),
        ("-o a.html --dpi 600", "--dpi is the resolution of --png"),
        ("-o a.png", "a folder and --png"),
        ("-o a.pdf --png", "give -o a folder"),
        ("-o a --png --shift 1 1", "are for pages"),
    ],
)
def test_a_flag_that_cannot_be_followed_is_an_error_and_nothing_is_written(run, flags, cause):
    ran = run(f"print cars {flags}")
    assert ran.status and cause in ran.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("flags", ["-o cards.pdf", "-o cards --png"])
def test_without_the_extra_the_error_names_it(run, monkeypatch, flags):
    monkeypatch.setitem(sys.modules, "typst", None)
    ran = run(f"print cars {flags}")
    assert ran.status == 1 and "its 'print' extra" in ran.err


@pytest.mark.heavy
def test_print_writes_a_pdf(run, cars):
    assert "flipped on the long edge" in run("print cars -o cards.PDF --backs").out
    assert Path("cards.PDF").read_bytes() == print_pdf(cars, backs=True)


@pytest.mark.heavy
def test_pngs_replace_earlier_ones_and_never_a_photo(run, cars):
    for dpi in (30, 40):
        assert run(f"print cars -o new/cards --png --dpi {dpi}").status == 0
    written = {path.stem: path.read_bytes() for path in Path("new/cards").iterdir()}
    assert written == card_pngs(cars, dpi=40)

    cardrules.save_deck(Deck("d", [Card("A1", "Ox")]), "small.toml")
    Path("new/cards/mine.png").write_bytes(png())
    said = run("print small.toml -o new/cards --png --dpi 30").err
    assert "earlier pack: A2.png" in said and "mine.png" not in said

    Path("H4.png").write_bytes(png())
    ran = run("print cars -o . --png --dpi 30")
    assert ran.status == 2 and "H4.png is not a card that print wrote" in ran.err
    assert [path.read_bytes() for path in Path().glob("*.png")] == [png()]
