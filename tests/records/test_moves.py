import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Card, Deck, RecordError, Stat, parse_move
from cardrules.quartet import Ask
from cardrules.trumps import Call, Steal
from tests.records.samples import DECK, unless_refused

KEYS = st.text(st.sampled_from(' \t\n\u00a0aA"') | st.characters(codec="utf-8")).filter(str.strip)


def with_stats(*stats):
    return Deck("Stats", [Card("A1", "a")], stats)


@given(st.lists(KEYS, min_size=1, max_size=4, unique=True))
def test_a_call_comes_back_from_its_text_whatever_the_key(keys):
    deck = with_stats(*map(Stat, keys))
    for move in map(Call, keys):
        assert parse_move(str(move)) == move == parse_move(str(move), deck)


@pytest.mark.parametrize(
    "move", [Steal("red", 2), Steal("yellow", 0), Ask(11, "Γ1"), Ask(-1, "A1")]
)
def test_the_other_moves_come_back_from_their_text(move):
    assert parse_move(str(move)) == move == parse_move(str(move), DECK)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("  CALL   Top  Speed \n", Call("top speed")),
        ("call wéight", Call("weight")),
        ("Steal\tRED  2\n", Steal("red", 2)),
        ("ask 1 g1", Ask(1, "Γ1")),
        (" Ask  02  b 3 ", Ask(2, "B3")),
        ("ask 1 card a2", Ask(1, "A2")),
    ],
)
def test_with_a_deck_what_people_type_is_forgiven(text, move):
    assert parse_move(text, DECK) == move


def test_a_stat_is_found_by_its_name_but_a_key_comes_first():
    deck = with_stats(Stat("mass", "Βάρος"), Stat("load", "Mass"))
    assert parse_move("call βαρος", deck) == parse_move("call varos", deck) == Call("mass")
    assert parse_move("call Mass", deck) == Call("mass")


def test_a_stat_is_not_guessed():
    deck = with_stats(Stat("mW"), Stat("MW"))
    assert parse_move("call MW\n", deck) == Call("MW")
    with pytest.raises(RecordError, match="could be any of 'mW', 'MW'"):
        parse_move("call mw", deck)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "weight",
        "call",
        "call  ",
        "callweight",
        "steal blue 1",
        "steal red",
        "ask B3 1",
        "ask 1 ",
    ],
)
def test_text_that_is_no_move_is_shown_the_forms(text):
    with pytest.raises(RecordError, match=r"'call STAT'.*'steal yellow.red SEAT'.*'ask SEAT CARD'"):
        parse_move(text)


@pytest.mark.parametrize(
    ("text", "deck", "message"),
    [
        ("call height", DECK, "no stat is called 'height': call one of 'top speed', 'weight'"),
        ("call height", with_stats(), "the deck has no stats"),
        ("ask 1 A9", DECK, "no card is called 'A9': did you mean"),
        ("ask 1 " + "A" * 2_000, DECK, "too long for a card"),
        ("ask " + "1" * 5_000 + " A1", None, "is not a move"),
        ("call \ud800", None, "valid Unicode"),
        (None, None, "a move's text is needed"),
        ("call weight", "cars", "deck must be a Deck"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named(text, deck, message):
    with pytest.raises(RecordError, match=message):
        parse_move(text, deck)


@given(
    st.sampled_from(["call top speed", "steal red 2", "ask 1 Γ3"]),
    st.integers(0, 14),
    st.text(max_size=3),
    st.sampled_from([None, DECK]),
)
def test_damaged_text_is_refused_or_is_a_move_with_a_text_of_its_own(text, at, noise, deck):
    if move := unless_refused(parse_move, text[:at] + noise + text[at + 1 :], deck):
        assert parse_move(str(move), deck) == move
