import string
import tomllib
from importlib.resources import files

import pytest

from cardrules import CardRulesError, Stat
from cardrules.present import format_value, languages, phrase


def fields_by_message(table, path=()):
    if isinstance(table, str):
        assert table.strip()
        return {path: {field for _, field, _, _ in string.Formatter().parse(table) if field}}
    return {
        message: fields
        for key, value in table.items()
        for message, fields in fields_by_message(value, (*path, key)).items()
    }


def messages(lang):
    file = files("cardrules.present.words") / "locales" / f"{lang}.toml"
    return fields_by_message(tomllib.loads(file.read_text(encoding="utf-8")))


def test_the_languages_are_greek_and_english():
    assert languages() == ("el", "en")


@pytest.mark.parametrize("lang", [lang for lang in languages() if lang != "en"])
def test_a_language_has_every_message_with_the_same_fields(lang):
    assert messages(lang) == messages("en")


@pytest.mark.parametrize(
    ("value", "english", "greek"),
    [
        (12.5, "12.5 kg", "12,5 kg"),
        (9.0, "9 kg", "9 kg"),
        (1977, "1977 kg", "1977 kg"),
        (10_000, "10,000 kg", "10.000 kg"),
        (-1234567.25, "-1,234,567.25 kg", "-1.234.567,25 kg"),
        (0.1 + 0.2, "0.3 kg", "0,3 kg"),
        (-0.0, "0 kg", "0 kg"),
        (0.00005, "0.00005 kg", "0,00005 kg"),
        (1.898e27, "1.898 × 10²⁷ kg", "1,898 × 10²⁷ kg"),
        (10**30, "1 × 10³⁰ kg", "1 × 10³⁰ kg"),
        (9.1e-31, "9.1 × 10⁻³¹ kg", "9,1 × 10⁻³¹ kg"),
        (None, "–", "–"),
    ],
)
def test_a_value_is_written_as_its_language_writes_it(value, english, greek):
    assert format_value(value, Stat("mass", unit="kg")) == english
    assert format_value(value, Stat("mass", unit="kg"), lang="el") == greek


@pytest.mark.heavy
def test_a_numpy_integer_is_written_as_a_plain_one():
    import numpy as np

    test_a_value_is_written_as_its_language_writes_it(np.int64(3), "3 kg", "3 kg")


@pytest.mark.parametrize(("unit", "written"), [("", "5"), ("%", "5%"), ("\x1bm", "5 \ufffdm")])
def test_a_unit_follows_the_number(unit, written):
    assert format_value(5, Stat("x", unit=unit)) == written


@pytest.mark.parametrize(
    ("value", "stat", "lang", "message"),
    [
        (1, Stat("x"), "../en", "one of 'el', 'en'"),
        (1, "x", "en", "deck.stat"),
        (float("nan"), Stat("x"), "en", "not a finite number"),
    ],
)
def test_a_bad_argument_is_named(value, stat, lang, message):
    with pytest.raises(CardRulesError, match=message):
        format_value(value, stat, lang=lang)


def test_a_phrase_is_counted_filled_in_and_cleaned():
    assert phrase("words.cards", 1) == "1 card"
    assert phrase("words.cards", 2, lang="el") == "2 κάρτες"
    assert phrase("words.card", code="A1", name="{x}\x1b") == "A1 {x}\ufffd"


@pytest.mark.parametrize(
    ("arguments", "fields", "message"),
    [
        (["words.nothing"], {}, "no message"),
        (["words"], {}, "no message"),
        ([3], {}, "key"),
        (["words.cards"], {}, "count"),
        (["words.cards"], {"count": 2}, "after the key"),
        (["words.card"], {"code": "A1"}, "name"),
    ],
)
def test_a_phrase_that_cannot_be_made_is_an_error(arguments, fields, message):
    with pytest.raises(CardRulesError, match=message):
        phrase(*arguments, **fields)
