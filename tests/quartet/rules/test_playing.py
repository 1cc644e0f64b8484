"""The rules of an ask, and of the stock."""

import pytest

from cardrules import Outcome
from cardrules.quartet import Ask, Ending
from tests.quartet.positions import hands, start


def test_q2_a_quartet_is_all_four_cards_of_a_family():
    state = start("A1 A2", "A3 A4").play(Ask(1, "A3"))
    assert state.quartets == ((), ())
    assert state.play(Ask(1, "A4")).quartets == (("A",), ())


@pytest.mark.parametrize("size", [2, 3, 5, 11])
def test_q2_families_of_another_size_will_do(size):
    rest = " ".join(f"A{number}" for number in range(2, size + 1))
    assert start(rest, "A1").play(Ask(1, "A1")).scores == (1, 0)


def test_q4_the_mover_asks_a_seat_with_cards_for_a_missing_card_of_a_family_in_hand():
    state = start("A1 A3", "", "A2 B1", "B2 B3")
    assert state.legal_moves() == (Ask(2, "A2"), Ask(3, "A2"))


@pytest.mark.parametrize(
    ("hand", "third", "wanted"),
    [("A2 B1", "A3 B2 B3", {"B2", "B3"}), ("A2 A3 B1", "B2 B3", {"A1", "A2", "B2", "B3"})],
)
def test_q4_a_seat_that_hands_a_card_over_may_ask_for_its_family_only_if_it_has_another(
    hand, third, wanted
):
    state = start("A1 C1", hand, f"{third} C2 C3").play(Ask(1, "A2")).play(Ask(1, "C2"))
    assert (state.to_move, {move.card for move in state.legal_moves()}) == (1, wanted)


def test_q5_after_a_hit_the_mover_has_the_card_and_may_ask_any_seat_again():
    state = start("A2", "A1 A3", "A4").play(Ask(1, "A1"))
    assert hands(state) == ["A1 A2", "A3", "A4"]
    assert state.to_move == 0
    assert {move.target for move in state.legal_moves()} == {1, 2}


def test_q5_after_a_miss_the_seat_that_was_asked_moves():
    state = start("A1", "A2 A3", "A4").play(Ask(2, "A2"))
    assert hands(state) == ["A1", "A2 A3", "A4"]
    assert state.to_move == 2


def test_q6_a_complete_family_is_laid_at_once_and_the_mover_goes_on():
    state = start("A1 A2 A3 B1", "A4 B2 B3 B4").play(Ask(1, "A4"))
    assert hands(state) == ["B1", "B2 B3 B4"]
    assert (state.quartets, state.scores, state.to_move) == ((("A",), ()), (1, 0), 0)


def test_q6_complete_families_are_laid_straight_after_the_deal():
    state = start("A1", "A2 C1 C2 B1 B2", quartets=[[], ["D"]])
    assert hands(state) == ["A1", "A2"]
    assert state.quartets == ((), ("B", "C", "D"))


def test_q7_a_mover_who_lays_its_last_cards_is_out_and_keeps_its_quartets():
    state = start("", "B1", "A2 B2", "A1", to_move=3).play(Ask(2, "A2"))
    assert (state.to_move, state.out, state.scores) == (1, (0, 3), (0, 0, 0, 1))


def test_q7_a_seat_that_hands_over_its_last_card_is_out():
    assert start("A1", "A2", "A3").play(Ask(1, "A2")).out == (1,)


def test_q7_a_first_mover_without_cards_is_passed_over():
    assert start("B1 B2", "A1", "A2").to_move == 1


def test_q8_most_quartets_wins_when_all_are_laid_even_for_a_seat_that_was_out():
    state = start("A1", "A2", "", quartets=[[], [], ["B", "C"]])
    assert state.outcome is None
    state = state.play(Ask(1, "A2"))
    assert state.outcome == Outcome((2,), (1, 0, 2), Ending.ALL_LAID)
    assert (state.to_move, state.legal_moves(), state.out) == (None, (), (0, 1, 2))


def test_q8_equal_seats_share_the_win():
    state = start("A1", "A2", "", quartets=[[], [], ["B"]]).play(Ask(1, "A2"))
    assert state.outcome.winners == (0, 2)


def test_after_a_miss_the_asker_draws_the_top_of_the_stock():
    state = start("A1", "A2", stock="A4 A3").play(Ask(1, "A3"))
    assert (hands(state), state.stock, state.to_move) == (["A1 A4", "A2"], ("A3",), 1)


def test_the_turn_passes_even_if_the_card_drawn_is_the_one_asked_for_and_makes_a_quartet():
    state = start("A1 B1", "B2", stock="A2").play(Ask(1, "A2"))
    assert (state.quartets, state.to_move) == ((("A",), ()), 1)


def test_a_seat_may_ask_for_the_family_of_a_card_that_it_drew():
    state = start("A1", "A2 B2", stock="B1 C1 C2").play(Ask(1, "A2"))
    assert state.legal_moves() == (Ask(1, "B2"),)


def test_nobody_with_cards_draws_after_a_hit():
    assert start("A1", "A2 A3", stock="A4").play(Ask(1, "A2")).stock == ("A4",)


def test_an_asker_whose_draw_empties_its_hand_draws_again():
    state = start("A1", "B1", stock="A2 C1 B2 C2").play(Ask(1, "A2"))
    assert (hands(state), state.stock) == (["C1", "B1"], ("B2", "C2"))


def test_seats_without_cards_draw_one_each_round_the_table_from_the_asker():
    state = start("A2", "B1", "A1", stock="C1 C2 B2", to_move=2).play(Ask(0, "A2"))
    assert hands(state) == ["C2", "B1", "C1"]
    assert (state.to_move, state.out) == (2, ())


def test_a_seat_is_out_when_the_stock_runs_out_before_its_draw():
    state = start("A2", "B1", "A1", stock="B2", to_move=2).play(Ask(0, "A2"))
    assert (hands(state), state.out) == (["", "B1", "B2"], (0,))


def test_after_the_deal_seats_without_cards_draw_from_the_first_mover():
    state = start("", "A1 A2", "", stock="B1 C1 C2 B2", to_move=1)
    assert (hands(state), state.to_move) == (["C2", "B1", "C1"], 1)
