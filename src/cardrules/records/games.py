"""A game as a record, its parts as plain data, and a move as text.

What is read may come from a stranger, yet no rule is written again here. The game's own code builds
the position and replays the moves, and the result must be just what was written.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Hashable, Mapping, Sequence, Sized
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast, get_args, overload

from cardrules.core import checks
from cardrules.core.deck import PENALTIES, Deck
from cardrules.core.errors import DeckError, IllegalMoveError, RecordError
from cardrules.core.fields import Seats, annotations_of, fields_of, marks_of
from cardrules.core.game import Game, Overlay, is_stop, stopped_view, was_stopped
from cardrules.core.kinds import (
    BUILT_IN,
    SHARED_EVENTS,
    GameKind,
    all_kinds,
    built_in_kinds,
    classes_of,
    game_kind,
    game_names,
    lacks,
    owner_of,
    owner_of_class,
    unknown,
)
from cardrules.core.protocols import EarlyEnding, Event, Move, Outcome, State, View
from cardrules.core.text import named
from cardrules.decks.native import deck_from_native, deck_to_native
from cardrules.records import json_text, layouts
from cardrules.records.json_text import MOST_SEATS, Node, at_most, check_heading, lay_out, parse

if TYPE_CHECKING:
    from typing_extensions import TypeForm

    from cardrules import quartet, trumps

S = TypeVar("S", bound=State)
T = TypeVar("T")

FORMAT: Final = 1
_FIELDS: Final = ("type", "format", "game", "tags", "rules", "start", "moves", "stop", "deck")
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
    return lay_out(record_of(game))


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
            not the one asked for or is not registered. The message says where.
    """
    wanted = [game.name for game in all_kinds() if kind in (None, State, game.state)]
    if not wanted:
        raise RecordError(
            f"kind must be the class of a known game's states, such as trumps.State, "
            f"not {checks.quote(kind)}"
        )
    return read_record(parse(text), wanted)


def record_of(game: Game[State] | State) -> dict[str, object]:
    first, kind = game.initial if isinstance(game, Game) else game, owner_of(game)
    if kind is None or not isinstance(first, kind.state):
        wanted = "to_data is for a view, a move or a deck, and dumps saves a Game or a state"
        raise unknown(first, wanted, RecordError)
    game = game if isinstance(game, Game) else Game(first)
    json_text.check_deck_size(len(first.deck), len(first.deck.stats), "deck")
    json_text.check_huge_values(first.deck, "deck")
    json_text.check_move_count(game.move_count, first)
    at_most(MOST_SEATS, first.players, "seats", "start")
    record: dict[str, object] = {
        "type": "record",
        "format": FORMAT,
        "game": kind.name,
        "tags": dict(sorted(game.tags.items())),
        "rules": layouts.write(first.rules),
        "start": position_layout(kind).write(first),
        "moves": _texts(game.moves) if kind.name in BUILT_IN else [*map(str, game.moves)],
        **({"stop": {"forfeit": [*game.forfeited]}} if was_stopped(game) else {}),
        "deck": deck_to_native(first.deck),
    }
    if kind.name not in BUILT_IN and loads(lay_out(record)) != game:
        raise RecordError(
            f"this game would not load as it was saved: the start of {kind.name} must take every "
            f"member that tells one state from another"
        )
    return record


def _texts(moves: Sequence[Move]) -> list[str]:
    """Each move's tag and fields. `str` would give the name of an enum's member, not its text."""
    texts = {move: " ".join(map(str, layouts.write(move).values())) for move in set(moves)}
    if sum(len(texts[move]) for move in moves) > json_text.MOST_BYTES:  # before they are joined
        raise RecordError(f"the moves are past the limit of {json_text.MOST_BYTES // 2**20} MB")
    return [texts[move] for move in moves]


def read_record(record: Node, wanted: Sequence[str] = ()) -> Game[State]:
    others = "load_deck reads a deck file, rooms.loads a room, and from_data what to_data gave"
    check_heading(record, "record", FORMAT, _FIELDS, "a saved game", others)
    with record["game"].blamed():
        kind = game_kind(record["game"].text())  # which imports nothing that a record names
    record["game"].one_of(wanted or game_names())
    rules = layouts.shape(kind.rules or NoneType).read(record["rules"])
    record.deck = deck = read_deck(record["deck"])
    first, tags = _read_state(record["start"], kind, deck, rules), record["tags"]
    with tags.blamed():
        game = Game[State](first, {key: tags[key].text() for key in tags.mapping()})
    game = _replayed(game, kind, record["moves"])
    if "stop" not in record.mapping():
        return game
    record["stop"].only(["forfeit"])
    with record["stop"].blamed():
        return game.stop(layouts.shape(Seats).read(record["stop"]["forfeit"]))


def read_deck(node: Node) -> Deck:
    data = {key: json_text.plain_number(value) for key, value in node.mapping().items()}
    if data.pop("type", "deck") != "deck":
        raise node["type"].expected("'deck'")
    # Before it is built, since a deck has room for every stat on every card.
    sizes = {key: len(value) for key, value in data.items() if isinstance(value, Sized)}
    json_text.check_deck_size(sizes.get("cards", 0), sizes.get("stats", 0), node.where)
    with node.blamed():
        deck = deck_from_native(data, None)
    json_text.check_huge_values(deck, node.where)
    return deck


def _replayed(game: Game[State], kind: GameKind, node: Node) -> Game[State]:
    json_text.check_move_count(len(node.sequence()), game.state)
    parsed = cache(parse_move)
    for index, text in enumerate(node.sequence()):
        if not isinstance(text, str):
            raise node.child(index, text).expected("a move's text, such as 'ask 1 B3'")
        try:
            move = parsed(text) if kind.name in BUILT_IN else _legal_move_written(text, game.state)
            game = game.play(move)
        except RecordError as error:
            raise node.child(index, text).error(str(error)) from None
        except IllegalMoveError as error:
            problem = f"{checks.quote(text)} is not legal here: {error}"
            raise node.child(index, text).error(problem) from error
    return game


# --- Views, moves, events, outcomes, rules and decks as plain data


def to_data(value: View | Move | Event | Outcome | Deck | Hashable) -> dict[str, object]:
    """A view, a move, an event, an outcome, house rules or a deck, as data for `json.dumps`.

    Its `"type"` says what it is. A view's data lists its legal moves and leaves out the deck:
    send `to_data(deck)` once.

    Raises:
        RecordError: The value is a state or a game, which hold secrets, or is of no known game.
    """
    if isinstance(value, Deck):
        return {"type": "deck", **deck_to_native(value)}
    if type(value) in _classes_with_data() or isinstance(value, Overlay):
        data: dict[str, object] = layouts.write(value)
        return data
    if isinstance(value, State | Game):
        raise RecordError(
            "a state or a game holds every secret, so it has no data to send: "
            "use to_data(state.view(seat)) for a player, or dumps(game) to save it"
        )
    wanted = "to_data takes a deck, or a game's view, move, event, outcome or rules"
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
    if not isinstance(deck, Deck | None):
        raise unknown(deck, "deck must be a Deck, such as from_data(data, Deck) gives", RecordError)
    if isinstance(data, str | bytes):
        raise RecordError("from_data takes data, not text: pass json.loads(text)")
    node = Node(data, deck)
    if kind is Deck:
        return read_deck(node)
    classes = _classes(kind)
    node.game = next(filter(None, map(owner_of_class, classes)), None)
    cls = layouts.class_of(node, classes)
    game = owner_of_class(cls)
    if game is None or cls is not game.view:
        return layouts.read(node, [cls])
    if deck is None:
        raise RecordError("a view's data leaves out the deck: pass it as deck=")
    return _read_view(node, game, deck)


def _classes_with_data() -> list[type]:
    own = [c for k in all_kinds() for c in classes_of(k) if c is not k.state and c is not k.ending]
    return [*own, *SHARED_EVENTS, Outcome]


def _classes(kind: object) -> list[type]:
    """The classes that `from_data` accepts for a class, a base class or a union."""
    if isinstance(kind, UnionType):
        return [cls for part in get_args(kind) for cls in _classes(part)]
    if kind is View:
        return [game.view for game in all_kinds()]
    if found := [cls for cls in _classes_with_data() if kind in cls.__mro__[:-1]]:
        return found
    raise RecordError(
        f"from_data reads a Deck, or a known game's views, moves, events, outcomes and rules, "
        f"so kind cannot be {checks.quote(kind)}: a saved game is read by loads"
    )


# --- States and views


@lru_cache(maxsize=16)
def position_layout(kind: GameKind) -> layouts.Layout:
    """The members of a state that are saved, which are the arguments of the game's `start`."""
    start = inspect.unwrap(kind.start or lacks(kind, "start=", "a saved game", RecordError))
    found = annotations_of(start)
    names = [name for name in inspect.signature(start).parameters if name not in ("deck", "rules")]
    if unannotated := [name for name in names if name not in found]:
        raise RecordError(f"the start of {kind.name} needs a type annotation for {unannotated[0]}")
    hints = {name: found[name] for name in names}
    shapes = layouts.shapes_for(hints, f"the start of {kind.name}")
    return layouts.Layout(f"{layouts.title(kind)}Position", None, hints, shapes, kind.view)


def _read_state(node: Node, kind: GameKind, deck: Deck, rules: Hashable) -> State:
    layout = position_layout(kind)
    assert kind.start is not None  # or there would be no layout
    given = layout.read(node)
    options = {} if kind.rules is None else {"rules": rules}
    with node.blamed():
        state: State = kind.start(deck=deck, **given, **options)
    for name in dict.fromkeys([*given, *layout.in_use(state)]):
        hint, field = layout.hints[name], node[name]
        _check_same(field, _in_order(given[name], hint), _in_order(getattr(state, name), hint))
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
    members = given | {"deck": deck}
    with node.blamed():
        view = kind.view(**{k: members[k] for k in fields_of(kind.view) if k in members})
        view = _as_the_game_gives_it(view, given["outcome"], kind)
    for name in dict.fromkeys([*given, *layout.in_use(view)]):
        _check_same(node[name], given[name], layouts.member(view, name))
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


def _in_order(value: Any, hint: object) -> object:
    """A field with its cards sorted, if their order does not count."""
    if "in any order" in marks_of(hint):
        return sorted(value)
    if "one for each seat" in marks_of(hint):
        of_one_seat = get_args(get_args(hint)[0])[0]
        return [_in_order(own, of_one_seat) for own in value]
    return value


def _check_same(node: Node, given: Any, right: Any) -> None:
    """Refuse a field that the rules would not leave as it is."""
    if given == right:
        return
    by_seats = isinstance(right, list | tuple) and right and isinstance(right[0], list | tuple)
    if by_seats and len(given) == len(right):
        for item, one, other in zip(node.items(), given, right, strict=True):
            _check_same(item, one, other)
    raise node.error(
        f"no game can be in this position: by the rules, and the other fields, "
        f"this would be {json_text.excerpt(layouts.write(right))}"
    )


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
    if not isinstance(deck, Deck | None):
        raise unknown(deck, "deck must be a Deck, such as state.deck", RecordError)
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
            raise RecordError(
                f"{checks.quote(text)} is not a move: write one of 'call STAT', "
                f"'steal yellow|red SEAT', 'pick CARD', 'ask SEAT CARD', where a seat is a number"
            )
    classes = {cls.__name__.lower(): cls for kind in built_in_kinds() for cls in kind.moves}
    return cast("trumps.Move | quartet.Move", classes[verb.lower()](*fields))


def _is_number(word: str) -> bool:
    return re.fullmatch("-?[0-9]{1,18}", word.strip()) is not None


def _find_stat(text: str, deck: Deck | None) -> str:
    if deck is None:
        return text
    names = {stat.key: stat.name for stat in deck.stats}
    if (key := _find_key(text, names)) is None:
        advice = f"call one of {checks.listing(names)}" if names else "the deck has no stats"
        raise RecordError(f"no stat is called {checks.quote(text)}: {advice}")
    return key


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
    if len(found) > 1:
        options = checks.listing(found)
        raise RecordError(f"{checks.quote(text)} could be any of {options}: give the exact key")
    return found[0] if found else None


def _legal_move_written(text: str, state: State) -> Move:
    """For a game from outside, which needs no parser: the legal move whose `str` is the text."""
    found = [move for move in state.legal_moves() if str(move) == text]
    if len(found) > 1:
        raise RecordError(f"several moves are written {checks.quote(text)}: each needs its own str")
    if not found:
        legal = checks.listing(map(str, state.legal_moves()), 8) or "none"
        raise RecordError(f"{checks.quote(text)} is not legal here: the legal moves are {legal}")
    return found[0]
