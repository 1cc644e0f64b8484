"""A move that does not follow from what was known is refused."""

from random import Random

import attrs
import pytest

from cardrules import CardRulesError, TurnPassed, quartet
from cardrules.quartet import Ask, Asked, Drew, Gave, Laid, LuckyDraw, knowledge
from cardrules.quartet.knowledge import begin
from tests.quartet.knowledge.histories import watch
from tests.quartet.positions import start

STATE = start("A1 B1 B2", "A2 A3 B3", "A4 B4")
MISSED, EVENTS = STATE.step(Ask(1, "A4"))
ASK, PASS = EVENTS


@pytest.mark.parametrize(
    ("events", "problem"),
    [
        ([], "first event"),
        ([PASS], "first event"),
        ([Asked(2, 1, "A1", False), PASS], "seat 2 asks, but seat 0 was to move"),
        ([Asked(0, 0, "A4", False), PASS], "seat 0 could not be asked"),
        ([Asked(0, 9, "A4", False), PASS], "seat 9 could not be asked"),
        ([Asked(0, 1, "Z9", False), PASS], "'Z9' was not in play"),
        ([Asked(0, 1, "C1", False), PASS], "'C1' was not in play"),
        ([Asked(0, 1, "A2", True), PASS], "hand sizes"),
        ([Asked(0, 1, "A2", False), PASS], "no deal that was still possible"),
        ([ASK], "seat to move"),
        ([ASK, ASK, PASS], "cannot be part of the move"),
        ([ASK, Drew(0), PASS], "cannot be part of the move"),
        ([ASK, Laid(0, "C"), PASS], "cannot be part of the move"),
        ([ASK, "pass"], "cannot be part of the move"),
    ],
)
def test_events_that_cannot_be_the_move_are_refused(events, problem):
    with pytest.raises(CardRulesError, match=f"does not follow.*{problem}"):
        begin(STATE.view(1)).after(events, MISSED.view(1))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"seat": 2}, "for seat 2, not for seat 1"),
        ({"rules": quartet.Rules(bluff=True)}, "other rules"),
        ({"hand": ("A1", "A2", "B3")}, "view's hand:"),
        ({"stock_size": 1}, "stock"),
        ({"families": ("A",)}, "families in play"),
        ({"quartets": (("C",), (), ())}, "quartets"),
    ],
)
def test_a_view_that_the_events_do_not_lead_to_is_refused(change, problem):
    with pytest.raises(CardRulesError, match=f"does not follow.*{problem}"):
        begin(STATE.view(1)).after(EVENTS, attrs.evolve(MISSED.view(1), **change))


@pytest.mark.parametrize(
    ("events", "problem"),
    [
        ([Asked(0, 1, "A2", True)], "the family 'A2' was not in play"),
        ([Asked(0, 1, "A", True)], "needs a Gave"),
        ([Asked(0, 1, "A", True), Gave(2, 0, ("A2", "A3"))], "needs a Gave"),
        ([Asked(0, 1, "A", True), Gave(1, 0, ())], "needs a Gave"),
        ([Asked(0, 1, "A", True), Gave(1, 0, ("A2", "B3"))], "needs a Gave"),
        ([Asked(0, 1, "A", True), Gave(1, 0, ("A2", "A2"))], "needs a Gave"),
        ([Asked(0, 1, "A", True), Gave(1, 0, ("A2",))], "hand sizes"),
        ([Asked(0, 1, "A", True), Gave(1, 0, ("A2", "A4"))], "view's hand:"),
        ([Asked(0, 1, "A", False), Gave(1, 0, ("A2", "A3"))], "cannot be part of the move"),
    ],
)
def test_cards_that_cannot_be_the_answer_to_an_ask_for_a_family_are_refused(events, problem):
    state = start("A1 B1 B2", "A2 A3 B3", "A4 B4", rules={"ask": "family"})
    with pytest.raises(CardRulesError, match=f"does not follow.*{problem}"):
        begin(state.view(1)).after(events, state.play(Ask(1, "A")).view(1))


@pytest.mark.parametrize(
    ("lucky_draw", "shown"),
    [(False, LuckyDraw(0, "A2")), (True, LuckyDraw(1, "A2")), (True, LuckyDraw(0, "B2"))],
)
def test_a_lucky_draw_needs_the_rule_the_asker_and_the_card_asked_for(lucky_draw, shown):
    state = start("A1", "B1", stock="A2 A3 B2 B3", rules={"lucky_draw": lucky_draw})
    events = [Asked(0, 1, "A2", False), Drew(0), shown]
    with pytest.raises(CardRulesError, match="cannot be part of the move"):
        begin(state.view(1)).after(events, state.play(Ask(1, "A2")).view(1))


def test_the_same_move_twice_is_refused():
    known = begin(STATE.view(None)).after(EVENTS, MISSED.view(None))
    with pytest.raises(CardRulesError, match="each move once and in order"):
        known.after(EVENTS, MISSED.view(None))


def test_a_hit_on_a_seat_that_was_known_to_lack_the_card_is_refused():
    state, known = watch(STATE, None, (1, "A4"))
    view = state.play(Ask(0, "A1")).view(None)
    with pytest.raises(CardRulesError, match="no deal that was still possible"):
        known.after([Asked(1, 0, "A4", True)], view)


def test_a_miss_on_a_card_that_was_seen_to_go_there_is_refused():
    state, known = watch(STATE, None, (1, "A2"), (2, "A3"))
    view = state.play(Ask(0, "A3")).view(None)
    with pytest.raises(CardRulesError, match="no deal that was still possible"):
        known.after([Asked(2, 0, "A2", False), TurnPassed(0)], view)


def test_nothing_follows_the_end_of_the_game():
    state, known = watch(start("A1", "A2"), 0, (1, "A2"))
    assert known.sample(Random(0)) == state
    with pytest.raises(CardRulesError, match="the game was over"):
        known.after(EVENTS, state.view(0))


@pytest.mark.parametrize("most_work", [10**9, -1], ids=["counted", "searched"])
def test_a_history_that_only_a_count_exposes_is_refused_later(most_work, monkeypatch):
    monkeypatch.setattr(knowledge, "_MOST_WORK", most_work)
    state = start("A1", "A2 B1 B2", "A3 A4 B3 B4")
    state, known = watch(state, None, (1, "A3"), (0, "A4"))
    view = state.play(Ask(1, "A3")).view(None)
    known = known.after([Asked(0, 1, "B3", False), TurnPassed(1)], view)  # one card, two families
    with pytest.raises(CardRulesError, match="no deal fits"):
        known.sample(Random(0))
