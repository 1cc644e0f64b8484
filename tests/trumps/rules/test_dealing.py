"""The deal of Trumps, its seeds, and chosen positions."""

import random
from collections import Counter

import pytest

from cardrules import Card, Deck, SetupError, quartet, trumps
from cardrules.core.dealing import Seeded
from cardrules.trumps import Rules
from cardrules.trumps.kind import deal_with
from tests.trumps.positions import PENALTIES, STATS, pack, stacks, start

DECK = pack("ABC")
PLAYOFF = Rules(ties="tied")


def as_dealt(state):
    """The stacks before their penalty cards were turned up."""
    return [held + stack for held, stack in zip(state.held, state.stacks, strict=True)]


def assert_even(counts, kinds):
    """Each of so many kinds came up, within four standard deviations of its share."""
    share = counts.total() / kinds
    assert len(counts) == kinds
    assert all(abs(count - share) < 4 * share**0.5 for count in counts.values()), counts


@pytest.mark.parametrize(
    ("players", "each", "aside"),
    [(2, 16, 0), (3, 10, 2), (4, 8, 0), (5, 6, 2), (6, 5, 2), (17, 1, 15), (32, 1, 0)],
)
def test_t1_the_stacks_are_equal_and_the_remainder_is_set_aside(players, each, aside):
    deck = pack()
    state = trumps.deal(deck, players, seed=1)
    dealt = [[card for card in stack if card not in PENALTIES] for stack in state.stacks]
    assert [len(stack) for stack in dealt] == [each] * players
    assert len(state.set_aside) == aside
    assert sorted([*state.set_aside, *(card for stack in dealt for card in stack)]) == [
        card.code for card in deck
    ]


def test_t1_every_order_of_the_cards_is_as_likely():
    deck = pack("A", yellow=0, red=0)
    assert_even(Counter(trumps.deal(deck, seed=seed).stacks for seed in range(4800)), 24)


def test_t2_the_penalty_cards_go_one_to_a_seat_round_the_table():
    deck = pack("ABC", yellow=3, red=3)
    shares = {
        tuple(len(stack) - 3 for stack in as_dealt(trumps.deal(deck, 4, seed=seed)))
        for seed in range(100)
    }
    assert shares == {(2, 2, 1, 1), (1, 2, 2, 1), (1, 1, 2, 2), (2, 1, 1, 2)}


def test_t2_no_seat_colour_or_depth_is_favoured():
    deck = pack("AB")
    places = Counter()
    for seed in range(6000):
        dealt = as_dealt(trumps.deal(deck, 3, seed=seed))
        places[
            tuple(
                (seat, stack.index(penalty))
                for penalty in PENALTIES
                for seat, stack in enumerate(dealt)
                if penalty in stack
            )
        ] += 1
    # Yellow has three seats and red either neighbour, and each has three depths.
    assert_even(places, 3 * 2 * 3 * 3)


def test_t3_seat_0_calls_first():
    for seed in range(20):
        state = trumps.deal(DECK, 3, seed=seed)
        assert state.caller == state.to_move == 0


def test_trumps_is_for_two_unless_told_otherwise():
    assert trumps.deal(DECK).players == 2


# These deals are a promise to users. If one changes, mend the code and not the test.
@pytest.mark.parametrize(
    ("seed", "dealt", "aside"),
    [
        (0, ["A1 A4 A2 C4 A3 yellow C1", "B3 B2 B4 C2 red B1 C3"], ()),
        (1, ["C1 B1 B2 yellow C3 A3 C2", "red C4 A1 B3 A4 B4 A2"], ()),
        (7, ["B4 B2 A3 B3", "C4 C2 B1 A2 red", "yellow C3 C1 A1 A4"], ()),
        (42, ["yellow A4 C3 C2", "C1 C4 red A3", "B3 B1 A1", "A2 B2 B4"], ()),
        (2**32, ["C1 A4", "C4 yellow A3", "C3 B3 red", "C2 B2", "B4 A1"], ("A2", "B1")),
        (10**40 + 7, ["B1 A2 A4 C2 red", "B3 A1 B2 A3 yellow", "C4 B4 C3 C1"], ()),
    ],
)
def test_one_seed_gives_one_deal_everywhere(seed, dealt, aside):
    expected = trumps.start(DECK, [stack.split() for stack in dealt], set_aside=aside)
    assert trumps.deal(DECK, len(dealt), seed=seed) == expected


def test_a_seed_deals_the_same_family_cards_without_the_penalty_cards():
    state = trumps.deal(DECK, seed=0, rules=Rules(penalty_cards=False))
    assert stacks(state) == ["A1 A4 A2 C4 A3 C1", "B3 B2 B4 C2 B1 C3"]


@pytest.mark.parametrize("seed", [None, 7])
def test_a_deal_leaves_the_global_generator_alone(seed):
    before = random.getstate()
    trumps.deal(DECK, seed=seed)
    assert random.getstate() == before


def test_deals_without_a_seed_differ():
    assert trumps.deal(pack()) != trumps.deal(pack())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 1}, "players.*from 2 to 12, not 1"),
        ({"players": 13}, "players.*from 2 to 12, not 13"),
        ({"players": 2.0}, "players.*whole number.*not 2.0"),
        ({"players": "3"}, "players.*whole number.*not '3'"),
        ({"seed": -1}, "seed.*from 0 up, not -1"),
        ({"seed": 1.5}, "seed.*whole number.*not 1.5"),
        ({"seed": "7"}, "seed.*whole number.*not '7'"),
        ({"seed": True}, "seed.*whole number.*not True"),
        ({"rules": None}, "rules must be a trumps.Rules, not None"),
        ({"rules": "tied"}, "rules must be a trumps.Rules, not 'tied'"),
        ({"rules": quartet.Rules()}, "rules must be a trumps.Rules, not the other game's"),
        ({"deck": "boats"}, "deck must be a Deck.*load_deck.*not 'boats'"),
        ({"deck": Deck("Bare", [Card("A1", "a"), Card("A2", "b")])}, "'Bare' has no stats"),
        ({"deck": Deck("Tiny", [DECK["A1"]], STATS)}, "1 family card.*at least 2"),
    ],
)
def test_a_deal_that_cannot_be_played_is_refused(arguments, message):
    with pytest.raises(SetupError, match=message):
        trumps.deal(**{"deck": DECK, **arguments})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"stacks": [["A1"]]}, "number of stacks.*from 2 to 12, not 1"),
        ({"stacks": [["A1"]] + [[]] * 12}, "number of stacks.*from 2 to 12, not 13"),
        ({"stacks": None}, "stacks must be a list"),
        ({"stacks": ["A1", "A2"]}, r"stacks\[0\] must be a list.*not 'A1'"),
        ({"stacks": [["A1"], {"B1", "B2"}]}, r"stacks\[1\].*a set has no order"),
        ({"stacks": [["A1"], ["A1"]]}, "A1 is listed twice"),
        ({"stacks": [["A1"], ["Z9"]]}, "'Z9' is not the code.*'A1'.* and 4 more"),
        ({"stacks": [["A1"], [["A2"]]]}, "is not the code"),
        ({"stacks": [[], []]}, "no stack has a family card"),
        ({"stacks": [["red"], []], "pot": ["A1"]}, "no stack has a family card"),
        ({"stacks": [["A1", "red"], ["red"]]}, "has 1 red card.*lists 2"),
        ({"caller": 2}, "^caller.*from 0 to 1, not 2"),
        ({"caller": -1}, "caller.*not -1"),
        ({"held": [["red"]]}, "held needs one list for each of the 2 seats"),
        ({"held": [["C1"], []]}, "held.*'yellow', 'red', not 'C1'"),
        ({"held": [["yellow"], []], "spent": ["yellow"]}, "has 1 yellow card.*lists 2"),
        ({"spent": ["C1"]}, "spent.*'yellow', 'red', not 'C1'"),
        ({"held": "red"}, "^held must be a list"),
        ({"spent": "red"}, "^spent must be a list"),
        ({"set_aside": "C1"}, "^set_aside must be a list"),
        ({"playoff": 1}, "^playoff must be a list"),
        ({"pot": ["red"]}, "penalty card never gets into the pot"),
        ({"pot": ["A1"]}, "A1 is listed twice"),
        ({"pot": "C1"}, "pot must be a list"),
        ({"set_aside": ["B1"]}, "B1 is listed twice"),
        ({"playoff": [0, 1]}, "play-off needs.*ties='tied'"),
        ({"playoff": [0, 0], "rules": PLAYOFF}, "playoff lists a seat twice"),
        ({"playoff": [0, 5], "rules": PLAYOFF}, r"playoff\[1\].*from 0 to 1, not 5"),
        ({"rounds_left": -1}, "^rounds_left.*not -1"),
        ({"rounds_left": 4, "rules": Rules(max_rounds=3)}, "rounds_left.*from 0 to 3, not 4"),
        ({"rules": quartet.Rules()}, "rules must be a trumps.Rules"),
    ],
)
def test_a_position_that_cannot_be_is_refused(arguments, message):
    with pytest.raises(SetupError, match=message):
        trumps.start(DECK, **{"stacks": [["A1"], ["B1"]], **arguments})


def test_a_position_is_the_same_in_whatever_order_its_unordered_parts_are_listed():
    def position(order):
        return trumps.start(
            pack("ABC", yellow=2, red=2),
            [["A1"], ["B1"]],
            held=[order(PENALTIES), []],
            spent=order(PENALTIES),
            set_aside=order(["C1", "C2"]),
            playoff=order([0, 1]),
            rules=PLAYOFF,
        )

    assert position(list) == position(reversed) == position(set)


def test_the_cards_set_aside_are_in_deck_order_and_penalty_cards_come_last():
    deck = Deck("Backwards", list(reversed(DECK)), STATS, yellow=1, red=1)
    state = trumps.start(deck, [["A1"], ["B1"]], set_aside=["red", "A2", "yellow", "C1"])
    assert state.set_aside == ("C1", "A2", "yellow", "red")


def test_a_position_does_not_change_with_the_lists_it_was_made_from():
    piles = [["A1"], ["B1"]]
    state = trumps.start(DECK, piles)
    piles[0].append("C1")
    assert stacks(state) == ["A1", "B1"]


def test_a_position_can_be_over_at_once():
    assert start("", "A2 A3").outcome.winners == (1,)
    assert start("A2", "A3", rounds_left=0, rules={"max_rounds": 5}).outcome.winners == (0, 1)


def test_any_seat_can_call_first_and_is_dealt_the_same_cards():
    state, usual = trumps.deal(pack(), 3, seed=1, first=2), trumps.deal(pack(), 3, seed=1)
    assert (state.caller, state.to_move, usual.caller) == (2, 2, 0)
    assert (state.stacks, state.held) == (usual.stacks, usual.held)


@pytest.mark.parametrize("first", [3, -1, True, "1", None])
def test_the_first_caller_must_be_a_seat(first):
    with pytest.raises(SetupError, match=f"first.*from 0 to 2.*not {first!r}"):
        trumps.deal(pack(), 3, first=first)


def test_a_deal_from_a_source_of_chance_is_the_usual_deal():
    assert deal_with(DECK, 3, Rules(), Seeded(1)) == trumps.deal(DECK, 3, seed=1)
