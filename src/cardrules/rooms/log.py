"""The log of a room's present game, from which an update tells what is new."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Final, NamedTuple, TypeAlias

from cardrules.core.events import Event, GameOver
from cardrules.core.game import Game
from cardrules.core.kinds import part_of
from cardrules.core.moves import Move
from cardrules.core.protocols import State
from cardrules.core.registry import game_kind
from cardrules.rooms.notices import ENDINGS, Notice

_MOST_SEAT_CHANGES: Final = 200
_SEAT_CHANGES: Final = ("sat", "left", "stood_in", "came_back")


class Entry(NamedTuple):
    """One move, or one notice."""

    version: int
    move_count: int  # with this move
    events: tuple[Event, ...]
    drawn: tuple[tuple[str, ...], ...] = ()  # by seat, and secret; empty if nobody drew
    mover: int | None = None  # a notice has none

    @property
    def notice(self) -> Notice | None:
        return self.events[0] if self.events and isinstance(self.events[0], Notice) else None


Log: TypeAlias = tuple[Entry, ...]


def notice_entry(version: int, move_count: int, notice: Notice, game: Game[State]) -> Entry:
    """A notice, and what the game has to say with it: its opening, or its early end."""
    events: list[Event] = [notice]
    if notice.what == "dealt":
        events += game.opening
    if notice.what in ("dealt", *ENDINGS) and game.outcome is not None:
        events.append(GameOver(game.outcome))
    return Entry(version, move_count, tuple(events))


def played(
    game: Game[State], moves: Iterable[Move], version: int, seat: int | None = None
) -> tuple[Game[State], Log]:
    """The game after some moves, and their entries, which are numbered on from `version`."""
    kind, entries = game_kind(game), list[Entry]()
    for move in moves:
        before, (game, events) = game.state, game.step(move, seat=seat)
        drawn = part_of(kind, "drawn", "a room")(before, events) if kind.drawn else ()
        version += 1
        entries.append(Entry(version, game.move_count, events, tuple(drawn), before.to_move))
    return game, tuple(entries)


def taken_back(log: Log, move_count: int) -> Log:
    """The log without the moves after the first `move_count`. The notices among those stay."""
    return tuple(
        entry._replace(move_count=min(entry.move_count, move_count))
        for entry in log
        if entry.notice or entry.move_count <= move_count
    )


def shortened(log: Log) -> Log:
    """The log without its oldest change of seat, if it has many. Or a visitor could fill it.

    A notice just before a move stays, since a saved room numbers its moves on from there.
    """
    changes = [n for n, one in enumerate(log) if one.notice and one.notice.what in _SEAT_CHANGES]
    spare = [n for n in changes if n + 1 < len(log) and log[n + 1].notice]
    return log[: spare[0]] + log[spare[0] + 1 :] if len(spare) > _MOST_SEAT_CHANGES else log


def after(log: Log, version: int) -> Log:
    return log[bisect_right(log, version, key=lambda entry: entry.version) :]
