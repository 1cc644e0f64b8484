"""A state of Trumps as a value, its moves, and the reason that it gives for refusing one."""

import pickle

import pytest

from cardrules import IllegalMoveError, quartet, trumps
from cardrules.trumps import Call, Pick, Steal
from tests.trumps.positions import SPEED, WEIGHT, pack, start, waiting


def test_a_repeated_position_equals_its_earlier_self():
    first = state = start("A1=5 A2=3", "B1=2 B2=4 B3=1", caller=1)
    history = []
    for _ in range(6):
        state = state.play(SPEED)
        history.append(state)
    assert first not in history[:-1]
    assert state == first
    assert hash(state) == hash(first)


def test_positions_that_differ_in_one_thing_are_not_equal_and_each_survives_pickling():
    rules = {"ties": "tied", "max_rounds": 5, "choose_from": 3}
    changes = [{}, {"caller": 1}, {"held": [["red"], []]}, {"spent": ["red"]}, {"playoff": [0, 1]}]
    changes += [{"rounds_left": 4}, {"rounds_left": 0}, {"set_aside": ["Z1"]}]
    changes += [{"pot": "C1 C2"}, {"pot": "C2 C1"}]
    changes += [{"called": stat, "picker": n} for stat in ("speed", "weight") for n in (0, 1)]
    states = [start("A2 A3", "B2 B3", rules=rules, **change) for change in changes]
    states += [start(stack, "B2 B3", rules=rules) for stack in ("A3 A2", "A2=1 A3")]
    states += [start("A2 A3", "B2 B3", rounds_left=5, rules=rules | {"last_stand": False})]
    assert [states.count(state) for state in states] == [1] * len(states)
    assert len(set(map(hash, states))) == len(states)
    assert pickle.loads(pickle.dumps(states)) == states


def test_a_state_prints_its_position_and_not_its_deck():
    text = repr(start("A2 A3", "B2", caller=1))
    assert text.startswith("<trumps.State stacks=(('A2', 'A3'), ('B2',)), ")
    assert "caller=1" in text and "Deck" not in text and "called" not in text
    assert "outcome=None, called='speed', picker=1" in repr(waiting("A2", "B2 B3"))


def test_calls_come_first_and_then_steals_yellow_before_red_by_target():
    state = start("A2", "red yellow yellow B2", "", "C2", caller=1)
    steals = [Steal(penalty, target) for penalty in ("yellow", "red") for target in (0, 3)]
    assert state.legal_moves() == state.view(1).legal_moves() == (SPEED, WEIGHT, *steals)


def test_moves_have_a_text_form_and_endings_a_code():
    moves = Call("top speed"), Steal("red", 2), Pick("B3")
    assert list(map(str, moves)) == ["call top speed", "steal red 2", "pick B3"]
    assert list(trumps.Ending) == ["all_cards", "draw", "round_limit", "first_out", "house_rule"]


# --- Refusals


def refusal(state, move, seat=None):
    with pytest.raises(IllegalMoveError) as caught:
        state.play(move, seat=seat)
    assert not state.is_legal(move, seat=seat)
    return caught.value.reason, str(caught.value)


CALLING = start("red A2 yellow", "B2", "")
PICKING = waiting("A2", "A3 red B3", held=[[], ["yellow"]])


@pytest.mark.parametrize(
    ("state", "move", "reason", "fact"),
    [
        (CALLING, Call("price"), "no_such_stat", "'speed', 'weight'"),
        (CALLING, Call([]), "no_such_stat", "no stat []"),
        (CALLING, Steal("yellow", 1), "penalty_not_held", "no 'yellow' card: it holds 'red'"),
        (CALLING, Steal("blue", 1), "penalty_not_held", "'blue' is not a penalty card"),
        (CALLING, Steal(1, "red"), "penalty_not_held", "1 is not a penalty card"),
        (CALLING, Steal("red", 0), "own_seat", "choose seat 1"),
        (CALLING, Steal("red", 2), "target_empty", "seat 2 has no cards"),
        (CALLING, Steal("red", 3), "no_such_seat", "no seat 3"),
        (CALLING, Steal("red", True), "no_such_seat", "no seat True"),
        (CALLING, Pick("A2"), "no_pick_due", "call a stat"),
        (CALLING, quartet.Ask(1, "B2"), "not_a_move", "such as trumps.Call('speed')"),
        (CALLING, None, "not_a_move", "not a move of Trumps"),
        (start("A2 red", "B2"), Steal("red", 1), "penalty_not_held", "holds none"),
        (start("A2", "red"), SPEED, "must_steal", "its red card"),
        (PICKING, SPEED, "must_pick", "waits for seat 1"),
        (PICKING, Steal("yellow", 0), "must_pick", "'A3', 'B3'"),
        (PICKING, Pick("A2"), "not_in_stack", "'A3', 'B3'"),
        (PICKING, Pick("red"), "not_in_stack", "'red' is not a family card"),
        (PICKING, Pick(["A3"]), "not_in_stack", "not a family card"),
        (PICKING, "pick A3", "not_a_move", "trumps.Pick"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(state, move, reason, fact):
    given, message = refusal(state, move)
    assert given == reason and fact in message


def test_a_seat_picks_its_only_family_card_so_that_a_buried_penalty_card_stays_secret():
    deck, rules = pack("AB"), trumps.Rules(choose_from=3)
    (one, events), (other, other_events) = (
        trumps.start(deck, [["A1"], ["B1", under]], set_aside=[aside], rules=rules).step(SPEED)
        for under, aside in [("red", "B2"), ("B2", "red")]
    )
    assert one.legal_moves() == (Pick("B1"),)
    assert (events, one.view(0), one.view(None)) == (other_events, other.view(0), other.view(None))
    for move in (Pick("B1"), Pick("B2"), Pick("red"), SPEED, Steal("red", 1), None):
        assert refusal(one, move, seat=0) == refusal(other, move, seat=0)


@pytest.mark.parametrize("card", ["red", "yellow", "B2", "A4", "Z1"])
def test_a_refused_pick_does_not_tell_where_the_card_is(card):
    state = waiting("A2 B2", "A3 red", set_aside=["Z1"])
    reason, text = refusal(state, Pick(card))
    assert (reason, text.replace(card, "Q9")) == refusal(state, Pick("Q9"))
