"""A room as JSON text. The moves' events are not written, since a replay gives them again."""

from collections.abc import Mapping
from typing import Any, Final, cast, get_args

import attrs

from cardrules.bots.turn import Bot
from cardrules.core import checks
from cardrules.core.errors import RecordError
from cardrules.core.events import Outcome
from cardrules.core.game import Game, was_stopped
from cardrules.core.protocols import State
from cardrules.core.registry import game_kind
from cardrules.core.text import clean_text
from cardrules.records import jsontext, layouts
from cardrules.records.games import check_heading, read_record, record_of
from cardrules.records.nodes import Node
from cardrules.rooms import log
from cardrules.rooms.notices import ENDINGS, Notice, What
from cardrules.rooms.room import Room
from cardrules.rooms.seating import Key, Player, checked_key

FORMAT: Final = 1
_FIELDS: Final = (
    "type", "format", "lang", "seed", "max_moves", "first", "due_since",
    "players", "earlier", "notices", "game",
)  # fmt: skip


def dumps(room: Room) -> str:
    """A room as JSON that holds all of it. It has every secret and key, so keep it from players.

    Raises:
        RecordError: It is no room, or `cardrules.dumps` cannot save its game.
    """
    if not isinstance(room, Room):
        raise RecordError(f"rooms.dumps saves a Room, not a {type(room).__name__!r} object")
    text = jsontext.lay_out(
        {
            "type": "room",
            "format": FORMAT,
            "lang": room.lang,
            "seed": room._seed,
            "max_moves": room.max_moves,
            "first": room._first,
            "due_since": room._due_since,
            "players": [
                player and {"name": player.name, "key": key, "bot": player.bot}
                for player, key in zip(room.players, room.keys, strict=True)
            ],
            "earlier": [layouts.write(outcome) for outcome in room._earlier],
            "notices": [
                {"version": entry.version, "moves": entry.move_count, **attrs.asdict(entry.notice)}
                for entry in room._log
                if entry.notice
            ],
            "game": record_of(room.game),
        }
    )
    jsontext.check_size(text)
    return text


def loads(text: str | bytes | bytearray, *, bots: Mapping[str, Bot[Any]] | None = None) -> Room:
    """The room that `rooms.dumps` saved. Everything is checked, and the game is replayed.

    Args:
        text: What `rooms.dumps` gave, or its bytes.
        bots: The room's own bots, if it had any. Only their names are saved.

    Raises:
        RecordError: The text is damaged or of a newer format, or it names a game, a language or a
            bot that is not known here. The message says where.
    """
    saved = jsontext.parse(text)
    check_heading(saved, "room", FORMAT, _FIELDS, "a saved room", "cardrules.loads reads a game")
    game = read_record(saved["game"])
    seed, most = _whole_or_none(saved["seed"]), _whole_or_none(saved["max_moves"])
    with saved.blamed():
        room = Room.from_game(game, seed=seed, lang=saved["lang"].text(), max_moves=most, bots=bots)
    seats = [_seat(node, room) for node in saved["players"].items()]
    keys = [key for _, key in seats if key is not None]
    if len(seats) != game.state.players or len(set(keys)) < len(keys):
        raise saved["players"].error(f"expected {game.state.players} seats, and no key twice")
    room = room._with(
        players=tuple(player for player, _ in seats), keys=tuple(key for _, key in seats)
    )
    entries = _log(saved["notices"], game, begun=room.phase != "waiting")
    version = entries[-1].version if entries else 0
    return room._with(
        version=version,
        _log=entries,
        _first=_up_to(saved["first"], game.state.players - 1),
        _due_since=_up_to(saved["due_since"], version),
        _earlier=tuple(_outcome(node, game) for node in saved["earlier"].items()),
    )


def _whole_or_none(node: Node) -> int | None:
    return None if node.value is None else node.whole()


def _up_to(node: Node, most: int, least: int = 0) -> int:
    if not least <= node.whole() <= most:
        raise node.expected(f"a number from {least} to {most}")
    return node.whole()


def _seat(node: Node, room: Room) -> tuple[Player | None, Key | None]:
    if node.value is None:
        return None, None
    node.only(["name", "key", "bot"])
    with node["key"].blamed():
        key = None if node["key"].value is None else checked_key(node["key"].value)
    bot = None if key is not None and node["bot"].value is None else node["bot"].text()
    if bot is not None and bot not in room._bots:
        raise node["bot"].error(f"there is no bot {checks.quote(bot)}: pass yours in bots=")
    return Player(clean_text(node["name"].text()), key is not None, bot), key


def _outcome(node: Node, game: Game[State]) -> Outcome:
    node.game = game_kind(game)
    outcome: Outcome = layouts.read(node, [Outcome])
    if len(outcome.scores) != game.state.players:
        raise node["scores"].error(f"expected a score for each of {game.state.players} seats")
    return outcome


def _log(notices: Node, whole: Game[State], *, begun: bool) -> log.Log:
    """The saved notices, and between them the game's moves, which take the next versions."""
    game, moves = Game(whole.initial, whole.tags), whole.moves if begun else ()
    entries, version, told = list[log.Entry](), 0, list[str]()
    for node in notices.items():
        node.only(["version", "moves", "what", "seat", "name"])
        count = _up_to(node["moves"], len(moves) if "dealt" in told else 0, game.move_count)
        game, played = log.played(game, moves[game.move_count : count], version)
        if node["version"].whole() <= version + len(played):
            raise node["version"].expected(f"a number above {version + len(played)}")
        notice, version = _notice(node, whole.state.players), node["version"].whole()
        if notice.what in ENDINGS and count < len(moves):
            raise node["moves"].expected(f"{len(moves)}, since the game ends here")
        then = whole if notice.what in ENDINGS else game
        entries += *played, log.notice_entry(version, count, notice, then)
        told.append(notice.what)
    stops = sum(what in ENDINGS for what in told)
    if (told.count("dealt"), stops) != (begun, begun and was_stopped(whole)):
        raise notices.error("these do not tell of the deal and the end as the game has them")
    return (*entries, *log.played(game, moves[game.move_count :], version)[1])


def _notice(node: Node, players: int) -> Notice:
    what = cast("What", node["what"].one_of(get_args(What)))
    if what in ("stopped", "move_limit"):
        node["seat"].nothing()
        node["name"].nothing()
        return Notice(what)
    return Notice(what, _up_to(node["seat"], players - 1), clean_text(node["name"].text()))
