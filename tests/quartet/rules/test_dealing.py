"""The deal of Quartet, its seeds, and chosen positions."""

import random

import pytest

import cardrules
from cardrules import Game, SetupError, quartet, trumps
from cardrules.core.dealing import Seeded
from cardrules.quartet import Rules
from cardrules.quartet.kind import deal_with
from tests.quartet.positions import deck_of, pack

DECK = pack("ABC")


@pytest.mark.parametrize(
    "sizes", [[16, 16], [11, 11, 10], [8] * 4, [7, 7, 6, 6, 6], [2] + [1] * 30, [1] * 32]
)
def test_q1_all_family_cards_are_dealt_and_the_lowest_seats_get_the_odd_ones(sizes):
    deck = pack()
    state = quartet.deal(deck, len(sizes), seed=1, rules=quartet.Rules())
    dealt = [
        [*hand, *(card.code for card in deck if card.family in laid)]
        for hand, laid in zip(state.hands, state.quartets, strict=True)
    ]
    assert [len(cards) for cards in dealt] == sizes
    assert sorted(card for cards in dealt for card in cards) == [card.code for card in deck]


@pytest.mark.parametrize(("players", "stock"), [(2, 18), (3, 0)])
def test_without_rules_two_players_get_the_stock_that_dealing_by_name_gives(players, stock):
    state = quartet.deal(pack(), players, seed=1)
    assert len(state.stock) == stock and state == cardrules.deal("quartet", pack(), players, seed=1)


def test_q3_seat_0_asks_first():
    assert {quartet.deal(pack(), seed=seed).to_move for seed in range(20)} == {0}


def test_q6_a_family_that_is_dealt_complete_is_laid():
    assert quartet.deal(DECK, 2, seed=0, rules=quartet.Rules()).quartets == (("A",), ("B",))


def test_quartet_is_for_four_unless_told_otherwise():
    assert quartet.deal(DECK).players == 4


# These deals are a promise to users. If one changes, mend the code and not the test.
@pytest.mark.parametrize(
    ("seed", "hand_size", "hands", "stock"),
    [
        (0, None, ["A1 A2 A3 A4 C1 C4", "B1 B2 B3 B4 C2 C3"], ""),
        (1, None, ["A1 B4 C1 C3", "A4 B2 C2 C4", "A2 A3 B1 B3"], ""),
        (7, None, ["A1 B4 C2", "B3 C1 C4", "A2 A3 C3", "A4 B1 B2"], ""),
        (2**32, None, ["A4 B1 C1", "A2 A3 C4", "B3 C3", "B2 C2", "A1 B4"], ""),
        (10**40 + 7, None, ["A2 A4 B1 C2", "A1 A3 B2 B3", "B4 C1 C3 C4"], ""),
        (7, 3, ["B4 C2 C3", "B2 C1 C4"], "A3 B1 A1 B3 A2 A4"),
        (42, 2, ["A2 A4", "C1 C3", "B3 C4"], "B1 B2 C2 A3 A1 B4"),
    ],
)
def test_one_seed_gives_one_deal_everywhere(seed, hand_size, hands, stock):
    rules = Rules(hand_size=hand_size)
    expected = quartet.start(DECK, map(str.split, hands), stock=stock.split(), rules=rules)
    assert quartet.deal(DECK, len(hands), seed=seed, rules=rules) == expected


@pytest.mark.parametrize("seed", [None, 7])
def test_a_deal_leaves_the_global_generator_alone(seed):
    before = random.getstate()
    quartet.deal(DECK, seed=seed)
    assert random.getstate() == before


def test_deals_without_a_seed_differ():
    assert quartet.deal(pack()) != quartet.deal(pack())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 1}, "players.*from 2 to 12, not 1"),
        ({"players": 13}, "players.*from 2 to 12, not 13"),
        ({"players": None}, "players.*whole number.*not None"),
        ({"seed": -1}, "seed.*from 0 up, not -1"),
        ({"seed": 1.0}, "seed.*whole number.*not 1.0"),
        ({"rules": trumps.Rules()}, "rules must be a quartet.Rules"),
        ({"rules": Rules(hand_size=4)}, "hand_size=4 is too large.*at most 3$"),
        ({"deck": "cars"}, "deck must be a Deck.*load_deck"),
        ({"deck": deck_of("A1 A2 A3 A4 B1 B2 B3")}, "family B lacks 1 card"),
        ({"deck": deck_of("A1 A2 B1 B2 C1 C2 C3")}, "'Test'.*family C has 1 card too many$"),
        ({"deck": deck_of("A1 A2 B1 C1")}, "would be 2: family B lacks 1 card, family C lacks"),
        ({"deck": deck_of("A1 B1 C1 D1")}, "'Test' has 1 card.*two or more"),
    ],
)
def test_a_deal_that_cannot_be_played_is_refused(arguments, message):
    with pytest.raises(SetupError, match=message):
        quartet.deal(**{"deck": DECK, **arguments})


@pytest.mark.parametrize(("short", "end"), [(20, "$"), (21, " and more$")])
def test_twenty_families_of_the_wrong_size_are_named_and_no_more(short, end):
    deck = deck_of("0A 0B " + " ".join(f"{family}A" for family in range(1, short + 1)))
    with pytest.raises(SetupError, match=f"family 20 lacks 1 card{end}"):
        quartet.deal(deck)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": [["A1", "A2", "A3", "A4"]]}, "number of hands.*from 2 to 12, not 1"),
        ({"hands": ["A1", "A2"]}, r"hands\[0\] must be a list.*not 'A1'"),
        ({"hands": None}, "^hands must be a list"),
        ({"hands": [[], []]}, "no family card"),
        ({"hands": [["A1"], ["A2"]]}, "family A lacks A3, A4"),
        ({"hands": [["A1", "A1"], ["A2", "A3", "A4"]]}, "A1 is listed twice"),
        ({"stock": ["A1"]}, "A1 is listed twice"),
        ({"stock": ["Z9"]}, "'Z9' is not the code.*'A1'"),
        ({"stock": [["B1"]]}, "is not the code"),
        ({"stock": ["red"]}, "without the penalty cards.*'red'"),
        ({"stock": {"B1", "B2", "B3", "B4"}}, "^stock .*a set has no order"),
        ({"quartets": [["B"]]}, "quartets needs one list for each of the 2 seats"),
        ({"quartets": [["B1"], []]}, "'B1', which is not the key of a family.*'A', 'B', 'C'"),
        ({"quartets": [["B"], ["B"]]}, "quartets lists family B twice"),
        ({"quartets": [["A"], []]}, "quartets lists family A, but A1 is in a hand or the stock"),
        ({"to_move": 2}, "^to_move.*from 0 to 1, not 2"),
        ({"to_move": -1}, "to_move.*not -1"),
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


def test_any_seat_can_begin_and_the_seed_still_deals_each_seat_the_same_cards():
    usual, other = (quartet.deal(pack(), 3, seed=1, first=first) for first in (0, 2))
    assert (usual.to_move, other.to_move) == (0, 2)
    assert other.hands == usual.hands


@pytest.mark.parametrize("first", [3, -1, True, "1", None])
def test_the_first_mover_must_be_a_seat(first):
    with pytest.raises(SetupError, match="first"):
        quartet.deal(pack(), 3, first=first)


def test_the_opening_tells_of_the_families_that_were_laid_in_the_deal():
    state = quartet.start(pack("ABC", 2), [["C1"], ["B1", "B2", "A1", "A2", "C2"]])
    assert Game(state).opening == (quartet.Laid(1, "A"), quartet.Laid(1, "B"))


def test_a_deal_from_a_source_of_chance_is_the_usual_deal():
    assert deal_with(DECK, 3, Rules(), Seeded(1)) == quartet.deal(DECK, 3, seed=1)
