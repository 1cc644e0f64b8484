"""Messages become a room's actions, and a room becomes frames. There is no input or output here.

The server and the static site both run this module. docs/web-protocol.md describes the messages.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Final, cast

import attrs

from cardrules import trumps
from cardrules.core.errors import RecordError
from cardrules.core.moves import Move
from cardrules.core.text import clean_text
from cardrules.present.words.sentences import Narrator
from cardrules.records.data import from_data
from cardrules.rooms import Notice, Room, RoomRefusal, Update
from cardrules.rooms.errors import refused
from cardrules.trumps.words import comparison, why_shut_out
from cardrules.web.refusals import Data, Refused
from cardrules.web.words import about_rules

MAX_NAME: Final = 16
HISTORY: Final = 40  # lines
# A room remembers each of these, so without a limit a visitor could make it grow for ever.
MAX_NOTICES = 200  # in one game
MAX_DEALS = 1000
PICK_SHARE: Final = 0.2  # of the bots' delay, so that five picks take as long as one move

Here = Collection[int | None]  # the seat of each open page, with `None` for each watcher


@attrs.frozen
class Table:
    """A room, with what its maker chose.

    Attributes:
        settings: The `game`, `deck`, `lang` and `bot` of the form.
        previous: The result of the game before, for those who are still reading it.
    """

    settings: Data
    room: Room
    previous: Data | None = None
    # The events since a version. They are the same for every seat, and are slow to word.
    _worded: dict[int, list[Data]] = attrs.field(init=False, factory=dict, eq=False, repr=False)

    def seat_of(self, key: str) -> int | None:
        return self.room.keys.index(key) if key in self.room.keys else None

    def with_room(self, room: Room) -> Table:
        return attrs.evolve(self, room=room)

    def after(self, message: object, key: str, here: Here) -> Table:
        """Do what a visitor asks. The seat comes from their key, and never from the message."""
        room, seat, bot = self.room, self.seat_of(key), self.settings["bot"]
        match message, seat:
            case {"type": "leave" | "free" | "replace"}, _ if self._notices() >= MAX_NOTICES:
                raise Refused("used_up")
            case {"type": "again"}, _ if self.deal_number >= MAX_DEALS:
                raise Refused("used_up")
            case {"type": "sit", "name": str(name), "seat": other}, _:
                room = room.sit(_shortened(name), key, seat=self._seat(other))
            case {"type": "sit", "name": str(name)}, _:
                room = room.sit(_shortened(name), key)
            case {"type": "free", "seat": other}, _:
                room = room.leave(self._away(other, here))
            case {"type": "move" | "fill" | "replace" | "again" | "leave" | "resign"}, None:
                raise Refused("watching")
            case {"type": "move", "count": int(count), "move": move, **rest}, int(seat):
                now = room.game.move_count, self.deal_number
                if (count, rest.get("deal", self.deal_number)) != now:
                    raise refused(RoomRefusal.STALE)
                room = room.play(seat, _move(move))
            case {"type": "fill"}, _:
                if room.phase != "waiting":
                    raise refused(RoomRefusal.STALE)
                room = room.fill(bot)
            case {"type": "replace", "seat": other}, _:
                if (away := self._away(other, here)) not in self._open_seats():
                    room = room.stand_in(away, bot)
            case {"type": "leave"}, int(seat):
                room = room.leave(seat)
            case {"type": "resign"}, int(seat):
                room = room.resign(seat)
            case {"type": "again"}, _:
                return Table(self.settings, room.rematch(), self._result())
            case _:
                raise Refused("malformed")
        return self.with_room(room)

    @property
    def deal_number(self) -> int:
        """Which of the table's games this is, from 1."""
        return len(self.room.results) + (self.room.phase != "over")

    @property
    def share_of_delay(self) -> float:
        """How much of its delay a bot takes for the next move. One round may need many picks."""
        state = self.room.game.state
        return PICK_SHARE if isinstance(state, trumps.State) and state.called is not None else 1

    def history(self, seat: int | None) -> Data:
        """The first frame of a connection: what has happened lately."""
        latest = self._events(seat, max(0, self.room.version - HISTORY))[-HISTORY:]
        return {"type": "history", "lines": [event["text"] for event in latest], "events": latest}

    def frame(self, seat: int | None, since: int, here: Here) -> Data:
        """All that a seat's page shows, with the events after the version that it has."""
        room = self.room
        update: Data = room.update(seat, since=room.version).to_data()
        seats = [
            player and {"name": player.name, "bot": player.bot is not None, "here": number in here}
            for number, player in enumerate(room.players)
        ]
        while seats and seats[-1] is None:
            seats.pop()
        return {
            "type": "table",
            "settings": self.settings,
            **about_rules(room.game.state.rules, room.game.state.deck, room.lang),
            **{name: update[name] for name in ("phase", "view", "to_move", "outcome")},
            **{name: update[name] for name in ("wins", "totals")},
            "events": self._events(seat, since),
            "players": len(room.players),
            "seats": seats,
            "open_seats": self._open_seats(),
            "watchers": sum(other is None for other in here),
            "you": seat,
            "deal": self.deal_number,
            "count": room.game.move_count,
            "last": self._events(seat, room.version_before_move()),
            "drawn": self._drawn(seat),
            "result": update["outcome"] and update["outcome"]["text"],
            "previous": self.previous,
            "shared": False,
            "cover": None,
        }

    def _events(self, seat: int | None, since: int) -> list[Data]:
        """The events with their sentences. The seat's own draws name their cards."""
        if since not in self._worded:
            self._worded[since] = _worded(self.room.update(None, since=since), self.room.game.state)
        cards = iter(self.room.update(seat, since=since).drawn)
        return [
            event | {"card": next(cards)}
            if event["type"] == "drew" and event["seat"] == seat
            else event
            for event in self._worded[since]
        ]

    def _drawn(self, seat: int | None) -> list[Data]:
        """The cards that a seat has drawn with its last move, or since."""
        if seat is None:
            return []
        update = self.room.update(seat, since=self.room.version_before_move(seat))
        narrator = Narrator(update.deck, lang=update.lang)
        return [
            {"card": code, "text": narrator.say("room.drawn", card=narrator.card(code))}
            for code in update.drawn
        ]

    def _result(self) -> Data:
        frame = self.frame(None, self.room.version, ())
        names = "deal", "seats", "view", "outcome", "result", "last", "wins", "totals"
        return {name: frame[name] for name in names}

    def _notices(self) -> int:
        return sum(isinstance(event, Notice) for event in self.room.update(None).events)

    def _open_seats(self) -> list[int]:
        return [n for n, player in enumerate(self.room.players) if not (player and player.person)]

    def _seat(self, given: object) -> int:
        if type(given) is not int or not 0 <= given < len(self.room.players):
            raise Refused("malformed")
        return given

    def _away(self, given: object, here: Here) -> int:
        if (seat := self._seat(given)) in here:
            raise Refused("still_here")
        return seat


def _worded(update: Update, state: object) -> list[Data]:
    events = cast("list[Data]", update.to_data()["events"])
    for event, data in zip(update.events, events, strict=True):
        if isinstance(event, trumps.RoundPlayed) and isinstance(state, trumps.State):
            narrator = Narrator(update.deck, lang=update.lang)
            data["why"] = why_shut_out(event, narrator)
            data["comparison"] = list(comparison(event, state.rules, narrator))
    return events


def _shortened(name: str) -> str:
    return clean_text(name).strip()[:MAX_NAME]


def _move(data: object) -> Move:
    try:
        return from_data(data, Move)
    except RecordError:
        raise Refused("malformed") from None
