"""Hypothesis strategies for Quartet, which `cardrules.testing` offers."""

import attrs
from hypothesis import strategies as st

from cardrules.core.deck import Deck
from cardrules.parts.strategies import (
    SEEDS,
    check_strategies,
    deck_and_players,
    house_rules,
    played_on,
    small_decks,
)
from cardrules.quartet import Rules, State, deal


def quartet_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Quartet, with families of two to five cards, in any deck order."""
    sizes = st.builds(lambda size, count: [size] * count, st.integers(2, 5), st.integers(1, 5))
    return small_decks(sizes, least_stats=0)


def quartet_rules() -> st.SearchStrategy[Rules]:
    """Any house rules of Quartet. The `hand_size` may be too large for a given deck."""
    return house_rules(Rules)


def quartet_states(
    *,
    decks: st.SearchStrategy[Deck] | None = None,
    rules: st.SearchStrategy[Rules] | None = None,
    players: st.SearchStrategy[int] | None = None,
    max_moves: int = 20,
    first: st.SearchStrategy[int] | None = None,
) -> st.SearchStrategy[State]:
    """States of Quartet: a deal, and then random legal moves.

    Args:
        decks: The decks to deal. It defaults to `quartet_decks()`.
        rules: The house rules. It defaults to `quartet_rules()`. A `hand_size` is cut to fit.
        players: The numbers of players. It defaults to any that the deck allows.
        max_moves: The most moves to play after the deal. They stop short of ending the game.
        first: The seats to move first, counted round the table. It defaults to seat 0.
    """
    check_strategies(decks=decks, rules=rules, players=players, first=first)
    deals = _deals(
        quartet_decks() if decks is None else decks,
        quartet_rules() if rules is None else rules,
        players,
        st.just(0) if first is None else first,
    )
    return played_on(deals, max_moves)


@st.composite
def _deals(
    draw: st.DrawFn,
    decks: st.SearchStrategy[Deck],
    rules: st.SearchStrategy[Rules],
    players: st.SearchStrategy[int] | None,
    first: st.SearchStrategy[int],
) -> State:
    (deck, seats), house = deck_and_players(draw, decks, players), draw(rules)
    if house.hand_size is not None:
        house = attrs.evolve(house, hand_size=min(house.hand_size, len(deck) // seats))
    return deal(deck, seats, seed=draw(SEEDS), rules=house, first=draw(first) % seats)
