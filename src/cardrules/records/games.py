"""A game as a record, its parts as plain data, and a move as text.

What is read may come from a stranger, yet no rule is written again here. The game's own code builds
the position and replays the moves, and the result must be just what was written.
"""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast, get_args, overload

from cardrules.core import checks, kinds
from cardrules.core.decisions import is_variant, name_of
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import CardRulesError, DeckError, RecordError
from cardrules.core.fields import (
    BySeat,
    Count,
    Seats,
    annotations_of,
    defaults_of,
    fields_of,
    marks_of,
)
from cardrules.core.game import Game, Overlay, is_stop, stopped_view, was_stopped
from cardrules.core.kinds import GameKind, all_kinds, owner_of, owner_of_class, unknown
from cardrules.core.protocols import EarlyEnding, Event, Move, Notice, Outcome, State, View
from cardrules.core.text import named
from cardrules.decks.native import deck_from_native, deck_to_native
from cardrules.decks.report import MOST_CARDS, MOST_STATS
from cardrules.records import json_text, layouts
from cardrules.records.json_text import Node, at_most

if TYPE_CHECKING:
    from typing_extensions import TypeForm

    from cardrules import quartet, trumps

S = TypeVar("S", bound=State)
T = TypeVar("T")

FORMAT: Final = 1
NO_SECRETS: Final = (
    "a state or a game holds every secret, so it has no data to send: "
    "use to_data(state.view(seat)) for a player, or dumps(game) to save it"
)
_FIELDS: Final = (
    "type", "format", "game", "tags", "rules", "start", "moves", "reached", "stop", "deck",
)  # fmt: skip
_RESULT: Final[Mapping[str, object]] = {"scores": BySeat[Count], "outcome": Outcome | None}
REACHED: Final = layouts.Layout("Reached", None, _RESULT, layouts.shapes_for(_RESULT, ""), State)
_MOST_HUGE_VALUES: Final = 50_000
_MOST_MOVES: Final = 1_000_000
_MOST_WORK: Final = 100_000_000  # the moves, times what one of them may cost
_LONGEST_TYPED: Final = 1_000  # a forgiving search is slow, and nobody types so much


def dumps(game: Game[State] | State) -> str:
    """A game as JSON that holds all that is needed to replay it. Save it as UTF-8.

    A record holds every secret, so it is not for a player until the game is over.

    Args:
        game: A `Game`. A state counts as a game without moves.

    Raises:
        RecordError: The game is not registered, or `loads` would refuse it, as it does a game that
            is past the limits.
    """
    return json_text.lay_out(record_of(game))


@overload
def loads(text: str | bytes | bytearray) -> Game[State]: ...
@overload
def loads(text: str | bytes | bytearray, kind: type[S]) -> Game[S]: ...
def loads(text: str | bytes | bytearray, kind: type[State] | None = None) -> Game[State]:
    """The game in a record. Everything is checked and replayed, so it may come from a stranger.

    Args:
        text: What `dumps` gave, or its bytes. A byte-order mark does no harm.
        kind: A class such as `trumps.State`, to accept only that game, and to get its types.

    Raises:
        RecordError: The record is damaged, past the limits or of a newer format, or its game is
            not the one asked for. Or its game or its variant has not been imported, or the variant
            now gives another result. The message says where.
    """
    return read_record(json_text.parse(text), kind or State)


def record_of(game: Game[State] | State) -> dict[str, object]:
    first, kind = game.initial if isinstance(game, Game) else game, owner_of(game)
    if kind is None or not isinstance(first, kind.state):
        wanted = "to_data is for a view, a move or a deck, and dumps saves a Game or a state"
        raise unknown(first, wanted, RecordError)
    game = game if isinstance(game, Game) else Game(first)
    _check_deck(first.deck, "deck")
    _check_move_count(game.move_count, first)
    at_most(json_text.MOST_SEATS, first.players, "seats", "start")
    built_in = kind.name in kinds.BUILT_IN
    moves = list(map(cache(_move_text), game.moves) if built_in else _own_move_texts(game))
    at_most(json_text.MOST_BYTES, sum(map(len, moves)), "bytes", "moves")  # before they are joined
    record: dict[str, object] = {
        "type": "record",
        "format": FORMAT,
        "game": kind.name,
        "tags": dict(sorted(game.tags.items())),
        "rules": layouts.write(first.rules),
        "start": position_layout(kind).write(first),
        "moves": moves,
        **({"reached": REACHED.write(game.state)} if name_of(first.rules) else {}),
        **({"stop": {"forfeit": [*game.forfeited]}} if was_stopped(game) else {}),
        "deck": deck_to_native(first.deck),
    }
    if name_of(first.rules):
        loads(json_text.lay_out(record))  # which refuses a variant that does not answer as it did
    if not built_in and loads(json_text.lay_out(record)) != game:
        raise RecordError(
            f"this game would not load as it was saved: a state of {kind.name} must hold tuples "
            f"and not lists, its start must take every member that tells one state from another, "
            f"and each legal move needs its own str"
        )
    return record


def read_record(record: Node, wanted: object = State) -> Game[State]:
    others = "load_deck reads a deck file, rooms.loads a room, and from_data what to_data gave"
    json_text.check_heading(record, "record", FORMAT, _FIELDS, "a saved game", others)
    with record["game"].blamed():
        kind = kinds.game_kind(record["game"].text())  # which imports nothing that a record names
    if wanted not in (State, kind.state):
        other = kinds.owner_of_class(wanted) if isinstance(wanted, type) else None
        raise record["game"].expected(repr(other.name) if other else "the game that kind= names")
    rules = layouts.shape(kind.rules or NoneType).read(record["rules"])
    record.deck = deck = read_deck(record["deck"])
    record.game = kind
    try:
        game = _read_game(record, kind, deck, rules)
    except RecordError as error:
        if name := name_of(rules):
            why = "have changed since the game was played, or may not always answer alike"
            error.args = (f"{error}. The variant {name!r} may {why}",)
        raise
    except (LookupError, TypeError, ValueError) as error:  # a game need not check its positions
        raise record["start"].error(f"{kind.name} cannot be played from this position") from error
    if "stop" not in record.mapping():
        return game
    record["stop"].only(["forfeit"])
    with record["stop"].blamed():
        return game.stop(layouts.shape(Seats).read(record["stop"]["forfeit"]))


def _read_game(record: Node, kind: GameKind, deck: Deck, rules: Hashable) -> Game[State]:
    first = _read_state(record["start"], kind, deck, rules)
    with record["tags"].blamed():
        game = Game[State](first, layouts.shape(dict[str, str]).read(record["tags"]))
    game = _replayed(game, kind, record["moves"])
    if name_of(rules) or "reached" in record.mapping():
        for name, saved in REACHED.read(record["reached"]).items():
            _check_same(record["reached"][name], None, saved, getattr(game.state, name))
    return game


def read_deck(node: Node) -> Deck:
    data = {key: json_text.plain_number(value) for key, value in node.mapping().items()}
    if data.pop("type", "deck") != "deck":
        raise node["type"].expected("'deck'")
    with node.blamed():
        deck = deck_from_native(data, None)
    _check_deck(deck, node.where)
    return deck


def _replayed(game: Game[State], kind: GameKind, moves: Node) -> Game[State]:
    _check_move_count(len(moves.sequence()), game.state)
    parsed, built_in = cache(parse_move), kind.name in kinds.BUILT_IN
    for node in moves.items():
        text = node.text()
        try:
            game = game.play(parsed(text) if built_in else _legal_move_written(text, game.state))
        except CardRulesError as error:
            raise node.error(f"{checks.quote(text)} is not legal here: {error}") from error
    return game


def _check_deck(deck: Deck, where: str) -> None:
    at_most(MOST_CARDS, len(deck), "cards", where)
    at_most(MOST_STATS, len(deck.stats), "stats", where)
    # Huge integers can be chosen to share one hash, and then ranking them takes quadratic time.
    values = (value for card in deck for value in card.values.values())
    huge = sum(isinstance(value, int) and abs(value) >= json_text.LARGEST_EXACT for value in values)
    at_most(_MOST_HUGE_VALUES, huge, "whole values of 2**53 or more", where)


def _check_move_count(moves: int, state: State) -> None:
    """A move may copy every stack, and a tie compares the seats in pairs."""
    cards, seats = len(state.deck) + state.deck.yellow + state.deck.red, state.players
    most = min(_MOST_MOVES, _MOST_WORK // (cards + seats**2))
    at_most(most, moves, f"moves for {seats:,} seats and {cards:,} cards", "moves")


# --- Views, moves, events, outcomes, rules and decks as plain data


def to_data(value: View | Move | Event | Outcome | Deck | Hashable) -> dict[str, object]:
    """A view, a move, an event, an outcome, house rules, a deck or an update, for `json.dumps`.

    Its `"type"` says what it is. A view's data lists its legal moves and leaves out the deck:
    send `to_data(deck)` once.

    Raises:
        RecordError: The value is a state or a game, which hold secrets, or is of no known game.
    """
    if isinstance(value, Deck):
        return {"type": "deck", **deck_to_native(value)}
    if write := getattr(type(value), "_to_data", None):
        return dict(write(value))
    if type(value) in classes_with_data() or isinstance(value, Overlay) or name_of(value):
        return dict(layouts.write(value))
    if isinstance(value, State | Game):
        raise RecordError(NO_SECRETS)
    wanted = "to_data takes a deck, an update, or a game's view, move, event, outcome or rules"
    raise unknown(value, wanted, RecordError)


@overload
def from_data(data: object, kind: type[T], *, deck: Deck | None = None) -> T: ...
@overload
def from_data(data: object, kind: TypeForm[T], *, deck: Deck | None = None) -> T: ...
def from_data(data: object, kind: object, *, deck: Deck | None = None) -> object:
    """The value that `to_data` made this data from. The data may come from a stranger.

    Args:
        data: What `json.loads` gave.
        kind: What the data must be: a class such as `trumps.View` or `Deck`, a union such as
            `trumps.Event`, or `cardrules.View`, `cardrules.Move` or `cardrules.Event` for
            any game's.
        deck: The game's deck. A view needs it. With it, a move or an event must name the deck's
            own cards, stats and families.

    Raises:
        RecordError: The data is damaged or of another kind, or it is a view that no seat can have.
    """
    if isinstance(data, str | bytes):  # an error would quote it, and it may hold a hand
        raise RecordError("from_data takes data, not text: pass json.loads(text)")
    node = Node(data, deck)
    if kind is Deck:
        return read_deck(node)
    classes = classes_for(kind)
    node.game = next(filter(None, map(owner_of_class, classes)), None)
    cls = layouts.class_of(node, classes)
    game = owner_of_class(cls)
    if game is None or cls is not game.view:
        value = layouts.read(node, [cls])
        if is_variant(kind) and not isinstance(value, kind):
            raise node.error(f"these rules are not a {kind.__name__}")
        return value
    if deck is None:
        raise RecordError("a view's data leaves out the deck: pass it as deck=")
    return _read_view(node, game, deck)


def classes_with_data() -> list[type]:
    own = [c for game in all_kinds() for c in (game.view, game.rules, *game.moves, *game.events)]
    return [*filter(None, own), *kinds.SHARED_EVENTS, Notice, Outcome]


def classes_for(kind: object) -> list[type]:
    """The classes that `from_data` accepts for a class, a base class or a union."""
    if isinstance(kind, UnionType):
        return [cls for part in get_args(kind) for cls in classes_for(part)]
    if kind is View:
        return [game.view for game in all_kinds()]
    if is_variant(kind):
        return [cls for cls in classes_with_data() if issubclass(kind, cls)]
    if found := [cls for cls in classes_with_data() if kind in cls.__mro__[:-1]]:
        return found
    wanted = "Deck, or a class of a known game's views, moves, events, outcomes or rules"
    raise RecordError(f"kind must be {wanted}, not {checks.quote(kind)}: loads reads a saved game")


# --- States and views


@lru_cache(maxsize=16)
def position_layout(kind: GameKind) -> layouts.Layout:
    """The members of a state that are saved, which are the arguments of the game's `start`."""
    start = inspect.unwrap(_start_of(kind))
    found = annotations_of(start)
    names = [name for name in inspect.signature(start).parameters if name not in ("deck", "rules")]
    if unannotated := [name for name in names if name not in found]:
        raise RecordError(f"the start of {kind.name} needs a type annotation for {unannotated[0]}")
    hints = {name: found[name] for name in names}
    shapes = layouts.shapes_for(hints, f"the start of {kind.name}")
    return layouts.Layout(f"{layouts.title(kind)}Position", None, hints, shapes, kind.view)


def _start_of(kind: GameKind) -> Callable[..., State]:
    if kind.start is None and "deck" in defaults_of(kind.state):
        return kind.state
    return kind.start or kinds.lacks(kind, "start=", "a saved game", RecordError)


def _read_state(node: Node, kind: GameKind, deck: Deck, rules: Hashable) -> State:
    layout, start = position_layout(kind), _start_of(kind)
    given = layout.read(node)
    has_rules = kind.rules is not None or "rules" in inspect.signature(start).parameters
    with node.blamed():
        state = start(deck=deck, **given, **({"rules": rules} if has_rules else {}))
    for name in dict.fromkeys([*given, *layout.in_use(state)]):
        _check_same(node[name], layout.hints[name], given[name], layouts.member(state, name))
    return state


def _read_view(node: Node, kind: GameKind, deck: Deck) -> View:
    layout = layouts.layout_of(kind.view)
    with node.blamed():
        given = layout.read(node)
    players = given["players"]
    for name, hint in layout.hints.items():
        if "one for each seat" in marks_of(hint) and len(given[name]) != players:
            raise node[name].error(f"expected one for each of the {checks.quote(players)} players")
    if given["seat"] is not None and given["seat"] >= players:
        raise node["seat"].expected(f"null or a seat below {players}")
    members = given | {"deck": deck, "_legal_moves": given["legal_moves"]}
    with node.blamed():
        view = kind.view(**{k: members[k] for k in fields_of(kind.view) if k in members})
        view = _as_the_game_gives_it(view, given["outcome"], kind)
    for name in dict.fromkeys([*given, *layout.in_use(view)]):
        _check_same(node[name], layout.hints.get(name), given[name], layouts.member(view, name))
    return view


def _as_the_game_gives_it(view: View, outcome: Outcome | None, kind: GameKind) -> View:
    """The same seat's view of some state that fits this one, if the game can find such a state."""
    if kind.state_from_view is None:
        return stopped_view(view, outcome) if is_stop(outcome) else view
    game = Game[State](kind.state_from_view(view))
    if is_stop(outcome):  # any of the losers may have forfeited, so all of them will do
        losers = [seat for seat in range(view.players) if seat not in outcome.winners]
        game = game.stop(losers if outcome.reason is EarlyEnding.FORFEIT else ())
    return game.view(view.seat)


def _check_same(node: Node, hint: object, given: Any, right: Any) -> None:
    """Refuse a field that the rules would not leave as it is."""
    if "in any order" in marks_of(hint):
        given, right = sorted(given), sorted(right)
    if "one for each seat" in marks_of(hint) and len(given) == len(right):
        of_one_seat = get_args(get_args(hint)[0])[0]
        for item, one, other in zip(node.items(), given, right, strict=True):
            _check_same(item, of_one_seat, one, other)
    elif given != right:
        shown = json.dumps(layouts.write(right), ensure_ascii=False)
        raise node.error(f"no game can be in this position: by the rules this would be {shown}")


# --- A move as text


def parse_move(text: str, deck: Deck | None = None) -> trumps.Move | quartet.Move:
    """The move that a text stands for: `call weight`, `steal red 2`, `pick B3` or `ask 1 B3`.

    `parse_move(str(move)) == move`. Whether the move is legal is for `play` to say.

    Args:
        text: The move. Without a deck, all that follows `call` and one space is the stat's key.
        deck: With it, a card, a family or a stat may be given by its name too, and is found as
            forgivingly as [`Deck.find`][cardrules.Deck.find] finds a card.

    Raises:
        RecordError: The text is no move, or the deck has no such card or stat.
    """
    text = checks.text(text, "a move", blank=True, error=RecordError)
    verb, *words = text.split(maxsplit=2) or [""]
    rest = text.lstrip()[len(verb) + 1 :]
    fields: tuple[str | int, ...]
    match verb.lower(), *words:
        case "call", _, *_:
            fields = (_find_stat(rest, deck),)
        case "steal", penalty, seat if penalty.lower() in PENALTIES and _is_number(seat):
            fields = penalty.lower(), int(seat.strip())
        case "pick", _, *_:
            fields = (_find_card(rest, deck, or_family=False),)
        case "ask", seat, card if _is_number(seat):
            fields = int(seat), _find_card(card, deck, or_family=True)
        case _:
            forms = "'call STAT', 'steal yellow|red SEAT', 'pick CARD' or 'ask SEAT CARD'"
            raise RecordError(f"{checks.quote(text)} is not a move: write {forms} (SEAT: a number)")
    classes = {cls.__name__.lower(): cls for kind in kinds.built_in_kinds() for cls in kind.moves}
    return cast("trumps.Move | quartet.Move", classes[verb.lower()](*fields))


def _is_number(word: str) -> bool:
    return re.fullmatch("-?[0-9]{1,18}", word.strip()) is not None


def _find_stat(text: str, deck: Deck | None) -> str:
    if deck is None:
        return text
    names = {stat.key: stat.name for stat in deck.stats}
    if key := _find_key(text, names):
        return key
    keys = checks.listing(names) or "none"
    raise RecordError(f"no single stat is called {checks.quote(text)}: the deck has {keys}")


def _find_card(text: str, deck: Deck | None, *, or_family: bool) -> str:
    text = text.strip()
    if deck is None:
        return text
    if len(text) > _LONGEST_TYPED:
        raise RecordError(f"{checks.quote(text)} is too long for a card: give its code")
    try:
        return deck.find(text).code
    except DeckError as error:
        if or_family and (family := _find_key(text, deck.family_names)):
            return family
        raise RecordError(str(error)) from error


def _find_key(text: str, names: Mapping[str, str]) -> str | None:
    """The one key that is spelt most like the text, or else the one whose name is."""
    if len(text) > _LONGEST_TYPED:
        return text if text in names else None
    found = named(text, {key: key for key in names}) or named(text, names)
    return found[0] if len(found) == 1 else None


def _move_text(move: Move) -> str:
    """A move's tag and fields. `str` would give the name of an enum's member, not its text."""
    return " ".join(map(str, layouts.write(move).values()))


def _own_move_texts(game: Game[State]) -> Iterator[str]:
    """Each move as the game itself lists it, since `Take(True)` may be played for `Take(1)`."""
    state = game.initial
    for move in game.moves:
        yield str(next((legal for legal in state.legal_moves() if legal == move), move))
        state = state.play(move)


def _legal_move_written(text: str, state: State) -> Move:
    """For a game from outside, which needs no parser: the legal move whose `str` is the text."""
    legal = {str(move): move for move in state.legal_moves()}
    if text not in legal:
        raise RecordError(f"the legal moves are {checks.listing(legal, 8) or 'none'}")
    return legal[text]
