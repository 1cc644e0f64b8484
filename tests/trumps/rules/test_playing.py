"""The rules of a call and of a penalty card, the settling steps, and the worked examples."""

import pytest

from cardrules import Outcome
from cardrules.trumps import Ending, Steal
from tests.trumps.positions import SPEED, WEIGHT, stacks, start

PLAYOFF = {"ties": "tied"}


def test_t4_the_highest_value_wins_where_the_arrow_is_up():
    state = start("A2=5 B2", "A3=9 B3", "A4=1 B4").play(SPEED)
    assert state.scores == (1, 4, 1)


def test_t4_the_lowest_value_wins_where_the_arrow_is_down():
    state = start("A2=5 B2", "A3=9 B3", "A4=1 B4").play(WEIGHT)
    assert state.scores == (1, 1, 4)


def test_t4_a_seat_without_a_stack_shows_nothing():
    assert stacks(start("A2=5 B2", "", "A4=1 B4").play(SPEED)) == ["B2 A2 A4", "", "B4"]


def test_t5_the_caller_may_call_a_stat_that_the_top_card_lacks():
    assert start("A2 B2", "A3=1 B3").legal_moves() == (SPEED, WEIGHT)


@pytest.mark.parametrize("call", [SPEED, WEIGHT], ids=str)
@pytest.mark.parametrize("value", [-1e300, 0, 1e300])
def test_t5_no_value_loses_to_any_number(call, value):
    assert stacks(start("A2 B2", f"A3={value} B3").play(call)) == ["B2", "B3 A3 A2"]


def test_t5_contenders_without_a_value_tie():
    assert start("A2 B2", "A3 B3").play(SPEED).pot == ("A2", "A3")


def test_t5_a_lone_contender_wins_without_a_value():
    assert stacks(start("A2=9 B2", "C3* B3").play(SPEED)) == ["B2", "B3 C3 A2"]


def test_t6_the_super_trump_beats_a_better_value():
    assert stacks(start("A2=9 B2", "C3*=1 B3").play(SPEED)) == ["B2", "B3 C3 A2"]


def test_t6_a_better_number_1_card_beats_the_super_trump_and_shuts_out_the_best_value():
    state = start("A1=2 B2", "C3*=1 B3", "A4=9 B4").play(SPEED)
    assert stacks(state) == ["B2 A1 C3 A4", "B3", "B4"]


def test_t6_a_worse_number_1_card_loses_to_the_super_trump():
    assert stacks(start("A1=1 B2", "C3*=2 B3").play(SPEED)) == ["B2", "B3 C3 A1"]


def test_t6_a_number_1_card_can_tie_with_the_super_trump():
    assert start("A1=2 B2", "C3*=2 B3", "A4=9 B4").play(SPEED).pot == ("A1", "C3", "A4")


def test_t6_two_super_trumps_compare_values():
    assert start("A2*=1 B2", "A3*=2 B3", "A4=9 B4").play(SPEED).scores == (1, 4, 1)


def test_t6_a_number_1_card_is_ordinary_in_a_round_without_a_super_trump():
    assert start("A1=1 B2", "A3=2 C3*").play(SPEED).scores == (1, 3)


@pytest.mark.parametrize(
    ("code", "winner"), [("Γ1", 0), ("6A", 0), ("1B", 1), ("A10", 1), ("A11", 1)]
)
def test_t6_a_number_1_card_is_known_by_its_place_in_its_family(code, winner):
    assert start(f"{code}=9", "C3*=1").play(SPEED).outcome.winners == (winner,)


def test_t7_the_winner_puts_the_cards_under_from_its_own_seat_and_calls_next():
    state = start("A2=7 B2", "A3=9 B3", "A4=1 B4").play(SPEED)
    assert stacks(state) == ["B2", "B3 A3 A4 A2", "B4"]
    assert state.caller == state.to_move == 1


def test_t7_the_pot_goes_under_last_from_its_front():
    state = start("A2=7 B2", "A3=9 B3", pot="C4 C2").play(SPEED)
    assert stacks(state) == ["B2", "B3 A3 A2 C4 C2"]
    assert state.pot == ()


def test_t8_a_tie_leaves_the_cards_in_the_pot():
    state = start("A2=7 B2", "A3=7 B3", "A4=1 B4").play(SPEED)
    assert stacks(state) == ["B2", "B3", "B4"]
    assert state.pot == ("A2", "A3", "A4")
    assert state.caller == state.to_move == 0


def test_t8_equal_losers_are_not_a_tie():
    state = start("A2=9 B2", "A3=1 B3", "A4=1 B4").play(SPEED)
    assert stacks(state) == ["B2 A2 A3 A4", "B3", "B4"]


def test_t8_a_tied_round_goes_in_front_of_the_pot_in_order_from_the_caller():
    state = start("A2=7 B2", "A3=7 B3", "A4=1 B4", pot="C2 C3", caller=2).play(SPEED)
    assert state.pot == ("A4", "A2", "A3", "C2", "C3")


def test_t8_a_seat_that_lost_a_tied_round_stays_caller_and_can_win_the_pot():
    state = start("A2=1 B2=9", "A3=7 B3=1 C3", "A4=7 B4=1 C4").play(SPEED)
    assert (state.caller, state.playoff) == (0, ())
    assert stacks(state.play(SPEED)) == ["B2 B3 B4 A2 A3 A4", "C3", "C4"]


def test_t9_a_penalty_card_that_comes_to_the_top_is_held():
    state = start("A2=9 B2", "A3=1 yellow B3 red").play(SPEED)
    assert stacks(state) == ["B2 A2 A3", "B3 red"]
    assert state.held == ((), ("yellow",))


@pytest.mark.parametrize(
    ("penalty", "after"), [("yellow", ["A2 B4", "B2 B3"]), ("red", ["A2 B4 B2", "B3"])]
)
def test_t10_yellow_takes_one_card_and_red_two_and_the_caller_stays(penalty, after):
    state = start(f"{penalty} A2", "B4 B2 B3").play(Steal(penalty, 1))
    assert stacks(state) == after
    assert (state.held, state.spent) == (((), ()), (penalty,))
    assert state.caller == state.to_move == 0


def test_t10_red_takes_all_that_there_is_from_a_stack_of_one():
    assert stacks(start("red A2", "B2", "C2").play(Steal("red", 1))) == ["A2 B2", "", "C2"]


def test_t10_a_buried_penalty_card_is_stolen_face_down_and_counts_as_one():
    state = start("red A2", "B2 yellow B3").play(Steal("red", 1))
    assert stacks(state) == ["A2 B2 yellow", "B3"]
    assert state.held == ((), ())


def test_t10_only_the_caller_may_play_a_penalty_card():
    assert start("A2", "red B2").legal_moves() == (SPEED, WEIGHT)


def test_t10_the_caller_may_keep_a_penalty_card_for_later():
    assert start("red A2=1 B2", "A3=9 B3").play(SPEED).held == (("red",), ())


def test_t10_the_caller_may_play_several_penalty_cards_one_at_a_time():
    state = start("red yellow yellow A2", "B1 B2 B3 B4")
    state = state.play(Steal("red", 1)).play(Steal("yellow", 1))
    assert stacks(state) == ["A2 B1 B2 B3", "B4"]
    assert (state.held, state.spent) == ((("yellow",), ()), ("yellow", "red"))


def test_t11_a_seat_that_loses_its_stack_but_holds_a_penalty_card_must_steal():
    state = start("A2=9 B2", "A3=1 red").play(SPEED)
    assert state.held == ((), ("red",))
    assert (state.to_move, state.caller, state.out, state.outcome) == (1, 0, (), None)
    assert state.legal_moves() == (Steal("red", 0),)
    state = state.play(Steal("red", 0))
    assert stacks(state) == ["A3", "B2 A2"]
    assert state.caller == state.to_move == 0


def test_t11_a_last_stand_can_win_the_game():
    state = start("A2 A3", "red").play(Steal("red", 0))
    assert state.outcome == Outcome((1,), (0, 2), Ending.ALL_CARDS)


def test_t11_one_last_stand_can_force_another():
    state = start("yellow A2", "red").play(Steal("red", 0))
    assert state.legal_moves() == (Steal("yellow", 1),)


def test_t11_one_steal_ends_a_last_stand():
    state = start("A2 A3", "red yellow").play(Steal("yellow", 0))
    assert (state.to_move, state.held) == (0, ((), ("red",)))


def test_step_1_turns_up_penalty_cards_until_none_is_on_top():
    state = start("red yellow A2", "yellow B2 red")
    assert stacks(state) == ["A2", "B2 red"]
    assert state.held == (("yellow", "red"), ("yellow",))


@pytest.mark.parametrize(("caller", "mover"), [(0, 1), (1, 1), (2, 3), (3, 3)])
def test_step_2_the_first_last_stand_from_the_caller_moves(caller, mover):
    state = start("A2", "red", "B2", "yellow", caller=caller)
    assert (state.to_move, state.caller) == (mover, caller)


def test_step_2_needs_a_stack_to_steal_from():
    state = start("A2=7 red", "A3=7").play(SPEED)
    assert state.outcome == Outcome((0, 1), (0, 0), Ending.DRAW)


def test_step_2_comes_before_the_round_limit():
    state = start("A2=9 B2", "A3=1 red", rules={"max_rounds": 1}).play(SPEED)
    assert (state.to_move, state.rounds_left) == (1, 0)
    assert state.play(Steal("red", 0)).outcome == Outcome((1,), (1, 2), Ending.ROUND_LIMIT)


def test_step_3_the_only_seat_with_a_stack_takes_the_pot_and_wins():
    state = start("A2=7", "A3=7 B3").play(SPEED)
    assert stacks(state) == ["", "B3 A2 A3"]
    assert state.outcome == Outcome((1,), (0, 3), Ending.ALL_CARDS)
    assert (state.pot, state.caller, state.to_move, state.legal_moves()) == ((), 0, None, ())


def test_step_3_a_seat_that_lost_the_round_wins_if_it_alone_has_a_stack():
    state = start("A2=7", "A3=7", "A4=1 B4").play(SPEED)
    assert stacks(state) == ["", "", "B4 A2 A3 A4"]
    assert state.outcome.winners == (2,)


def test_step_3_two_last_cards_that_tie_share_the_win():
    state = start("A2=7", "A3=7").play(SPEED)
    assert state.outcome == Outcome((0, 1), (0, 0), Ending.DRAW)
    assert state.pot == ("A2", "A3")


def test_step_3_only_the_seats_that_tied_share_a_draw():
    state = start("A2=1", "A3=7", "A4=7", rules=PLAYOFF).play(SPEED)
    assert (state.outcome.winners, state.caller, state.playoff) == ((1, 2), 0, ())


def test_step_3_comes_before_the_round_limit():
    assert start("A2=9", "A3=1", rules={"max_rounds": 1}).play(SPEED).outcome.reason == "all_cards"


def test_step_4_a_seat_without_a_stack_leaves_the_playoff():
    state = start("A1=7 B1", "A2=7", "A3=7 B3", "A4=1 B4", rules=PLAYOFF).play(SPEED)
    assert state.playoff == (0, 2)


@pytest.mark.parametrize(("rule", "caller"), [("winner", 2), ("rotate", 1)])
def test_step_4_the_last_seat_in_a_playoff_takes_the_pot_as_if_it_had_won(rule, caller):
    rules = {"ties": "tied", "caller": rule}
    state = start("A1=7", "A2=1 B2", "A3=7 B3", rules=rules).play(SPEED)
    assert stacks(state) == ["", "B2", "B3 A1 A2 A3"]
    assert (state.caller, state.playoff, state.pot) == (caller, (), ())


def test_step_4_a_playoff_that_everyone_leaves_is_over_and_the_pot_stays():
    state = start("A1=7", "A2=7", "A3=1 B3", "A4=1 B4", rules=PLAYOFF).play(SPEED)
    assert (state.caller, state.playoff, state.pot) == (2, (), ("A1", "A2", "A3", "A4"))


def test_step_4_waits_for_a_last_stand_which_keeps_its_seat_in_the_playoff():
    state = start("A1=7 B1", "A2=7 yellow", "A3=1 B3 C3", rules=PLAYOFF).play(SPEED)
    assert (state.to_move, state.playoff) == (1, (0, 1))
    assert state.play(Steal("yellow", 2)).playoff == (0, 1)


def test_step_4_comes_before_the_round_limit():
    rules = {"ties": "tied", "max_rounds": 1}
    state = start("A1=7", "A2=1 B2 C2", "A3=7 B3", rules=rules).play(SPEED)
    assert state.outcome == Outcome((2,), (0, 2, 4), Ending.ROUND_LIMIT)


def test_step_5_most_family_cards_win_at_the_limit_and_the_pot_stays():
    rules = {"ties": "tied", "max_rounds": 1}
    state = start("A1=7 B1 red red", "A2=7 B2 C2", "A3=1 B3 C3", rules=rules).play(SPEED)
    assert state.outcome == Outcome((1, 2), (1, 2, 2), Ending.ROUND_LIMIT)
    assert (state.pot, state.playoff) == (("A1", "A2", "A3"), ())


def test_step_6_the_next_seat_with_a_stack_takes_over_from_a_caller_without_one():
    state = start("", "A2=7 B2", "A3=1 B3", "A4=7", caller=3).play(SPEED)
    assert state.caller == state.to_move == 1


def test_step_6_the_next_seat_in_a_playoff_takes_over_from_a_caller_outside_it():
    state = start("A1=1 B1", "A2=1 B2", "A3=7 B3", "A4=7 B4", rules=PLAYOFF).play(SPEED)
    assert state.caller == state.to_move == 2


def test_a_score_counts_a_buried_penalty_card_until_the_end():
    state = start("A2=9 B2 red", "A3=1")
    assert state.scores == (3, 1)
    assert state.play(SPEED).scores == (3, 0)


def test_t11_a_seat_that_steals_in_its_last_stand_plays_the_next_round():
    state = start("A2=9 A3=1 A4", "yellow").play(Steal("yellow", 0)).play(SPEED)
    assert stacks(state) == ["A4", "A2 A3"]
