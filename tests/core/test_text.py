import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardRulesError
from cardrules.core.text import columns, fold
from cardrules.present import clean_text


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


@pytest.mark.parametrize(
    ("text", "width"),
    [("Ann", 3), ("日本", 4), ("\uff21", 2), ("e\u0301", 1), ("1\u20e3", 1), ("a\u200db", 2)],
)
def test_a_wide_letter_takes_two_columns_and_a_mark_none(text, width):
    assert columns(text) == width


def test_a_ligature_can_be_typed_as_its_two_letters():
    assert fold("Dame de CŒUR") == "damedecoeur"
