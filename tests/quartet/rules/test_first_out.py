"""The house rule `end="first_out"`."""

from cardrules import GameOver, Outcome, SeatOut
from cardrules.quartet import Ask, Asked, Ending, Laid
from tests.quartet.positions import hands, start

FIRST_OUT = {"end": "first_out"}


def test_the_game_ends_before_an_empty_hand_is_refilled_and_the_cards_stay():
    state, events = start("A1", "A2 B1", stock="B2", rules=FIRST_OUT).step(Ask(1, "A2"))
    assert events == (
        Asked(0, 1, "A2", True),
        Laid(0, "A"),
        SeatOut(0),
        GameOver(Outcome((0,), (1, 0), Ending.FIRST_OUT)),
    )
    assert (hands(state), state.stock) == (["", "B1"], ("B2",))
    assert (state.to_move, state.legal_moves(), state.out) == (None, (), (0,))


def test_most_quartets_wins_whoever_is_out():
    state = start("A1", "A2", "A3", quartets=[[], [], ["B"]], rules=FIRST_OUT)
    assert state.play(Ask(1, "A2")).outcome == Outcome((2,), (0, 0, 1), Ending.FIRST_OUT)


def test_a_draw_that_empties_the_hand_ends_the_game_even_if_it_is_lucky():
    state = start("A1", "B1", stock="A2 B2", rules=FIRST_OUT | {"lucky_draw": True})
    assert state.play(Ask(1, "A2")).outcome == Outcome((0,), (1, 0), Ending.FIRST_OUT)


def test_the_reason_is_all_laid_only_if_no_card_is_left_in_the_stock_either():
    assert start("A1", "A2", rules=FIRST_OUT).play(Ask(1, "A2")).outcome.reason == "all_laid"
    state = start("A1", "A2", stock="B1 B2", rules=FIRST_OUT)
    assert state.play(Ask(1, "A2")).outcome.reason == "first_out"


def test_the_game_can_end_at_the_deal():
    state = start("A1 A2", "B1", stock="B2", rules=FIRST_OUT)
    assert state.outcome == Outcome((0,), (1, 0), Ending.FIRST_OUT)


def test_the_game_goes_on_while_every_seat_has_a_card():
    assert start("A1 B1", "A2 B2", rules=FIRST_OUT).play(Ask(1, "A2")).to_move == 0
