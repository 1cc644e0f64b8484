"""Legal moves come from asks that are kept, so here they are compared with Q4 written plainly."""

import tracemalloc
from itertools import product
from random import Random

import pytest

from cardrules import quartet
from cardrules.quartet import Rules
from tests.quartet.positions import deck_of, pack


def assert_right_asks(state):
    deck, rules, hands, mover = state.deck, state.rules, state.hands, state.to_move
    held = {deck[code].family for code in hands[mover]}
    askable = state.view(None).families if rules.any_family else held
    if rules.ask == "family":
        names = [key for key in deck.families if key in askable]
    else:
        cards = [card.code for card in deck if card.family in askable]
        names = [code for code in cards if rules.bluff or code not in hands[mover]]
    targets = [seat for seat, hand in enumerate(hands) if hand and seat != mover]
    asks = [(ask.card, ask.target) for ask in state.legal_moves()]
    assert asks == list(product(names, targets))


def check_every_move(state, most_moves):
    rng = Random(1)
    for _ in range(most_moves):
        if state.outcome is not None:
            break
        assert_right_asks(state)
        assert state.view(state.to_move).legal_moves() == state.legal_moves()
        state = state.play(rng.choice(state.legal_moves()))
    return state


@pytest.mark.parametrize("rules", [{}, {"bluff": True}, {"any_family": True}, {"ask": "family"}])
def test_asks_are_in_deck_order_and_then_by_target_even_where_families_mingle(rules):
    deck = deck_of("B3 A2 C1 B1 A1 C3 C2 B2 A3")
    for seed in range(5):
        state = quartet.deal(deck, 3, seed=seed, rules=Rules(**rules))
        assert check_every_move(state, 500).outcome is not None


def test_a_table_may_have_more_than_64_seats():
    state = quartet.deal(pack("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 3), 70, seed=1, first=69)
    assert {ask.target for ask in state.legal_moves()} == set(range(69))
    assert check_every_move(state, 300).out


def test_asks_stay_right_in_little_memory_though_families_of_13_give_very_many():
    deck = pack("ABCD", 13)
    tracemalloc.start()
    try:
        for seed in range(1_500):  # if every ask were kept, these would take 14 MB
            assert_right_asks(quartet.deal(deck, 8, seed=seed, first=seed % 8))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10_000_000
