"""The house rules of Trumps."""

import re

import pytest

from cardrules import Deck, Outcome, SetupError, deal, trumps
from cardrules.trumps import Rules, Steal
from tests.trumps.positions import SPEED, WEIGHT, pack, stacks, start

FIRST_OUT = {"end": "first_out"}


def test_every_house_rule_is_off_by_default():
    assert Rules() == Rules(
        super_trump="compare",
        ties="everyone",
        caller="winner",
        max_rounds=None,
        last_stand=True,
        penalty_cards=True,
        end="last",
        rivals="ones",
        choose_from=None,
    )


@pytest.mark.parametrize(
    ("rule", "shown", "contenders", "winner"),
    [
        ("compare", "A1=1 B2*=2 C3=3", (0, 1), 1),
        ("loses", "A1=1 B2*=2 C3=3", (0,), 0),
        ("loses", "A1=1 B2*=9 C1=3", (0, 2), 2),
        ("loses", "A2=1 B2*=2 C3=3", (1,), 1),
        ("loses", "A1*=1 B2*=2 C3=3", (0, 1), 1),
        ("loses", "A1*=9 B1=2 C3=3", (1,), 1),
        ("loses", "A1=1 B2=2 C3=3", (0, 1, 2), 2),
        ("wins", "A1=9 B2*=2 C3=3", (1,), 1),
        ("wins", "A1=9 B2*=2 C3*=3", (1, 2), 2),
        ("wins", "A1=1 B2=2 C3=3", (0, 1, 2), 2),
        ("off", "A1=1 B2*=2 C3=3", (0, 1, 2), 2),
    ],
)
def test_the_super_trump_rule_chooses_the_contenders(rule, shown, contenders, winner):
    state, events = start(*shown.split(), rules={"super_trump": rule}).step(SPEED)
    assert events[0].contenders == contenders
    assert state.outcome.winners == (winner,)


@pytest.mark.parametrize(
    ("rule", "shown", "contenders", "winner"),
    [
        ("compare", "A3=5 B2*=2 C1=9", (0, 1), 0),
        ("compare", "A3=1 B2*=2 C1=9", (0, 1), 1),
        ("compare", "A3*=1 B1=9", (0,), 0),
        ("loses", "A3=1 B2*=2 C1=9", (0,), 0),
        ("loses", "A3*=1 B2*=2 C1=9", (0, 1), 1),
        ("wins", "A3=9 B2*=2", (1,), 1),
    ],
)
def test_the_first_family_can_take_the_place_of_the_ones(rule, shown, contenders, winner):
    rules = {"super_trump": rule, "rivals": "first_family"}
    state, events = start(*shown.split(), rules=rules).step(SPEED)
    assert (events[0].contenders, state.outcome.winners) == (contenders, (winner,))


def test_the_first_family_is_that_of_the_first_card_in_the_deck():
    deck = start("A2=9 B2=9 C2*=1", "Y1").deck
    deck = Deck("B first", [deck["B2"], deck["A2"], deck["C2"]], deck.stats)
    state = trumps.start(deck, [["A2"], ["B2"], ["C2"]], rules=Rules(rivals="first_family"))
    assert state.play(SPEED).outcome.winners == (1,)


def test_when_the_first_seat_is_out_most_family_cards_wins():
    state = start("A2=9", "A3=1", "A4=2 B4 red yellow C4", rules=FIRST_OUT).play(SPEED)
    assert state.outcome == Outcome((0,), (3, 0, 2), trumps.Ending.FIRST_OUT)


def test_when_the_first_seat_is_out_equal_seats_share_the_win_and_the_pot_stays():
    state = start("A2=9 B2", "A3=1", "A4=9 B4", rules=FIRST_OUT).play(SPEED)
    assert (state.outcome.winners, state.pot) == ((0, 2), ("A2", "A3", "A4"))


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


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("supertrumpf", Rules(ties="tied", choose_from=3)),
        ("super-trunfo", Rules(super_trump="loses")),
    ],
)
def test_a_preset_names_some_house_rules(preset, rules):
    assert deal("trumps", pack(), seed=1, rules=preset) == trumps.deal(pack(), seed=1, rules=rules)


def test_only_the_tied_seats_play_a_playoff_and_a_won_round_ends_it():
    state = start("A2=7 B2=1 C2", "A3=1 B3=9", "A4=7 B4=2", rules={"ties": "tied"}).play(SPEED)
    assert state.playoff == (0, 2)
    state = state.play(SPEED)
    assert stacks(state) == ["C2", "B3", "B4 B2 A2 A3 A4"]
    assert (state.playoff, state.caller) == ((), 2)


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


def test_a_rotating_call_goes_to_the_next_seat_whoever_wins():
    state = start("A2=1 B2", "A3=1 B3", "A4=9 B4", rules={"caller": "rotate"})
    assert state.play(SPEED).caller == 1


def test_a_rotating_call_goes_right_round_the_table():
    stacks = "A1=9 B1=9 C1=9 D1", "A2 B2 C2 D2", "A3 B3 C3 D3"
    state, callers = start(*stacks, rules={"caller": "rotate"}), []
    for _ in range(3):
        state = state.play(SPEED)
        callers.append(state.caller)
    assert callers == [1, 2, 0]


def test_a_rotating_call_skips_a_seat_that_is_out():
    state = start("A2=1", "A3=1 B3", "A4=9 B4", caller=2, rules={"caller": "rotate"})
    assert state.play(SPEED).caller == 1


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


def test_without_penalty_cards_the_deal_leaves_them_out_of_play():
    state = trumps.deal(pack(), seed=1, rules=Rules(penalty_cards=False))
    assert (state.scores, state.held, state.set_aside) == ((16, 16), ((), ()), ())
    assert state.view(0).out_of_play == ("yellow", "red")


@pytest.mark.parametrize(
    ("rule", "value", "right"),
    [
        ("super_trump", "always", "'compare', 'loses', 'wins', 'off'"),
        ("super_trump", False, "'off'"),
        ("ties", [], "'everyone', 'tied'"),
        ("caller", 0, "'winner', 'rotate'"),
        ("max_rounds", 0, "from 1 up"),
        ("max_rounds", 2.5, "whole number"),
        ("max_rounds", True, "whole number"),
        ("last_stand", "no", "True, False"),
        ("penalty_cards", 0, "True, False"),
        ("end", "first", "'last', 'first_out'"),
        ("rivals", "A", "'ones', 'first_family'"),
        ("choose_from", 1, "from 2 up"),
        ("choose_from", True, "whole number"),
    ],
)
def test_a_rule_value_that_does_not_exist_is_refused(rule, value, right):
    with pytest.raises(SetupError, match=f"^{rule} .*{right}.*not {re.escape(repr(value))}"):
        Rules(**{rule: value})


def test_rules_are_suggested_only_for_a_table_that_can_be_dealt():
    assert Rules.suggested(pack(), 2) == Rules()
    with pytest.raises(SetupError, match="deck must be a Deck"):
        Rules.suggested("cars", 2)
    with pytest.raises(SetupError, match="players must be a whole number from 2 to 32"):
        Rules.suggested(pack(), 33)
