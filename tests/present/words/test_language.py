"""The built-in languages, and a user's own."""

import re
import tomllib
from fractions import Fraction
from importlib.resources import files
from pathlib import Path

import pytest

from cardrules import CardRulesError, DeckError, DeckWarning, Stat, load_deck, present, quartet
from cardrules.core.text import fold
from cardrules.present import describe, format_value, languages, load_language, phrase

LOCALES = files("cardrules.present.words") / "locales"
COMMANDS = ("hint", "help", "undo", "resign", "quit")


def test_there_are_seven_languages_each_with_its_own_name():
    assert languages() == ("de", "el", "en", "es", "fr", "nl", "pt")
    assert len({phrase("language.name", lang=lang) for lang in languages()}) == 7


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
    for name, table in tomllib.loads((LOCALES / "fr.toml").read_text("utf-8")).items():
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
        expected = numbers.format_decimal(value, locale=lang)
        assert format_value(value, Stat("x"), lang=lang) == expected
    price = numbers.format_currency(12345.5, "EUR", locale=lang).replace("\u00a0", " ")
    assert format_value(12345.5, Stat("x", unit="€"), lang=lang) == price
    share = format_value(25, Stat("x", unit="%"), lang=lang)
    # Babel's French has the wide no-break space here, and French printers set the narrow one.
    assert share.replace("\u202f", "\u00a0") == numbers.format_percent(0.25, locale=lang)
    singular = phrase("words.cards", 1, lang=lang).split()[1]
    for count in range(1200):
        is_singular = phrase("words.cards", count, lang=lang).split()[1] == singular
        assert is_singular == (Locale(lang).plural_form(count) == "one")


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
        (Fraction(7, 2), "3.5 kg", "3,5 kg"),
        (None, "–", "–"),
    ],
)
def test_a_value_is_written_as_its_language_writes_it(value, english, greek):
    assert format_value(value, Stat("mass", unit="kg")) == english
    assert format_value(value, Stat("mass", unit="kg"), lang="el") == greek


@pytest.mark.parametrize(("unit", "written"), [("", "5"), ("%", "5%"), ("\x1bm", "5 \ufffdm")])
def test_a_unit_follows_the_number(unit, written):
    assert format_value(5, Stat("x", unit=unit)) == written


@pytest.mark.parametrize(
    ("value", "unit", "english", "german", "dutch"),
    [
        (12.5, "$", "$12.50", "12,50 $", "$ 12,50"),
        (12_500_000.0, "€", "€12,500,000", "12.500.000 €", "€ 12.500.000"),
        (1999, "R$", "R$1,999", "1.999 R$", "R$ 1.999"),
        (-0.5, "£", "-£0.50", "-0,50 £", "-£ 0,50"),
        (1.789, "€/l", "€1.789/l", "1,789 €/l", "€ 1,789/l"),
        (3.2, "$ per kg", "$3.20 per kg", "3,20 $ per kg", "$ 3,20 per kg"),
        (2.5, "$ million", "$2.5 million", "2,5 million $", "$ 2,5 million"),
        (2.5, "Mio. €", "€2.5 Mio.", "2,5 Mio. €", "€ 2,5 Mio."),
        (2.5, "£bn", "£2.5bn", "2,5 bn £", "£ 2,5bn"),
        (2.5, "M$", "$2.5M", "2,5 M $", "$ 2,5M"),
        (12.5, "CHF", "12.50 CHF", "12,50 CHF", "12,50 CHF"),
        (2.5, "¢", "2.5 ¢", "2,5 ¢", "2,5 ¢"),
        (2.5, "miles per $", "2.5 miles per $", "2,5 miles per $", "2,5 miles per $"),
        (25, "$000", "25 $000", "25 $000", "25 $000"),
        (None, "$", "–", "–", "–"),
    ],
)
def test_money_is_written_as_its_language_writes_it(value, unit, english, german, dutch):
    written = [format_value(value, Stat("x", unit=unit), lang=lang) for lang in ("en", "de", "nl")]
    assert written == [english, german, dutch]


def test_a_field_with_a_full_stop_of_its_own_ends_a_sentence_with_one():
    said = present.phrase("web.best_low", lang="el", value="12 δευτ.")
    assert said.endswith(": 12 δευτ.")
    assert present.phrase("web.pass_to", name="Max Jr.") == "Pass the device to Max Jr."


def test_a_phrase_is_counted_filled_in_and_cleaned():
    assert phrase("words.cards", 1) == "1 card"
    assert phrase("words.card", code="A1", name="{x}\x1b") == "A1 {x}\ufffd"


SLIPS = {
    "one of 'de', 'el', 'en'": lambda: format_value(1, Stat("x"), lang="../en"),
    "deck.stat": lambda: format_value(1, "x"),
    "not a finite number": lambda: format_value(float("nan"), Stat("x")),
    "no message": lambda: phrase("words.nothing"),
    "for 'count'": lambda: phrase("words.cards"),
    "after the key": lambda: phrase("words.cards", count=2),
    "for 'name'": lambda: phrase("words.card", code="A1"),
}


@pytest.mark.parametrize("fact", SLIPS)
def test_a_bad_argument_is_named(fact):
    with pytest.raises(CardRulesError, match=fact):
        SLIPS[fact]()


# --- A user's language file

POLISH = """
[language]
code = "pl"
name = "Polski"
[plurals]
one = "1"
few = "*2-4"
other = "*12-14"
"""
CARDS = '[words]\ncards = { one = "karta", few = "{count} karty", other = "{count} kart" }\n'
GERMAN = '[language]\ncode = "de"\nbased_on = "de"\n'


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, encoding="utf-8"):
        Path("mine.toml").write_bytes(text.encode(encoding))
        return load_language("mine.toml")

    return load


@pytest.fixture
def polish(load):
    with pytest.warns(UserWarning, match="English is used"):
        return load(POLISH + CARDS)


def test_a_language_counts_by_its_own_rule(polish):
    assert polish == "pl" and "pl" in languages()
    # A count that is named outright wins, and then the longest ending.
    counts = {1: "karta", 2: "karty", 5: "kart", 12: "kart", 21: "kart", 22: "karty", 112: "kart"}
    for count, noun in {**counts, 10**50 + 3: "karty"}.items():
        assert phrase("words.cards", count, lang="pl").split()[-1] == noun


def test_what_a_file_lacks_is_english_and_is_named_in_one_warning(load):
    with pytest.warns(UserWarning, match=r"^mine.toml: .*words.quartets.*\[moves\]") as warned:
        load(POLISH + CARDS)
    assert len(warned) == 1 and warned[0].filename == __file__
    assert "words.cards" not in str(warned[0].message)
    assert phrase("words.quartets", 3, lang="pl") == "3 quartets"  # English has no form "few"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("lang", languages())
def test_a_built_in_file_saved_on_windows_has_no_fault_and_lacks_nothing(load, lang):
    text = (LOCALES / f"{lang}.toml").read_text("utf-8").replace("\n", "\r\n")
    assert load(text.replace(f'code = "{lang}"', 'code = "xx-GB"'), "utf-8-sig") == "xx-GB"


def test_an_unchanged_copy_of_english_loads_and_says_that_it_replaces_english(load):
    with pytest.warns(UserWarning, match="replaces the built-in English"):
        assert load((LOCALES / "en.toml").read_text("utf-8")) == "en"


def test_a_deck_that_lacks_the_language_is_english_with_a_warning(polish):
    with pytest.warns(DeckWarning, match="no names in 'pl', so those in 'en' are used"):
        deck = load_deck("countries", lang=polish)
    assert describe(quartet.Ask(0, "A1"), deck, lang=polish) == "Ask Seat 0 for A1 Finland."
    with pytest.raises(DeckError, match="no names in 'sv'"):
        load_deck("countries", lang="sv")


def test_a_users_deck_lends_its_own_language(polish):
    deck = 'format = 1\nname = { el = "Βάρκες" }\n[cards]\nA1.name = "a"\nA2.name = "b"\n'
    Path("boats.toml").write_text(deck, "utf-8")
    with pytest.warns(DeckWarning, match="those in 'el'"):
        assert load_deck("boats.toml", lang=polish).name == "Βάρκες"


@pytest.mark.filterwarnings("error")
def test_a_variant_takes_the_rest_and_the_decks_from_its_base(load):
    swiss = '[language]\ncode = "de-CH"\nname = "Schweiz"\nbased_on = "de"\n'
    deck = load_deck("countries", lang=load(swiss + '[numbers]\nthousands = "’"'))
    assert "338’145" in present.card_svg(deck, "A1", lang="de-CH") and deck["A1"].name == "Finnland"
    assert "338.145" in present.card_svg(deck, "A1", lang="de")


def test_another_built_in_language_is_replaced_only_by_a_file_that_says_so(load):
    with pytest.raises(CardRulesError, match='put based_on = "de"'):
        load('[language]\ncode = "de"')
    assert load(GERMAN + '[round]\ntied = "Patt."') == "de"
    assert phrase("round.tied", lang="de") == "Patt."
    assert phrase("words.cards", 2, lang="de") == "2 Karten"


def test_loading_again_takes_the_new_text_unless_it_cannot_be_read(load):
    load(GERMAN + '[round]\ntied = "Patt."\nwon = "{seat}!"')
    load(GERMAN + '[round]\ntied = "{{Remis}}"')
    with pytest.raises(CardRulesError):
        load(GERMAN + '[round]\ntied = "Nichts')
    assert phrase("round.tied", lang="de") == "{Remis}"
    assert phrase("round.won", seat="A", lang="de") == "A gewinnt den Stich."


def test_a_files_text_stays_text_on_a_page(load):
    markup = '"<script>\\u001b"'
    load(f"{GERMAN}[sheet]\nadvice_for_backs = {markup}\n[cards]\nred = {markup}")
    page = present.print_sheet(load_deck("cars"), lang="de", backs=True)
    assert "&lt;script&gt;" in page and "<script>" not in page and "\x1b" not in page


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[round]\nwonn = "x"', "'round.wonn'. Did you mean 'round.won'"),
        ('[[round]]\nwon = "x"', "no message 'round'"),
        ('[round]\nwon = "{gracz}"', r"round.won cannot have '{gracz}': it takes {seat}"),
        ('[round]\nwon = "{seat.__class__}"', "cannot have"),
        ('[round]\nwon = "{seat[0]}"', "cannot have"),
        ('[round]\nwon = "{seat:>9}"', "cannot have"),
        ('[round]\nwon = "{seat!r}"', "cannot have"),
        ('[round]\nwon = "{seat} {}"', "cannot have '{}'"),
        ('[round]\nwon = "{seat} {count}"', "cannot have '{count}'"),
        ('[round]\nwon = "Brawo"', "must have {seat}"),
        ('[round]\nwon = "{{seat}}"', "must have {seat}"),
        ('[round]\nwon = "{seat"', "cannot have '{'"),
        ('[round]\nwon = "{seat}}"', "cannot have '}'"),
        ('[round]\nwon = "{seat:{seat}}"', "cannot have"),
        ('[round]\nwon = " "', "blank"),
        ("[round]\nwon = 3", "must be one text"),
        ('[round]\nwon.other = "{seat}"', "must be one text"),
        ('[words]\ncards = { one = "a", other = "{count}" }', "asks for: 'one', 'few', 'other'"),
        ('[words]\ncards = { one = "a", few = "b", other = "c" }', "other must have {count}"),
        ('[cards]\nindices = "W D K"', "four words"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*English is used")
def test_a_message_that_cannot_be_used_is_named_and_english_stands_in(load, text, message):
    with pytest.warns(UserWarning, match=f"^mine.toml: left out: .*{message}"):
        load(POLISH + '[moves]\npick = "Zagraj {card}."\n' + text)
    assert phrase("moves.pick", card="A1", lang="pl") == "Zagraj A1."
    for key in ("round.won", "words.cards", "cards.indices"):
        assert phrase(key, 2, seat="Ann", lang="pl") == phrase(key, 2, seat="Ann")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a code"),
        ('language = "pl"', "needs a code"),
        ('[language]\ncode = "p l"', "needs a code.*not 'p l'"),
        ('[language]\ncode = "pl"', "own name"),
        ('[language]\ncode = "pl"\nname = "P"\nbased_on = "cs"', "based_on must be one of"),
        (" " * 1_000_001, "too large"),
        ("[words", "as TOML"),
        ("a." * 30_000 + "a = 1", "the limit"),
        (POLISH + '[numbers]\ndecimal = ","', "must differ"),
        ("plurals = 1\n" + GERMAN, r"\[plurals\] must be"),
        (POLISH + 'dual = "2"', "one of 'zero'"),
        (POLISH + "two = 2", "two must be text"),
        (POLISH + 'two = "n == 2"', r"\[plurals\]: 'n' is not a count"),
        (POLISH + 'many = "9-5"', "'9-5' is not a count"),
        (POLISH + 'many = "*3-10"', r"\*03-10"),
        (POLISH + 'many = "1-4"', "1 is in both one and many"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_a_file_that_is_no_language_is_refused_and_changes_nothing(load, text, message):
    with pytest.raises(CardRulesError, match=f"^mine.toml: .*{message}"):
        load(text)
    assert "pl" not in languages()


def test_each_faulty_message_and_each_of_the_first_twenty_unknown_keys_has_a_line(load):
    with pytest.warns(UserWarning, match=r"round\.won .*\n.*round\.tied .*(\n.*){20}\n.* 10 more$"):
        load(GERMAN + '[round]\nwon = ""\ntied = "}"\n' + "".join(f"k{n} = 1\n" for n in range(30)))


def test_a_file_that_is_missing_or_not_utf_8_is_refused(load):
    with pytest.raises(CardRulesError, match="cannot be read"):
        load_language("no.toml")
    for encoding in ("cp1250", "utf-16"):
        with pytest.raises(CardRulesError, match="save the file as UTF-8"):
            load(POLISH + '[words]\nyellow = "żółta kartka"', encoding)


RULES = {
    "ar": {"zero": "0", "one": "1", "two": "2", "few": "*03-10", "many": "*11-99"},
    "cs": {"one": "1", "few": "2-4"},
    "ja": {},
    "lt": {"one": "*1", "few": "*2-9", "other": "*11-19"},
    "pl": {"one": "1", "few": "*2-4", "many": "*0-1 *5-9 *12-14"},
    "ro": {"one": "1", "few": "0 *01-19"},
    "ru": {"one": "*1", "few": "*2-4", "many": "*0 *5-9 *11-14"},
    "sl": {"one": "*01", "two": "*02", "few": "*03-04"},
}


@pytest.mark.heavy
@pytest.mark.parametrize("lang", RULES)
def test_the_patterns_can_give_the_rules_of_the_unicode_cldr(load, lang):
    from babel import Locale

    lines = [f'{form} = "{patterns}"' for form, patterns in RULES[lang].items()]
    texts = [f'cards.{form} = "{form} {{count}}"' for form in {*RULES[lang], "other"}]
    load("\n".join([GERMAN, "[plurals]", *lines, "[words]", *texts]))
    forms = [phrase("words.cards", count, lang="de").split()[0] for count in range(1200)]
    assert forms == [*map(Locale(lang).plural_form, range(1200))]
