"""What the states, views, moves and errors of both games have in common."""

import copy
import pickle
import weakref
from enum import IntEnum

import pytest

import cardrules
from cardrules import IllegalMoveError, SetupError, bots, present, quartet, trumps


@pytest.fixture(params=["quartet", "trumps"])
def state(request, cars):
    return cardrules.deal(request.param, cars, 3, seed=1, first=1)


def assert_refused(state, move, reason, fact, seat=None):
    assert not state.is_legal(move, seat=seat)
    for attempt in (state.play, state.step):
        with pytest.raises(IllegalMoveError) as caught:
            attempt(move, seat=seat)
        assert caught.value.reason is cardrules.Refusal(reason) and caught.value.move is move
        assert fact in str(caught.value) and "State " not in str(caught.value)


def test_a_state_is_a_frozen_value(state):
    move = state.legal_moves()[0]
    for same in (pickle.loads(pickle.dumps(state)), copy.copy(state), copy.deepcopy(state)):
        assert same == state and hash(same) == hash(state)
        assert (same.legal_moves(), same.step(move)) == (state.legal_moves(), state.step(move))
    assert state != state.view(0) and weakref.ref(state)() is state
    for name in ("to_move", "deck", "anything"):
        with pytest.raises(AttributeError):
            setattr(state, name, 1)


def test_the_seat_to_move_may_send_its_move(state):
    move = state.legal_moves()[0]
    assert state.is_legal(move, seat=1)
    assert state.play(move, seat=1) == state.play(move) == state.step(move, seat=1)[0]


@pytest.mark.parametrize("seat", [0, 3, -1, True, "1"])
def test_another_seat_is_told_that_it_is_not_its_turn_before_anything_else(state, seat):
    for move in state.legal_moves()[0], None:
        assert_refused(state, move, "not_your_turn", "seat 1 is to move", seat)


def test_there_is_no_move_after_the_end(state):
    move, end = state.legal_moves()[0], bots.play_out(state, [bots.beginner] * 3, seed=1).state
    assert_refused(end, move, "game_over", "game is over")
    assert_refused(end, move, "not_your_turn", "game is over", seat=0)
    assert end.legal_moves() == end.view(None).legal_moves() == ()
    assert end.view(None).outcome == end.outcome is not None


def test_what_is_no_move_is_refused_with_advice_and_is_quoted_only_if_it_holds_no_secret(state):
    assert_refused(state, "pass", "not_a_move", "'pass' is not a move")
    assert_refused(state, trumps.Call, "not_a_move", "add the brackets")
    assert_refused(state, [state], "not_a_move", "choose one move")
    assert_refused(state, state, "not_a_move", "a 'State' object is not a move")
    assert_refused(state, None, "not_your_turn", "a state", seat=state)


@pytest.mark.parametrize(
    "against", [lambda n: quartet.Ask(n, "A1"), lambda n: trumps.Steal("red", n)]
)
def test_any_kind_of_integer_names_a_seat_but_what_only_equals_one_does_not(against):
    move = against(IntEnum("Seat", "ANN BEN").BEN)
    assert (move, type(move.target)) == (against(2), int)
    assert against(True) != against(1) != against(1.0) and against(True).target is True


def test_only_the_mover_sees_legal_moves_and_no_view_prints_the_deck_or_the_rules(state):
    views = [state.view(seat) for seat in (0, 1, None)]
    assert [view.legal_moves() for view in views] == [(), state.legal_moves(), ()]
    assert "seat=0" in repr(views[0]) and "Deck" not in repr(views) and "Rules" not in repr(views)


@pytest.mark.parametrize("seat", [3, -1, True, 0.0, "0"])
def test_a_seat_that_is_not_there_has_no_view(state, seat):
    with pytest.raises(SetupError, match=f"view's seat.*from 0 to 2.*not {seat!r}"):
        state.view(seat)


def test_a_view_or_a_turn_lists_what_it_has_in_place_of_a_wrong_name(state):
    view = state.view(1)
    for thing in view, bots.Turn(view):
        with pytest.raises(
            AttributeError, match=r"has no 'cards': it has [a-z].*legal_moves, .*seat"
        ):
            _ = thing.cards
    assert copy.copy(view) == view == pickle.loads(pickle.dumps(view))


def test_an_error_is_a_value_error_and_keeps_all_that_it_says_through_pickling(cars):
    with pytest.raises(ValueError, match="no stat") as caught:
        trumps.deal(cars, seed=1).play(trumps.Call("colour"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.move, error.reason) == (trumps.Call("colour"), "no_such_stat")
    assert str(error) == str(caught.value)
    with pytest.raises(ValueError, match="seed") as caught:
        trumps.deal(cars, seed=-1)
    assert present.describe(pickle.loads(pickle.dumps(caught.value)), cars).startswith("The seed")
