"""The four decisions of a variant of Trumps."""

from functools import partial

import pytest

from cardrules import IllegalMoveError, Outcome, Refusal, SetupError, dumps, loads, trumps
from cardrules.trumps import Call, Ending, Pick, RoundPlayed, Steal
from tests import any_variant
from tests.any_variant import deciding
from tests.trumps.positions import SPEED, WEIGHT, pack, stacks, start

pytestmark = pytest.mark.usefixtures("own_registry")

answering = partial(any_variant.answering, trumps)


def test_a_variant_that_decides_nothing_plays_the_usual_game():
    usual, ours = (
        trumps.deal(pack(), 3, seed=1, rules=r) for r in (trumps.Rules(), deciding(trumps)())
    )
    while usual.outcome is None:
        assert usual.legal_moves() == ours.legal_moves()
        (usual, events), (ours, our_events) = (s.step(s.legal_moves()[-1]) for s in (usual, ours))
        assert (usual.stacks, events) == (ours.stacks, our_events)


# --- callable_stats


def test_only_the_stats_that_a_variant_allows_may_be_called_and_a_steal_stays_legal():
    rules = answering("callable_stats", ["weight"], asked := [])
    state = start("red A1", "B1 B2", pot="C1", rules=rules)
    assert state.legal_moves() == state.view(0).legal_moves() == (WEIGHT, Steal("red", 1))
    assert set(asked) == {(("speed", "weight"), ("C1",))}
    assert state.is_legal(WEIGHT) and not state.is_legal(SPEED)
    with pytest.raises(
        IllegalMoveError, match=r"'ours' does not allow 'speed'.*'weight'"
    ) as refused:
        state.play(SPEED)
    assert refused.value.reason is Refusal.HOUSE_RULE
    with pytest.raises(IllegalMoveError, match=r"call one of 'weight'$") as refused:
        state.play(Call("size"))
    assert refused.value.reason is Refusal.NO_SUCH_STAT


@pytest.mark.parametrize("answer", [[], ("weight", "speed", "weight"), {"speed", "weight"}])
def test_no_stats_means_the_usual_ones_and_they_keep_the_decks_order(answer):
    state = start("A1", "B1", rules=answering("callable_stats", answer))
    assert state.legal_moves() == (SPEED, WEIGHT)


def test_a_variant_is_not_asked_for_stats_in_a_last_stand():
    state = start("red", "B1 B2 B3", rules=answering("callable_stats", ["speed"], asked := []))
    assert state.legal_moves() == state.view(0).legal_moves() == (Steal("red", 1),)
    assert asked == []


def test_no_round_can_wait_on_a_stat_that_could_not_be_called():
    rules = answering("callable_stats", ["speed"], choose_from=3)
    assert start("A1", "B1 B2", rules=rules, called="speed", picker=1).picker == 1
    with pytest.raises(SetupError, match="'weight', which the variant does not allow"):
        start("A1", "B1 B2", rules=rules, called="weight", picker=1)


# --- round_winners


def test_the_seat_that_a_variant_names_wins_the_round_and_calls_next():
    rules = answering("round_winners", [2], asked := [])
    before = start("A2=9 B2", "", "A4=1 B4", rules=rules)
    state, events = before.step(SPEED)
    assert (stacks(state), state.caller) == (["B2", "", "B4 A4 A2"], 2)
    assert events[0] == RoundPlayed(0, "speed", ("A2", None, "A4"), (0, 2), (2,))
    assert asked == [((0,), "speed", ("A2", None, "A4"), state.deck)]
    assert before.play(SPEED) == state


def test_several_winners_tie_and_may_go_into_a_playoff():
    rules = answering("round_winners", [2, 0], ties="tied")
    state = start("A2=9 B2", "A3=5 B3", "A4=1 B4", rules=rules).play(SPEED)
    assert (state.pot, state.playoff) == (("A2", "A3", "A4"), (0, 2))


@pytest.mark.parametrize(("answer", "contenders", "best"), [([], 1, 1), ([1], 2, 1), ([0], 2, 0)])
def test_a_super_trump_shuts_nobody_out_of_a_round_that_a_variant_decides(answer, contenders, best):
    state = start("A2=9 B2", "C3*=1 B3", rules=answering("round_winners", answer))
    played = state.step(SPEED)[1][0]
    assert (len(played.contenders), played.best) == (contenders, (best,))


@pytest.mark.parametrize("by_usual", [tuple, list, lambda usual: [max(usual)]])
def test_it_still_does_if_the_variant_goes_by_the_usual_winners(by_usual):
    rules = deciding(trumps, round_winners=lambda self, usual, *_: by_usual(usual))()
    assert start("A2=9 B2", "C3*=1 B3", rules=rules).step(SPEED)[1][0].contenders == (1,)


def test_a_draw_that_only_a_variant_could_make_is_saved_as_a_position():
    state = start("A2=9", "A3=1", rules=answering("round_winners", [0, 1])).play(SPEED)
    assert state.outcome == Outcome((0, 1), (0, 0), Ending.DRAW)
    assert loads(dumps(state)).state == state


# --- next_caller


def test_a_variant_names_the_next_caller_from_the_round_that_was_played():
    rules = answering("next_caller", 2, asked := [], caller="rotate")
    state, events = start("A2=9 B2", "A3=5 B3", "A4=1 B4", rules=rules).step(SPEED)
    assert (state.caller, asked) == (2, [(1, events[0], state.deck)])


def test_a_caller_that_cannot_play_passes_the_call_on():
    state = start("A2=9 B2", "A3=5", "A4=1 B4", rules=answering("next_caller", 1)).play(SPEED)
    assert state.to_move == 2


def test_no_caller_is_chosen_after_a_tie_or_a_playoff_that_is_won_without_a_round():
    rules = answering("next_caller", 2, asked := [], ties="tied")
    state = start("A2=9", "A3=9 B3", "A4=1 B4", rules=rules).play(SPEED)
    assert (stacks(state), state.caller, asked) == (["", "B3 A2 A3 A4", "B4"], 1, [])


# --- is_over


def test_when_a_variant_ends_the_game_most_family_cards_wins():
    rules = deciding(trumps, is_over=lambda self, heights: heights == (3, 3))()
    state = start("A2=1 B2 red yellow", "A3=5 B3", rules=rules).play(SPEED)
    assert state.outcome == Outcome((1,), (1, 3), Ending.HOUSE_RULE)


def test_a_variant_may_end_the_game_at_the_deal():
    state = trumps.deal(pack(), rules=answering("is_over", True))
    assert (state.outcome.reason, state.legal_moves()) == ("house_rule", ())


@pytest.mark.parametrize(
    ("position", "rules", "reason"),
    [
        (["A1", ""], {}, "all_cards"),
        (["A1", "B1", ""], {"end": "first_out"}, "first_out"),
        (["A1 A2", "red"], {}, None),  # a last stand
    ],
)
def test_the_built_in_endings_and_a_last_stand_come_first(position, rules, reason):
    state = start(*position, rules=answering("is_over", True, asked := [], **rules))
    assert (state.outcome and state.outcome.reason, asked) == (reason, [])


def test_a_variant_is_not_asked_for_the_end_while_a_round_waits_for_a_pick():
    before = start(
        "A1=1",
        "B1=2 B2=3",
        "C1=0 C2 C3 C4",
        rules=answering("is_over", False, asked := [], choose_from=2),
    )
    waiting = before.play(SPEED)
    assert (waiting.picker, asked) == (1, [((1, 2, 4),)])
    waiting.play(Pick("B2"))
    assert asked[1:] == [((0, 4, 3),)]
