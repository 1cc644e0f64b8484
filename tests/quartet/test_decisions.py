"""The three decisions of a variant of Quartet."""

from functools import partial

import pytest

from cardrules import IllegalMoveError, Outcome, Refusal, quartet
from cardrules.quartet import Ask, Asked, Ending, LuckyDraw
from tests import any_variant
from tests.any_variant import deciding
from tests.quartet.positions import hands, pack, start

pytestmark = pytest.mark.usefixtures("own_registry")

answering = partial(any_variant.answering, quartet)


def first_to(count, **rules):
    return deciding(quartet, is_over=lambda self, laid: max(map(len, laid)) >= count)(**rules)


def test_a_variant_that_decides_nothing_plays_the_usual_game():
    both = quartet.Rules(hand_size=2, refill=4), deciding(quartet)(hand_size=2, refill=4)
    usual, ours = (quartet.deal(pack(), 3, seed=1, rules=rules) for rules in both)
    for count in range(300):
        assert usual.legal_moves() == ours.legal_moves()
        if moves := usual.legal_moves():
            (usual, events), (ours, told) = (
                s.step(moves[count % len(moves)]) for s in (usual, ours)
            )
            assert (usual.hands, events) == (ours.hands, told)
    assert ours.outcome.reason == "all_laid"


# --- targets


def test_only_the_seats_that_a_variant_allows_may_be_asked():
    state = start("A1", "", "A2 B1", "B2", rules=answering("targets", [3], asked := []))
    assert state.legal_moves() == state.view(0).legal_moves() == (Ask(3, "A2"),)
    assert set(asked) == {((2, 3), 0)}
    for target, reason in (2, Refusal.HOUSE_RULE), (1, Refusal.TARGET_EMPTY):
        with pytest.raises(IllegalMoveError, match="choose seat 3") as refused:
            state.play(Ask(target, "A2"))
        assert refused.value.reason is reason


@pytest.mark.parametrize("answer", [[], (2, 1, 2), range(1, 3)])
def test_no_targets_means_the_usual_ones_and_they_keep_their_order(answer):
    state = start("A1", "A2 B1", "B2", rules=answering("targets", answer))
    assert state.legal_moves() == (Ask(1, "A2"), Ask(2, "A2"))


# --- next_mover


@pytest.mark.parametrize(("card", "hit", "usual"), [("A2", True, 0), ("A3", False, 1)])
def test_a_variant_names_the_next_mover_after_a_hit_and_after_a_miss(card, hit, usual):
    rules = answering("next_mover", 2, asked := [])
    state = start("A1", "A2 B1", "A3 B2 B3", rules=rules).play(Ask(1, card))
    assert (state.to_move, asked) == (2, [(usual, Asked(0, 1, card, hit))])


def test_a_seat_without_cards_passes_the_turn_on():
    state = start("A1 B1", "A2", "A3 B2 B3", rules=answering("next_mover", 1)).play(Ask(1, "A2"))
    assert state.to_move == 2


def test_a_lucky_draw_counts_as_usual_and_is_shown_whoever_moves_next():
    rules = answering("next_mover", 1, asked := [], lucky_draw=True)
    state, events = start("A1", "A3 B1", stock="A2 B2 B3", rules=rules).step(Ask(1, "A2"))
    assert (state.to_move, asked[0][0]) == (1, 0) and LuckyDraw(0, "A2") in events


# --- is_over


def test_when_a_variant_ends_the_game_most_quartets_wins_and_nobody_refills():
    state = start("A1", "A2 B1", stock="B2", rules=first_to(1)).play(Ask(1, "A2"))
    assert state.outcome == Outcome((0,), (1, 0), Ending.HOUSE_RULE)
    assert (hands(state), state.stock) == (["", "B1"], ("B2",))


def test_a_quartet_that_comes_with_a_refill_ends_the_game_before_the_next_refill():
    before = start("A1", "A2", stock="B1 B2 C1 C2", rules=first_to(2, refill=2))
    state = before.play(Ask(1, "A2"))
    assert (state.outcome.scores, state.stock) == ((2, 0), ("C1", "C2"))


def test_a_variant_may_end_the_game_at_the_deal():
    state = quartet.deal(pack(), rules=answering("is_over", True, asked := []), seed=1)
    assert (state.outcome.reason, asked) == ("house_rule", [(((), (), (), ()),)])


@pytest.mark.parametrize(
    ("position", "reason"), [(["A1 A2", ""], "all_laid"), (["A1", "A2", ""], "first_out")]
)
def test_the_built_in_endings_come_first(position, reason):
    state = start(*position, rules=answering("is_over", True, asked := [], end="first_out"))
    assert (state.outcome.reason, asked) == (reason, [])
