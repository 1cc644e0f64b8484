"""Deduction, notes and the bots, under variants of Quartet."""

from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import RecordError, bots, deduction, quartet, testing
from cardrules.deduction import Notes, ReportError
from examples.house_rules import FirstToThree, OneAskEach
from tests.any_rules import quartet_states
from tests.any_variant import AnyQuartet, at_random
from tests.quartet.notes.test_following import fitted, follow
from tests.quartet.positions import pack
from tests.variants import AskTheNextSeat, FussyQuartet

pytestmark = pytest.mark.usefixtures("own_registry")

STATES = quartet_states(rules=at_random(AnyQuartet), max_moves=0)
FEWER = settings(max_examples=settings().max_examples // 2)


@FEWER
@given(testing.games(STATES, max_moves=12), st.integers(0, 4), testing.SEEDS)
def test_the_true_state_fits_and_a_sample_looks_the_same(game, viewer, seed):
    seat = viewer if viewer < game.state.players else None
    known = deduction.start(game.initial.view(seat))
    for state, step in zip(game.states, [None, *game.steps], strict=True):
        known = known.after(step[2], state.view(seat)) if step else known
        sample = known.sample(Random(seed))
        assert known.fits(state) and known.fits(sample)
        assert sample.view(seat) == state.view(seat)


@FEWER
@given(STATES, testing.SEEDS)
def test_the_bots_move_legally(state, seed):
    seated = [(bots.casual, bots.expert)[(seed + seat) % 2] for seat in range(state.players)]
    game = cardrules.play_out(state, seated, seed=seed, max_moves=12)
    assert game.outcome or game.move_count == 12


def test_experts_tire_of_taking_a_card_from_each_other():
    @cardrules.variant("one-ask-each-to-one")
    class ToOne(OneAskEach, FirstToThree):
        target = 1

    hands = [["A1", "A2", "B1", "C1"], ["A3", "A4", "B2", "C2"], ["B3", "B4", "C3", "C4"]]
    state = quartet.start(pack("ABC", 4), hands, rules=ToOne())
    for seed in range(5):
        assert cardrules.play_out(state, [bots.expert] * 3, seed=seed, max_moves=300).outcome


@given(st.integers(2, 5), st.integers(2, 3), at_random(FussyQuartet), st.integers(2, 4), st.data())
def test_notes_follow_a_real_game_and_show_a_decision_no_blank(count, size, rules, players, data):
    deck = pack("ABCDE"[:count], size)
    rules = fitted(attrs.evolve(rules, families=count), deck, players)
    notes = follow(deck, players, rules, Random(data.draw(testing.SEEDS)), 8, odds_every=4)
    assert Notes.loads(notes.dumps()) == notes


def test_notes_refuse_a_seat_that_the_variant_does_not_allow():
    notes = Notes(pack("ABC", 4), 3, 0, "A1 A2 B1 C1", rules="ask-the-next-seat")
    assert notes.rules == AskTheNextSeat() and notes.advice().target == 1
    with pytest.raises(ReportError, match=r"house rule.*Only the next player"):
        notes.asked(0, 2, "A3", hit=False)


def test_a_variant_is_not_asked_for_targets_while_the_last_quartet_waits_to_be_reported():
    notes = Notes(pack("A", 2), 2, 0, "A1", rules=AskTheNextSeat(), first=1).read("a1 yes")
    assert notes == Notes.loads(notes.dumps()) and notes.awaited.seat == 1


def test_saved_notes_name_a_variant_that_is_not_known():
    saved = Notes(pack("ABC", 4), 3, 0, "A1 A2 B1 C1", rules="first-to-three target=2").dumps()
    assert Notes.loads(saved).rules == FirstToThree(target=2)
    with pytest.raises(RecordError, match=r"'first-to-ten'.*import"):
        Notes.loads(saved.replace("first-to-three", "first-to-ten"))


def test_notes_ask_whether_the_game_is_over_with_every_quartet_of_the_deal():
    @cardrules.variant("exactly-one")
    class ExactlyOne(quartet.Rules):
        def is_over(self, quartets):
            return sum(map(len, quartets)) == 1

    notes = Notes(pack("ABCD", 2), 2, 0, "A1 A2", rules=ExactlyOne(hand_size=2)).laid(0, "A")
    assert notes.laid(1, "B").drew(0, "C1").knowledge().view.hand == ("C1",)
