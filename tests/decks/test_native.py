"""The library's own format, and a stat of ranked words in every place that a deck goes."""

import json
import pickle
from pathlib import Path

import attrs
import jsonschema
import pytest

import cardrules
from cardrules import Card, Deck, DeckError, DeckWarning, Stat, load_deck, save_deck
from cardrules.present import format_value

BOATS = (Path(__file__).parent / "samples" / "pack.toml").read_text("utf-8")


def test_a_text_may_lack_the_language_but_the_whole_file_may_not(load):
    deck = load(BOATS.replace('el = "Ιστιοφόρα"', 'de = "Segel"'), "boats.toml", lang="el")
    assert (deck.name, deck.family_names["A"]) == ("Βαρκούλες", "Sail")
    with pytest.raises(DeckError, match="no names in 'fr'"):
        load(BOATS, "boats.toml", lang="fr")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 3", "format is 3"),
        ("format = 1", "", "start it with 'format = 1'.*save the cards as CSV"),
        ("format = 1", 'type = "record"', "this is a saved game"),
        ("yellow =", "yelow =", "no field 'yelow'"),
        ("speed = 15", "sped = 15", "card A2 has a value for 'sped'"),
        ("speed = 15", "speed = nan", "not a finite number"),
        ("speed = 15", "speed = true", "not a finite number"),
        ('"low"', '"less"', "better must be one of"),
        ("A2 =", "A1 =", r"line \d+"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(load, old, new, message):
    with pytest.raises(DeckError, match=rf"boats\.toml.*{message}"):
        load(BOATS.replace(old, new), "boats.toml")


def test_the_librarys_format_forgives_spaces_and_letter_case(load):
    rough = "\ufeff" + BOATS.replace("\n", "  \r")
    for old, new in [
        ("name =", "Name\xa0="), ("[cards]", "[CARDS]"), ('"low"', '"Low "'), ("A1 =", "a1 ="),
        ("speed = 12", "SPEED = 12"), ('"Gull"', '" Gull "'), ("A = {", "a = {"), ("en =", "EN ="),
    ]:  # fmt: skip
        assert old in rough
        rough = rough.replace(old, new)
    assert load(rough, "deck.toml") == load(BOATS, "deck.toml")


def test_the_librarys_own_format_has_no_columns_to_choose():
    with pytest.raises(DeckError, match="family_column= is for a table"):
        load_deck("cars", family_column="Country")


PACE = Stat("Pace", ranks=["slow", "=fast", "n/a"])
CARDS = [Card(f"A{n}", f"Sir {n}", {"Pace": n if n < 4 else None, "Arm": n}) for n in (1, 2, 3, 4)]
KNIGHTS = Deck("knights", CARDS, [PACE, Stat("Arm")])


def test_ranks_are_outside_a_match_and_outside_the_repr_of_a_plain_stat():
    assert Stat.__match_args__ == ("key", "name", "unit", "better")
    assert repr(Stat("v")) == "Stat(key='v', name='v', unit='', better='high')"
    assert repr(PACE).endswith("better='high', ranks=('slow', '=fast', 'n/a'))")
    assert pickle.loads(pickle.dumps(PACE)) == attrs.evolve(PACE) == PACE != Stat("Pace")


def test_a_rank_is_shown_as_its_word():
    shown = [format_value(value, PACE) for value in (1, 2.0, 1.5, 0, None)]
    assert shown == ["slow", "=fast", "1.5", "0", "–"]


@pytest.mark.parametrize("suffix", [".toml", ".json"])
def test_a_file_keeps_the_ranks(tmp_path, suffix):
    save_deck(KNIGHTS, path := tmp_path / f"knights{suffix}")
    assert load_deck(path) == KNIGHTS


def test_csv_has_the_words_and_a_warning_says_how_to_load_them(tmp_path):
    with pytest.warns(DeckWarning, match=r"hold the order of the ranks \(load .*'n/a'\]\}\)\. "):
        save_deck(KNIGHTS, path := tmp_path / "knights.csv")
    assert load_deck(path, ranks={"Pace": PACE.ranks}) == KNIGHTS


def test_only_a_deck_with_ranks_is_format_2_and_the_schema_takes_both(cars):
    for deck, version in ((cars, 1), (KNIGHTS, 2)):
        data = cardrules.to_data(deck)
        assert data["format"] == version and ("ranks" in json.dumps(data)) == (version == 2)
        jsonschema.validate(data, cardrules.records.schema("deck"))
        assert cardrules.from_data(data, Deck) == deck


def test_a_record_keeps_the_ranks():
    text = cardrules.dumps(cardrules.Game(cardrules.deal("trumps", KNIGHTS, seed=1)))
    jsonschema.validate(json.loads(text), cardrules.records.schema("record"))
    assert cardrules.loads(text).state.deck == KNIGHTS


def test_ranks_may_be_in_several_languages_but_not_in_format_1(load):
    text = """name = "Knights"
    stats.pace.ranks = [{ en = "slow", el = " αργός" }, "ok"]
    cards.A1 = { name = "Odo", values.pace = 1 }"""
    assert load(f"format = 2\n{text}", "a.toml", lang="el").stats[0].ranks == ("αργός", "ok")
    with pytest.raises(DeckError, match="start it with 'format = 2'"):
        load(f"format = 1\n{text}", "a.toml")
