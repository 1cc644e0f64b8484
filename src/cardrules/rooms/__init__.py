"""A table of people and bots, for any game. It does no input or output of its own.

A `Room` is a game, the players in its seats, and a log of what has happened since the last rematch.
Each entry of the log is a move or a `Notice`, and takes the room's next version. An `Update` is one
seat's view and the entries after some version, so a front end need only remember that number.
"""

# Here a room is saved and loaded. The room itself is in room.py.

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any, Final, TypeAlias, cast, get_args, overload

import attrs

from cardrules.core import checks
from cardrules.core.errors import RecordError
from cardrules.core.fields import Count
from cardrules.core.game import Game, was_stopped
from cardrules.core.kinds import game_kind
from cardrules.core.protocols import EarlyEnd, Notice, Outcome, State, What
from cardrules.core.text import clean_text
from cardrules.core.turn import Bot
from cardrules.records import layouts
from cardrules.records.games import read_record, record_of
from cardrules.records.json_text import Node, check_heading, lay_out, parse
from cardrules.rooms.log import Entry, notice_entry, played
from cardrules.rooms.room import (
    BotTask,
    Key,
    Room,
    RoomError,
    RoomRefusal,
    T,
    checked_key,
)
from cardrules.rooms.updates import Player, Update

__all__ = [
    "BotTask",
    "Notice",
    "Player",
    "Room",
    "RoomError",
    "RoomRefusal",
    "Update",
    "dumps",
    "loads",
]

Text: TypeAlias = str | bytes | bytearray

_FORMAT: Final = 1
_FIELDS: Final = (
    "type", "format", "lang", "seed", "max_moves", "first", "due_since",
    "players", "earlier", "notices", "game",
)  # fmt: skip


def dumps(room: Room) -> str:
    """A room as JSON that holds all of it. It has every secret and key, so keep it from players.

    The moves' events are not written, since a replay gives them again.

    Raises:
        RecordError: It is no room, or `cardrules.dumps` cannot save its game.
    """
    if not isinstance(room, Room):
        raise RecordError(f"rooms.dumps saves a Room, not a {type(room).__name__!r} object")
    notices: list[dict[str, object]] = []
    for index, entry in enumerate(room._log):
        if entry.notice:
            moves = index - len(notices)
            notices.append({"version": entry.version, "moves": moves, **attrs.asdict(entry.notice)})
    return lay_out(
        {
            "type": "room",
            "format": _FORMAT,
            "lang": room.lang,
            "seed": room._seed,
            "max_moves": room.max_moves,
            "first": room._first,
            "due_since": room._due_since,
            "players": [
                player and {"name": player.name, "key": key, "bot": player.bot}
                for player, key in zip(room.players, room.keys, strict=True)
            ],
            "earlier": layouts.write(room._earlier),
            "notices": notices,
            "game": record_of(room.game),
        }
    )


@overload
def loads(text: Text, *, bots: Mapping[str, Bot[Any]] | None = None) -> Room[State]: ...
@overload
def loads(text: Text, kind: type[T], *, bots: Mapping[str, Bot[Any]] | None = None) -> Room[T]: ...
def loads(
    text: Text, kind: type[State] | None = None, *, bots: Mapping[str, Bot[Any]] | None = None
) -> Room[State]:
    """The room that `rooms.dumps` saved. Everything is checked, and the game is replayed.

    Args:
        text: What `rooms.dumps` gave, or its bytes.
        kind: A class such as `trumps.State`, to accept only that game, and to get its types.
        bots: The room's own bots, if it had any. Only their names are saved.

    Raises:
        RecordError: The text is damaged or of a newer format, or its game is not the one asked
            for. Or it names a game, a language or a bot that is not known here.
    """
    saved = parse(text)
    check_heading(saved, "room", _FORMAT, _FIELDS, "a saved room", "cardrules.loads reads a game")
    game = read_record(saved["game"], kind or State)
    number = layouts.shape(Count | None)
    seed, most = number.read(saved["seed"]), number.read(saved["max_moves"])
    with saved.blamed():
        room = Room.from_game(game, seed=seed, lang=saved["lang"].text(), max_moves=most, bots=bots)
    seats = [_read_seat(node, room) for node in saved["players"].items()]
    people = [key for _, key in seats if key is not None]
    if len(seats) != game.state.players or len(set(people)) < len(people):
        raise saved["players"].error(f"expected {game.state.players} seats, and no key twice")
    players, keys = zip(*seats, strict=True)
    log = _read_log(saved["notices"], game, dealt=None not in players)
    version = log[-1].version if log else 0
    return room._with(
        players=players,
        keys=keys,
        version=version,
        _log=log,
        _first=saved["first"].between(0, len(seats) - 1),
        _due_since=saved["due_since"].between(0, version),
        _earlier=tuple(_read_outcome(node, game) for node in saved["earlier"].items()),
    )


def _read_seat(node: Node, room: Room) -> tuple[Player | None, Key | None]:
    if node.value is None:
        return None, None
    node.only(["name", "key", "bot"])
    with node["key"].blamed():
        key = None if node["key"].value is None else checked_key(node["key"].value)
    bot = None if key is not None and node["bot"].value is None else node["bot"].text()
    if bot is not None and bot not in room._bots:
        raise node["bot"].error(f"there is no bot {checks.quote(bot)}: pass yours in bots=")
    return Player(clean_text(node["name"].text()), key is not None, bot), key


def _read_outcome(node: Node, game: Game[State]) -> Outcome:
    node.game = game_kind(game)
    outcome: Outcome = layouts.read(node, [Outcome])
    if len(outcome.scores) != game.state.players:
        raise node["scores"].error(f"expected a score for each of {game.state.players} seats")
    return outcome


def _read_log(notices: Node, game: Game[State], *, dealt: bool) -> tuple[Entry, ...]:
    """Each saved notice says how many moves came before it. Those take the next versions."""
    replay, moves, version = Game(game.initial), game.moves if dealt else (), 0
    log: list[Entry] = []
    for node in notices.items():
        node.only(["version", "moves", "what", "seat", "name"])
        before = node["moves"].between(replay.move_count, len(moves))
        replay, entries = played(replay, moves[replay.move_count : before], version)
        version = node["version"].between(version + len(entries) + 1, sys.maxsize)
        what = cast("What", node["what"].one_of(get_args(What)))
        seat = name = None
        if what not in ("stopped", "move_limit"):
            seat = node["seat"].between(0, game.state.players - 1)
            name = clean_text(node["name"].text())
        log += *entries, notice_entry(version, Notice(what, seat, name), game)
    told = [node["what"].value for node in notices.items()]
    ends = sum(what in get_args(EarlyEnd) for what in told)
    if (told.count("dealt"), ends) != (dealt, dealt and was_stopped(game)):
        raise notices.error("these do not tell of the deal and the end as the game has them")
    _, entries = played(replay, moves[replay.move_count :], version)
    return (*log, *entries)
