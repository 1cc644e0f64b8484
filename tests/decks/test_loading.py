"""Sources, encodings, options, limits and damage, whatever the format."""

import contextlib
import io
import json
import subprocess
import sys
from itertools import repeat
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import Card, Deck, DeckError, DeckWarning, explain_deck, load_deck, save_deck
from tests.decks.importing.test_workbook import ROWS, workbook

SAMPLES = Path(__file__).parent / "samples"
CONTENTS = [path.read_bytes() for path in sorted(SAMPLES.glob("*-*.*sv"))] + [
    *((SAMPLES / name).read_bytes() for name in ("pack.toml", "nested.json", "spaces.txt")),
    workbook(ROWS),
]
BOATS = "Name,Speed (km/h),Weight (kg),Yard\nGull,12,80,Syros\nTern,15,95,Chios\n"


@pytest.mark.parametrize("source", ["cars", SAMPLES / "pack.toml"], ids=["built in", "toml"])
def test_the_librarys_format_loads_without_the_importer(source):
    code = "import sys, cardrules; cardrules.load_deck(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", code, source]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert "cardrules.decks.native" in loaded and "cardrules.decks.importing" not in loaded


@pytest.mark.parametrize("name", ["pack.toml", "nested.json", "greek-excel.csv", "spaces.txt"])
def test_an_open_file_needs_no_name(name):
    deck, content = load_deck(SAMPLES / name, name="Ours"), (SAMPLES / name).read_bytes()
    assert load_deck(io.BytesIO(content), name="Ours") == deck
    assert load_deck(io.StringIO(content.decode()), name="Ours") == deck
    with open(SAMPLES / name, "rb") as file:
        assert load_deck(file) == load_deck(SAMPLES / name) and not file.closed


def test_a_stream_that_comes_in_pieces_is_read_to_its_end(load):
    class Slow(io.BytesIO):
        def read(self, size):
            return super().read(5)

    assert load_deck(Slow(BOATS.encode()), name="deck") == load(BOATS)


@pytest.mark.parametrize(
    ("source", "cure"),
    [
        *((source, None) for source in (None, 3, [], [1], "a\0b", ".", {1: 2})),
        (b"name,speed", "BytesIO"),
        ("carz", "carz.*'cars'"),
        (io.StringIO(), r"seek\(0\)"),
        (repeat({"name": "Gull"}), "10,000 cards"),
    ],
)
def test_a_source_that_is_no_deck_is_an_error(source, cure):
    with pytest.raises(DeckError, match=cure):
        load_deck(source)


@pytest.mark.parametrize(
    ("name", "encoding", "line"),
    [("Möwe", "cp1252", 2), ("Κύμα", "cp1253", 2), ("Gull", "utf-16", 1), ("Gull", "utf-16-be", 1)],
)
def test_text_that_is_not_utf_8_is_refused_with_its_line_and_both_cures(load, name, encoding, line):
    content = f"name,speed\r{name},12\r".encode(encoding)
    with pytest.raises(DeckError, match=f"line {line}: .*CSV UTF-8.*encoding=.*utf-16"):
        load(content)
    assert load(content, encoding=encoding)["A1"].name == name


def test_a_byte_order_mark_wins_over_the_encoding_that_is_given(load):
    assert load("\ufeffname\nMöwe", encoding="cp1252")["A1"].name == "Möwe"


def test_the_data_of_a_deck_loads_as_json_or_as_it_is(load, cars):
    data = cardrules.to_data(cars)
    assert load_deck(data) == load(json.dumps(data, sort_keys=True), "deck.json") == cars


def test_options_override_the_file(load):
    deck = load(
        BOATS, name="Ours", lower_wins=["weight"], ignore=["Speed (km/h)", "Yard"],
        super_trump="tern", yellow=1, red=2,
    )  # fmt: skip
    assert [(stat.key, stat.better) for stat in deck.stats] == [("Weight", "low")]
    assert (deck.name, deck.yellow, deck.red, deck["A2"].info) == ("Ours", 1, 2, {})
    assert [card.super_trump for card in deck] == [False, True]


def test_options_change_a_built_in_deck_and_leave_the_original(cars):
    deck = load_deck("cars", lower_wins="Power", ignore="fuel", super_trump=["a2", "B2"], yellow=0)
    assert deck.stat("power").better == "low" and "fuel" not in deck["A1"].values
    assert [card.code for card in deck if card.super_trump] == ["A2", "B2"] and deck.yellow == 0
    assert load_deck("cars") == cars != deck


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lower_wins": ["Mass"]}, "'Mass'.*choose from 'Name', 'Speed"),
        ({"lower_wins": "Name"}, "it has no numbers$"),
        ({"super_trump": "Gul"}, "did you mean A1"),
        ({"decimal": ";"}, "decimal must be one of"),
        ({"encoding": "greek7"}, "no text encoding called"),
        ({"columns": "name,speed"}, "columns must be a list"),
        ({"ignore": [1]}, "must be text"),
        ({"yellow": -1}, "whole number"),
    ],
)
def test_a_bad_option_is_an_error(load, options, message):
    with pytest.raises(DeckError, match=message):
        load(BOATS, **options)


def test_a_warning_points_at_the_caller():
    with pytest.warns(DeckWarning) as caught:
        load_deck(SAMPLES / "one-odd-cell.tsv")
    assert caught[0].filename == __file__


def wide(stats):
    return "name" + "".join(f",s{n}" for n in range(stats)) + "\nGull" + ",1" * stats


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: "name\n" + "a" * 2**24, "16 MB"),
        (lambda: "name,v\n" + "a,1\n" * 10_001, "10,000 cards"),
        (lambda: "name,v\n" + "a,1\n" * 1_000_000, "10,000 cards"),
        (lambda: json.dumps({"format": 1, "cards": [{}] * 10_001}), "10,000 cards"),
        (lambda: wide(201), "200 stats"),
        (lambda: wide(5_000), "1,000 columns"),
        (lambda: "[" * 21 + "]" * 21, "20 deep"),
        (lambda: "[" * 100_000, "20 deep"),
        (lambda: "[" + "[[]]," * 500_000, "1,000,000 lists"),
        (lambda: "[[" + "0," * 4_000_001, "4,000,000 values"),
        (lambda: "format = 1\n" + "a.b = 1\n" * 250_001, "250,000 lists and tables"),
        (lambda: "format = " + "1" * 100_000, "4,300 digits"),
        (lambda: "format = 1\n" + "'\"'." * 15_000 + "a = 1", "20 deep"),
        (lambda: "format = 1\nb = { " + "a." * 100_000 + "a = 1 }", "20 deep"),
    ],
)
def test_a_file_past_a_limit_is_refused(load, content, message):
    with pytest.raises(DeckError, match=message):
        load(content(), "deck.txt")


@pytest.mark.heavy
def test_a_file_at_the_limits_loads(load):
    assert len(load(wide(200)).stats) == 200
    assert len(load("name,v\n" + "a,1\n" * 10_000 + "Red card,\n")) == 10_000


def gives_a_deck_or_a_deck_error(source):
    with contextlib.suppress(DeckError):
        assert isinstance(explain_deck(source).deck, Deck)


SCRAPS = st.binary(max_size=3) | st.sampled_from(
    [*(bytes([byte]) for byte in b"\",;\t \n[]{}()=.-#'09"), "↓".encode(), "²".encode(), b"\\ud800"]
)


@given(st.sampled_from(CONTENTS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), SCRAPS)))
def test_a_damaged_file_gives_no_other_exception(content, damage):
    for where, size, scrap in damage:
        at = int(where * len(content))
        content = content[:at] + scrap + content[at + size :]
    gives_a_deck_or_a_deck_error(io.BytesIO(content))


WORDS = st.sampled_from(
    ["name", "code", "id", "family", "number", "cards", "stats", "values", "value", "key", "en",
     "format", "unit", "better", "low", "lowerWins", "image", "trump", "A1", "1,200", "", "x"]
) | st.text(max_size=3)  # fmt: skip
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@pytest.mark.heavy
@given(st.sampled_from(["../format_1/boats.json", "nested.json", "flat.json"]), JSON, st.data())
def test_json_with_any_part_replaced_gives_no_other_exception(name, junk, data):
    holder = whole = [json.loads((SAMPLES / name).read_bytes())]
    key = 0
    while isinstance(part := holder[key], list | dict) and part and data.draw(st.integers(0, 4)):
        keys = list(part) if isinstance(part, dict) else range(len(part))
        holder, key = part, data.draw(st.sampled_from(keys))
    holder[key] = junk
    gives_a_deck_or_a_deck_error(io.StringIO(json.dumps(whole[0])))
    gives_a_deck_or_a_deck_error(whole[0] if isinstance(whole[0], dict) else {})


@given(st.lists(st.lists(WORDS | st.sampled_from(["1", "2", "B", "-"]), max_size=4), max_size=5))
def test_any_table_gives_no_other_exception(rows):
    text = "\n".join(",".join(row) for row in rows)
    gives_a_deck_or_a_deck_error(io.StringIO(text))
    gives_a_deck_or_a_deck_error([dict(zip(rows[0], r, strict=False)) for r in rows[1:]])


@pytest.mark.heavy
def test_brackets_and_dots_inside_a_text_count_towards_no_limit(tmp_path):
    deck = Deck("deck", [Card("A1", "Gull", info={"Art": '\\"[{.' * 600_000})], [])
    for path in (tmp_path / "deck.json", tmp_path / "deck.toml"):
        save_deck(deck, path)
        assert load_deck(path) == deck


def test_a_utf_8_byte_order_mark_overrides_the_encoding_and_the_decision_says_so():
    content = "name,speed\nŻubr,1\nOrzeł,2".encode("utf-8-sig")
    read = explain_deck(io.BytesIO(content), name="Zoo", encoding="cp1250")
    (decision,) = [each for each in read.decisions if each.topic == "encoding"]
    assert [card.name for card in read.deck] == ["Żubr", "Orzeł"]
    assert "byte-order mark" in decision.reason and not decision.option
