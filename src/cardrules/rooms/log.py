"""A room's log: each move and notice since the last rematch, with its version."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Final, NamedTuple, get_args

from cardrules.core.game import Game
from cardrules.core.kinds import game_kind
from cardrules.core.protocols import EarlyEnd, Event, GameOver, Move, Notice, SeatChange, State
from cardrules.core.seats import with_seat
from cardrules.rooms.updates import Names

_MOST_SEAT_CHANGES: Final = 200


class Entry(NamedTuple):
    """One move, which has a mover, or one notice."""

    version: int
    events: tuple[Event, ...]
    drawn: tuple[tuple[str, ...], ...] = ()  # by seat, and secret; empty if nobody drew
    mover: int | None = None
    notice: Notice | None = None

    def drawn_by(self, seat: int | None) -> tuple[str, ...]:
        return self.drawn[seat] if self.drawn and seat is not None else ()


def played(
    game: Game[State], moves: Iterable[Move], version: int, seat: int | None = None
) -> tuple[Game[State], list[Entry]]:
    """The game after some moves, and their entries, which take the versions after `version`."""
    kind, entries = game_kind(game), []
    for number, move in enumerate(moves, version + 1):
        before = game.state
        game, events = game.step(move, seat=seat)
        drawn = kind.drawn(before, events) if kind.drawn else ()
        entries.append(Entry(number, events, tuple(drawn), mover=before.to_move))
    return game, entries


def notice_entry(version: int, notice: Notice, game: Game[State]) -> Entry:
    """A notice, and the game's events that come with it: its opening, or its early end."""
    events: tuple[Event, ...] = (notice, *game.opening) if notice.what == "dealt" else (notice,)
    is_over_at_the_deal = notice.what == "dealt" and game.initial.outcome
    if game.outcome and (is_over_at_the_deal or notice.what in get_args(EarlyEnd)):
        events += (GameOver(game.outcome),)
    return Entry(version, events, notice=notice)


def back_through(log: tuple[Entry, ...], names: Names) -> Iterator[tuple[Entry, Names]]:
    """Each entry with the seats' names at its time, the latest first."""
    for entry in reversed(log):
        if (notice := entry.notice) is None or notice.seat is None:
            yield entry, names
            continue
        yield entry, (names := with_seat(names, notice.seat, notice.name))
        if notice.what == "sat":  # whoever was there before is named when they leave
            names = with_seat(names, notice.seat, None)


def names_at_the_end(log: tuple[Entry, ...], names: Names) -> Names:
    entries = back_through(log, names)
    return next((then for one, then in entries if GameOver in map(type, one.events)), names)


def shortened(log: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Drop the oldest change of seat if there are many, so that visitors cannot fill the log.

    A notice just before a move stays, since a saved room numbers its moves on from there. So does
    that of a bot which left after the deal, since it says who made the moves before.
    """
    spare, changes = [], set(get_args(SeatChange))
    for index, (entry, following) in enumerate(pairwise(log)):
        if entry.notice and entry.notice.what == "dealt":
            changes.discard("left")
        elif entry.notice and following.notice and entry.notice.what in changes:
            spare.append(index)
    return log[: spare[0]] + log[spare[0] + 1 :] if len(spare) > _MOST_SEAT_CHANGES else log
