import re

from cardrules import Card, Deck, quartet, trumps
from cardrules.present import card_svg
from tests.present.awkward import MARKUP, saying


def cards_in(thing):
    return re.findall(r"<svg [^>]*><title>(\w+)", thing._repr_html_())


def test_a_deck_shows_every_card_and_its_credit(cars):
    assert cards_in(cars) == [card.code for card in cars] + ["Yellow", "Red"]
    assert "Carnegie Mellon" in cars._repr_html_()


def test_a_large_deck_shows_its_first_sixty_cards():
    deck = Deck("d", [Card(f"A{n}", "x") for n in range(1, 101)])
    assert len(cards_in(deck)) == 60
    assert "and 40 more" in deck._repr_html_()


def test_a_card_by_itself_does_not_guess_which_way_a_stat_wins(cars):
    html = cars["C2"]._repr_html_()
    assert ">weight<" in html and ">930<" in html
    assert "wins" not in html and "rotate(180)" not in html


def test_a_card_by_itself_has_the_colour_of_its_letter_or_digit(cars):
    def frame(svg):
        return re.search(r'rx="26" fill="(#\w+)"', svg)[1]

    for code, alike in [("C2", "C1"), ("Γ1", "C1"), ("3A", "C1"), ("AB1", "A1")]:
        assert frame(Card(code, "x")._repr_html_()) == frame(card_svg(cars, alike))


def test_a_view_of_trumps_shows_the_seats_top_card_alone(cars):
    state = trumps.start(cars, [["A1", "B1"], ["A2"]], pot=["C1"], held=[["red"], []])
    assert (cards_in(state.view(1)), cards_in(state.view(None))) == (["A2"], [])
    html = state.view(1)._repr_html_()
    cells = ["Seat 0", "2 cards, red card", "to move", "Seat 1", "1 card", ""]
    assert re.findall(r">([^<]*)</td>", html) == cells
    assert "In the pot: 1 card" in html


def test_a_view_that_waits_for_a_pick_shows_the_call_and_the_card_to_beat(cars):
    rules = trumps.Rules(choose_from=2)
    state = trumps.start(cars, [["A1", "A2", "A3"], ["B1", "B2"]], rules=rules)
    view = state.play(trumps.Call("power")).view(1)
    assert cards_in(view) == ["B1", "B2"]
    assert re.search("calls Power.*A1 Chrysler", view._repr_html_())


def test_a_view_of_quartet_shows_the_hand_and_the_stock(cars):
    view = quartet.deal(cars, 2, seed=1, rules=quartet.Rules(hand_size=7)).view(0)
    assert cards_in(view) == list(view.hand)
    assert "In the stock: 18 cards" in view._repr_html_()


def test_a_finished_view_says_who_won(cars):
    state = trumps.start(cars, [["A1"], ["A2"]]).play(trumps.Call("power"))
    assert "Seat 0 has all the cards" in state.view(None)._repr_html_()


def test_markup_stays_text():
    deck = saying(MARKUP)
    views = trumps.start(deck, [["A1"], ["A2"]]).view(0), quartet.deal(deck, 2, seed=1).view(0)
    for thing in (deck, deck["A1"], *views):
        html = thing._repr_html_()
        assert "&lt;script&gt;" in html and "<script" not in html and html.isprintable()
