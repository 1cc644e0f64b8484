"""A table of people and bots, for any game. It does no input or output of its own."""

from cardrules.rooms.bot_tasks import BotTask
from cardrules.rooms.errors import RoomError, RoomRefusal
from cardrules.rooms.notices import Notice
from cardrules.rooms.room import Room
from cardrules.rooms.saving import dumps, loads
from cardrules.rooms.seating import Player
from cardrules.rooms.updates import Update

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
