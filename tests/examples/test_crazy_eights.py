"""Crazy Eights plays by its rules, and keeps its hands hidden."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies as st

import cardrules
from cardrules import present, testing
from examples import crazy_eights
from examples.crazy_eights import Draw, Eights, Play

pytestmark = pytest.mark.usefixtures("own_registry")

DECK = cardrules.load_deck("standard")


def position(*hands, top="5H", stock="2C 3C"):
    return Eights(
        DECK, tuple(tuple(hand.split()) for hand in hands), tuple(stock.split()), (top,), "hearts"
    )


def rearrange(state, seat, rng):
    hidden = [*state.stock, *(c for s, hand in enumerate(state.hands) if s != seat for c in hand)]
    rng.shuffle(hidden)
    hands = [
        hand if s == seat else tuple(hidden.pop() for _ in hand)
        for s, hand in enumerate(state.hands)
    ]
    return replace(state, hands=tuple(hands), stock=tuple(hidden))


def test_it_keeps_the_contract():
    testing.check_contract(
        st.builds(crazy_eights.deal, st.just(DECK), st.integers(2, 6), seed=st.integers(0, 2**32)),
        cards=lambda state: sum(state.hands, state.stock + state.pile),
        rearrange=rearrange,
        max_moves=8,
    )


def test_a_card_must_match_the_rank_or_the_suit_and_an_eight_names_a_suit():
    state = position("5S 9H 9C 8D", "2S 4C")
    assert {move.card for move in state.legal_moves()} == {"5S", "9H", "8D"}
    assert state.play(Play("8D", "spades")).legal_moves() == (Play("2S", "spades"),)


def test_a_seat_that_cannot_play_draws_and_the_game_ends_with_the_stock():
    state = position("9C", "4S 6S 7S", stock="2C")
    assert state.legal_moves() == (Draw(),)
    assert state.play(Draw()).outcome.winners == (0,)


def test_a_player_is_shown_their_hand_and_no_other():
    text = present.view_text(position("5S 9C", "4D").view(0))
    assert "Your hand\nFive of spades\nNine of clubs" in text and "diamonds" not in text


def test_it_is_short():
    assert len(Path(crazy_eights.__file__).read_text(encoding="utf-8").splitlines()) <= 120
