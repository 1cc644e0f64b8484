"""`GameKind`, which is what a game gives the rest of the library, and the table of those kinds."""

from __future__ import annotations

import inspect
import pkgutil
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Final, Literal, NoReturn, TypeAlias, TypeVar, final, overload

import attrs

from cardrules.core import checks
from cardrules.core.base import BaseState, BaseView
from cardrules.core.dealing import check_deck, first_seat
from cardrules.core.decisions import name_of
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, SetupError, worded
from cardrules.core.fields import FrozenMap, KnownToPydantic, has_fields
from cardrules.core.game import Game
from cardrules.core.house_rules import (
    HouseRule,
    checked_changes,
    house_rules_of,
    named_in,
    read_changes,
)
from cardrules.core.protocols import Event, GameOver, Move, SeatOut, State, TurnPassed, View

if TYPE_CHECKING:
    from cardrules import quartet, trumps

T = TypeVar("T")

Changes: TypeAlias = Mapping[str, object]
Preset: TypeAlias = Changes | Callable[[Deck, int], Changes]
Part: TypeAlias = Callable[..., T] | None

_STATE_METHODS: Final = ("legal_moves", "is_legal", "play", "step", "view")
SHARED_EVENTS: Final = (SeatOut, TurnPassed, GameOver)


# --- A kind of game, after the converters of its parts


def _frozen(given: Mapping[str, Preset]) -> Mapping[str, Preset]:
    presets = checks.mapping(given, "presets", SetupError)
    return FrozenMap({k: FrozenMap(v) if isinstance(v, Mapping) else v for k, v in presets.items()})


class _ImportedOnFirstUse:
    """The function at a place such as `"cardrules.trumps.bots:expert"`."""

    def __init__(self, place: str) -> None:
        self._place = place

    @cached_property
    def __wrapped__(self) -> Any:  # the name that `inspect.unwrap` looks for
        return pkgutil.resolve_name(self._place)

    def __call__(self, *args: object, **options: object) -> Any:
        return self.__wrapped__(*args, **options)


def _part(given: Callable[..., object] | str | None) -> Any:
    is_place = isinstance(given, str) and re.fullmatch(r"[\w.]+:\w+", given)
    return _ImportedOnFirstUse(str(given)) if is_place else given


def _bots(given: Mapping[str, Callable[..., object] | str]) -> Mapping[str, Part[Move]]:
    bots = checks.mapping(given, "bots", SetupError)
    return FrozenMap({level: _part(bot) for level, bot in bots.items()})


def _moves(given: Iterable[type[Move]]) -> tuple[type[Move], ...]:
    return checks.sequence(given, "moves")


def _events(given: Iterable[type[Event]]) -> tuple[type[Event], ...]:
    return tuple(cls for cls in checks.sequence(given, "events") if cls not in SHARED_EVENTS)


@final
@attrs.frozen(eq=False, repr=False)
class GameKind:
    """A game as the rest of the library knows it. [Add your own game](../own-game.md) makes one.

    It needs a name, `deal`, `state` and `view`. Each other part adds a feature. The parts from
    `opening` on are functions. Each may be given as `"module:name"`, to be imported on first use.

    Attributes:
        name: Small letters, digits and `_`. Saved games hold it, so it should never change.
        deal: Called as `deal(deck, players, seed=seed)`, with `rules=` if the game has any, and
            with `first=` if that is not seat 0.
        state: The class of its states.
        view: The class of its views.
        usual_players: The number of seats unless another is asked for.
        rules: The class of its house rules, which has a field for each.
        moves: The classes of its moves.
        events: The classes of its own events.
        ending: The `StrEnum` of the reasons why a game ends, if it has its own.
        opening: Gives what the deal did to a first state, as events, for `Game.opening`.
        final_scores: Gives a state's scores if the game stops there. They default to its `scores`.
        drawn: From the state before a move, and its events, gives the cards that each seat drew
            in secret, for a room's `Update.drawn`.
        movements: From a view and the events since, gives each `Movement`, for `present.movements`.
        start: Builds a state from its members, for `dumps` and `loads`. It defaults to `state`.
        state_from_view: Gives any state that has a view, so that `from_data` can check the view.
        words: Puts a move, an event, an outcome or a refusal into words, for `present.describe`.
        how_to_play: Gives the rules in a few short steps, for `present.how_to_play`.
        view_text: Gives the lines of `present.view_text`, which otherwise shows every field.
        read_move: Gives the moves that some text could mean, for `present.read_move`.
        knowledge: Gives what a seat knows from its first view, for `deduction`.
        bots: The game's own `"casual"` and `"expert"`.
        encoding: Turns views into numbers, for the PettingZoo and OpenSpiel adapters.
        deal_with: Deals with a source of chance in place of a seed, for OpenSpiel's chance nodes.
        redeal: Finds deals that fit all that a seat has seen, for OpenSpiel's IS-MCTS.

    Raises:
        SetupError: A part is not what it should be.
    """

    name: str
    deal: Callable[..., State] = attrs.field(kw_only=True)
    state: type[State] = attrs.field(kw_only=True)
    view: type[View] = attrs.field(kw_only=True)
    usual_players: int = attrs.field(kw_only=True, default=2)
    rules: type[Hashable] | None = attrs.field(kw_only=True, default=None)
    _presets: Mapping[str, Preset] = attrs.field(kw_only=True, factory=dict, converter=_frozen)
    moves: tuple[type[Move], ...] = attrs.field(kw_only=True, default=(), converter=_moves)
    events: tuple[type[Event], ...] = attrs.field(kw_only=True, default=(), converter=_events)
    ending: type[StrEnum] | None = attrs.field(kw_only=True, default=None)
    opening: Part[Sequence[Event]] = attrs.field(kw_only=True, default=None, converter=_part)
    final_scores: Part[Sequence[int]] = attrs.field(kw_only=True, default=None, converter=_part)
    drawn: Part[Sequence[Any]] = attrs.field(kw_only=True, default=None, converter=_part)
    movements: Part[Iterable[Any]] = attrs.field(kw_only=True, default=None, converter=_part)
    start: Part[State] = attrs.field(kw_only=True, default=None, converter=_part)
    state_from_view: Part[State] = attrs.field(kw_only=True, default=None, converter=_part)
    words: Part[str | None] = attrs.field(kw_only=True, default=None, converter=_part)
    how_to_play: Part[Iterable[str]] = attrs.field(kw_only=True, default=None, converter=_part)
    view_text: Part[Iterable[str]] = attrs.field(kw_only=True, default=None, converter=_part)
    read_move: Part[Any] = attrs.field(kw_only=True, default=None, converter=_part)
    knowledge: Part[Any] = attrs.field(kw_only=True, default=None, converter=_part)
    bots: Mapping[str, Part[Move]] = attrs.field(kw_only=True, factory=dict, converter=_bots)
    encoding: Part[Any] = attrs.field(kw_only=True, default=None, converter=_part)
    deal_with: Part[State] = attrs.field(kw_only=True, default=None, converter=_part)
    redeal: Part[Any] = attrs.field(kw_only=True, default=None, converter=_part)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str) or not re.fullmatch("[a-z][a-z0-9_]*", self.name):
            raise _bad("a game's name", "small letters, digits and _, such as 'war'", self.name)
        checks.integer(self.usual_players, "usual_players", 1)
        if not callable(self.deal):
            raise _bad("deal", "a function", self.deal)
        names = [name for name, hint in GameKind.__annotations__.items() if hint.startswith("Part")]
        for name, part in {**{name: getattr(self, name) for name in names}, **self.bots}.items():
            if not (part is None or callable(part)):
                raise _bad(name, "a function, or its place as 'module:name'", part)
        for name, classes, base in (
            ("state", [self.state], object),
            ("view", [self.view], object),
            ("each of moves", self.moves, Move),
            ("each of events", self.events, Event),
            ("ending", [self.ending or StrEnum], StrEnum),
        ):
            for cls in classes:
                if not (isinstance(cls, type) and issubclass(cls, base)):
                    what = "a class" if base is object else f"a subclass of {base.__name__}"
                    raise _bad(name, what, cls)
        if self.rules is not None and not (isinstance(self.rules, type) and has_fields(self.rules)):
            raise _bad("rules", "a dataclass or an attrs class", self.rules)
        house_rules = self.house_rules  # which refuses a field that can be no house rule
        for cls, needed in ((self.state, _STATE_METHODS), (self.view, ["legal_moves"])):
            if missing := [name for name in needed if not callable(getattr(cls, name, None))]:
                raise SetupError(f"the class {cls.__name__} lacks the method {missing[0]}")
        if issubclass(self.view, BaseView) and attrs.has(self.view):
            raise _bad("a BaseView", "a dataclass", self.view)
        loose = [each for each in (self.state, *self.moves) if not issubclass(each, Hashable)]
        if loose and issubclass(self.state, BaseState):
            raise SetupError(f"the class {loose[0].__name__} needs @dataclass(frozen=True)")
        for name, preset in self._presets.items():
            if isinstance(preset, Mapping):
                checked_changes(preset, self.name, house_rules)
            elif not callable(preset):
                raise _bad(f"the preset {name!r}", "a dict of changes, or a function", preset)

    @property
    def presets(self) -> Mapping[str, Preset]:
        """Named sets of house rules, and then the class of each [`variant`][cardrules.variant].

        Each that you give is a mapping of changes to the suggested rules, or a function of the deck
        and the number of players that gives one.
        """
        return FrozenMap({**self._presets, **variants_of(self)})

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """Each house rule, in the order of the fields of `rules`."""
        return () if self.rules is None else house_rules_of(self.rules)

    def house_rules_of(self, rules: Hashable) -> tuple[HouseRule, ...]:
        """Each house rule that these rules have: `house_rules`, and then a variant's own."""
        declared: type = type(rules)
        return house_rules_of(declared) if name_of(rules) else self.house_rules

    def rules_for(self, deck: Deck, players: int, rules: object = None) -> Hashable:
        """The house rules that [`deal`][cardrules.deal] would use for the same arguments.

        Raises:
            SetupError: The game has no such preset, house rule or value.
        """
        if self.rules is not None and isinstance(rules, self.rules):
            return rules
        if isinstance(rules, Mapping | None):
            return with_changes(self, _suggested(self.rules, deck, players), rules or {})
        if not isinstance(rules, str):
            cure = ": add the brackets that make one" if isinstance(rules, type) else ""
            wanted = f"a {self.name}.Rules, a preset's name or a dict"
            raise SetupError(f"rules must be {wanted}, not {checks.quote(rules)}{cure}")
        variants = variants_of(self)
        cls = variants.get(named_in(rules, variants) or "", self.rules)
        suggested = _suggested(cls, deck, players)  # which checks both before a preset uses them
        typed = read_changes(rules, self.name, self.house_rules_of(suggested), self.presets)
        preset = self._presets.get(named_in(rules, self._presets) or "", {})
        changes = preset(deck, players) if callable(preset) else preset
        return with_changes(self, suggested, {**changes, **typed})

    def __repr__(self) -> str:
        return f"<GameKind {self.name!r}>"


def _suggested(rules: Any, deck: Deck, players: int) -> Any:
    return rules and (rules.suggested(deck, players) if hasattr(rules, "suggested") else rules())


def with_changes(kind: GameKind, rules: Hashable, changes: Changes) -> Hashable:
    """The same rules or variant, with other values for some of its house rules."""
    known = kind.house_rules_of(rules)
    values = {rule.key: getattr(rules, rule.key) for rule in known}
    return type(rules)(**values | checked_changes(changes, kind.name, known))


def own_rules(kind: GameKind, rules: Hashable) -> tuple[HouseRule, ...]:
    """The house rules that a variant has added to its game's."""
    return kind.house_rules_of(rules)[len(kind.house_rules) :]


def _bad(name: str, wanted: str, given: object) -> SetupError:
    return SetupError(f"{name} must be {wanted}, not {checks.quote(given)}")


def classes_of(kind: GameKind) -> list[type]:
    """The classes by which a value is known to be of this game."""
    classes = kind.state, kind.view, kind.rules, *kind.moves, *kind.events, kind.ending
    return [cls for cls in (*classes, vars(kind.state).get("_Ending")) if cls is not None]


def lacks(
    kind: GameKind, part: str, feature: str, error: type[CardRulesError] = SetupError
) -> NoReturn:
    """Refuse a feature for want of a part, as in `kind.words or lacks(kind, "words=", ...)`."""
    raise error(f"{feature} needs a part that {kind.name} lacks: give its GameKind {part}")


# --- The table of kinds: a game by its name, or by one of its values

BUILT_IN: Final = ("quartet", "trumps")

_registered: Final[dict[str, GameKind]] = {}
_variants: Final[dict[str, dict[str, Any]]] = {name: {} for name in BUILT_IN}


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
    # pydantic would otherwise take a dataclass apart by itself, and would send a state's secrets.
    for cls in filter(is_dataclass, classes_of(kind)):
        for name in "__get_pydantic_core_schema__", "__pydantic_serializer__":
            if not hasattr(cls, name):
                setattr(cls, name, vars(KnownToPydantic)[name])
    _registered[kind.name] = kind
    return kind


def variants_of(kind: GameKind) -> dict[str, Any]:
    """The class of each variant of a game, by its name."""
    return _variants.get(kind.name, {})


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
            f"or first import the file that registers it, which the command does with --load FILE"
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
    full_name = type.__repr__
    names = {full_name(cls): kind.name for kind in all_kinds() for cls in classes_of(kind)}
    if game := names.get(full_name(type(value))):
        problem += f" from before {game} was registered again: deal a new game"
    else:
        problem += (
            f" that belongs to no known game ({', '.join(game_names())}): "
            f"list the classes of your own in cardrules.register(GameKind(...))"
        )
    return error(problem)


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
    check_deck(deck)
    players = kind.usual_players if players is None else players
    chosen = kind.rules_for(deck, players, rules)
    options = {} if kind.rules is None else {"rules": chosen}
    if checks.as_integer(first) != 0:
        first = first_seat(first, checks.integer(players, "players", 1))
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
