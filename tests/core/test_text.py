"""Text that is made safe to show, and names that are found though they were typed loosely."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, CardRulesError, Deck, Stat, quartet, trumps
from cardrules.deduction import Notes, ReportError
from cardrules.present import clean_text, read_move


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("\x1b[2JAnn", "\ufffd[2JAnn"),
        ("\x9b31m\x07\x08\x7f", "\ufffd31m\ufffd\ufffd\ufffd"),
        ("Ann\r\nBob\twins\u2028", "Ann Bob wins "),
        ("\u202eAnn\u2066\u200f", "Ann"),
        ("\ud800\uffff", "\ufffd\ufffd"),
    ],
)
def test_control_codes_are_made_harmless(text, clean):
    assert clean_text(text) == clean


@pytest.mark.parametrize("text", ["Άννα  <b>&'", "👩\u200d🚀", "می\u200cخواهم", ""])
def test_ordinary_text_is_left_alone(text):
    assert clean_text(text) == text


def test_no_character_of_unicode_comes_out_as_a_control_or_an_override():
    clean = clean_text("".join(map(chr, range(0x10000))))
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, clean))
    overrides = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert not overrides & set(map(unicodedata.bidirectional, clean))


@given(st.text())
def test_cleaning_twice_changes_nothing_more(text):
    assert clean_text(clean_text(text)) == clean_text(text)


def test_only_text_can_be_cleaned():
    with pytest.raises(CardRulesError, match="only text can be cleaned, not 7"):
        clean_text(7)


@pytest.fixture
def notes(cars):
    names = ["Ann", "日本", "Zoe\u0308\u200d\u20e3 Meyer"]
    return Notes(cars, 3, 0, [card.code for card in cars][::3], names=names)


def test_a_wide_letter_takes_two_columns_and_an_accent_none(notes):
    heads, first_row = str(notes).splitlines()[:2]
    assert len(heads) + len("日本") - len("\u0308\u200d\u20e3") == len(first_row)


def test_a_whole_name_wins_over_the_start_of_a_longer_one(cars):
    view = quartet.start(cars, [["A1"], ["A2"], ["A3", "A4"]]).view(0)
    assert read_move("ann A2", view, names=["Ben", "Anna", "Ann"]) == quartet.Ask(2, "A2")


def test_the_later_words_of_a_name_may_be_run_together(cars):
    notes = Notes(cars, 2, 0, "A1 A2 B1 B2 C1 C2 D1", names=["Ann", "Annie de la Rue"])
    assert notes.read("ann delar A3 no") == notes.asked(0, 1, "A3", hit=False)


def test_a_later_word_finds_a_name_and_a_mistyped_one_gets_the_nearest(notes):
    assert notes.read("ann meyer A2 no") == notes.asked(0, 2, "A2", hit=False)
    for typed, near in ("mayer", ["Meyer"]), ("anm", ["Ann"]), ("qqq", []):
        with pytest.raises(ReportError) as caught:
            notes.read(f"{typed} 日本 A2 no")
        assert [name for name in ("Ann", "Meyer") if name in str(caught.value)] == near


def test_a_whole_name_wins_over_a_longer_name_that_starts_with_it():
    stats = [Stat("a", "Power"), Stat("b", "Power to weight")]
    deck = Deck("Two", [Card("A1", "One"), Card("A2", "Two")], stats)
    view = trumps.start(deck, [["A1"], ["A2"]]).view(0)
    assert read_move("power", view) == trumps.Call("a")
    assert read_move("power t", view) == trumps.Call("b")


@pytest.mark.parametrize(("name", "typed"), [("Ayı", "AYI"), ("Orzeł", "orzel"), ("Søl", "sol")])
def test_a_letter_with_a_stroke_or_without_its_dot_can_be_typed_plainly(name, typed):
    assert Deck("One", [Card("A1", name), Card("A2", "Other")]).find(typed).code == "A1"
