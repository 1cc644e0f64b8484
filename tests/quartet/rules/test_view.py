"""What a seat sees of a game of Quartet."""

import pytest

from cardrules import Game, SetupError, deduction, quartet
from cardrules.quartet import Ask
from tests.quartet.positions import deck_of, start


def test_a_seat_sees_its_own_hand_and_all_that_is_public():
    state = start("A1", "B1 A2", stock="B2", quartets=[["D"], []])
    view = state.view(1)
    assert (view.seat, view.hand, view.hand_sizes, view.stock_size) == (1, ("A2", "B1"), (1, 2), 1)
    assert (view.deck, view.rules, view.players) == (state.deck, quartet.Rules(), 2)
    assert (view.quartets, view.scores, view.families) == ((("D",), ()), (1, 0), ("A", "B"))
    assert (view.to_move, view.out, view.outcome) == (0, (), None)


def test_a_seat_sees_no_other_hand_nor_the_stock():
    one = start("A1", "A2 B1", "B2", stock="C1 C2")
    other = start("A1", "B2 C2", "C1", stock="B1 A2")
    for seat in (0, None):
        assert one.view(seat) == other.view(seat)
        assert hash(one.view(seat)) == hash(other.view(seat))
        assert repr(one.view(seat)) == repr(other.view(seat))
    assert one.view(1) != other.view(1)


def test_only_the_seat_to_move_sees_legal_moves():
    state = start("A1", "A2", to_move=1)
    assert [state.view(seat).legal_moves() for seat in (0, 1, None)] == [(), (Ask(0, "A1"),), ()]


@pytest.mark.parametrize("bluff", [False, True])
@pytest.mark.parametrize("any_family", [False, True])
def test_the_mover_sees_every_ask_that_the_house_rules_allow(any_family, bluff):
    rules = {"any_family": any_family, "bluff": bluff}
    state = start("A1", "", "A2 B1", "B2", quartets=[["C"], [], [], []], rules=rules)
    assert state.view(0).legal_moves() == state.legal_moves() != ()


def test_a_spectator_has_no_hand():
    view = start("A1", "A2").view(None)
    assert (view.seat, view.hand) == (None, ())


def test_a_spectator_sees_the_outcome_and_no_moves():
    state = start("A1", "A2").play(Ask(1, "A2"))
    view = state.view(None)
    assert (view.outcome, view.families, view.legal_moves()) == (state.outcome, (), ())


@pytest.mark.parametrize("seat", [2, -1, True, 0.0, "0"])
def test_a_seat_that_is_not_there_has_no_view(seat):
    with pytest.raises(SetupError, match=f"view's seat.*from 0 to 1.*not {seat!r}"):
        start("A1", "A2").view(seat)


def test_a_view_prints_neither_the_deck_nor_the_rules():
    text = repr(start("A1", "A2").view(0))
    assert "seat=0" in text and "Deck" not in text and "Rules" not in text


def test_a_front_end_can_match_on_a_view():
    match start("A1", "A2").view(1):
        case quartet.View(seat=1, hand=(card,), stock_size=0):
            assert card == "A2"
        case view:
            pytest.fail(f"no pattern fits {view}")


def test_a_notebook_shows_a_seat_its_own_hand_and_no_other():
    deck = deck_of("Gull1 Gull2 Tern1 Tern2")
    state = quartet.start(deck, [["Gull1"], ["Tern1"]], stock=["Gull2", "Tern2"])
    html = state.view(0)._repr_html_()
    assert "Gull1" in html and "Tern" not in html


@pytest.mark.parametrize(("ask", "name"), [("card", "A2"), ("family", "A")])
def test_the_view_that_a_games_history_keeps_for_a_seat_is_the_states_view(ask, name):
    game = Game(start("A1 B1", "A2 B2", "A3 B3", rules={"ask": ask})).play(Ask(1, name))
    for seat in range(3):
        assert deduction.knowledge(game, seat).view == game.state.view(seat)
