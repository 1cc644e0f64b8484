"""Whole games of Quartet: repeated positions, and counts of positions."""

import copy
import pickle

import pytest

from cardrules import quartet
from cardrules.quartet import Ask
from tests.quartet.positions import pack, start


def test_a_repeated_position_equals_its_earlier_self():
    first = start("A1", "A2", "A3")
    between = first.play(Ask(1, "A3"))
    again = between.play(Ask(0, "A3"))
    assert again == first != between
    assert hash(again) == hash(first)


def test_positions_that_differ_in_one_thing_are_not_equal():
    states = [
        start("A1", "A2", stock="A3 A4"),
        start("A2", "A1", stock="A3 A4"),
        start("A1", "A2", stock="A4 A3"),
        start("A1", "A2", stock="A3 A4", to_move=1),
        start("A1", "A2", stock="A3 A4", quartets=[["B"], []]),
        start("A1", "A2", stock="A3 A4", quartets=[["C"], []]),
        start("A1", "A2", stock="A3 A4", rules={"bluff": True}),
    ]
    assert [states.count(state) for state in states] == [1] * len(states)
    assert len({hash(state) for state in states}) == len(states)
    assert states[0] != states[0].view(0)


def test_a_copied_or_pickled_state_plays_on_as_the_state_does():
    state = quartet.deal(pack(), 3, seed=1)
    move = state.legal_moves()[0]
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (twin, twin.legal_moves()) == (state, state.legal_moves())
        assert twin.step(move) == state.step(move)


def test_a_state_prints_its_position_and_not_its_deck():
    text = repr(start("A1", "A2", to_move=1))
    assert text.startswith("<quartet.State hands=(('A1',), ('A2',)), ")
    assert "to_move=1" in text and "Deck" not in text


def test_with_two_players_and_no_stock_seat_1_never_moves():
    state = quartet.deal(pack(), 2, seed=1, rules=quartet.Rules())
    for _ in range(len(state.hands[1])):
        assert state.to_move == 0
        state = state.play(state.legal_moves()[0])
    assert state.outcome is not None


ALL_DEALT = (["A1 A2 B1", "A3 B2 C1", "B3 C2 C3"], "")
WITH_STOCK = (["A1 A2", "A3 B1", "B2 C1"], "C2 B3 C3")


# The counts come from a separate, plain implementation of the written rules.
@pytest.mark.parametrize(
    ("position", "rules", "counts", "finished"),
    [
        (ALL_DEALT, {}, [6, 36, 212, 1241, 6829, 35896], 112),
        (ALL_DEALT, {"any_family": True}, [12, 132, 1398, 14585], 0),
        (ALL_DEALT, {"bluff": True}, [12, 162, 2130, 27258], 0),
        (ALL_DEALT, {"any_family": True, "bluff": True}, [18, 318, 5574], 0),
        (ALL_DEALT, {"after_miss": "next"}, [6, 48, 356, 2182, 11985, 65561], 280),
        (WITH_STOCK, {}, [2, 12, 72, 400, 2080, 10365], 57),
        (WITH_STOCK, {"after_miss": "next"}, [2, 12, 72, 412, 2222, 10817], 40),
        (WITH_STOCK, {"any_family": True}, [14, 186, 2366, 28468], 0),
    ],
)
@pytest.mark.heavy
def test_the_positions_at_each_depth_are_as_many_as_the_rules_give(
    position, rules, counts, finished
):
    hands, stock = position
    level = [start(*hands, stock=stock, rules=rules)]
    found, over = [], 0
    for _ in counts:
        level = [state.play(move) for state in level for move in state.legal_moves()]
        found.append(len(level))
        over += sum(state.outcome is not None for state in level)
    assert (found, over) == (counts, finished)


def test_a_pickled_state_keeps_its_mover_or_its_end():
    state = start("A1", "A2", to_move=1)
    assert pickle.loads(pickle.dumps(state)).to_move == 1
    assert pickle.loads(pickle.dumps(state.play(Ask(0, "A1")))).outcome.winners == (1,)
