"""What a seat knows, and which moves it refuses to follow."""

import copy
import pickle
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import CardRulesError, TurnPassed, deduction, quartet
from cardrules.quartet import Ask, Asked, Drew, Gave, Laid
from cardrules.testing import SEEDS
from tests import any_rules
from tests.quartet.histories import large_pack, play, watch
from tests.quartet.positions import pack, start

THREE = "A1 B1 B2", "A2 A3 B3", "A4 B4"


@pytest.mark.parametrize(
    ("rules", "seat", "ask", "card", "odds"),
    [
        ({}, None, (2, "A2"), "A2", (0, 1, 0)),  # both seats lack it
        ({"bluff": True}, 2, (2, "A2"), "A2", (4 / 9, 5 / 9, 0)),  # the asker may hold it
        ({}, 1, (2, "A2"), "A1", (1, 0, 0)),  # the asker holds one of the family
        ({"any_family": True}, 1, (2, "A2"), "A1", (2 / 3, 0, 1 / 3)),  # or need not
        ({"ask": "family"}, 0, (2, "A"), "A3", (0, 1, 0)),  # the target has none of it
    ],
)
def test_a_miss_gives_away_what_the_rules_imply(rules, seat, ask, card, odds):
    _, known = watch(start("A1 B1", "A2 A3 B2", "B3", rules=rules), seat, ask)
    assert known.odds(card) == pytest.approx(odds)


@pytest.mark.parametrize(
    ("lucky_draw", "top", "chance"),
    [(False, "B3 A3", 1 / 4), (True, "B3 A3", 0), (True, "A3 B3", 1)],
)
def test_under_lucky_draw_everyone_learns_whether_the_card_was_drawn(lucky_draw, top, chance):
    state = start("A1 B1", "A2 B2", stock=f"{top} A4 B4", rules={"lucky_draw": lucky_draw})
    assert watch(state, 1, (1, "A3"))[1].odds("A3") == pytest.approx((chance, 0))


def test_a_family_that_a_refill_completes_is_followed_and_the_rest_of_the_refill_is_unknown():
    state = start("A1 B1", "A2", stock="C1 C2 D1 D2 B2", rules={"refill": 3})
    state, known = watch(state, 0, (1, "A2"))
    assert state.quartets == (("A",), ("C",))
    assert known.odds("D1") == known.odds("B2") == pytest.approx((0, 1 / 3))


def test_a_quartet_that_is_laid_before_a_refill_has_no_card_of_that_refill():
    state = start("B1 C1", "A1 A2", stock="B2 A3 C2 B3 C3", rules={"ask": "family", "refill": 2})
    state, known = watch(state, 0, (1, "B"), (0, "A"))
    assert state.hands[1] == ("B3", "C2")
    assert known.odds("B3") == known.odds("C3") == pytest.approx((0, 2 / 3))


def test_a_game_that_ended_with_the_first_out_is_sampled_as_finished():
    state = start("A1 B1", "A2", "B2 C1", stock="C2", rules={"end": "first_out"})
    state, known = watch(state, 1, (1, "A2"))
    samples = {known.sample(Random(seed)) for seed in range(100)}
    assert {sample.outcome for sample in samples} == {state.outcome}
    assert len(samples) == 8 and all(map(known.fits, samples))


def test_a_card_that_is_laid_or_out_of_play_is_with_nobody():
    _, known = watch(start("A1 B1", "A2 B2"), 0, (1, "A2"))
    assert known.odds("A1") == known.odds("D1") == (0, 0)


@pytest.mark.parametrize("code", ["Z9", "a1", "yellow", None, ["A1"]])
def test_the_odds_of_an_unknown_card_are_an_error(code):
    with pytest.raises(CardRulesError, match=r"no family card with the code .*'A1'"):
        deduction.start(start(*THREE).view(0)).odds(code)


def test_a_state_that_looks_different_does_not_fit():
    state = start(*THREE)
    known = deduction.start(state.view(2))
    assert not known.fits(state.play(Ask(1, "A2")))
    assert not known.fits(start("A1 B1", "A2 B2"))


def test_knowledge_is_a_value():
    _, known = watch(start(*THREE), 1, (1, "A4"))
    saved = pickle.dumps(known)
    odds = known.odds("B1")
    assert pickle.dumps(known) == saved
    for twin in (pickle.loads(saved), copy.deepcopy(known)):
        assert twin == known and hash(twin) == hash(known) and twin.odds("B1") == odds
    assert known != deduction.start(known.view)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        known.view = None


def test_knowledge_does_not_grow_while_a_game_goes_round():
    state, lap = start("A1 B1", "A2 B2", "A3 A4 B3 B4"), [(1, "A3"), (0, "A4")]
    assert watch(state, None, *lap * 200)[1] == watch(state, None, *lap)[1]


@given(any_rules.quartet_states(), st.integers(0, 40), SEEDS)
def test_knowledge_is_true_to_the_game_and_its_samples_look_the_same(state, moves, seed):
    rng = Random(seed)
    seat = rng.choice([None, *range(state.players)])
    known = deduction.start(state.view(seat))
    for later, events, _ in play(state, rng, moves):
        state, known = later, known.after(events, later.view(seat))
    assert_true_to(state, known, rng)


@given(any_rules.quartet_states(), SEEDS)
def test_two_games_that_look_the_same_give_equal_knowledge(state, seed):
    rng = Random(seed)
    seat = rng.randrange(state.players)
    twin = deduction.start(state.view(seat)).sample(rng)
    known, twins_known = deduction.start(state.view(seat)), deduction.start(twin.view(seat))
    for later, events, move in play(state, rng, 10):
        if not twin.is_legal(move):
            break
        twin, twins_events = twin.step(move)
        if (twins_events, twin.view(seat)) != (events, later.view(seat)):
            break
        known = known.after(events, later.view(seat))
        twins_known = twins_known.after(twins_events, twin.view(seat))
    assert known == twins_known


@pytest.mark.parametrize("ask", ["card", "family"])
def test_32_cards_among_8_players_are_counted_exactly(ask):
    state = quartet.deal(pack(), 8, seed=1, rules=quartet.Rules(ask=ask))
    known = deduction.start(state.view(0))
    for later, events, _ in play(state, Random(1), 12):
        state, known = later, known.after(events, later.view(0))
        assert known.exact
    assert deduction.start(quartet.deal(pack(), 8, seed=1).view(None)).exact
    assert_true_to(state, known, Random(1))


@pytest.mark.parametrize(("players", "hand_size"), [(8, None), (50, None), (200, None), (5, 7)])
@pytest.mark.heavy
def test_200_cards_get_estimates(players, hand_size):
    state = quartet.deal(large_pack(), players, seed=1, rules=quartet.Rules(hand_size=hand_size))
    known = deduction.start(state.view(0))
    for later, events, _ in play(state, Random(1), 100):
        state, known = later, known.after(events, later.view(0))
    assert not known.exact
    assert_true_to(state, known, Random(1))


def assert_true_to(state, known, rng):
    sample = known.sample(rng)
    assert known.fits(state) and known.fits(sample)
    assert sample.view(known.view.seat) == known.view
    odds = {card.code: known.odds(card.code) for card in state.deck}
    for seat, hand in enumerate(state.hands):
        for code in odds:
            assert odds[code][seat] > 0 if code in hand else odds[code][seat] < 1
        expected = sum(chances[seat] for chances in odds.values())
        assert expected == pytest.approx(len(hand), abs=1e-9 if known.exact else 0.3)


# --- A move that does not follow from what was known is refused

STATE = start(*THREE)
MISSED, EVENTS = STATE.step(Ask(1, "A4"))
ASK, PASS = EVENTS


@pytest.mark.parametrize(
    "events",
    [
        [],
        [ASK],
        [ASK, ASK, PASS],
        [ASK, Drew(0), PASS],
        [ASK, Laid(0, "C"), PASS],
        *[[Asked(seat, target, "A4", False), PASS] for seat, target in [(2, 1), (0, 0), (0, 9)]],
        *[[Asked(0, 1, card, False), PASS] for card in ["Z9", "C1", "A2"]],
        [Asked(0, 1, "A2", True), PASS],
    ],
)
def test_events_that_cannot_be_the_move_are_refused(events):
    with pytest.raises(CardRulesError, match="does not follow"):
        deduction.start(STATE.view(1)).after(events, MISSED.view(1))


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 2},
        {"rules": quartet.Rules(bluff=True)},
        {"hand": ("A1", "A2", "B3")},
        {"stock_size": 1},
        {"families": ("A",)},
        {"quartets": (("C",), (), ())},
    ],
)
def test_a_view_that_the_events_do_not_lead_to_is_refused(change):
    with pytest.raises(CardRulesError, match="does not follow"):
        deduction.start(STATE.view(1)).after(EVENTS, attrs.evolve(MISSED.view(1), **change))


@pytest.mark.parametrize("given", [None, (), ("A2",), ("A2", "A2"), ("A2", "A4"), ("A2", "B3")])
def test_cards_that_cannot_be_the_answer_to_an_ask_for_a_family_are_refused(given):
    state = start(*THREE, rules={"ask": "family"})
    events = [Asked(0, 1, "A", True), *([] if given is None else [Gave(1, 0, given)])]
    with pytest.raises(CardRulesError, match="does not follow"):
        deduction.start(state.view(1)).after(events, state.play(Ask(1, "A")).view(1))


def test_a_miss_on_a_card_that_was_seen_to_go_there_is_refused():
    state, known = watch(STATE, None, (1, "A2"), (2, "A3"))
    view = state.play(Ask(0, "A3")).view(None)
    with pytest.raises(CardRulesError, match="does not follow"):
        known.after([Asked(2, 0, "A2", False), TurnPassed(0)], view)


def test_nothing_follows_the_end_of_the_game():
    state, known = watch(start("A1", "A2"), 0, (1, "A2"))
    assert known.sample(Random(0)) == state
    with pytest.raises(CardRulesError, match="does not follow"):
        known.after(EVENTS, state.view(0))


def test_a_history_that_only_a_count_exposes_is_refused_later():
    state = start("A1", "A2 B1 B2", "A3 A4 B3 B4")
    state, known = watch(state, None, (1, "A3"), (0, "A4"))
    view = state.play(Ask(1, "A3")).view(None)
    known = known.after([Asked(0, 1, "B3", False), TurnPassed(1)], view)  # one card, two families
    with pytest.raises(CardRulesError, match="no deal fits"):
        known.sample(Random(0))
