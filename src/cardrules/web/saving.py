"""A table as text. The moves that follow are saved one by one, so a long game costs no more."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from cardrules import rooms
from cardrules.core.moves import Move
from cardrules.present.words.language import phrase
from cardrules.records.games import loads
from cardrules.records.moves import parse_move
from cardrules.rooms import Room, RoomError
from cardrules.web.refusals import Data
from cardrules.web.table import Table


class Saved(NamedTuple):
    """Three JSON texts. They are the columns that the first release had.

    That release kept a list of the seats, and the record of a deal. Now `seats` is an object with
    the previous result, and `deal` is a whole room.
    """

    settings: str
    seats: str
    deal: str


def saved(table: Table) -> Saved:
    previous = json.dumps({"previous": table.previous})
    return Saved(json.dumps(table.settings), previous, rooms.dumps(table.room))


def move_between(before: Table, after: Table) -> Move | None:
    """The one move that leads from a table to the next, if that is what happened."""
    game = after.room.game
    return game.moves[-1] if game.move_count == before.room.game.move_count + 1 else None


def restored(texts: Saved, moves: Iterable[str]) -> Table:
    settings, seats = json.loads(texts.settings), json.loads(texts.seats)
    if isinstance(seats, list):
        table = Table(settings, _of_the_first_release(settings, seats, texts.deal))
    else:
        table = Table(settings, rooms.loads(texts.deal), seats["previous"])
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
