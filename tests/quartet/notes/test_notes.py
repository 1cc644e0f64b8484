"""Notes as a value, and under each house rule."""

import copy
import pickle

import pytest

from cardrules import quartet
from cardrules.deduction import Awaited, ReportError
from tests.quartet.notes.tables import notes_of, told

ANN = notes_of("A1 A2 B1 C1")


def test_a_miss_tells_who_has_the_card():
    notes = told(ANN, "ben a3 no", "me c1 yes", "me b2 no")
    assert (ANN.odds("A3"), notes.odds("A3")) == ((0, 0.5, 0.5), (0, 0, 1))


def test_there_is_advice_only_on_ones_own_turn():
    with pytest.raises(ReportError, match="own turn"):
        told(ANN, "ben a3 no").advice()


def test_undo_takes_back_one_report_and_another_can_take_its_place():
    hit = told(ANN, "ben a3 yes")
    laid = told(hit, "cleo a4 yes", "lays")
    assert laid.undo().awaited == Awaited("laid", 0, "A")
    assert laid.undo().undo() == hit != laid
    assert told(hit.undo(), "ben a3 no").odds("A3") == (0, 0, 1)
    assert hit.odds("A3") == (1, 0, 0)
    with pytest.raises(ReportError, match="no report to take back"):
        ANN.undo()


def test_notes_are_a_value():
    typed, called = told(ANN, "ben a3 no"), ANN.asked(0, 1, "A3", hit=False)
    assert len({typed, called, copy.deepcopy(typed), pickle.loads(pickle.dumps(typed))}) == 1
    assert repr(typed) == "<Notes of seat 0: 1 report>"
    assert typed.reports == ("Ann asks Ben for A3 A3, but Ben does not have it.",)


def test_a_quartet_that_was_dealt_is_awaited_before_there_are_odds():
    notes = notes_of("A1 A2 A3 A4")
    assert (notes.awaited, notes.to_move) == (Awaited("laid", 0, "A"), None)
    assert str(notes) == notes.status == "Ann must have completed quartet A."
    with pytest.raises(ReportError, match="must be reported first"):
        notes.odds("B1")
    assert notes.laid(0, "A").to_move == 1


def test_a_rivals_quartet_is_awaited_once_it_is_certain():
    notes = told(notes_of("A1 A2 B1 B2", players=2, families="AB"), "a3 yes", "b3 yes")
    assert notes.awaited is None
    notes = notes_of("A1 A2 A3 B1", players=2, families="AB", first=1)
    assert told(notes, "b1 yes").awaited == Awaited("laid", 1, "B")


def test_go_fish_asks_for_ones_own_draw_and_for_the_cards_that_a_rival_gave():
    notes = notes_of("A1 B1", hand_size=2, ask="family", lucky_draw=True, after_miss="next")
    hit = notes.asked(0, 2, "A", hit=True)
    assert hit.awaited == Awaited("gave", 2, "A")
    assert hit.gave("A3", "A2").knowledge().view.hand == ("A1", "A2", "A3", "B1")
    miss = notes.asked(0, 2, "A", hit=False)
    assert miss.awaited == Awaited("drew", 0)
    assert (miss.drew(0, "A2").to_move, miss.drew(0, "C1").to_move) == (0, 1)
    assert miss.drew(0, "C1").asked(1, 0, "B", hit=True).odds("B1") == (0, 1, 0)


def test_a_rivals_lucky_draw_is_known_and_keeps_the_turn():
    miss = told(notes_of("A1 B1", hand_size=2, lucky_draw=True, first=1), "me c1 no")
    assert (miss.to_move, miss.odds("C1")[1]) == (0, 0)
    lucky = miss.drew(1, "C1")
    assert (lucky.to_move, lucky.odds("C1")) == (1, (0, 1, 0))
    assert told(miss, "drew") == lucky


def test_without_lucky_draws_the_card_may_have_been_drawn_in_secret():
    assert 0 < told(notes_of("A1 B1", hand_size=2, first=1), "me c1 no").odds("C1")[1] < 1


def test_a_refill_is_awaited_card_by_card():
    notes = told(notes_of("A1", hand_size=1, refill=2, first=1), "me a1 yes")
    assert notes.awaited == notes.drew(0, "B1").awaited == Awaited("drew", 0)
    assert notes.drew(0, "B1", "C2").knowledge().view.hand == ("B1", "C2")


@pytest.mark.parametrize(("rule", "line"), [("bluff", "ben a1 no"), ("any_family", "ben c1 yes")])
def test_a_house_rule_allows_an_ask_that_is_otherwise_refused(rule, line):
    assert len(told(notes_of("A1 A2 B1 B2", **{rule: True}), line).reports) == 1
    with pytest.raises(ReportError):
        told(notes_of("A1 A2 B1 B2"), line)


def test_first_out_ends_the_game():
    lines = "ben a2 yes", "ben b2 yes"
    assert told(notes_of("A1 B1", families="AB", size=3), *lines).outcome is None
    notes = told(notes_of("A1 B1", families="AB", size=3, end="first_out"), *lines)
    assert (notes.outcome.reason, notes.to_move) == (quartet.Ending.FIRST_OUT, None)
    assert "ends the game" in notes.status
    for late in (notes.advice, lambda: notes.read("cleo a3 yes")):
        with pytest.raises(ReportError, match="game is over"):
            late()
