"""What a room refuses."""

from enum import StrEnum

from cardrules.core.errors import CardRulesError, worded
from cardrules.present.words.language import phrase


class RoomRefusal(StrEnum):
    """Why a room refused something, as a code."""

    NOT_STARTED = "not_started"
    """Some seats are still free."""
    STARTED = "started"
    """The cards have been dealt, so a seat can no longer be freed."""
    GAME_OVER = "game_over"
    """The game has ended."""
    NOT_OVER = "not_over"
    """The game goes on, so there is no rematch yet."""
    STALE = "stale"
    """The game has moved on since the update that this answers. It may have been sent twice."""
    NO_SEAT = "no_seat"
    """No seat is free, or the one that was asked for is taken."""
    SEATED = "seated"
    """That person has a seat already."""
    NOT_SEATED = "not_seated"
    """That person has no seat, or no person has that seat."""
    BAD_NAME = "bad_name"
    """The name is empty, a number, or too long."""
    NAME_TAKEN = "name_taken"
    """Another player has that name, or one that differs only in case and accents."""
    NO_SUCH_BOT = "no_such_bot"
    """The room has no bot of that name for this game."""
    OUT = "out"
    """A seat that is out cannot resign, since that would end the game for the others."""
    NOTHING_TO_UNDO = "nothing_to_undo"
    """That seat has not moved yet."""
    NO_UNDO = "no_undo"
    """Several people play, and a move that is taken back has shown them cards."""


class RoomError(CardRulesError):
    """A room refused something that a player asked for. `room.describe` translates it.

    Attributes:
        reason: A [`RoomRefusal`][cardrules.rooms.RoomRefusal].
    """

    def __init__(self, message: str, reason: RoomRefusal) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason), self.__dict__


def refused(reason: RoomRefusal, **fields: object) -> RoomError:
    key = f"room_refusals.{reason}"
    return worded(RoomError(phrase(key, None, lang="en", **fields), reason), key, None, **fields)
