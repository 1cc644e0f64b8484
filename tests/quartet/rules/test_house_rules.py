"""The house rules of Quartet."""

import re

import pytest

from cardrules import Deck, SetupError, quartet
from cardrules.quartet import Ask, Rules
from tests.quartet.positions import hands, pack, start


def test_every_house_rule_is_off_by_default():
    assert Rules() == Rules(any_family=False, bluff=False, after_miss="asked", hand_size=None)
    assert Rules() == Rules(ask="card", lucky_draw=False, refill=1, end="last")


@pytest.mark.parametrize(
    ("rules", "cards"),
    [
        ({}, "A2"),
        ({"any_family": True}, "A2 B1 B2"),
        ({"bluff": True}, "A1 A2"),
        ({"any_family": True, "bluff": True}, "A1 A2 B1 B2"),
    ],
)
def test_house_rules_widen_the_asks_but_never_to_a_family_that_is_laid_or_left_out(rules, cards):
    state = start("A1", "A2 B1", stock="B2", quartets=[["C"], []], rules=rules)
    assert state.legal_moves() == tuple(Ask(1, card) for card in cards.split())


def test_with_any_family_a_hit_starts_a_new_family():
    state = start("A1", "A2 B1", "B2", rules={"any_family": True}).play(Ask(1, "B1"))
    assert hands(state) == ["A1 B1", "A2", "B2"]


def test_a_bluff_always_misses():
    state = start("A1", "A2", stock="A3", rules={"bluff": True}).play(Ask(1, "A1"))
    assert (hands(state), state.to_move) == (["A1 A3", "A2"], 1)


def test_after_a_miss_the_turn_can_go_to_the_seat_after_the_asker():
    state = start("A1", "A2", "A3", "A4", rules={"after_miss": "next"})
    assert state.play(Ask(2, "A4")).to_move == 1
    assert state.play(Ask(3, "A4")).to_move == 0


def test_the_turn_after_a_miss_skips_a_next_seat_that_is_out():
    state = start("", "A1", "A2", "A3", to_move=3, rules={"after_miss": "next"})
    assert state.play(Ask(2, "A1")).to_move == 1


@pytest.mark.parametrize(("players", "size", "stock"), [(2, 3, 26), (5, 1, 27), (16, 2, 0)])
def test_a_hand_size_leaves_the_rest_as_a_stock(players, size, stock):
    state = quartet.deal(pack(), players, seed=1, rules=Rules(hand_size=size))
    assert [len(hand) for hand in state.hands] == [size] * players
    assert len(state.stock) == stock


@pytest.mark.parametrize(
    ("rule", "value", "right"),
    [
        ("any_family", 1, "True, False"),
        ("bluff", "yes", "True, False"),
        ("after_miss", "left", "'asked', 'next'"),
        ("hand_size", 0, "from 1 up"),
        ("hand_size", 2.5, "whole number"),
        ("hand_size", True, "whole number"),
        ("ask", "rank", "'card', 'family'"),
        ("lucky_draw", 1, "True, False"),
        ("refill", 0, "from 1 up"),
        ("refill", None, "whole number"),
        ("refill", True, "whole number"),
        ("end", "first", "'last', 'first_out'"),
    ],
)
def test_a_rule_value_that_does_not_exist_is_refused(rule, value, right):
    with pytest.raises(SetupError, match=f"^{rule} .*{right}.*not {re.escape(repr(value))}"):
        Rules(**{rule: value})


@pytest.mark.parametrize(
    ("cards", "players", "hand_size"),
    [(32, 2, 7), (32, 3, None), (28, 2, 7), (24, 2, 6), (8, 2, 2), (2, 2, 1)],
)
def test_the_suggested_rules_give_two_players_a_stock(cars, cards, players, hand_size):
    deck = Deck("Some cars", cars.cards[:cards], cars.stats)
    assert quartet.Rules.suggested(deck, players) == quartet.Rules(hand_size=hand_size)


def test_no_rules_are_suggested_for_a_game_that_cannot_be_dealt(cars):
    with pytest.raises(SetupError, match="players must be"):
        quartet.Rules.suggested(cars, 1)
    with pytest.raises(SetupError, match="must be a Deck"):
        quartet.Rules.suggested("cars", 2)
