"""The standard game of Trumps, rule by rule, and then whole games against known figures."""

from collections import Counter
from itertools import permutations

import pytest

from cardrules import Card, Deck, GameOver, Outcome, SeatOut, TurnPassed, trumps
from cardrules.trumps import CardsWon, Ending, PenaltyTurnedUp, RoundPlayed, Steal, Stole, Tied
from tests.trumps.positions import SPEED, STATS, WEIGHT, best, pack, stacks, start

DECK = pack("ABC")
PLAYOFF = {"ties": "tied"}

# --- The deal


def as_dealt(state):
    """The stacks before their penalty cards were turned up."""
    return [held + stack for held, stack in zip(state.held, state.stacks, strict=True)]


def assert_even(counts, kinds):
    """Each of so many kinds came up, within four standard deviations of its share."""
    share = counts.total() / kinds
    assert len(counts) == kinds
    assert all(abs(count - share) < 4 * share**0.5 for count in counts.values()), counts


@pytest.mark.parametrize(("players", "each", "aside"), [(2, 16, 0), (3, 10, 2), (17, 1, 15)])
def test_t1_the_stacks_are_equal_and_the_remainder_is_set_aside(players, each, aside):
    state = trumps.deal(pack(yellow=0, red=0), players, seed=1)
    assert (state.scores, len(state.set_aside)) == ((each,) * players, aside)
    assert sorted(sum(state.stacks, state.set_aside)) == [card.code for card in state.deck]


def test_t1_every_order_of_the_cards_is_as_likely():
    deck = pack("A", yellow=0, red=0)
    assert_even(Counter(trumps.deal(deck, seed=seed).stacks for seed in range(4800)), 24)


def test_t2_the_penalty_cards_go_one_to_a_seat_round_the_table():
    deck = pack("ABC", yellow=3, red=3)
    shares = {
        tuple(len(stack) - 3 for stack in as_dealt(trumps.deal(deck, 4, seed=seed)))
        for seed in range(100)
    }
    assert shares == {(2, 2, 1, 1), (1, 2, 2, 1), (1, 1, 2, 2), (2, 1, 1, 2)}


def test_t2_no_seat_colour_or_depth_is_favoured():
    def places(dealt):
        where = {card: (seat, at) for seat in range(3) for at, card in enumerate(dealt[seat])}
        return where["yellow"], where["red"]

    deck = pack("AB")
    deals = [as_dealt(trumps.deal(deck, 3, seed=seed)) for seed in range(6000)]
    # Yellow has three seats and red either neighbour, and each has three depths.
    assert_even(Counter(map(places, deals)), 3 * 2 * 3 * 3)


def test_t3_seat_0_calls_first_unless_another_is_chosen_who_is_dealt_the_same_cards():
    usual, other = trumps.deal(DECK, 3, seed=1), trumps.deal(DECK, 3, seed=1, first=2)
    assert (usual.caller, usual.to_move, other.caller, other.to_move) == (0, 0, 2, 2)
    assert as_dealt(other) == as_dealt(usual)


# These deals are a promise to users. If one changes, mend the code and not the test.
@pytest.mark.parametrize(
    ("seed", "dealt", "aside"),
    [
        (0, ["A1 A4 A2 C4 A3 yellow C1", "B3 B2 B4 C2 red B1 C3"], ()),
        (1, ["C1 B1 B2 yellow C3 A3 C2", "red C4 A1 B3 A4 B4 A2"], ()),
        (7, ["B4 B2 A3 B3", "C4 C2 B1 A2 red", "yellow C3 C1 A1 A4"], ()),
        (42, ["yellow A4 C3 C2", "C1 C4 red A3", "B3 B1 A1", "A2 B2 B4"], ()),
        (2**32, ["C1 A4", "C4 yellow A3", "C3 B3 red", "C2 B2", "B4 A1"], ("A2", "B1")),
        (10**40 + 7, ["B1 A2 A4 C2 red", "B3 A1 B2 A3 yellow", "C4 B4 C3 C1"], ()),
    ],
)
def test_one_seed_gives_one_deal_everywhere(seed, dealt, aside):
    expected = trumps.start(DECK, [stack.split() for stack in dealt], set_aside=aside)
    assert trumps.deal(DECK, len(dealt), seed=seed) == expected


# --- A call, and the round that follows it


def test_t4_a_round_is_shown_then_won_and_then_the_turn_passes():
    assert start("A2=7 B2", "", "A4=1 B4", pot="C2 C3").step(WEIGHT)[1] == (
        RoundPlayed(0, "weight", ("A2", None, "A4"), (0, 2), (2,)),
        CardsWon(2, ("A4", "A2", "C2", "C3")),
        TurnPassed(2),
    )


def test_t4_the_highest_value_wins_where_the_arrow_is_up_and_the_lowest_where_it_is_down():
    assert (best("A2=5 A3=9 A4=1", SPEED), best("A2=5 A3=9 A4=1", WEIGHT)) == ((1,), (2,))


def test_t5_the_caller_may_call_a_stat_that_the_top_card_lacks():
    assert start("A2 B2", "A3=1 B3").legal_moves() == (SPEED, WEIGHT)


@pytest.mark.parametrize("value", [-1e300, 0, 1e300])
def test_t5_a_missing_value_loses_to_every_number(value):
    assert best(f"A2 A3={value}", SPEED) == best(f"A2 A3={value}", WEIGHT) == (1,)


def test_t5_contenders_without_a_value_tie_and_a_lone_one_wins():
    assert (best("A2 A3"), best("A2=9 C3*")) == ((0, 1), (1,))


def test_t6_a_super_trump_beats_a_better_value_and_two_of_them_compare_values():
    assert best("A2=9 C3*=1") == best("A2*=1 A3*=2 A4=9") == (1,)


def test_t6_a_number_1_card_compares_values_with_a_super_trump_and_the_rest_are_shut_out():
    assert start("A1=2 B2", "C3*=1 B3", "A4=9 B4").step(SPEED)[1] == (
        RoundPlayed(0, "speed", ("A1", "C3", "A4"), (0, 1), (0,)),
        CardsWon(0, ("A1", "C3", "A4")),
    )
    assert (best("A1=1 C3*=2"), best("A1=2 C3*=2 A4=9")) == ((1,), (0, 1))


def test_t6_a_number_1_card_is_ordinary_in_a_round_without_a_super_trump():
    assert start("A1=1 B2", "A3=2 C3*").play(SPEED).scores == (1, 3)


def test_t6_a_number_1_card_is_known_by_its_place_in_its_family():
    assert best("Γ1=9 C3*=1") == best("6A=9 C3*=1") == (0,)
    assert best("1B=9 C3*=1") == best("A10=9 C3*=1") == best("A11=9 C3*=1") == (1,)


def test_t7_the_winner_puts_the_cards_under_from_its_own_seat_then_the_pot_and_calls_next():
    state = start("A2=7 B2", "A3=9 B3", "A4=1 B4", pot="C4 C2").play(SPEED)
    assert stacks(state) == ["B2", "B3 A3 A4 A2 C4 C2", "B4"]
    assert (state.pot, state.caller, state.to_move) == ((), 1, 1)


def test_t8_a_tied_round_goes_in_front_of_the_pot_in_order_from_the_caller():
    state, events = start("A2=7 B2", "A3=1 B3", "A4=7 B4", pot="C2", caller=2).step(SPEED)
    assert (stacks(state), state.pot) == (["B2", "B3", "B4"], ("A4", "A2", "A3", "C2"))
    assert events[1:] == (Tied((0, 2), ("A4", "A2", "A3")),)


def test_t8_equal_losers_are_not_a_tie():
    assert best("A2=9 A3=1 A4=1") == best("A2=1 A3=9 A4=9", WEIGHT) == (0,)


def test_t8_a_seat_that_lost_a_tied_round_stays_caller_and_can_win_the_pot():
    state = start("A2=1 B2=9", "A3=7 B3=1 C3", "A4=7 B4=1 C4").play(SPEED)
    assert (state.caller, state.playoff) == (0, ())
    assert stacks(state.play(SPEED)) == ["B2 B3 B4 A2 A3 A4", "C3", "C4"]


# --- The yellow and the red card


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


def test_a_steal_tells_how_many_cards_it_took_and_not_which():
    state = start("red A2", "B2 B3 yellow B4", "C2")
    assert state.step(Steal("red", 1))[1] == (Stole(0, "red", 1, 2), PenaltyTurnedUp(1, "yellow"))
    assert state.step(Steal("red", 2))[1] == (Stole(0, "red", 2, 1), SeatOut(2))


def test_t10_only_the_caller_may_play_a_penalty_card_and_it_may_keep_one_for_later():
    assert start("A2", "red B2").legal_moves() == (SPEED, WEIGHT)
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


def test_t11_a_seat_that_steals_in_its_last_stand_plays_the_next_round():
    state = start("A2=9 A3=1 A4", "yellow").play(Steal("yellow", 0)).play(SPEED)
    assert stacks(state) == ["A4", "A2 A3"]


# --- The six steps after the deal and after every move


def test_step_1_turns_up_penalty_cards_until_none_is_on_top():
    state = start("red yellow A2", "yellow B2 red")
    assert stacks(state) == ["A2", "B2 red"]
    assert state.held == (("yellow", "red"), ("yellow",))


def test_penalty_cards_are_turned_up_after_the_round_and_before_a_seat_goes_out():
    assert start("A2=1", "A3=1 red yellow B3", "A4=9 yellow").step(SPEED)[1][1:] == (
        CardsWon(2, ("A4", "A2", "A3")),
        PenaltyTurnedUp(1, "red"),
        PenaltyTurnedUp(1, "yellow"),
        PenaltyTurnedUp(2, "yellow"),
        SeatOut(0),
        TurnPassed(2),
    )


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


def test_step_3_the_only_seat_with_a_stack_takes_the_pot_and_wins_even_if_it_lost_the_round():
    state, events = start("A2=7", "A3=7", "A4=1 B4", caller=1).step(SPEED)
    assert (stacks(state), state.pot, state.to_move) == (["", "", "B4 A3 A4 A2"], (), None)
    assert events[1:] == (
        Tied((0, 1), ("A3", "A4", "A2")),
        CardsWon(2, ("A3", "A4", "A2")),
        SeatOut(0),
        SeatOut(1),
        GameOver(Outcome((2,), (0, 0, 4), Ending.ALL_CARDS)),
    )


def test_step_3_nobody_is_seen_to_take_an_empty_pot():
    assert start("A2=9", "A3=1").step(SPEED)[1][1:-1] == (CardsWon(0, ("A2", "A3")), SeatOut(1))


def test_step_3_if_no_stack_is_left_the_seats_that_tied_share_the_win():
    state = start("A2=1", "A3=7", "A4=7", rules=PLAYOFF).play(SPEED)
    assert state.outcome == Outcome((1, 2), (0, 0, 0), Ending.DRAW)
    assert (state.pot, state.caller, state.playoff) == (("A2", "A3", "A4"), 0, ())


def test_step_4_a_seat_without_a_stack_leaves_the_playoff():
    state = start("A1=7 B1", "A2=7", "A3=7 B3", "A4=1 B4", rules=PLAYOFF).play(SPEED)
    assert state.playoff == (0, 2)


@pytest.mark.parametrize(("rule", "caller"), [("winner", 2), ("rotate", 1)])
def test_step_4_the_last_seat_in_a_playoff_takes_the_pot_as_if_it_had_won(rule, caller):
    rules = PLAYOFF | {"caller": rule}
    state, events = start("A1=7", "A2=1 B2", "A3=7 B3", rules=rules).step(SPEED)
    assert stacks(state) == ["", "B2", "B3 A1 A2 A3"] and CardsWon(2, ("A1", "A2", "A3")) in events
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


# --- Whole games


def war(first, second):
    """Play War from two stacks of values: the last state, and the number of calls made."""
    state = start(
        " ".join(f"A{number}={value}" for number, value in enumerate(first, 1)),
        " ".join(f"B{number}={value}" for number, value in enumerate(second, 1)),
    )
    seen = set()
    while state.outcome is None and state not in seen:
        seen.add(state)
        state = state.play(SPEED)
    return state, len(seen)


@pytest.mark.parametrize(
    ("cards", "endless", "longest"), [(3, 0, 3), (4, 0, 6), (5, 30, 8), (6, 0, 15)]
)
def test_every_deal_of_war_gives_the_published_figures(cards, endless, longest):
    """The endless deals are OEIS A400411, and Delahaye and Mathieu found the longest games."""
    wars = [war(order[::2], order[1::2]) for order in permutations(range(1, cards + 1))]
    assert sum(state.outcome is None for state, _ in wars) == endless
    assert max(calls for state, calls in wars if state.outcome) == longest


def test_delahaye_and_mathieus_game_with_ties_is_won_by_seat_0_after_54_calls():
    state, calls = war([2, 1, 3, 1, 3, 2], [2, 3, 3, 1, 1, 2])
    assert (calls, state.outcome.winners) == (54, (0,))


# The counts come from a separate, plain implementation of the written rules.
@pytest.mark.parametrize(
    ("rules", "counts", "finished"),
    [
        ({}, [2, 8, 24, 60, 126, 246, 466, 902, 1966, 3272, 4984], 2850),
        ({"super_trump": "loses"}, [2, 8, 24, 64, 152, 312, 656, 1400, 3192, 5328, 8608], 3972),
        ({"super_trump": "wins"}, [2, 8, 24, 56, 108, 196, 408, 752, 1536, 2528, 4800], 1388),
        ({"super_trump": "off"}, [2, 8, 24, 56, 114, 222, 426, 822, 1794, 2856, 4568], 2204),
        (PLAYOFF, [2, 8, 24, 62, 143, 329, 748, 1645, 3585, 7203, 13329], 2906),
        ({"caller": "rotate"}, [2, 8, 24, 68, 144, 268, 528, 990, 2074, 3462, 5736], 2808),
        (
            PLAYOFF | {"caller": "rotate"},
            [2, 8, 22, 62, 147, 332, 772, 1636, 3410, 6968, 12970],
            3056,
        ),
        ({"max_rounds": 7}, [2, 8, 24, 60, 126, 246, 466, 854, 1104, 0, 0], 1500),
        ({"last_stand": False}, [2, 8, 24, 60, 122, 200, 410, 854, 1752, 2264, 2368], 2970),
    ],
)
@pytest.mark.heavy
def test_the_positions_at_each_depth_are_as_many_as_the_rules_give(rules, counts, finished):
    speeds = 1, 3, 2, 3, 2, 1, 3, None, 3, 2, 2, 1
    weights = 2, 1, None, 3, 2, 1, 2, 3, 1, 3, 1, None
    cards = [
        Card(
            card.code, card.name, {"speed": speed, "weight": weight}, super_trump=card.code == "C3"
        )
        for card, speed, weight in zip(DECK, speeds, weights, strict=True)
    ]
    stacks = ["A2 yellow C3 B4 A1", "B3 C1 red A3 C4", "B2 B1 A4 C2"]
    deck = Deck("Test", cards, STATS, yellow=1, red=1)
    level = [trumps.start(deck, [stack.split() for stack in stacks], rules=trumps.Rules(**rules))]
    found, over = [], 0
    for _ in counts:
        level = [state.play(move) for state in level for move in state.legal_moves()]
        found.append(len(level))
        over += sum(state.outcome is not None for state in level)
    assert (found, over) == (counts, finished)
