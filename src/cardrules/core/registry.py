"""The table of kinds: a game by its name, or by one of its values."""

from __future__ import annotations

import inspect
from collections.abc import Hashable
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Final, Literal, overload

from cardrules.core import checks, setup
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, SetupError, worded
from cardrules.core.game import Game
from cardrules.core.kinds import Changes, GameKind, classes_of
from cardrules.core.protocols import State

if TYPE_CHECKING:
    from cardrules import quartet, trumps

BUILT_IN: Final = ("quartet", "trumps")

_registered: Final[dict[str, GameKind]] = {}


@cache
def built_in_kinds() -> tuple[GameKind, ...]:
    return tuple(import_module(f"cardrules.{name}.kind").KIND for name in BUILT_IN)


def all_kinds() -> tuple[GameKind, ...]:
    return (*built_in_kinds(), *_registered.values())


def register(kind: GameKind) -> GameKind:
    """Make a game of your own known by its name, and give its kind back.

    A later kind of the same name takes its place, so a notebook's cell can be run again.

    Raises:
        SetupError: The name is a built-in game's, or one of the classes is another game's.
    """
    if not isinstance(kind, GameKind):
        raise SetupError(f"register takes a GameKind, not {checks.quote(kind)}")
    if kind.name in BUILT_IN:
        raise SetupError(f"{kind.name!r} is a built-in game: give yours another name")
    for other in all_kinds():
        shared = [cls for cls in classes_of(kind) if cls in classes_of(other)]
        if shared and other.name != kind.name:
            raise SetupError(
                f"the class {shared[0].__name__} belongs to {other.name} already: "
                f"give {kind.name} a class of its own"
            )
    _registered[kind.name] = kind
    return kind


def game_names() -> tuple[str, ...]:
    """`("quartet", "trumps")`, and then the name of each game that was registered."""
    return (*BUILT_IN, *_registered)


def game_kind(game: object) -> GameKind:
    """The kind of a game, by its name or by a `Game`, state, view, rules, move or event of it.

    Raises:
        SetupError: No such game is known.
    """
    if type(game) is not str and (kind := owner_of(game)):
        return kind
    if not isinstance(game, str):
        raise unknown(game, "game_kind takes a game's name, a Game, a state, a view or rules")
    if game not in game_names():
        error = SetupError(
            f"there is no game {checks.quote(game)}: choose from {checks.listing(game_names())}, "
            f"or import the module that registers it"
        )
        known = ", ".join(game_names())
        raise worded(error, "setup.no_such_game", text=checks.echo(game), known=known)
    return next(kind for kind in all_kinds() if kind.name == game)


def owner_of(value: object) -> GameKind | None:
    """The game that a value belongs to, or `None` if it is not known."""
    return owner_of_class(type(value.initial if isinstance(value, Game) else value))


def owner_of_class(cls: type) -> GameKind | None:
    owners = _owners(all_kinds())
    return next((owners[base] for base in cls.__mro__ if base in owners), None)


@lru_cache(maxsize=1)
def _owners(kinds: tuple[GameKind, ...]) -> dict[type, GameKind]:
    return {cls: kind for kind in kinds for cls in classes_of(kind)}


def unknown(value: object, wanted: str, error: type[CardRulesError] = SetupError) -> CardRulesError:
    """The error for a value that will not do. It names the type alone, since a state is secret."""
    problem = f"{wanted}, not a {type(value).__name__!r} object"
    if owner_of(value) is not None or type(value).__module__ == "builtins":
        return error(problem)
    names = {_full_name(cls): kind.name for kind in all_kinds() for cls in classes_of(kind)}
    if game := names.get(_full_name(type(value))):
        problem += f" from before {game} was registered again: deal a new game"
    else:
        problem += (
            f" that belongs to no known game ({', '.join(game_names())}): "
            f"list the classes of your own in cardrules.register(GameKind(...))"
        )
    return error(problem)


def _full_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


@overload
def deal(
    game: Literal["trumps"],
    deck: Deck,
    players: int | None = None,
    *,
    seed: int | None = None,
    rules: trumps.Rules | str | Changes | None = None,
    first: int = 0,
) -> trumps.State: ...
@overload
def deal(
    game: Literal["quartet"],
    deck: Deck,
    players: int | None = None,
    *,
    seed: int | None = None,
    rules: quartet.Rules | str | Changes | None = None,
    first: int = 0,
) -> quartet.State: ...
@overload
def deal(
    game: str,
    deck: Deck,
    players: int | None = None,
    *,
    seed: int | None = None,
    rules: Hashable | Changes = None,
    first: int = 0,
) -> State: ...
def deal(
    game: str,
    deck: Deck,
    players: int | None = None,
    *,
    seed: int | None = None,
    rules: object = None,
    first: int = 0,
) -> State:
    """Deal a game by its name.

    Args:
        game: One of [`game_names()`][cardrules.game_names].
        deck: The deck to deal.
        players: It defaults to the game's usual number: 2 for Trumps and 4 for Quartet.
        seed: The same seed gives the same deal. `None` takes the system's randomness.
        rules: The game's `Rules`, a mapping of changes to the suggested rules, or
            [text](../house-rules.md#your-own-mix) such as `"go-fish"` or `"ties=tied"`.
            `None` gives the suggested rules, so two players of Quartet get a stock.
        first: The seat that moves first.

    Raises:
        SetupError: There is no such game, or it cannot be played so.
    """
    kind = game_kind(checks.text(game, "the game's name", blank=True, error=SetupError))
    setup.check_deck(deck)
    players = kind.usual_players if players is None else players
    chosen = kind.rules_for(deck, players, rules)
    options = {} if kind.rules is None else {"rules": chosen}
    if checks.as_integer(first) != 0:
        first = setup.first_seat(first, checks.integer(players, "players", 1))
        options["first"] = first
        if not takes_first(kind):
            error = SetupError(f"the deal of {kind.name} takes no first=, so leave it out")
            raise worded(error, "setup.no_first")
    return kind.deal(deck, players, seed=seed, **options)


def takes_first(kind: GameKind) -> bool:
    try:
        inspect.signature(kind.deal).bind_partial(first=1)
    except TypeError:
        return False
    return True
