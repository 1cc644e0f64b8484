"""The house rules of Trumps."""

import pytest

from cardrules import Deck, Outcome, SeatOut, TurnPassed, deal, trumps
from cardrules.trumps import Called, CardsWon, Pick, RoundPlayed, Rules, Shown, Steal
from tests.trumps.positions import SPEED, WEIGHT, pack, stacks, start, waiting

FIRST_OUT = {"end": "first_out"}
THREE = {"choose_from": 3}
PLAYOFFS = THREE | {"ties": "tied"}


def test_every_house_rule_is_off_by_default():
    standard = Rules(super_trump="compare", ties="everyone", caller="winner", max_rounds=None)
    assert Rules() == standard == Rules.suggested(pack(), 2)
    assert Rules() == Rules(last_stand=True, penalty_cards=True, end="last", rivals="ones")


def test_a_preset_names_some_house_rules():
    assert deal("trumps", pack(), rules="supertrumpf").rules == Rules(ties="tied", choose_from=3)
    assert deal("trumps", pack(), rules="super-trunfo").rules == Rules(super_trump="loses")


@pytest.mark.parametrize(
    ("rule", "rivals", "shown", "contenders", "winner"),
    [
        ("compare", "ones", "A1=1 B2*=2 C3=3", (0, 1), 1),
        ("loses", "ones", "A1=1 B2*=9 C1=3", (0, 2), 2),
        ("loses", "ones", "A2=1 B2*=2 C3=3", (1,), 1),
        ("loses", "ones", "A1*=1 B2*=2 C3=3", (0, 1), 1),
        ("loses", "ones", "A1*=9 B1=2 C3=3", (1,), 1),
        ("loses", "ones", "A1=1 B2=2 C3=3", (0, 1, 2), 2),
        ("wins", "ones", "A1=9 B2*=2 C3*=3", (1, 2), 2),
        ("wins", "ones", "A1=1 B2=2 C3=3", (0, 1, 2), 2),
        ("off", "ones", "A1=1 B2*=2 C3=3", (0, 1, 2), 2),
        ("compare", "first_family", "A3=5 B2*=2 C1=9", (0, 1), 0),
        ("loses", "first_family", "A3=1 B2*=2 C1=9", (0,), 0),
        ("loses", "first_family", "A3*=1 B2*=2 C1=9", (0, 1), 1),
        ("wins", "first_family", "A3=9 B2*=2", (1,), 1),
    ],
)
def test_super_trump_and_rivals_choose_the_contenders(rule, rivals, shown, contenders, winner):
    _, events = start(*shown.split(), rules={"super_trump": rule, "rivals": rivals}).step(SPEED)
    assert (events[0].contenders, events[0].best) == (contenders, (winner,))


def test_the_first_family_is_that_of_the_first_card_in_the_deck():
    deck = start("A2=9 B2=9 C2*=1", "Y1").deck
    deck = Deck("B first", [deck["B2"], deck["A2"], deck["C2"]], deck.stats)
    state = trumps.start(deck, [["A2"], ["B2"], ["C2"]], rules=Rules(rivals="first_family"))
    assert state.play(SPEED).outcome.winners == (1,)


def test_only_the_tied_seats_play_a_playoff_and_a_won_round_ends_it():
    state = start("A2=7 B2=1 C2", "A3=1 B3=9", "A4=7 B4=2", rules={"ties": "tied"}).play(SPEED)
    assert state.playoff == (0, 2)
    state, events = state.step(SPEED)
    assert events[0] == RoundPlayed(0, "speed", ("B2", None, "B4"), (0, 2), (2,))
    assert (stacks(state), state.playoff) == (["C2", "B3", "B4 B2 A2 A3 A4"], ())


def test_a_further_tie_narrows_a_playoff():
    state = start("A2=7 B2=5 C2", "A3=7 B3=1 C3", "A4=7 B4=5 C4", rules={"ties": "tied"})
    assert state.play(SPEED).playoff == (0, 1, 2)
    assert state.play(SPEED).play(SPEED).playoff == (0, 2)


def test_the_caller_may_steal_from_a_seat_outside_the_playoff():
    state = start("yellow A2", "A3", "A4 B4", playoff=[0, 1], rules={"ties": "tied"})
    assert state.legal_moves() == (SPEED, WEIGHT, Steal("yellow", 1), Steal("yellow", 2))


def test_stealing_the_last_card_of_the_other_seat_wins_a_playoff():
    state = start("yellow A2", "A3", "A4", pot="C2 C3", playoff=[0, 1], rules={"ties": "tied"})
    assert stacks(state.play(Steal("yellow", 1))) == ["A2 A3 C2 C3", "", "A4"]


def test_a_rotating_call_goes_to_the_next_seat_that_is_not_out_whoever_wins():
    rotate = {"caller": "rotate"}
    assert start("A2=1 B2", "A3=1 B3", "A4=9 B4", rules=rotate).play(SPEED).caller == 1
    assert start("A2=1", "A3=1 B3", "A4=9 B4", caller=2, rules=rotate).play(SPEED).caller == 1


def test_a_rotating_call_stays_after_a_tie_and_after_a_steal():
    state = start("yellow A2=7 B2", "A3=7 B3 C3", rules={"caller": "rotate"})
    assert state.play(SPEED).caller == state.play(Steal("yellow", 1)).caller == 0


def test_a_deal_has_all_its_rounds_left():
    assert trumps.deal(pack(), seed=1, rules=Rules(max_rounds=9)).rounds_left == 9


def test_every_call_counts_towards_the_round_limit_and_a_steal_does_not():
    state = start("yellow A2=7 B2=9", "C3 A3=7 B3=1 C4", rules={"max_rounds": 2})
    left = []
    for move in (Steal("yellow", 1), SPEED, SPEED):
        state = state.play(move)
        left.append(state.rounds_left)
    assert left == [2, 1, 0]
    assert state.outcome.reason == "round_limit"


def test_without_a_last_stand_a_seat_is_out_with_what_it_holds():
    state = start("A2=9 B2", "A3=1 red", "A4=1 B4", rules={"last_stand": False}).play(SPEED)
    assert (state.to_move, state.out, state.held) == (0, (1,), ((), ("red",), ()))


def test_without_penalty_cards_a_seed_deals_the_same_family_cards():
    state = trumps.deal(pack("ABC"), seed=0, rules=Rules(penalty_cards=False))
    assert stacks(state) == ["A1 A4 A2 C4 A3 C1", "B3 B2 B4 C2 B1 C3"]
    assert state.view(0).out_of_play == ("yellow", "red")


def test_when_the_first_seat_is_out_most_family_cards_wins():
    state = start("A2=9", "A3=1", "A4=2 B4 red yellow C4", rules=FIRST_OUT).play(SPEED)
    assert state.outcome == Outcome((0,), (3, 0, 2), trumps.Ending.FIRST_OUT)


def test_a_steal_can_put_the_first_seat_out():
    state = start("yellow A2", "A3", "A4 B4 C4", rules=FIRST_OUT).play(Steal("yellow", 1))
    assert (state.outcome.winners, state.outcome.reason) == ((2,), "first_out")


def test_a_last_stand_comes_before_the_first_seat_is_out():
    state = start("A2=9 B2", "A3=1 red", "A4=2 B4", rules=FIRST_OUT).play(SPEED)
    assert (state.outcome, state.to_move) == (None, 1)
    assert state.play(Steal("red", 0)).outcome is None


def test_the_last_seat_of_a_playoff_takes_the_pot_before_the_cards_are_counted():
    rules = FIRST_OUT | {"ties": "tied"}
    state = start("A2=9 B2", "A3=9", "A4=1 B4 C4", rules=rules).play(SPEED)
    assert (state.outcome.winners, state.scores) == ((0,), (4, 0, 2))


def test_all_the_cards_come_before_first_out_and_that_before_the_round_limit():
    rules = FIRST_OUT | {"max_rounds": 1}
    assert start("A2=9", "A3=1", rules=rules).play(SPEED).outcome.reason == "all_cards"
    assert start("A2=9", "A3=1", "A4 B4", rules=rules).play(SPEED).outcome.reason == "first_out"


# --- The house rule `choose_from`


def round_so_far(state):
    return state.called, state.picker, state.shown


def test_c1_a_short_seat_sees_its_whole_stack_and_nobody_else_does():
    state = start("A2 red B2", "A3 B3 C3 D3", "A4", "", rules=THREE)
    seen = [state.view(seat).stack for seat in (0, 1, 2, 3, None)]
    assert seen == [("A2", "red", "B2"), (), ("A4",), (), ()]
    assert start("A2 B2", "A3").view(0).stack == ()


def test_c2_a_round_among_tall_stacks_and_single_cards_has_the_usual_events():
    cards = "A2=9 B2 C2 D2", "A3=1", "A4=2 B4 C4 D4"
    state, events = start(*cards, rules=THREE).step(SPEED)
    assert events == start(*cards).step(SPEED)[1]
    assert round_so_far(state) == round_so_far(state.view(0)) == (None, None, ())


def test_c2_seats_show_from_the_caller_until_one_must_pick():
    before = start("A2", "A3 B3", "A4", "B1 C1 D1 E1", caller=3, rules=THREE)
    state, events = before.step(SPEED)
    assert events == (Called(3, "speed"), Shown(3, "B1", 0), Shown(0, "A2", 0), TurnPassed(1))
    assert (state.to_move, state.caller, state.stacks) == (1, 3, before.stacks)
    for seen in (state, *map(state.view, (0, 1, 2, 3, None))):
        assert round_so_far(seen) == ("speed", 1, ("A2", None, None, "B1"))
        assert seen.scores == (1, 2, 1, 4)


def test_c2_a_short_caller_calls_first_and_then_picks_without_the_turn_passing():
    state, events = start("A2 B2", "A3", rules=THREE).step(SPEED)
    assert events == (Called(0, "speed"),)
    assert round_so_far(state) == ("speed", 0, (None, None))


def test_c3_a_picker_has_its_family_cards_as_moves_in_the_order_of_its_stack():
    state = waiting("A2", "C3 red A3", held=[[], ["yellow"]])
    assert state.legal_moves() == state.view(1).legal_moves() == (Pick("C3"), Pick("A3"))
    assert state.view(0).legal_moves() == state.view(None).legal_moves() == ()


def test_c2_a_pick_goes_to_the_top_and_its_depth_counts_penalty_cards():
    state, events = waiting("A2 red B2", "A3", "A4 B4", picker=0).step(Pick("B2"))
    assert stacks(state) == ["B2 A2 red", "A3", "A4 B4"]
    assert events == (Shown(0, "B2", 2), Shown(1, "A3", 0), TurnPassed(2))
    assert round_so_far(state) == ("speed", 2, ("B2", "A3", None))


def test_c4_the_last_card_shown_decides_the_round_on_the_stat_that_was_called():
    state = start("A2=5 B2 C2 D2", "A3=9 B3=8 C3=1", "A4=3", rules=THREE).play(WEIGHT)
    state, events = state.step(Pick("C3"))
    assert events == (
        Shown(1, "C3", 2),
        Shown(2, "A4", 0),
        RoundPlayed(0, "weight", ("A2", "C3", "A4"), (0, 1, 2), (1,)),
        CardsWon(1, ("C3", "A4", "A2")),
        SeatOut(2),
    )
    assert stacks(state) == ["B2 C2 D2", "A3 B3 C3 A4 A2", ""]
    assert (state.caller, round_so_far(state)) == (1, (None, None, ()))


def test_after_a_tie_the_turn_goes_back_from_the_picker_to_the_caller():
    state, events = waiting("A2=5 B2 C2 D2", "A3=1 B3=5").step(Pick("B3"))
    assert events[-2:] == (trumps.Tied((0, 1), ("A2", "B3")), TurnPassed(0))
    assert (state.pot, state.caller) == (("A2", "B3"), 0)


def test_a_rotating_call_goes_on_from_the_caller_and_not_from_the_picker():
    state = waiting("A2=9", "A3 B3", "A4 B4 C4 D4", rules=THREE | {"caller": "rotate"})
    assert state.play(Pick("B3")).caller == 1


def test_a_round_counts_towards_the_limit_once_when_it_is_decided():
    state = start("A2=1 B2=9", "A3=2 B3=3", rules=THREE | {"max_rounds": 1})
    left = []
    for move in (SPEED, Pick("B2"), Pick("A3")):
        state = state.play(move)
        left.append(state.rounds_left)
    assert left == [1, 1, 0]
    assert (state.outcome.winners, state.outcome.reason) == ((0,), "round_limit")


def test_a_short_seat_outside_a_playoff_neither_picks_nor_shows():
    state = start("A2=2", "A3 B3", "A4=1", playoff=[0, 2], rules=PLAYOFFS)
    assert state.step(SPEED)[1][0].cards == ("A2", None, "A4")
    state = start("A2", "A3 B3", "A4 B4", playoff=[0, 2], rules=PLAYOFFS)
    assert round_so_far(state.play(SPEED)) == ("speed", 2, ("A2", None, None))


def test_a_penalty_card_under_the_pick_is_turned_up_only_after_the_round():
    state = waiting("A2=1 red", "A3=2 B3=3", picker=0).play(Pick("A2"))
    assert state.held == ((), ())
    assert state.play(Pick("B3")).legal_moves() == (Steal("red", 1),)


def test_a_picked_card_that_ties_with_the_last_cards_draws_the_game():
    state = start("A2=5", "B2=5 red", rules=THREE | {"last_stand": False}).play(SPEED)
    after, events = state.step(Pick("B2"))
    assert (after.outcome.winners, after.outcome.reason) == ((0, 1), trumps.Ending.DRAW)
    assert trumps.PenaltyTurnedUp(1, "red") in events
