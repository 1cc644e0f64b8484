"""What a seat sees of a game of Trumps."""

import pytest

from cardrules import CardRulesError, SetupError, trumps
from tests.trumps.positions import SPEED, pack, start


def test_a_seat_sees_its_own_top_card_and_all_that_is_public():
    rules = {"ties": "tied", "max_rounds": 9}
    state = start(
        "A2 red B2",
        "yellow A3",
        "",
        pot="C2 C1",
        spent=["red"],
        caller=1,
        playoff=[0, 1],
        rounds_left=4,
        rules=rules,
    )
    view = state.view(0)
    assert (view.seat, view.top, view.top_card) == (0, "A2", state.deck["A2"])
    assert (view.deck, view.rules, view.players) == (state.deck, trumps.Rules(**rules), 3)
    assert view.stack_sizes == view.scores == (3, 1, 0)
    assert (view.held, view.spent, view.pot) == (((), ("yellow",), ()), ("red",), ("C2", "C1"))
    assert (view.caller, view.to_move, view.playoff, view.rounds_left) == (1, 1, (0, 1), 4)
    assert (view.out, view.outcome) == ((2,), None)


def test_a_seat_sees_no_other_card_of_any_stack_nor_those_set_aside():
    deck = pack("AB")
    one = trumps.start(deck, [["A1", "A2", "red"], ["B1", "B2"]], set_aside=["B3"])
    other = trumps.start(deck, [["A1", "B3", "B1"], ["A2", "red"]], set_aside=["B2"])
    for seat in (0, None):
        assert one.view(seat) == other.view(seat)
        assert hash(one.view(seat)) == hash(other.view(seat))
        assert repr(one.view(seat)) == repr(other.view(seat))
    assert one.view(1) != other.view(1)


def test_everyone_knows_the_cards_that_a_position_leaves_out():
    deck = pack("AB", yellow=2, red=1)
    state = trumps.start(deck, [["B4", "yellow"], ["A2"]], pot=["A3"], set_aside=["B1", "B2"])
    assert state.view(None).out_of_play == ("A1", "A4", "B3", "yellow", "red")


def test_only_the_seat_to_move_sees_legal_moves():
    state = start("A2", "red")
    assert [state.view(seat).legal_moves() for seat in (0, 1, None)] == [
        (),
        state.legal_moves(),
        (),
    ]


def test_the_caller_sees_its_calls_and_its_steals():
    state = start("red A2", "B2", "", "C2")
    assert state.view(0).legal_moves() == state.legal_moves() != ()


def test_a_spectator_sees_the_outcome_and_no_moves():
    state = start("A2=9", "A3=1").play(SPEED)
    view = state.view(None)
    assert (view.outcome, view.to_move, view.legal_moves()) == (state.outcome, None, ())


@pytest.mark.parametrize(("seat", "who"), [(None, "a spectator"), (2, "seat 2")])
def test_there_is_no_top_card_without_a_stack(seat, who):
    view = start("A2", "B2", "").view(seat)
    assert view.top is None
    with pytest.raises(CardRulesError, match=f"{who} has no top card"):
        _ = view.top_card


@pytest.mark.parametrize("seat", [2, -1, True, 0.0, "0"])
def test_a_seat_that_is_not_there_has_no_view(seat):
    with pytest.raises(SetupError, match=f"from 0 to 1.*not {seat!r}"):
        start("A2", "B2").view(seat)


def test_a_view_prints_neither_the_deck_nor_the_rules():
    text = repr(start("A2", "B2").view(0))
    assert "seat=0" in text and "Deck" not in text and "Rules" not in text


def test_a_front_end_can_match_on_a_view():
    match start("A2 A3", "B2").view(1):
        case trumps.View(seat=1, top=top, stack_sizes=(2, 1), outcome=None):
            assert top == "B2"
        case view:
            pytest.fail(f"no pattern fits {view}")


def test_no_card_is_out_of_play_after_a_deal_even_if_some_are_set_aside():
    assert trumps.deal(pack(), 3, seed=1).view(0).out_of_play == ()


def test_a_notebook_shows_a_seat_its_top_card_and_no_other():
    html = start("Gull1 Tern1", "Wasp1").view(0)._repr_html_()
    assert [code in html for code in ("Gull1", "Tern1", "Wasp1")] == [True, False, False]
