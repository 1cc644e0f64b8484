"""The checks of `quartet.deal` and `quartet.start`. Those that both games share are in core."""

import pytest

from cardrules import SetupError, quartet, trumps
from tests.quartet.positions import deck_of, pack

DECK = pack("ABC")


def test_two_players_get_a_stock_unless_the_rules_are_given_which_must_fit_the_deck():
    assert [len(quartet.deal(pack(), players).stock) for players in (2, 3)] == [18, 0]
    assert quartet.deal(pack(), 2, rules=quartet.Rules()).stock == ()
    with pytest.raises(SetupError, match=r"hand_size=17 is too large.*at most 16"):
        quartet.deal(pack(), 2, rules=quartet.Rules(hand_size=17))


@pytest.mark.parametrize(
    ("codes", "message"),
    [
        ("A1 A2 A3 A4 B1 B2 B3", "family B lacks 1 card"),
        ("A1 A2 B1 B2 C1 C2 C3", "'Test'.*family C has 1 card too many$"),
        ("A1 A2 B1 C1", "would be 2: family B lacks 1 card, family C lacks"),
        ("A1 B1 C1 D1", "'Test' has 1 card.*two or more"),
        ("0A 0B " + " ".join(f"{n}A" for n in range(1, 22)), "family 20 lacks 1 card and more$"),
    ],
)
def test_a_deck_whose_families_differ_in_size_is_refused(codes, message):
    with pytest.raises(SetupError, match=message):
        quartet.deal(deck_of(codes))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": [["A1", "A2", "A3", "A4"]]}, "number of hands.*from 2 to 12, not 1"),
        ({"hands": ["A1", "A2"]}, r"hands\[0\] must be a list.*not 'A1'"),
        ({"hands": None}, "^hands must be a list"),
        ({"hands": [[], []]}, "no family card"),
        ({"hands": [["A1"], ["A2"]]}, "family A lacks A3, A4"),
        ({"stock": ["A1"]}, "A1 is listed twice"),
        ({"stock": [["B1"]]}, "is not the code"),
        ({"stock": ["red"]}, "without the penalty cards.*'red'"),
        ({"stock": {"B1", "B2", "B3", "B4"}}, "^stock .*a set has no order"),
        ({"quartets": [["B"]]}, "quartets needs one list for each of the 2 seats"),
        ({"quartets": [["B1"], []]}, "'B1', which is not the key of a family.*'A', 'B', 'C'"),
        ({"quartets": [["B"], ["B"]]}, "quartets lists family B twice"),
        ({"quartets": [["A"], []]}, "quartets lists family A, but A1 is in a hand or the stock"),
        ({"to_move": 2}, "^to_move.*from 0 to 1, not 2"),
        ({"rules": trumps.Rules()}, "rules must be a quartet.Rules"),
        ({"deck": deck_of("A1 A2 A3 A4 B1 B2 B3")}, "family B lacks 1 card"),
    ],
)
def test_a_position_that_cannot_be_is_refused(arguments, message):
    with pytest.raises(SetupError, match=message):
        quartet.start(**{"deck": DECK, "hands": [["A1", "A2"], ["A3", "A4"]], **arguments})


def test_hands_and_quartets_are_kept_in_deck_order():
    deck = deck_of("D1 C2 B1 A2 A1 B2 C1 D2")
    state = quartet.start(deck, [{"A1", "B2"}, ["A2", "B1"]], quartets=[["C", "D"], []])
    assert state.hands == (("A1", "B2"), ("B1", "A2"))
    assert state.quartets == (("D", "C"), ())


def test_a_position_with_every_family_on_the_table_is_over():
    assert quartet.start(DECK, [[], []], quartets=[[], ["B"]]).outcome.winners == (1,)
