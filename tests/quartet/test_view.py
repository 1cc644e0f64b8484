"""What a seat sees of a game of Quartet."""

from cardrules import quartet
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


def test_a_spectator_has_no_hand():
    view = start("A1", "A2").view(None)
    assert (view.seat, view.hand) == (None, ())


def test_a_notebook_shows_a_seat_its_own_hand_and_no_other():
    deck = deck_of("Gull1 Gull2 Tern1 Tern2")
    state = quartet.start(deck, [["Gull1"], ["Tern1"]], stock=["Gull2", "Tern2"])
    html = state.view(0)._repr_html_()
    assert "Gull1" in html and "Tern" not in html
