"""Whole games of Trumps: published figures, repeated positions, and counts of positions."""

import copy
import pickle
from itertools import permutations

import pytest

from cardrules import Card, Deck, trumps
from tests.trumps.positions import SPEED, STATS, pack, start


def war(first, second):
    """Play War from two stacks of values: the last state, and the number of calls made."""
    state = start(
        " ".join(f"A{number}={value}" for number, value in enumerate(first, 1)),
        " ".join(f"B{number}={value}" for number, value in enumerate(second, 1)),
    )
    seen = set()
    while state.outcome is None and state not in seen:
        seen.add(state)
        state = state.play(SPEED)
    return state, len(seen)


def every_war(cards):
    return [war(order[::2], order[1::2]) for order in permutations(range(1, cards + 1))]


@pytest.mark.parametrize(("cards", "endless"), [(3, 0), (4, 0), (5, 30), (6, 0)])
def test_as_many_deals_of_war_never_end_as_oeis_a400411_says(cards, endless):
    assert sum(state.outcome is None for state, _ in every_war(cards)) == endless


@pytest.mark.parametrize(("cards", "longest"), [(3, 3), (4, 6), (5, 8), (6, 15)])
def test_the_longest_game_of_war_is_as_long_as_delahaye_and_mathieu_found(cards, longest):
    assert max(calls for state, calls in every_war(cards) if state.outcome) == longest


def test_delahaye_and_mathieus_game_with_ties_is_won_by_seat_0_after_54_calls():
    state, calls = war([2, 1, 3, 1, 3, 2], [2, 3, 3, 1, 1, 2])
    assert (calls, state.outcome.winners) == (54, (0,))


def test_a_repeated_position_equals_its_earlier_self():
    first = state = start("A1=5 A2=3", "B1=2 B2=4 B3=1", caller=1)
    history = []
    for _ in range(6):
        state = state.play(SPEED)
        history.append(state)
    assert first not in history[:-1]
    assert state == first
    assert hash(state) == hash(first)


def test_positions_that_differ_in_one_thing_are_not_equal():
    rules = {"ties": "tied", "max_rounds": 5}
    states = [
        start("A2 A3", "B2", rules=rules),
        start("A3 A2", "B2", rules=rules),
        start("A2 A3", "B2"),
        start("A2=1 A3", "B2", rules=rules),
        start("A2 A3", "B2", rules=rules, caller=1),
        start("A2 A3", "B2", rules=rules, held=[["red"], []]),
        start("A2 A3", "B2", rules=rules, spent=["red"]),
        start("A2 A3", "B2", rules=rules, playoff=[0, 1]),
        start("A2 A3", "B2", rules=rules, rounds_left=4),
        start("A2 A3", "B2", rules=rules, set_aside=["Z1"]),
        start("A2 A3", "B2", rules=rules, pot="C1 C2"),
        start("A2 A3", "B2", rules=rules, pot="C2 C1"),
    ]
    assert [states.count(state) for state in states] == [1] * len(states)
    assert len({hash(state) for state in states}) == len(states)
    assert states[0] != states[0].view(0)


def test_a_copied_or_pickled_state_plays_on_as_the_state_does():
    state = trumps.deal(pack(), 3, seed=1).play(SPEED)
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert twin == state
        assert twin.step(SPEED) == state.step(SPEED)


def test_a_state_prints_its_position_and_not_its_deck():
    text = repr(start("A2 A3", "B2", caller=1))
    assert text.startswith("<trumps.State stacks=(('A2', 'A3'), ('B2',)), ")
    assert "caller=1" in text and "Deck" not in text


VALUES = {
    "A1": (1, 2),
    "A2": (3, 1),
    "A3": (2, None),
    "A4": (3, 3),
    "B1": (2, 2),
    "B2": (1, 1),
    "B3": (3, 2),
    "B4": (None, 3),
    "C1": (3, 1),
    "C2": (2, 3),
    "C3": (2, 1),
    "C4": (1, None),
}


# The counts come from a separate, plain implementation of the written rules.
@pytest.mark.parametrize(
    ("rules", "counts", "finished"),
    [
        ({}, [2, 8, 24, 60, 126, 246, 466, 902, 1966, 3272, 4984], 2850),
        ({"super_trump": "loses"}, [2, 8, 24, 64, 152, 312, 656, 1400, 3192, 5328, 8608], 3972),
        ({"super_trump": "wins"}, [2, 8, 24, 56, 108, 196, 408, 752, 1536, 2528, 4800], 1388),
        ({"super_trump": "off"}, [2, 8, 24, 56, 114, 222, 426, 822, 1794, 2856, 4568], 2204),
        ({"ties": "tied"}, [2, 8, 24, 62, 143, 329, 748, 1645, 3585, 7203, 13329], 2906),
        ({"caller": "rotate"}, [2, 8, 24, 68, 144, 268, 528, 990, 2074, 3462, 5736], 2808),
        (
            {"ties": "tied", "caller": "rotate"},
            [2, 8, 22, 62, 147, 332, 772, 1636, 3410, 6968, 12970],
            3056,
        ),
        ({"max_rounds": 7}, [2, 8, 24, 60, 126, 246, 466, 854, 1104, 0, 0], 1500),
        ({"last_stand": False}, [2, 8, 24, 60, 122, 200, 410, 854, 1752, 2264, 2368], 2970),
    ],
)
@pytest.mark.heavy
def test_the_positions_at_each_depth_are_as_many_as_the_rules_give(rules, counts, finished):
    cards = [
        Card(code, code, {"speed": speed, "weight": weight}, super_trump=code == "C3")
        for code, (speed, weight) in VALUES.items()
    ]
    stacks = ["A2 yellow C3 B4 A1", "B3 C1 red A3 C4", "B2 B1 A4 C2"]
    deck = Deck("Test", cards, STATS, yellow=1, red=1)
    level = [trumps.start(deck, [stack.split() for stack in stacks], rules=trumps.Rules(**rules))]
    found, over = [], 0
    for _ in counts:
        level = [state.play(move) for state in level for move in state.legal_moves()]
        found.append(len(level))
        over += sum(state.outcome is not None for state in level)
    assert (found, over) == (counts, finished)


def test_a_finished_game_keeps_its_outcome_through_pickling():
    state = start("A2=9", "A3=1").play(SPEED)
    assert pickle.loads(pickle.dumps(state)).outcome.winners == (0,)
