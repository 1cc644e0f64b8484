"""What the expert reads into its rivals' asks."""

import pytest

import cardrules
from cardrules import bots
from cardrules.quartet import Ask
from cardrules.quartet.bots import family_odds
from tests.quartet.positions import start

HANDS = "A1 B1 C1 D1", "A2 A3 B2 C2", "A4 B3 C3 D2", "B4 C4 D3 D4"


def hunch(code, *asks, to_move):
    """The counted odds of a card after some asks, and the expert's own."""
    game = cardrules.Game(start(*HANDS, to_move=to_move))
    for target, card in asks:
        game = game.play(Ask(target, card))
    turns = []
    bots.choose(lambda turn: turns.append(turn) or turn.legal_moves()[0], game, seed=1)
    return turns[0].knowledge.odds(code), family_odds(turns[0])[code[0]].odds[code]


def test_before_any_ask_the_odds_are_as_counted():
    counted, leaned = hunch("A2", to_move=0)
    assert leaned == pytest.approx(counted)


def test_a_seat_that_opens_a_family_is_likelier_to_hold_more_of_it():
    counted, leaned = hunch("D3", (0, "D2"), to_move=3)
    assert leaned[3] > counted[3]
    assert sum(leaned) == pytest.approx(1)


def test_a_seat_that_leaves_a_known_card_is_unlikely_to_hold_its_family_but_may():
    counted, leaned = hunch("A3", (2, "A4"), (3, "B3"), (0, "D2"), to_move=1)
    assert 0 < leaned[3] < counted[3] / 10


def test_no_hunch_makes_an_impossible_holder_possible():
    counted, leaned = hunch("D2", (0, "D2"), to_move=3)
    assert counted[3] == leaned[3] == 0
