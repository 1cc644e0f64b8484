"""What the table refuses, and how a player is told."""

import json
from typing import Any, Final, TypeAlias

from cardrules.core.errors import CardRulesError, IllegalMoveError, worded
from cardrules.present.words.language import phrase
from cardrules.present.words.sentences import describe
from cardrules.rooms import Room, RoomError

Data: TypeAlias = dict[str, Any]  # a JSON object

# The protocol is older than rooms, and has fewer codes.
_CODES: Final = {
    "bad_number": "bad_form",
    "name_taken": "bad_name",
    "seated": "no_seat",
    "not_started": "stale",
    "game_over": "stale",
    "not_over": "stale",
}


class Refused(CardRulesError):
    """A request was refused. Its `reason` is a key of `[web_refusals]` in the language files."""

    def __init__(self, reason: str, **fields: object) -> None:
        key = f"web_refusals.{reason}"
        super().__init__(phrase(key, None, lang="en", **fields))
        self.reason = reason
        worded(self, key, None, **fields)


def refusal(error: CardRulesError, lang: str = "en", room: Room | None = None) -> Data:
    """The frame that tells of an error, in the room's language if there is a room."""
    has_code = isinstance(error, Refused | RoomError | IllegalMoveError)
    reason = str(error.reason) if has_code else "bad_form"  # type: ignore[attr-defined]
    reason = _CODES.get(reason, reason)
    text = room.describe(error) if room else describe(error, lang=lang)
    return {"type": "refused", "reason": reason, "text": text}


def parse(text: str | bytes) -> object:
    """What a page sent. Text that is no JSON gives `None`, which is refused like any bad value."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
