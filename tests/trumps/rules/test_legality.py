"""Which moves of Trumps are legal, and the reason given for the others."""

import pytest

from cardrules import IllegalMoveError, Refusal, quartet
from cardrules.trumps import Call, Steal
from tests.trumps.positions import SPEED, WEIGHT, start


def assert_refused(state, move, reason, message, seat=None):
    assert not state.is_legal(move, seat=seat)
    for attempt in (state.play, state.step):
        with pytest.raises(IllegalMoveError, match=message) as caught:
            attempt(move, seat=seat)
        assert caught.value.reason is Refusal(reason)
        assert caught.value.move is move


def test_calls_come_first_and_then_steals_yellow_before_red_by_target():
    state = start("A2", "red yellow yellow B2", "", "C2", caller=1)
    assert state.legal_moves() == (
        SPEED,
        WEIGHT,
        Steal("yellow", 0),
        Steal("yellow", 3),
        Steal("red", 0),
        Steal("red", 3),
    )


@pytest.mark.parametrize(
    ("move", "reason", "message"),
    [
        (Call("price"), "no_such_stat", "no stat 'price'.*'speed', 'weight'"),
        (Call([]), "no_such_stat", "no stat"),
        (Steal("yellow", 1), "penalty_not_held", "no 'yellow' card: it holds 'red'"),
        (Steal("blue", 1), "penalty_not_held", "'blue' is not a penalty card"),
        (Steal(1, "red"), "penalty_not_held", "1 is not a penalty card"),
        (Steal("red", 0), "own_seat", "seat 0 is the mover's own.*seat 1"),
        (Steal("red", 2), "target_empty", "seat 2 has no cards.*seat 1"),
        (Steal("red", 3), "no_such_seat", "no seat 3"),
        (Steal("red", -2), "no_such_seat", "no seat -2"),
        (Steal("red", True), "no_such_seat", "no seat True"),
        (Steal("red", "1"), "no_such_seat", "no seat '1'"),
        (quartet.Ask(1, "B2"), "not_a_move", "not a move of Trumps.*trumps.Call"),
        ("call speed", "not_a_move", "not a move of Trumps"),
        (None, "not_a_move", "not a move of Trumps"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason, message):
    assert_refused(start("red A2", "B2", ""), move, reason, message)


def test_a_buried_penalty_card_cannot_be_played():
    assert_refused(start("A2 red", "B2"), Steal("red", 1), "penalty_not_held", "holds none")


def test_a_seat_in_a_last_stand_cannot_call():
    assert_refused(start("A2", "red"), SPEED, "must_steal", "seat 1 has no stack.*red")


def test_there_is_no_move_after_the_end():
    assert_refused(start("A2 A3", ""), SPEED, "game_over", "game is over")
    assert_refused(start("A2 A3", ""), SPEED, "not_your_turn", "game is over", seat=0)


def test_the_seat_to_move_may_send_its_move():
    state = start("A2", "red")
    move = Steal("red", 0)
    assert state.is_legal(move, seat=1)
    assert state.play(move, seat=1) == state.play(move)
    assert state.step(move, seat=1) == state.step(move)


@pytest.mark.parametrize("seat", [0, 2, -1, True, "1"])
@pytest.mark.parametrize("move", [SPEED, Call("price"), None], ids=str)
def test_another_seat_is_told_that_it_is_not_its_turn_before_anything_else(move, seat):
    assert_refused(start("A2", "B2", caller=1), move, "not_your_turn", "seat 1 is to move", seat)
