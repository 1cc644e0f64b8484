import shutil
import sys
from pathlib import Path

import pytest

import cardrules
from cardrules import Card, Deck, quartet, trumps
from cardrules.present import Design, card_pngs, print_pdf, print_sheet
from tests.present.awkward import png


def test_print_writes_the_sheet_and_replaces_an_earlier_one(run):
    Path("cards.html").write_text("old")
    assert run("print cars -o cards.html --lang el --paper letter --backs").status == 0
    sheet = print_sheet(
        cardrules.load_deck("cars", lang="el"), lang="el", paper="Letter", backs=True
    )
    assert Path("cards.html").read_text(encoding="utf-8") == sheet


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


def test_each_flag_reaches_the_sheet(run):
    Path("back.png").write_bytes(png())
    deck = Deck("d", [Card("A1", "Ox", image="back.png", info={"Fact": "It is strong."})])
    cardrules.save_deck(deck, "deck.toml")
    flags = "--theme night --flavour Fact --back-picture back.png --no-crop --bleed 2 --shift -1 .5"
    assert run(f"print deck.toml -o cards.html {flags}").status == 0
    design = Design(theme="night", flavour="Fact", back="back.png", crop=False, bleed=2)
    sheet = print_sheet(deck, images=".", backs=True, design=design, shift=(-1, 0.5))
    assert Path("cards.html").read_text(encoding="utf-8") == sheet


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--rules trumps --rules quartet", [trumps.Rules(), quartet.Rules()]),
        (
            "--rules trumps --rules quartet --preset 7-familles --preset supertrumpf "
            "--ties everyone --no-lucky-draw",
            [trumps.Rules(choose_from=3), quartet.Rules(after_miss="next", hand_size=6)],
        ),
        (
            "--rules trumps --rules quartet --end first_out --bluff",
            [trumps.Rules(end="first_out"), quartet.Rules(end="first_out", bluff=True)],
        ),
        ("--rules quartet --players 2", [quartet.Rules(hand_size=7)]),
        ("--rules trumps --preset supertrumpf --ties everyone", [trumps.Rules(choose_from=3)]),
    ],
)
def test_the_rules_card_follows_the_flags(run, cars, flags, rules):
    assert run(f"print cars -o cards.html {flags}").status == 0
    assert Path("cards.html").read_text(encoding="utf-8") == print_sheet(cars, rules=rules)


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
