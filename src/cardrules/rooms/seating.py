"""Who sits where, and under what name."""

from __future__ import annotations

import unicodedata
from itertools import chain, count
from typing import Final, TypeAlias, final

import attrs

from cardrules.core import checks
from cardrules.core.errors import SetupError
from cardrules.core.text import clean_text, fold
from cardrules.present.words.language import phrase
from cardrules.rooms.errors import RoomRefusal, refused

Key: TypeAlias = str | int
Names: TypeAlias = tuple[str | None, ...]

LONGEST_NAME: Final = 32


@final
@attrs.frozen
class Player:
    """Who has a seat.

    Attributes:
        name: One line of text.
        person: Whether the seat is a person's.
        bot: The name of the bot that moves for it, if one does. For a person, that is a stand-in.
    """

    name: str
    person: bool = True
    bot: str | None = None


def checked_name(given: str, taken: Names) -> str:
    """A name by which the others can tell this player, in a typed move too."""
    if not isinstance(given, str):
        raise SetupError(f"a name must be text, not {checks.quote(given)}")
    name = " ".join(clean_text(given).split())
    shows = any(unicodedata.category(letter)[0] not in "CMZ" for letter in name)
    if not shows or fold(name).isdecimal() or len(name) > LONGEST_NAME:
        raise refused(RoomRefusal.BAD_NAME, most=LONGEST_NAME)
    if _is_taken(name, taken):
        raise refused(RoomRefusal.NAME_TAKEN, name=name)
    return name


def checked_key(key: object) -> Key:
    number = checks.as_integer(key)
    if number is None:
        return checks.text(key, "a key, unless it is a whole number,", error=SetupError)
    return number


def name_for_a_bot(seat: int, taken: Names, lang: str) -> str:
    numbered = (phrase("room.bot", lang=lang, seat=number) for number in count(seat))
    names = chain(phrase("room.bot_names", lang=lang).split(), numbered)
    return next(name for name in names if not _is_taken(name, taken))


def _is_taken(name: str, taken: Names) -> bool:
    return any(other is not None and fold(other) == fold(name) for other in taken)
