"""What the games' Hypothesis strategies are made from: decks, house rules, and random moves."""

from random import Random
from typing import Final, TypeVar

from hypothesis import strategies as st

from cardrules.core.card import Card, Stat
from cardrules.core.checks import quote
from cardrules.core.deck import Deck
from cardrules.core.errors import SetupError
from cardrules.core.game import Game
from cardrules.core.house_rules import HouseRule, house_rules_of
from cardrules.core.protocols import State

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
