"""A record: a whole game as JSON text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final, TypeVar, overload

from cardrules.core import checks
from cardrules.core.errors import IllegalMoveError, RecordError
from cardrules.core.fields import Seats
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import GameKind
from cardrules.core.moves import Move
from cardrules.core.protocols import State
from cardrules.core.registry import BUILT_IN, all_kinds, game_kind, game_names, owner_of, unknown
from cardrules.decks.native import deck_to_native
from cardrules.records import jsontext, layouts, limits
from cardrules.records.decks import read_deck
from cardrules.records.moves import legal_move_called, parse_move
from cardrules.records.nodes import Node
from cardrules.records.positions import position_layout, read_state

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
    text = jsontext.lay_out(record_of(game))
    jsontext.check_size(text)
    return text


def record_of(game: Game[State] | State) -> dict[str, object]:
    first, kind = game.initial if isinstance(game, Game) else game, owner_of(game)
    if kind is None or not isinstance(first, kind.state):
        wanted = "to_data is for a view, a move or a deck, and dumps saves a Game or a state"
        raise unknown(first, wanted, RecordError)
    if not isinstance(game, Game):
        game = Game(first)
    limits.check_deck(len(first.deck), len(first.deck.stats), "deck")
    limits.check_values(first.deck, "deck")
    limits.at_most(limits.MOST_SEATS, first.players, "seats", "start")
    limits.check_moves(game.move_count, first.deck, first.players)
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
    if kind.name not in BUILT_IN and loads(jsontext.lay_out(record)) != game:
        raise RecordError(
            f"this game would not load as it was saved: the start of {kind.name} must take every "
            f"member that tells one state from another"
        )
    return record


def _texts(moves: tuple[Move, ...]) -> list[str]:
    counts = Counter(moves)
    # By way of plain data, since a stat's key may be an enum's member, which prints as its name.
    texts = {move: str(layouts.read(Node(layouts.write(move)), [type(move)])) for move in counts}
    limits.check_bytes(sum(len(texts[move]) * count for move, count in counts.items()))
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
    return read_record(jsontext.parse(text), wanted)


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
    limits.check_moves(len(texts), game.state.deck, game.state.players)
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
