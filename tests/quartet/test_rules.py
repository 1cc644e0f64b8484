"""The standard game of Quartet, rule by rule, and then whole games against known figures."""

import pytest

from cardrules import GameOver, Outcome, SeatOut, TurnPassed, quartet
from cardrules.quartet import Ask, Asked, Drew, Ending, Laid, Rules
from tests.quartet.positions import hands, pack, start

DECK = pack("ABC")


@pytest.mark.parametrize("sizes", [[11, 11, 10], [7, 7, 6, 6, 6], [2] + [1] * 30])
def test_q1_all_family_cards_are_dealt_and_the_lowest_seats_get_the_odd_ones(sizes):
    state = quartet.deal(pack("AB", 16), len(sizes), seed=1)
    assert list(map(len, state.hands)) == sizes
    assert set().union(*state.hands) == {card.code for card in state.deck}


# These deals are a promise to users. If one changes, mend the code and not the test.
@pytest.mark.parametrize(
    ("seed", "hand_size", "hands", "stock"),
    [
        (0, None, ["A1 A2 A3 A4 C1 C4", "B1 B2 B3 B4 C2 C3"], ""),
        (1, None, ["A1 B4 C1 C3", "A4 B2 C2 C4", "A2 A3 B1 B3"], ""),
        (7, None, ["A1 B4 C2", "B3 C1 C4", "A2 A3 C3", "A4 B1 B2"], ""),
        (2**32, None, ["A4 B1 C1", "A2 A3 C4", "B3 C3", "B2 C2", "A1 B4"], ""),
        (10**40 + 7, None, ["A2 A4 B1 C2", "A1 A3 B2 B3", "B4 C1 C3 C4"], ""),
        (7, 3, ["B4 C2 C3", "B2 C1 C4"], "A3 B1 A1 B3 A2 A4"),
        (42, 2, ["A2 A4", "C1 C3", "B3 C4"], "B1 B2 C2 A3 A1 B4"),
    ],
)
def test_one_seed_gives_one_deal_everywhere(seed, hand_size, hands, stock):
    rules = Rules(hand_size=hand_size)
    expected = quartet.start(DECK, map(str.split, hands), stock=stock.split(), rules=rules)
    assert quartet.deal(DECK, len(hands), seed=seed, rules=rules) == expected


@pytest.mark.parametrize("size", [3, 4, 11])
def test_q2_a_quartet_is_all_the_cards_of_a_family_whatever_its_size(size):
    rest = " ".join(f"A{number}" for number in range(3, size + 1))
    state = start(rest, "A1 A2").play(Ask(1, "A1"))
    assert (state.quartets, state.play(Ask(1, "A2")).quartets) == (((), ()), (("A",), ()))


def test_q3_seat_0_asks_first_unless_another_is_chosen_who_is_dealt_the_same_cards():
    usual, other = quartet.deal(pack(), 3, seed=1), quartet.deal(pack(), 3, seed=1, first=2)
    assert (usual.to_move, other.to_move, other.hands) == (0, 2, usual.hands)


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
    state, events = start("A2", "A1 A3", "A4").step(Ask(1, "A1"))
    assert (hands(state), events) == (["A1 A2", "A3", "A4"], (Asked(0, 1, "A1", True),))
    assert (state.to_move, {move.target for move in state.legal_moves()}) == (0, {1, 2})


def test_q5_after_a_miss_the_seat_that_was_asked_moves():
    state, events = start("A1", "A2 A3", "A4").step(Ask(2, "A2"))
    assert (hands(state), state.to_move) == (["A1", "A2 A3", "A4"], 2)
    assert events == (Asked(0, 2, "A2", False), TurnPassed(2))


def test_q6_a_complete_family_is_laid_at_once_and_the_mover_goes_on():
    state = start("A1 A2 A3 B1", "A4 B2 B3 B4").play(Ask(1, "A4"))
    assert hands(state) == ["B1", "B2 B3 B4"]
    assert (state.quartets, state.scores, state.to_move) == ((("A",), ()), (1, 0), 0)


def test_q6_complete_families_are_laid_straight_after_the_deal():
    state = start("A1", "A2 C1 C2 B1 B2", quartets=[[], ["D"]])
    assert hands(state) == ["A1", "A2"]
    assert state.quartets == ((), ("B", "C", "D"))


def test_q7_seats_without_cards_go_out_ascending_and_the_next_seat_with_cards_moves():
    state, events = start("A2", "B1", "A1", "B2", to_move=2).step(Ask(0, "A2"))
    assert events[1:] == (Laid(2, "A"), SeatOut(0), SeatOut(2), TurnPassed(3))
    assert (state.out, state.scores) == ((0, 2), (0, 0, 1, 0))
    assert start("", "B1", "A2 B2", "A1", to_move=3).play(Ask(2, "A2")).to_move == 1


def test_q7_a_seat_that_hands_over_its_last_card_is_out():
    assert start("A1", "A2", "A3").play(Ask(1, "A2")).out == (1,)


def test_q7_a_first_mover_without_cards_is_passed_over():
    assert start("B1 B2", "A1", "A2").to_move == 1


def test_q8_most_quartets_wins_when_all_are_laid_even_for_a_seat_that_was_out():
    state, events = start("A1", "A2", "", quartets=[[], [], ["B", "C"]]).step(Ask(1, "A2"))
    assert state.outcome == Outcome((2,), (1, 0, 2), Ending.ALL_LAID)
    assert events[1:] == (Laid(0, "A"), SeatOut(0), SeatOut(1), GameOver(state.outcome))
    assert (state.to_move, state.legal_moves(), state.out) == (None, (), (0, 1, 2))


def test_q8_equal_seats_share_the_win():
    state = start("A1", "A2", "", quartets=[[], [], ["B"]]).play(Ask(1, "A2"))
    assert state.outcome.winners == (0, 2)


# --- The stock


def test_after_a_miss_the_asker_draws_the_top_of_the_stock():
    state = start("A1", "A2", stock="A4 A3").play(Ask(1, "A3"))
    assert (hands(state), state.stock, state.to_move) == (["A1 A4", "A2"], ("A3",), 1)


def test_nobody_with_cards_draws_after_a_hit():
    assert start("A1", "A2 A3", stock="A4").play(Ask(1, "A2")).stock == ("A4",)


def test_an_asker_whose_draw_completes_its_last_family_draws_again_and_the_turn_passes():
    state, events = start("A1", "B1", stock="A2 C1 B2 C2").step(Ask(1, "A2"))
    assert events[1:] == (Drew(0), Laid(0, "A"), Drew(0), TurnPassed(1))
    assert (hands(state), state.stock) == (["C1", "B1"], ("B2", "C2"))


def test_a_seat_may_ask_for_the_family_of_a_card_that_it_drew():
    state = start("A1", "A2 B2", stock="B1 C1 C2").play(Ask(1, "A2"))
    assert state.legal_moves() == (Ask(1, "B2"),)


def test_seats_without_cards_draw_one_each_round_the_table_from_the_asker():
    state, events = start("A2", "B1", "A1", stock="C1 C2 B2", to_move=2).step(Ask(0, "A2"))
    assert events[1:] == (Laid(2, "A"), Drew(2), Drew(0))
    assert (hands(state), state.to_move, state.out) == (["C2", "B1", "C1"], 2, ())


def test_a_seat_is_out_when_the_stock_runs_out_before_its_draw():
    state = start("A2", "B1", "A1", stock="B2", to_move=2).play(Ask(0, "A2"))
    assert (hands(state), state.out) == (["", "B1", "B2"], (0,))


def test_after_the_deal_seats_without_cards_draw_from_the_first_mover():
    state = start("", "A1 A2", "", stock="B1 C1 C2 B2", to_move=1)
    assert (hands(state), state.to_move) == (["C2", "B1", "C1"], 1)


# --- Whole games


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
