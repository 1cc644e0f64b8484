"""A record: a whole game as JSON text."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Hashable, Sequence, Sized
from functools import lru_cache
from types import UnionType
from typing import TYPE_CHECKING, Any, Final, TypeVar, get_args, overload

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import IllegalMoveError, RecordError
from cardrules.core.fields import Seats, annotations_of, fields_of, marks_of
from cardrules.core.game import Game, Overlay, is_stop, stopped_view, was_stopped
from cardrules.core.kinds import (
    BUILT_IN,
    SHARED_EVENTS,
    GameKind,
    all_kinds,
    classes_of,
    game_kind,
    game_names,
    lacks,
    owner_of,
    owner_of_class,
    unknown,
)
from cardrules.core.protocols import EarlyEnding, Event, Move, Outcome, State, View
from cardrules.decks.native import deck_from_native, deck_to_native
from cardrules.records import layouts
from cardrules.records.json_text import (
    MOST_SEATS,
    Node,
    at_most,
    check_bytes,
    check_deck,
    check_moves,
    check_size,
    check_values,
    excerpt,
    lay_out,
    parse,
    plain_number,
)
from cardrules.records.layouts import Layout, legal_move_called, parse_move

if TYPE_CHECKING:
    from collections.abc import Hashable

    from typing_extensions import TypeForm


# --- A deck as plain data, which is the library's own deck format.


def read_deck(node: Node) -> Deck:
    data = dict(node.mapping())
    if "type" in data:
        node["type"].one_of(["deck"])
        del data["type"]
    for name in data.keys() & {"format", "yellow", "red"}:
        data[name] = plain_number(data[name])
    # Before it is built, since a deck has room for every stat on every card.
    check_deck(_count(data.get("cards")), _count(data.get("stats")), node.where)
    with node.blamed():
        deck = deck_from_native(data, None)
    check_values(deck, node.where)
    return deck


def _count(items: object) -> int:
    return len(items) if isinstance(items, Sized) else 0


# --- A state or a view as plain fields, and the one that has exactly those. A game's own rules
# build it again, and it must come out as it was written. So the game checks every field, and no
# rule is written again here.


@lru_cache(maxsize=16)
def position_layout(kind: GameKind) -> Layout:
    """The members of a state that are saved, which are the arguments of the game's `start`."""
    start = inspect.unwrap(kind.start or lacks(kind, "start=", "saving a game", RecordError))
    declared = fields_of(start) if isinstance(start, type) else None
    found = (
        annotations_of(start)
        if declared is None
        else {name: field.hint for name, field in declared.items()}
    )
    names = [name for name in inspect.signature(start).parameters if name not in ("deck", "rules")]
    if unannotated := [name for name in names if name not in found]:
        raise RecordError(f"the start of {kind.name} needs a type annotation for {unannotated[0]}")
    hints = {name: found[name] for name in names}
    name, about = f"{layouts.title(kind)}Position", "The position before the first move."
    return Layout(
        name,
        None,
        hints,
        layouts.shapes_for(hints, f"the start of {kind.name}"),
        kind.view,
        about=about,
    )


def read_state(node: Node, kind: GameKind, deck: Deck, rules: Hashable) -> State:
    layout = position_layout(kind)
    given = layout.read(node)
    options = {} if kind.rules is None else {"rules": rules}
    with node.blamed():
        state: State = (kind.start or lacks(kind, "start=", "loading a game"))(
            deck=deck, **given, **options
        )
    for name in dict.fromkeys([*given, *layout.in_use(state)]):
        hint, field = layout.hints[name], node[name]
        _check_same(field, _in_order(given[name], hint), _in_order(getattr(state, name), hint))
    return state


def read_view(node: Node, kind: GameKind, deck: Deck) -> View:
    layout = layouts.layout_of(kind.view)
    with node.blamed():
        seen = layout.read(node)
    for name, hint in layout.hints.items():
        if "one for each seat" in marks_of(hint) and len(seen[name]) != seen["players"]:
            players = checks.quote(seen["players"])
            raise node[name].error(f"expected one for each of the {players} players")
    if seen["seat"] is not None and seen["seat"] >= seen["players"]:
        raise node["seat"].expected(f"null or a seat below {seen['players']}")
    with node.blamed():
        members = seen | {"deck": deck}
        view = kind.view(
            **{name: members[name] for name in fields_of(kind.view) if name in members}
        )
        outcome = seen["outcome"]
        if kind.state_from_view is not None:
            game = Game(kind.state_from_view(view))
            if is_stop(outcome):  # any of the losers may have forfeited, so all of them will do
                losers = [seat for seat in range(view.players) if seat not in outcome.winners]
                game = game.stop(losers if outcome.reason is EarlyEnding.FORFEIT else ())
            view = game.view(view.seat)
        elif is_stop(outcome):
            view = stopped_view(view, outcome)
    for name in dict.fromkeys([*seen, *layout.in_use(view)]):
        _check_same(node[name], seen[name], layouts.member(view, name))
    return view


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
        f"this would be {excerpt(layouts.write(right))}"
    )


def fill_piles(piles: list[list[str]], sizes: Sequence[int], spare: list[str], field: str) -> None:
    """For a game's `state_from_view`: bring each pile up to its size, from the spare cards."""
    for pile, size in zip(piles, sizes, strict=True):
        if size - len(pile) > len(spare):
            problem = "the deck does not have so many cards left: is it the game's deck?"
            raise RecordError(f"{field}: {problem}")
        pile += [spare.pop() for _ in range(size - len(pile))]


# --- A record: a whole game as JSON text.

S = TypeVar("S", bound=State)

FORMAT: Final = 1
_FIELDS: Final = ("type", "format", "game", "tags", "rules", "start", "moves", "stop", "deck")


def dumps(game: Game[State] | State) -> str:
    """A game as JSON that holds all that is needed to replay it. Save it as UTF-8.

    A record holds every secret, so it is not for a player until the game is over.

    Args:
        game: A `Game`. A state counts as a game without moves.

    Raises:
        RecordError: The game is not registered, or `loads` would refuse it, as it does a game that
            is past the limits.
    """
    text = lay_out(record_of(game))
    check_size(text)
    return text


def record_of(game: Game[State] | State) -> dict[str, object]:
    first, kind = game.initial if isinstance(game, Game) else game, owner_of(game)
    if kind is None or not isinstance(first, kind.state):
        wanted = "to_data is for a view, a move or a deck, and dumps saves a Game or a state"
        raise unknown(first, wanted, RecordError)
    if not isinstance(game, Game):
        game = Game(first)
    check_deck(len(first.deck), len(first.deck.stats), "deck")
    check_values(first.deck, "deck")
    at_most(MOST_SEATS, first.players, "seats", "start")
    check_moves(game.move_count, first.deck, first.players)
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


def _texts(moves: tuple[Move, ...]) -> list[str]:
    counts = Counter(moves)
    # By way of plain data, since a stat's key may be an enum's member, which prints as its name.
    texts = {move: str(layouts.read(Node(layouts.write(move)), [type(move)])) for move in counts}
    check_bytes(sum(len(texts[move]) * count for move, count in counts.items()))
    return [texts[move] for move in moves]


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


def read_record(record: Node, wanted: Sequence[str] = ()) -> Game[State]:
    others = "load_deck reads a deck file, rooms.loads a room, and from_data what to_data gave"
    check_heading(record, "record", FORMAT, _FIELDS, "a saved game", others)
    found = _kind_named(record["game"], wanted or game_names())
    rules = layouts.shape(found.rules or type(None)).read(record["rules"])
    record.deck = deck = read_deck(record["deck"])
    first = read_state(record["start"], found, deck, rules)
    tags = record["tags"]
    with tags.blamed():
        game = Game[State](first, {key: tags[key].text() for key in tags.mapping()})
    game = _replayed(game, found, record["moves"])
    return _stopped(game, record["stop"]) if "stop" in record.mapping() else game


def check_heading(
    saved: Node, tag: str, newest: int, fields: Sequence[str], what: str, others: str
) -> None:
    """Refuse what has another `"type"` than `tag`, a later format, or a field of its own."""
    if saved.mapping().get("type") != tag:
        raise saved.error(f'this is not {what}, which has "type": "{tag}": {others}')
    version = saved["format"].whole()
    if version > newest:
        raise saved["format"].error(
            f"the {tag} has format {checks.quote(version)}, and this release reads "
            f"format {newest}: upgrade cardrules"
        )
    if version != newest:
        raise saved["format"].expected(str(newest))
    saved.only(fields)


def _kind_named(node: Node, wanted: Sequence[str]) -> GameKind:
    """Only the table of kinds is searched, so a record cannot make anything be imported."""
    if node.text() not in game_names():
        with node.blamed():
            game_kind(node.text())
    return game_kind(node.one_of(wanted))


def _stopped(game: Game[State], node: Node) -> Game[State]:
    node.only(["forfeit"])
    with node.blamed():
        return game.stop(layouts.shape(Seats).read(node["forfeit"]))


def _replayed(game: Game[State], kind: GameKind, node: Node) -> Game[State]:
    texts = node.sequence()
    check_moves(len(texts), game.state.deck, game.state.players)
    parsed: dict[str, Move] = {}
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise node.child(index, text).expected("a move's text, such as 'ask 1 B3'")
        try:
            if kind.name not in BUILT_IN:
                parsed[text] = legal_move_called(text, game.state)
            elif text not in parsed:
                parsed[text] = parse_move(text)
            game = game.play(parsed[text])
        except RecordError as error:
            raise node.child(index, text).error(str(error)) from None
        except IllegalMoveError as error:
            problem = f"{checks.quote(text)} is not legal here: {error}"
            raise node.child(index, text).error(problem) from error
    return game


# --- Views, moves, events, outcomes, rules and decks as plain JSON data.

T = TypeVar("T")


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
        raise RecordError(
            f"deck must be a Deck, such as from_data(data, Deck) gives, "
            f"not a {type(deck).__name__!r} object"
        )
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
    return read_view(node, game, deck)


def _classes_with_data() -> list[type]:
    own = [c for k in all_kinds() for c in classes_of(k) if c is not k.state and c is not k.ending]
    return [*own, *SHARED_EVENTS, Outcome]


def _classes(kind: object) -> list[type]:
    if isinstance(kind, UnionType):
        return [cls for part in get_args(kind) for cls in _classes(part)]
    if kind is View:
        return [game.view for game in all_kinds()]
    if found := [cls for cls in _classes_with_data() if any(kind is b for b in cls.__mro__[:-1])]:
        return found
    raise RecordError(
        f"from_data reads a Deck, or a known game's views, moves, events, outcomes and rules, "
        f"so kind cannot be {checks.quote(kind)}: a saved game is read by loads"
    )
