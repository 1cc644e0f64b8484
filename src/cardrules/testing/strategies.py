"""Hypothesis strategies for decks, house rules, states, games and turns."""

from collections.abc import Callable
from random import Random
from typing import Final, TypeVar, cast

import attrs
from hypothesis import note
from hypothesis import strategies as st

from cardrules import quartet, trumps
from cardrules.bots import StateOf
from cardrules.core.checks import quote
from cardrules.core.deck import Card, Deck, Stat
from cardrules.core.errors import SetupError
from cardrules.core.game import Game
from cardrules.core.house_rules import HouseRule, house_rules_of
from cardrules.core.protocols import State, View
from cardrules.core.turn import Turn, seen_by, turn_of

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
R = TypeVar("R")

SEEDS: Final = st.integers(0, 2**32)

_TEXTS: Final = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6).filter(str.strip)
_VALUES: Final = st.sampled_from([None, 1, 1, 2, 2, 2.0, 3, 0, -1.5, 1e9])  # few, so that they tie
_LATIN, _GREEK = "ABCDEFGH", "ΑΒΓΔΕΖΗΘ"


# --- Any game


def house_rules(rules: type[R]) -> st.SearchStrategy[R]:
    """Any house rules of a game, given the class that declares them, such as `trumps.Rules`."""
    declared: type = rules
    return st.builds(rules, **{rule.key: _values(rule) for rule in house_rules_of(declared)})


def _values(rule: HouseRule) -> st.SearchStrategy[object]:
    """The default comes first, so that a failing case shrinks towards the standard game."""
    if rule.choices:
        return st.sampled_from(sorted(rule.choices, key=lambda choice: choice != rule.default))
    return st.just(rule.default) | st.integers(rule.least, max(rule.least, rule._rarely_over))


def games(states: st.SearchStrategy[S], *, max_moves: int = 200) -> st.SearchStrategy[Game[S]]:
    """Games of random legal moves from each of the states, to the end or to `max_moves`."""
    return st.builds(_random_game, states, st.just(max_moves), SEEDS)


def turns(
    states: st.SearchStrategy[StateOf[State, V]], *, max_moves: int = 20
) -> st.SearchStrategy[Turn[V]]:
    """Turns to give a bot, each with the events and the knowledge of some random moves before it.

    Args:
        states: The states to begin from. Those that are over are left out.
        max_moves: The most moves to play from a state. They stop short of ending the game.
    """
    going = cast("st.SearchStrategy[State]", states).filter(lambda state: state.outcome is None)

    @st.composite
    def draw_turn(draw: st.DrawFn) -> Turn[V]:
        game = _short_of_the_end(draw(going), draw(st.integers(0, max_moves)), draw(SEEDS))
        turn = turn_of(seen_by(game, game.state.to_move), Random(draw(SEEDS)))
        view = turn.view
        note(f"The turn has {view!r}\nwith {view.rules!r}\nand {view.deck.cards!r}")
        return cast("Turn[V]", turn)

    return draw_turn()


def _short_of_the_end(state: S, moves: int, seed: int) -> Game[S]:
    game = _random_game(state, moves, seed)
    return game.undo() if game.move_count and game.state.outcome else game


def _random_game(state: S, max_moves: int, seed: int) -> Game[S]:
    game, rng = Game(state), Random(seed)
    while game.move_count < max_moves and (moves := game.state.legal_moves()):
        game = game.play(rng.choice(moves))
    return game


# --- Trumps and Quartet


def trumps_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Trumps, with ties, missing values, uneven families and special cards."""
    sizes = st.lists(st.integers(1, 4), min_size=1, max_size=5).filter(lambda ns: sum(ns) > 1)
    return _small_decks(sizes, least_stats=1)


def trumps_rules() -> st.SearchStrategy[trumps.Rules]:
    """Any house rules of Trumps."""
    return house_rules(trumps.Rules)


def trumps_states(
    *,
    decks: st.SearchStrategy[Deck] | None = None,
    rules: st.SearchStrategy[trumps.Rules] | None = None,
    players: st.SearchStrategy[int] | None = None,
    max_moves: int = 20,
    first: st.SearchStrategy[int] | None = None,
) -> st.SearchStrategy[trumps.State]:
    """States of Trumps: a deal, and then random legal moves.

    Under `choose_from`, some are in the middle of a round that waits for a pick.

    Args:
        decks: The decks to deal. It defaults to `trumps_decks()`.
        rules: The house rules. It defaults to `trumps_rules()`.
        players: The numbers of players. It defaults to any that the deck allows.
        max_moves: The most moves to play after the deal. They stop short of ending the game.
        first: The seats to move first, counted round the table. It defaults to seat 0.
    """
    decks = trumps_decks() if decks is None else decks
    rules = trumps_rules() if rules is None else rules
    return _states(trumps.deal, decks, rules, players, first, max_moves)


def quartet_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Quartet, with families of two to five cards, in any deck order."""
    sizes = st.builds(lambda size, count: [size] * count, st.integers(2, 5), st.integers(1, 5))
    return _small_decks(sizes, least_stats=0)


def quartet_rules() -> st.SearchStrategy[quartet.Rules]:
    """Any house rules of Quartet. The `hand_size` may be too large for a given deck."""
    return house_rules(quartet.Rules)


def quartet_states(
    *,
    decks: st.SearchStrategy[Deck] | None = None,
    rules: st.SearchStrategy[quartet.Rules] | None = None,
    players: st.SearchStrategy[int] | None = None,
    max_moves: int = 20,
    first: st.SearchStrategy[int] | None = None,
) -> st.SearchStrategy[quartet.State]:
    """States of Quartet: a deal, and then random legal moves.

    Args:
        decks: The decks to deal. It defaults to `quartet_decks()`.
        rules: The house rules. It defaults to `quartet_rules()`. A `hand_size` is cut to fit.
        players: The numbers of players. It defaults to any that the deck allows.
        max_moves: The most moves to play after the deal. They stop short of ending the game.
        first: The seats to move first, counted round the table. It defaults to seat 0.
    """
    decks = quartet_decks() if decks is None else decks
    rules = quartet_rules() if rules is None else rules

    def deal(deck: Deck, seats: int, seed: int, rules: quartet.Rules, first: int) -> quartet.State:
        if rules.hand_size is not None:
            rules = attrs.evolve(rules, hand_size=min(rules.hand_size, len(deck) // seats))
        return quartet.deal(deck, seats, seed=seed, rules=rules, first=first)

    return _states(deal, decks, rules, players, first, max_moves)


def _states(
    deal: Callable[..., S],
    decks: st.SearchStrategy[Deck],
    rules: st.SearchStrategy[object],
    players: st.SearchStrategy[int] | None,
    first: st.SearchStrategy[int] | None,
    max_moves: int,
) -> st.SearchStrategy[S]:
    # Hypothesis would trip over a plain value only once a test runs, far from the slip.
    for name, value in {"decks": decks, "rules": rules, "players": players, "first": first}.items():
        if value is not None and not isinstance(value, st.SearchStrategy):
            raise SetupError(
                f"{name} must be a Hypothesis strategy, not {quote(value)}: "
                f"for one value, pass hypothesis.strategies.just(value)"
            )

    @st.composite
    def draw_state(draw: st.DrawFn) -> S:
        if players is None:
            deck = draw(decks)
            seats = draw(st.integers(2, min(4, len(deck))) | st.integers(2, len(deck)))
        else:
            seats = draw(players)
            deck = draw(decks.filter(lambda deck: len(deck) >= seats))
        mover = 0 if first is None else draw(first) % seats
        dealt = deal(deck, seats, seed=draw(SEEDS), rules=draw(rules), first=mover)
        return _short_of_the_end(dealt, draw(st.integers(0, max_moves)), draw(SEEDS)).state

    return draw_state()


def _small_decks(sizes: st.SearchStrategy[list[int]], least_stats: int) -> st.SearchStrategy[Deck]:
    # In a new project Hypothesis takes seconds to list Unicode. During a draw, that would fail the
    # user's first test run as too slow.
    _TEXTS.validate()
    return _decks(sizes, least_stats)


@st.composite
def _decks(draw: st.DrawFn, family_sizes: st.SearchStrategy[list[int]], least_stats: int) -> Deck:
    form = draw(st.sampled_from(["{latin}{number}", "{greek}{number}", "{digit}{letter}"]))
    codes = [
        form.format(latin=_LATIN[f], greek=_GREEK[f], digit=f + 1, number=n + 1, letter=_LATIN[n])
        for f, size in enumerate(draw(family_sizes))
        for n in range(size)
    ]
    keys = st.sampled_from(["speed", "weight", "top speed"]) | _TEXTS
    stats = [
        Stat(key, better="low" if draw(st.booleans()) else "high")
        for key in draw(st.lists(keys, min_size=least_stats, max_size=3, unique=True))
    ]
    super_trumps = draw(st.sets(st.sampled_from(codes), max_size=3))
    cards = [
        Card(
            code,
            f"Card {code}",
            {stat.key: draw(_VALUES) for stat in stats},
            super_trump=code in super_trumps,
        )
        for code in draw(st.just(codes) | st.permutations(codes))
    ]
    penalties = st.integers(0, 3)
    return Deck(draw(_TEXTS), cards, stats, yellow=draw(penalties), red=draw(penalties))
