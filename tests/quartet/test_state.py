"""A state of Quartet as a value, its moves, and the reason that it gives for refusing one."""

import pickle

import pytest

from cardrules import IllegalMoveError, quartet, trumps
from cardrules.quartet import Ask
from tests.quartet.positions import start


def test_a_repeated_position_equals_its_earlier_self():
    first = start("A1", "A2", "A3")
    between = first.play(Ask(1, "A3"))
    again = between.play(Ask(0, "A3"))
    assert again == first != between
    assert hash(again) == hash(first)


def test_positions_that_differ_in_one_thing_are_not_equal_and_each_survives_pickling():
    changes = [{}, {"to_move": 1}, {"quartets": [["B"], []]}, {"quartets": [["C"], []]}]
    changes += [{"rules": {"bluff": True}}, {"stock": "A4 A3"}]
    states = [start("A1", "A2", **{"stock": "A3 A4"} | change) for change in changes]
    states += [start("A2", "A1", stock="A3 A4"), start("A1 A2", ""), start("", "A1 A2")]
    assert [states.count(state) for state in states] == [1] * len(states)
    assert len(set(map(hash, states))) == len(states)
    assert pickle.loads(pickle.dumps(states)) == states


def test_a_state_prints_its_position_and_not_its_deck():
    text = repr(start("A1", "A2", to_move=1))
    assert text.startswith("<quartet.State hands=(('A1',), ('A2',)), ")
    assert "to_move=1" in text and "Deck" not in text


def test_moves_have_a_text_form_and_endings_a_code():
    assert (str(Ask(1, "B3")), list(quartet.Ending)) == (
        "ask 1 B3",
        ["all_laid", "first_out", "house_rule"],
    )


FOR_CARDS, FOR_FAMILIES = (
    start("A1", "A2 B1", "", "B2", quartets=[[], [], ["C"], []], rules={"ask": ask})
    for ask in ("card", "family")
)


@pytest.mark.parametrize(
    ("state", "move", "reason", "message"),
    [
        (FOR_CARDS, Ask(1, "A1"), "own_card", "holds A1 already.*'A2'"),
        (FOR_CARDS, Ask(1, "B1"), "family_not_held", "no card of family B.*'A2'"),
        (FOR_CARDS, Ask(1, "C1"), "family_not_in_play", "family C is laid"),
        (FOR_CARDS, Ask(1, "D1"), "family_not_in_play", "family D.*left out"),
        (FOR_CARDS, Ask(1, "A"), "no_such_card", "no family card 'A'"),
        (FOR_CARDS, Ask(1, []), "no_such_card", "no family card"),
        (FOR_CARDS, Ask(0, "A2"), "own_seat", "seat 0 is the mover's own.*1 or 3"),
        (FOR_CARDS, Ask(2, "A2"), "target_empty", "seat 2 has no cards"),
        (FOR_CARDS, Ask(4, "A2"), "no_such_seat", "no seat 4"),
        (FOR_CARDS, Ask(-1, "A2"), "no_such_seat", "no seat -1"),
        (FOR_CARDS, Ask("A2", 1), "no_such_seat", "no seat 'A2'"),
        (FOR_CARDS, trumps.Call("speed"), "not_a_move", "not a move of Quartet.*quartet.Ask"),
        (FOR_FAMILIES, Ask(1, "B"), "family_not_held", "no card of family B.*one of 'A'$"),
        (FOR_FAMILIES, Ask(1, "C"), "family_not_in_play", "family C is laid"),
        (FOR_FAMILIES, Ask(1, "A2"), "no_such_family", "no family with the key 'A2'"),
        (start("B1", "A1 B2", "A2"), Ask(1, "A1"), "family_not_held", "no card of family A"),
        (start("A2", "A1"), Ask(1, "Z9"), "no_such_card", "ask for one of 'A1'$"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(state, move, reason, message):
    with pytest.raises(IllegalMoveError, match=message) as caught:
        state.play(move)
    assert caught.value.reason == reason and not state.is_legal(move)
