from importlib.resources import files
from pathlib import Path

import pytest

from cardrules import CardRulesError, DeckError, DeckWarning, load_deck, quartet
from cardrules.present import card_svg, describe, languages, load_language, phrase, print_sheet

ENGLISH = (files("cardrules.present.words") / "locales" / "en.toml").read_text("utf-8")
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
    assert [phrase("words.cards", n, lang="pl") for n in (1, 22, 12)] == [
        *("karta", "22 karty", "12 kart")
    ]


def test_what_a_file_lacks_is_english_and_is_named_in_one_warning(load):
    with pytest.warns(UserWarning, match=r"^mine.toml: .*words.quartets.*\[moves\]") as warned:
        load(POLISH + CARDS)
    assert len(warned) == 1 and warned[0].filename == __file__
    assert "words.cards" not in str(warned[0].message)
    assert phrase("words.quartets", 3, lang="pl") == "3 quartets"  # English has no form "few"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_whole_copy_of_english_loads_without_a_warning(load, encoding, line_end):
    assert load(ENGLISH.replace('"en"', '"en-GB"').replace("\n", line_end), encoding) == "en-GB"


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
    assert "338’145" in card_svg(deck, "A1", lang="de-CH") and deck["A1"].name == "Finnland"
    assert "338.145" in card_svg(deck, "A1", lang="de")


def test_a_built_in_language_is_replaced_only_by_a_file_that_says_so(load):
    with pytest.raises(CardRulesError, match='put based_on = "en"'):
        load(ENGLISH)
    assert load(GERMAN + '[round]\ntied = "Patt."') == "de"
    assert phrase("round.tied", lang="de") == "Patt."
    assert phrase("words.cards", 2, lang="de") == "2 Karten"


def test_loading_again_takes_the_new_text_unless_it_is_faulty(load):
    load(GERMAN + '[round]\ntied = "Patt."\nwon = "{seat}!"')
    load(GERMAN + '[round]\ntied = "{{Remis}}"')
    with pytest.raises(CardRulesError):
        load(GERMAN + '[round]\ntied = "{"')
    assert phrase("round.tied", lang="de") == "{Remis}"
    assert phrase("round.won", seat="A", lang="de") == "A gewinnt den Stich."


def test_a_files_text_stays_text_on_a_page(load):
    markup = '"<script>\\u001b"'
    load(f"{GERMAN}[sheet]\nadvice_for_backs = {markup}\n[cards]\nred = {markup}")
    page = print_sheet(load_deck("cars"), lang="de", backs=True)
    assert "&lt;script&gt;" in page and "<script>" not in page and "\x1b" not in page


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[words", "not valid TOML"),
        ("[wrods]", "no table 'wrods'. Did you mean 'words'"),
        ('[round]\nwonn = "x"', "Did you mean 'round.won'"),
        ('[events]\ncalled = "x"', "Did you mean 'round.called'"),
        ('[[round]]\nwon = "x"', r"must be a table, with the heading \[round\]"),
        ('[round]\nwon = "{gracz}"', r"round.won cannot have '{gracz}': it takes {seat}"),
        ('[round]\nwon = "{seat.__class__}"', "cannot have"),
        ('[round]\nwon = "{seat[0]}"', "cannot have"),
        ('[round]\nwon = "{seat:>9}"', "cannot have"),
        ('[round]\nwon = "{seat!r}"', "cannot have"),
        ('[round]\nwon = "{seat} {}"', "cannot have '{}'"),
        ('[round]\nwon = "{seat} {count}"', "cannot have '{count}'"),
        ('[round]\nwon = "Brawo"', "must have {seat}"),
        ('[round]\nwon = "{{seat}}"', "must have {seat}"),
        ('[round]\nwon = "{seat"', "stray brace"),
        ('[round]\nwon = "{seat}}"', "stray brace"),
        ('[round]\nwon = "{seat:{seat}}"', "stray brace"),
        ('[round]\nwon = " "', "blank"),
        ("[round]\nwon = 3", "must be text"),
        ('[round]\nwon.other = "{seat}"', "no count"),
        ('[words]\ncards = { one = "a", other = "{count}" }', "asks for 'one', 'few', 'other'"),
        ('[words]\ncards = { one = "a", few = "b", other = "c" }', "other must have {count}"),
        ('[cards]\nindices = "W D K"', "four words"),
        ('[numbers]\ndecimal = ","', "must differ"),
        ('many = "x"', r"\[plurals\]: 'x' is not a count"),
    ],
)
def test_a_fault_is_named_and_nothing_is_loaded(load, text, message):
    with pytest.raises(CardRulesError, match=f"^mine.toml: .*{message}"):
        load(POLISH + text)
    assert "pl" not in languages()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a code"),
        ('language = "pl"', r"with the heading \[language\]"),
        ('code = "pl"', "under a table's heading. Did you mean 'language.code'"),
        ('[language]\ncode = "p l"', "needs a code.*not 'p l'"),
        ('[language]\ncode = "pl"', "own name"),
        ('[language]\ncode = "pl"\nname = "P"\nbased_on = "cs"', "based_on must be one of"),
        (" " * 1_000_001, "too large"),
    ],
    ids=range(7),
)
def test_a_file_must_say_what_language_it_is(load, text, message):
    with pytest.raises(CardRulesError, match=message):
        load(text)


def test_every_fault_has_a_line(load):
    with pytest.raises(CardRulesError, match=r"wonn.*\n.*round\.won .*\nmine\.toml: round\.tied"):
        load(POLISH + '[round]\nwon = ""\ntied = "}"\nwonn = "x"')


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_a_file_that_is_not_utf_8_is_refused(load, encoding):
    with pytest.raises(CardRulesError, match="save the file as UTF-8"):
        load(POLISH + '[words]\nyellow = "żółta kartka"', encoding)


@pytest.mark.parametrize(("path", "message"), [("no.toml", "cannot be read"), (3, "the path")])
def test_a_path_must_lead_to_a_file(path, message):
    with pytest.raises(CardRulesError, match=message):
        load_language(path)
