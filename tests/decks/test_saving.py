"""`save_deck`, in each format."""

import csv
import os
import stat
import warnings
from pathlib import Path

import attrs
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from cardrules import Card, Deck, DeckError, DeckWarning, Stat, deck_names, load_deck, save_deck

HOSTILE = [
    "=1+1", "+x", "-", "@a", "'=a", "'", 'a"b', "a,b", "a;b", "a\nb", "n/a", "1,200", "12", "true",
    "Total", "Yellow card", "red", "# a long comment", "a.png", "A1", "name", "Number", "Family",
    "super trump", "Γλάρος", "\\u0041", "<b>", "sep=;", "a (b)", "inf",
    "Old Gadsby[1]", "a†", "Rank", "top_speed", "Unit", "m", "Serial no.",
]  # fmt: skip
any_text = st.sampled_from([*HOSTILE, " a ", "a\r", "\x7f", "\0", "e\u0301", "a ↓"]) | st.text(
    st.characters(codec="utf-8"), min_size=1, max_size=6
).filter(str.strip)
numbers = st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)


@st.composite
def decks(draw, text, codes, *, plain=False):
    """With `plain`, a deck that has only what CSV has a place for."""
    keys = draw(
        st.lists(text.filter(lambda key: not plain or "\n" not in key), unique=True, max_size=3)
    )
    stats = [
        Stat(
            key,
            None if plain else draw(text),
            draw(st.sampled_from(["", "kg", "l/100 km"]) if plain else st.just("") | text),
            draw(st.sampled_from(["high", "low"])),
        )
        for key in keys
    ]
    cards = [
        Card(
            code,
            draw(text),
            {key: draw(numbers | st.sampled_from([1.234, 12.5, -1])) for key in keys},
            super_trump=draw(st.booleans()),
            image=draw(st.none() | (st.sampled_from(["a.png", "=a", "12"]) if plain else text)),
            info=draw(st.dictionaries(text, text, max_size=2)),
        )
        for code in draw(st.lists(st.sampled_from(codes), unique=True, min_size=1, max_size=4))
    ]
    return Deck(
        "deck" if plain else draw(text),
        cards,
        stats,
        family_names=draw(st.dictionaries(st.sampled_from([c.family for c in cards]), text)),
        yellow=draw(st.integers(0, 2)),
        red=draw(st.integers(0, 2)),
        source=None if plain else draw(st.none() | text),
    )


any_deck = decks(any_text, ["A1", "A2", "a1", "Γ3", "6D", "6a", "10B", "AA12"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saved")


@pytest.mark.heavy
@given(any_deck)
def test_toml_and_json_load_back_as_an_equal_deck(folder, deck):
    for path in (folder / "deck.toml", folder / "deck.json"):
        save_deck(deck, path)
        assert load_deck(path) == deck


@pytest.mark.heavy
@given(decks(st.sampled_from(HOSTILE), ["A1", "A2", "Γ3", "6D", "10B", "AA12"], plain=True))
def test_csv_loads_back_as_an_equal_deck_and_has_no_formula(folder, deck):
    save_deck(deck, folder / "deck.csv")
    assert load_deck(folder / "deck.csv") == deck
    with open(folder / "deck.csv", encoding="utf-8-sig", newline="") as file:
        for cell in (cell for row in csv.reader(file) for cell in row):
            assert not cell.startswith(("=", "+", "-", "@")) or float(cell) <= 0


@pytest.mark.heavy
@given(any_deck)
def test_csv_warns_just_when_it_loses_something(folder, deck):
    deck = attrs.evolve(deck, name="deck", source=None)
    with warnings.catch_warnings(record=True, action="always", category=DeckWarning) as caught:
        try:
            save_deck(deck, folder / "deck.csv")
        except DeckError:
            reject()
        warned = bool(caught)
        assert (load_deck(folder / "deck.csv") != deck) == warned


@pytest.mark.parametrize("name", deck_names())
def test_csv_keeps_the_cards_of_a_built_in_deck_and_says_what_it_lost(tmp_path, name):
    deck = load_deck(name, lang="el")
    with pytest.warns(DeckWarning, match="the deck's name.*the source; the names.* of the stats"):
        save_deck(deck, tmp_path / "deck.csv")
    loaded = load_deck(tmp_path / "deck.csv")
    assert (loaded.cards, loaded.family_names) == (deck.cards, deck.family_names)


def test_a_read_only_file_is_not_replaced(tmp_path, cars):
    (path := tmp_path / "deck.toml").write_text("the old deck", "utf-8")
    path.chmod(stat.S_IREAD)
    try:
        with pytest.raises(DeckError, match=r"deck\.toml cannot be written: it is read-only"):
            save_deck(cars, path)
        assert path.read_text("utf-8") == "the old deck" and list(tmp_path.iterdir()) == [path]
    finally:
        path.chmod(stat.S_IREAD | stat.S_IWRITE)  # or Windows could not remove it


@pytest.mark.parametrize("suffix", ["toml", "json"])
def test_a_built_in_deck_is_saved_whole_with_the_same_line_ends_everywhere(tmp_path, cars, suffix):
    save_deck(cars, path := tmp_path / f"deck.{suffix}")
    assert load_deck(path) == cars and b"\r" not in path.read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="it needs symbolic links and POSIX file modes")
def test_saving_keeps_a_link_and_the_permissions(tmp_path, cars):
    (target := tmp_path / "target.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(target)
    save_deck(cars, link)
    assert load_deck(target) == cars and link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("path", "message"),
    [("a.xlsx", "end the path in .toml"), ("no/a.toml", "cannot be written"), (3, "give the path")],
)
def test_a_bad_path_is_an_error(tmp_path, cars, monkeypatch, path, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(DeckError, match=message):
        save_deck(cars, path)


def test_a_deck_that_would_not_load_is_not_written(tmp_path):
    wide = Deck("Wide", [Card("A1", "Gull")], [Stat(f"s{n}") for n in range(201)])
    with pytest.raises(DeckError, match="more than 200 stats"):
        save_deck(wide, tmp_path / "deck.json")
    with pytest.raises(DeckError, match="CSV cannot hold this deck"):
        save_deck(Deck("deck", [Card("A1", "Gull"), Card("a1", "Tern")]), tmp_path / "deck.csv")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", ["toml", "json"])
def test_a_deck_saved_as_format_1_loads_in_every_release(suffix):
    assert load_deck(Path(__file__).parent / "format_1" / f"boats.{suffix}") == Deck(
        "Toy boats",
        [
            Card("Γ2", "Γλάρος", {"speed": 12, "dry weight": 80.5}, info={"Built": "Syros"}),
            Card("A1", "Tern", {"speed": 15}, super_trump=True, image="tern.png"),
        ],
        [Stat("speed", "Speed", "km/h"), Stat("dry weight", better="low")],
        family_names={"A": "Sail"},
        yellow=1,
        red=2,
        source="Invented values.",
    )


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_loses_nothing(tmp_path, cars, monkeypatch, step):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "deck.toml").write_text("the old deck", "utf-8")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(DeckError, match="No space left"):
        save_deck(cars, path)
    assert path.read_text("utf-8") == "the old deck" and list(tmp_path.iterdir()) == [path]


def test_csv_keeps_a_name_that_was_made_of_a_key(load, tmp_path):
    deck = load("Name,Miles_per_Gallon ↓,v\nGull,3,1\nTern,4,2")
    save_deck(deck, tmp_path / "deck.csv")
    assert load_deck(tmp_path / "deck.csv") == deck and deck.stats[0].name == "Miles per Gallon"
