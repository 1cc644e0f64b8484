import re

import pytest

from cardrules import CardRulesError, Stat
from cardrules.core.text import fold
from cardrules.present import format_value, languages, phrase
from cardrules.present.cards.artwork import wrap
from cardrules.present.words.language import built_in

COMMANDS = ("hint", "help", "undo", "resign", "quit")


def test_there_are_seven_languages_each_with_its_own_name():
    assert {lang: phrase("language.name", lang=lang) for lang in languages()} == {
        "de": "Deutsch",
        "el": "Ελληνικά",
        "en": "English",
        "es": "Español",
        "fr": "Français",
        "nl": "Nederlands",
        "pt": "Português (Brasil)",
    }


@pytest.mark.parametrize("lang", languages())
def test_the_words_that_a_player_is_told_to_type_are_understood(lang):
    for command in COMMANDS:
        word = phrase(f"typed.{command}", lang=lang).split()[0]
        assert word in phrase("command.welcome", lang=lang)
        if command != "help":
            assert phrase(f"command.help_{command}", lang=lang).startswith(word)


@pytest.mark.parametrize("lang", languages())
def test_no_typed_word_has_two_meanings_even_beside_english(lang):
    meanings = {}
    for key in (*COMMANDS, "yellow", "red", "fillers"):
        for word in f"{phrase(f'typed.{key}', lang=lang)} {phrase(f'typed.{key}')}".split():
            assert meanings.setdefault(fold(word), key) == key


def test_french_holds_its_marks_to_their_words_with_no_break_spaces():
    for name, table in built_in("fr").tables.items():
        for message in table.values() if name != "typed" else ():
            for text in message.values() if isinstance(message, dict) else [message]:
                assert not re.search("[^\u00a0][:»]|«[^\u00a0]|[^\u202f][;?!%]", text), text


@pytest.mark.parametrize(
    ("lang", "none", "large", "share"),
    [
        ("de", "0 Karten", "1.234.567,5 m", "7,5\u00a0%"),
        ("el", "0 κάρτες", "1.234.567,5 m", "7,5%"),
        ("en", "0 cards", "1,234,567.5 m", "7.5%"),
        ("es", "0 cartas", "1.234.567,5 m", "7,5\u00a0%"),
        ("fr", "0 carte", "1\u202f234\u202f567,5 m", "7,5\u202f%"),
        ("nl", "0 kaarten", "1.234.567,5 m", "7,5%"),
        ("pt", "0 carta", "1.234.567,5 m", "7,5%"),
    ],
)
def test_each_language_counts_and_writes_numbers_in_its_own_way(lang, none, large, share):
    assert phrase("words.cards", 0, lang=lang) == none
    assert format_value(1234567.5, Stat("x", unit="m"), lang=lang) == large
    assert format_value(7.5, Stat("x", unit="%"), lang=lang) == share


@pytest.mark.heavy
@pytest.mark.parametrize("lang", languages())
def test_numbers_and_plurals_are_those_of_the_unicode_cldr(lang):
    from babel import Locale, numbers

    for value in (0.25, 12345, -1234567.25):
        assert format_value(value, Stat("x"), lang=lang) == numbers.format_decimal(
            value, locale=lang
        )
    share = format_value(25, Stat("x", unit="%"), lang=lang)
    # Babel's French has the wide no-break space here, and French printers set the narrow one.
    assert share.replace("\u202f", "\u00a0") == numbers.format_percent(0.25, locale=lang)
    for count in range(1200):
        assert built_in(lang).plurals.form(count) == Locale(lang).plural_form(count)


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
        (1, Stat("x"), "../en", "one of 'de', 'el', 'en'"),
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
        (["words.cards"], {}, "count"),
        (["words.cards"], {"count": 2}, "after the key"),
        (["words.card"], {"code": "A1"}, "name"),
    ],
)
def test_a_phrase_that_cannot_be_made_is_an_error(arguments, fields, message):
    with pytest.raises(CardRulesError, match=message):
        phrase(*arguments, **fields)


def test_a_card_does_not_break_a_line_at_a_no_break_space():
    assert list(wrap("un pli\u00a0: qui\u202f?", 2.6)) == ["un", "pli\u00a0:", "qui\u202f?"]
