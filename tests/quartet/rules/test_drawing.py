"""The house rules `lucky_draw` and `refill`."""

import pytest

from cardrules import SeatOut, TurnPassed
from cardrules.quartet import Ask, Asked, Drew, Laid, LuckyDraw
from tests.quartet.positions import hands, start

LUCKY = {"lucky_draw": True}


def test_an_asker_who_draws_the_card_asked_for_shows_it_and_moves_again():
    state, events = start("A1", "A2", stock="A3 A4", rules=LUCKY).step(Ask(1, "A3"))
    assert events == (Asked(0, 1, "A3", False), Drew(0), LuckyDraw(0, "A3"))
    assert (hands(state), state.to_move) == (["A1 A3", "A2"], 0)


def test_another_card_of_the_family_is_not_lucky_when_a_card_was_asked_for():
    _, events = start("A1", "A2", stock="A4 A3", rules=LUCKY).step(Ask(1, "A3"))
    assert events == (Asked(0, 1, "A3", False), Drew(0), TurnPassed(1))


@pytest.mark.parametrize(
    ("stock", "last"), [("A3 B2 A2 B3", LuckyDraw(0, "A3")), ("B2 A3 A2 B3", TurnPassed(1))]
)
def test_any_card_of_a_family_that_was_asked_for_is_lucky(stock, last):
    state = start("A1", "B1", stock=stock, rules=LUCKY | {"ask": "family"})
    assert state.step(Ask(1, "A"))[1] == (Asked(0, 1, "A", False), Drew(0), last)


def test_a_lucky_card_is_shown_before_its_family_is_laid():
    _, events = start("A1", "B1", stock="A2 B2", rules=LUCKY).step(Ask(1, "A2"))
    assert events[1:] == (Drew(0), LuckyDraw(0, "A2"), Laid(0, "A"), Drew(0))


def test_a_lucky_asker_who_is_left_without_cards_is_followed_by_the_next_seat():
    _, events = start("A1", "B1", "B2", stock="A2", rules=LUCKY).step(Ask(2, "A2"))
    assert events[2:] == (LuckyDraw(0, "A2"), Laid(0, "A"), SeatOut(0), TurnPassed(1))


def test_a_refill_is_never_lucky():
    rules = LUCKY | {"any_family": True}
    _, events = start("A1", "B1", stock="A2 B2", rules=rules).step(Ask(1, "B2"))
    assert events[1:] == (Drew(0), Laid(0, "A"), Drew(0), TurnPassed(1))


@pytest.mark.parametrize(("refill", "hand"), [(1, "B2"), (2, "B2 C1"), (9, "B2 C1 D1")])
def test_a_seat_without_cards_draws_so_many_or_what_is_left(refill, hand):
    state = start("A1 B1 C2 D2", "A2", stock="B2 C1 D1", rules={"refill": refill})
    assert hands(state.play(Ask(1, "A2")))[1] == hand


def test_a_refill_is_drawn_whole_and_then_its_families_are_laid_in_deck_order():
    state = start("A1 B1", "A2", stock="D1 D2 C2 C1 B2", rules={"refill": 5})
    assert state.step(Ask(1, "A2"))[1][2:] == (*[Drew(1)] * 5, Laid(1, "C"), Laid(1, "D"))


def test_a_seat_that_lays_its_whole_refill_draws_again_before_the_next_seat():
    state = start("A2", "A1", stock="B1 B2 C1 D1 C2 D2", to_move=1, rules={"refill": 2})
    state, events = state.step(Ask(0, "A2"))
    assert events[2:] == (Drew(1), Drew(1), Laid(1, "B"), Drew(1), Drew(1), Drew(0), Drew(0))
    assert hands(state) == ["C2 D2", "C1 D1"]


def test_a_miss_draws_one_card_whatever_the_refill():
    state = start("A1", "B1", stock="B2 A2", rules={"refill": 2})
    assert hands(state.play(Ask(1, "A2"))) == ["A1 B2", "B1"]


def test_after_the_deal_the_refills_go_round_from_the_first_mover():
    state = start("", "", stock="A1 B1 A2 B2", to_move=1, rules={"refill": 2})
    assert hands(state) == ["A2 B2", "A1 B1"]
