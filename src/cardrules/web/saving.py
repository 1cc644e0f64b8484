"""A table as text. The moves that follow are saved one by one, so a long game costs no more."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from cardrules import rooms
from cardrules.core.errors import RecordError
from cardrules.core.moves import Move
from cardrules.present.words.language import phrase
from cardrules.records.games import loads
from cardrules.records.moves import parse_move
from cardrules.rooms import Room, RoomError
from cardrules.web.refusals import Data
from cardrules.web.table import Booking, Table


class Saved(NamedTuple):
    """Three JSON texts. They are the columns that the first release had.

    That release kept a list of the seats, and the record of a deal. Now `seats` is an object with
    what a table has beside its room, and `deal` is a whole room.
    """

    settings: str
    seats: str
    deal: str


def saved(table: Table) -> Saved:
    seats = {name: getattr(table, name) for name in ("previous", "bookings", "second_keys")}
    return Saved(json.dumps(table.settings), json.dumps(seats), rooms.dumps(table.room))


def move_between(before: Table, after: Table) -> Move | None:
    """The one move that leads from a table to the next, if that is what happened."""
    game = after.room.game
    return game.moves[-1] if game.move_count == before.room.game.move_count + 1 else None


def restored(texts: Saved) -> Table:
    settings, seats = json.loads(texts.settings), json.loads(texts.seats)
    if not all(isinstance(settings.get(name), str) for name in ("game", "deck", "lang", "bot")):
        raise RecordError("its settings are damaged")
    if isinstance(seats, list):
        return Table(settings, _of_the_first_release(settings, seats, texts.deal))
    room, bookings = rooms.loads(texts.deal), map(Booking._make, seats.get("bookings", ()))
    return Table(settings, room, seats["previous"], (*bookings,), seats.get("second_keys", {}))


def played_on(table: Table, moves: Iterable[str]) -> Table:
    room = table.room
    for move in moves:
        room = room.play(room.to_move or 0, parse_move(move))
    return table.with_room(room)


def _of_the_first_release(settings: Data, seats: list[Data], deal: str) -> Room:
    room = Room.from_game(loads(deal), lang=settings["lang"])
    for number, seat in enumerate(seats):
        try:
            room = _seated(room, seat["name"], seat["key"], settings["bot"])
        except RoomError:  # that release took a number for a name, and "ann" beside "Ann"
            label = phrase("words.seat", lang=room.lang, seat=number + 1)
            room = _seated(room, f"{seat['name']} ({label})", seat["key"], settings["bot"])
        if seat["key"] and seat["bot"]:
            room = room.stand_in(number, settings["bot"])
    return room


def _seated(room: Room, name: str, key: str | None, bot: str) -> Room:
    return room.sit(name, key) if key else room.add_bot(bot, name=name)
