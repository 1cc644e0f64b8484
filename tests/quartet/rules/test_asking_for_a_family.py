"""The house rule `ask="family"`."""

import pytest

from cardrules import SeatOut, TurnPassed, quartet
from cardrules.quartet import Ask, Asked, Drew, Gave, Laid
from tests.quartet.positions import deck_of, hands, start

FAMILY = {"ask": "family"}


def test_a_hit_brings_all_that_the_target_has_of_the_family_and_keeps_the_turn():
    state, events = start("A1 B1", "A4 A2 B2", "A3 B3 B4", rules=FAMILY).step(Ask(1, "A"))
    assert events == (Asked(0, 1, "A", True), Gave(1, 0, ("A2", "A4")))
    assert (hands(state), state.to_move) == (["A1 A2 A4 B1", "B2", "A3 B3 B4"], 0)


def test_the_cards_are_handed_over_before_the_family_is_laid():
    assert start("A1 B1", "A2 A3", "B2 B3", rules=FAMILY).step(Ask(1, "A"))[1] == (
        Asked(0, 1, "A", True),
        Gave(1, 0, ("A2", "A3")),
        Laid(0, "A"),
        SeatOut(1),
    )


def test_it_is_a_miss_if_the_target_has_none_of_the_family():
    _, events = start("A1", "B1", stock="B2 A2", rules=FAMILY).step(Ask(1, "A"))
    assert events == (Asked(0, 1, "A", False), Drew(0), TurnPassed(1))


def test_a_seat_that_has_handed_over_a_family_cannot_ask_for_it():
    state = start("A1", "A2 B1", "A3 B2 B3", rules=FAMILY).play(Ask(1, "A")).play(Ask(1, "A"))
    assert state.legal_moves() == (Ask(0, "B"), Ask(2, "B"))


def test_asks_are_listed_by_family_in_deck_order_and_then_by_target():
    deck, rules = deck_of("B2 A2 A1 B1"), quartet.Rules(ask="family")
    state = quartet.start(deck, [["A2"], ["A1", "B1"], ["B2"]], to_move=1, rules=rules)
    asks = (Ask(0, "B"), Ask(2, "B"), Ask(0, "A"), Ask(2, "A"))
    assert state.legal_moves() == state.view(1).legal_moves() == asks


@pytest.mark.parametrize("bluff", [False, True])
@pytest.mark.parametrize(("any_family", "keys"), [(False, "A"), (True, "AB")])
def test_any_family_widens_the_asks_and_bluff_changes_nothing(any_family, bluff, keys):
    rules = FAMILY | {"any_family": any_family, "bluff": bluff}
    state = start("A1", "A2 B1", stock="B2", quartets=[["C"], []], rules=rules)
    assert state.legal_moves() == tuple(Ask(1, key) for key in keys)


def test_the_text_of_an_ask_names_the_family():
    assert str(Ask(1, "B")) == "ask 1 B"
