"""Hypothesis strategies for Trumps, which `cardrules.testing` offers."""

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
from cardrules.trumps import Rules, State, deal


def trumps_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Trumps, with ties, missing values, uneven families and special cards."""
    sizes = st.lists(st.integers(1, 4), min_size=1, max_size=5).filter(lambda ns: sum(ns) > 1)
    return small_decks(sizes, least_stats=1)


def trumps_rules() -> st.SearchStrategy[Rules]:
    """Any house rules of Trumps."""
    return house_rules(Rules)


def trumps_states(
    *,
    decks: st.SearchStrategy[Deck] | None = None,
    rules: st.SearchStrategy[Rules] | None = None,
    players: st.SearchStrategy[int] | None = None,
    max_moves: int = 20,
    first: st.SearchStrategy[int] | None = None,
) -> st.SearchStrategy[State]:
    """States of Trumps: a deal, and then random legal moves.

    Under `choose_from`, some are in the middle of a round that waits for a pick.

    Args:
        decks: The decks to deal. It defaults to `trumps_decks()`.
        rules: The house rules. It defaults to `trumps_rules()`.
        players: The numbers of players. It defaults to any that the deck allows.
        max_moves: The most moves to play after the deal. They stop short of ending the game.
        first: The seats to move first, counted round the table. It defaults to seat 0.
    """
    check_strategies(decks=decks, rules=rules, players=players, first=first)
    deals = _deals(
        trumps_decks() if decks is None else decks,
        trumps_rules() if rules is None else rules,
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
    deck, seats = deck_and_players(draw, decks, players)
    return deal(deck, seats, seed=draw(SEEDS), rules=draw(rules), first=draw(first) % seats)
