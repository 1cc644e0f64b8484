"""What a seat sees of a game of Trumps."""

import pytest

from cardrules import CardRulesError, trumps
from tests.trumps.positions import pack, start


def test_a_seat_sees_its_own_top_card_and_all_that_is_public():
    rules = {"ties": "tied", "max_rounds": 9}
    position = {"pot": "C2 C1", "spent": ["red"], "caller": 1, "playoff": [0, 1], "rounds_left": 4}
    state = start("A2 red B2", "yellow A3", "", rules=rules, **position)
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


def test_no_card_is_out_of_play_after_a_deal_even_if_some_are_set_aside():
    assert trumps.deal(pack(), 3, seed=1).view(0).out_of_play == ()


@pytest.mark.parametrize(("seat", "who"), [(None, "a spectator"), (2, "seat 2")])
def test_there_is_no_top_card_without_a_stack(seat, who):
    view = start("A2", "B2", "").view(seat)
    assert view.top is None
    with pytest.raises(CardRulesError, match=f"{who} has no top card"):
        _ = view.top_card


def test_a_notebook_shows_a_seat_its_top_card_and_no_other():
    html = start("Gull1 Tern1", "Wasp1").view(0)._repr_html_()
    assert [code in html for code in ("Gull1", "Tern1", "Wasp1")] == [True, False, False]
