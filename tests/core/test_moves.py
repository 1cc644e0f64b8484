"""What the moves of both games share."""

from enum import IntEnum

import pytest

from cardrules import IllegalMoveError, quartet, trumps

moves_against = pytest.mark.parametrize(
    "against",
    [lambda seat: quartet.Ask(seat, "A1"), lambda seat: trumps.Steal("red", seat)],
    ids=["ask", "steal"],
)


@moves_against
@pytest.mark.heavy
def test_a_numpy_integer_names_a_seat(against):
    import numpy as np

    move = against(np.int64(1))
    assert (move, type(move.target)) == (against(1), int)


@moves_against
@pytest.mark.parametrize("seat", [True, 1.0])
def test_what_only_equals_a_seat_does_not_name_it(against, seat):
    assert against(seat) != against(1)
    assert against(seat).target is seat


@pytest.mark.parametrize("game", [quartet, trumps])
@pytest.mark.parametrize(("thing", "shown"), [("pass", "'pass'"), (["A1"], "a 'list' object")])
def test_what_is_no_move_is_quoted_only_if_it_can_hold_no_secret(cars, game, thing, shown):
    with pytest.raises(IllegalMoveError, match=f"^{shown} is not a move"):
        game.deal(cars, seed=1).play(thing)


@moves_against
def test_any_kind_of_integer_becomes_a_plain_seat(against):
    move = against(IntEnum("Seat", "ANN BEN").BEN)
    assert (move, type(move.target)) == (against(2), int)
