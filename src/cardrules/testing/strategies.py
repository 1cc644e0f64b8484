"""Hypothesis strategies for the turns and the whole games of any kind of state."""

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
from cardrules.core.turn import Turn, turn_of, witness

# --- What the games' Hypothesis strategies are made from: decks, house rules, and random moves.

S = TypeVar("S", bound=State)
R = TypeVar("R")

SEEDS: Final = st.integers(0, 2**32)

_TEXTS: Final = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6).filter(str.strip)
_VALUES: Final = st.sampled_from([None, 1, 1, 2, 2, 2.0, 3, 0, -1.5, 1e9])  # few, so that they tie
_LATIN, _GREEK = "ABCDEFGH", "ΑΒΓΔΕΖΗΘ"


def house_rules(rules: type[R]) -> st.SearchStrategy[R]:
    """Any house rules of a game, given the class that declares them, such as `trumps.Rules`."""
    declared: type = rules
    return st.builds(rules, **{rule.key: _values(rule) for rule in house_rules_of(declared)})


def _values(rule: HouseRule) -> st.SearchStrategy[object]:
    """The default comes first, so that a failing case shrinks towards the standard game."""
    if rule.choices:
        return st.sampled_from(sorted(rule.choices, key=lambda choice: choice != rule.default))
    return st.just(rule.default) | st.integers(rule.least, max(rule.least, rule._rarely_over))


def check_strategies(**given: object) -> None:
    """Refuse a plain value, which Hypothesis would trip over only once a test runs."""
    for name, value in given.items():
        if value is not None and not isinstance(value, st.SearchStrategy):
            raise SetupError(
                f"{name} must be a Hypothesis strategy, not {quote(value)}: "
                f"for one value, pass hypothesis.strategies.just(value)"
            )


def small_decks(sizes: st.SearchStrategy[list[int]], least_stats: int) -> st.SearchStrategy[Deck]:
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


def deck_and_players(
    draw: st.DrawFn, decks: st.SearchStrategy[Deck], players: st.SearchStrategy[int] | None
) -> tuple[Deck, int]:
    if players is None:
        deck = draw(decks)
        return deck, draw(st.integers(2, min(4, len(deck))) | st.integers(2, len(deck)))
    seats = draw(players)
    return draw(decks.filter(lambda deck: len(deck) >= seats)), seats


def played_on(deals: st.SearchStrategy[S], max_moves: int) -> st.SearchStrategy[S]:
    """States that some random moves lead to, short of the game's end."""
    games = st.builds(short_of_the_end, deals, st.integers(0, max_moves), SEEDS)
    return games.map(lambda game: game.state)


def short_of_the_end(state: S, moves: int, seed: int) -> Game[S]:
    game = random_game(state, moves, seed)
    return game.undo() if game.move_count and game.state.outcome else game


def random_game(state: S, max_moves: int, seed: int) -> Game[S]:
    game, rng = Game(state), Random(seed)
    while game.move_count < max_moves and (moves := game.state.legal_moves()):
        game = game.play(rng.choice(moves))
    return game


# --- Hypothesis strategies for the turns and the whole games of any kind of state.

V = TypeVar("V", bound=View)


def games(states: st.SearchStrategy[S], *, max_moves: int = 200) -> st.SearchStrategy[Game[S]]:
    """Games of random legal moves from each of the states, to the end or to `max_moves`."""
    return st.builds(random_game, states, st.just(max_moves), SEEDS)


def turns(
    states: st.SearchStrategy[StateOf[State, V]], *, max_moves: int = 20
) -> st.SearchStrategy[Turn[V]]:
    """Turns to give a bot, each with the events and the knowledge of some random moves before it.

    Args:
        states: The states to begin from. Those that are over are left out.
        max_moves: The most moves to play from a state. They stop short of ending the game.
    """
    going = cast("st.SearchStrategy[State]", states).filter(lambda state: state.outcome is None)
    return cast("st.SearchStrategy[Turn[V]]", _turns(going, max_moves))


@st.composite
def _turns(draw: st.DrawFn, states: st.SearchStrategy[State], max_moves: int) -> Turn[View]:
    game = short_of_the_end(draw(states), draw(st.integers(0, max_moves)), draw(SEEDS))
    turn = turn_of(witness(game, game.state.to_move), Random(draw(SEEDS)))
    note(f"The turn has {turn.view!r}\nwith {turn.view.rules!r}\nand {turn.view.deck.cards!r}")
    return turn


# --- Hypothesis strategies for Trumps, which `cardrules.testing` offers.


def trumps_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Trumps, with ties, missing values, uneven families and special cards."""
    sizes = st.lists(st.integers(1, 4), min_size=1, max_size=5).filter(lambda ns: sum(ns) > 1)
    return small_decks(sizes, least_stats=1)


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
    rules: st.SearchStrategy[trumps.Rules],
    players: st.SearchStrategy[int] | None,
    first: st.SearchStrategy[int],
) -> trumps.State:
    deck, seats = deck_and_players(draw, decks, players)
    return trumps.deal(deck, seats, seed=draw(SEEDS), rules=draw(rules), first=draw(first) % seats)


# --- Hypothesis strategies for Quartet, which `cardrules.testing` offers.


def quartet_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Quartet, with families of two to five cards, in any deck order."""
    sizes = st.builds(lambda size, count: [size] * count, st.integers(2, 5), st.integers(1, 5))
    return small_decks(sizes, least_stats=0)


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
    check_strategies(decks=decks, rules=rules, players=players, first=first)
    deals = _quartet_deals(
        quartet_decks() if decks is None else decks,
        quartet_rules() if rules is None else rules,
        players,
        st.just(0) if first is None else first,
    )
    return played_on(deals, max_moves)


@st.composite
def _quartet_deals(
    draw: st.DrawFn,
    decks: st.SearchStrategy[Deck],
    rules: st.SearchStrategy[quartet.Rules],
    players: st.SearchStrategy[int] | None,
    first: st.SearchStrategy[int],
) -> quartet.State:
    (deck, seats), house = deck_and_players(draw, decks, players), draw(rules)
    if house.hand_size is not None:
        house = attrs.evolve(house, hand_size=min(house.hand_size, len(deck) // seats))
    return quartet.deal(deck, seats, seed=draw(SEEDS), rules=house, first=draw(first) % seats)
