"""Who sits where: from `--players`, and to and from a record's tags."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Final, NamedTuple

from cardrules.bots import LEVELS
from cardrules.cli.flags import UsageError, commas, spoken
from cardrules.cli.terminal.spelling import folded
from cardrules.present import clean_text, phrase

_LONGEST_NAME: Final = 24


class Player(NamedTuple):
    name: str
    level: str | None  # a person has none


def entries(given: Sequence[str] | None, usual: int) -> tuple[list[str], int]:
    """The names and levels in `--players`, and the number of seats, which may be larger."""
    listed = [entry for text in given or () for entry in commas(_tidy(text).strip(","))]
    if len(listed) == 1 and re.fullmatch("-?[0-9]{1,18}", listed[0]):
        return [], int(listed[0])
    listed = [entry.lower() if entry.lower() in LEVELS else entry for entry in listed]
    return listed, len(listed) if len(listed) > 1 else usual


def new_tags(listed: Sequence[str], seats: int, lang: str) -> dict[str, str]:
    """The tags of a new game. Casual bots fill the seats that are left."""
    taken: set[str] = set()
    for name in (entry for entry in listed if entry not in LEVELS):
        if fault := _fault(name, taken):
            raise UsageError(f"--players: {name[:40]!r} {fault}")
        taken.add(folded(name))
    named = dict(enumerate(listed or [phrase("command.player", lang=lang)]))
    return {f"seat {seat}": named.get(seat, "casual") for seat in range(seats)} | {"lang": lang}


def language_of(tags: Mapping[str, str]) -> str:
    return spoken(tags["lang"][:40] if "lang" in tags else None)


def seated(tags: Mapping[str, str], seats: int, lang: str) -> list[Player]:
    """The players in a record's tags, which anyone may have written.

    Whatever is not one of our levels is a person's name, and one that will not do is replaced.
    """
    texts = [_tidy(tags.get(f"seat {seat}", "")[:200])[:_LONGEST_NAME] for seat in range(seats)]
    players: dict[int, Player] = {}
    taken: set[str] = set()

    def sit(seat: int, wishes: Iterable[str], level: str | None) -> None:
        spares = (f"{phrase('command.player', lang=lang)} {n}" for n in count(seat))
        name = next(name for name in chain(wishes, spares) if not _fault(name, taken))
        players[seat] = Player(name, level)
        taken.add(folded(name))

    for seat, text in enumerate(texts):  # people first, so that a bot never takes their name
        if text not in LEVELS:
            sit(seat, [text, phrase("words.seat", lang=lang, seat=seat)], None)
    for seat, text in enumerate(texts):
        if text in LEVELS:
            names = phrase("command.bot_names", lang=lang).split()
            sit(seat, [*names, phrase("command.bot", lang=lang, seat=seat)], text)
    return [players[seat] for seat in range(seats)]


def _tidy(text: str) -> str:
    return " ".join(clean_text(text).split())


def _fault(name: str, taken: set[str]) -> str | None:
    if not folded(name):
        return "is empty: give a name or a bot's level for each seat"
    if folded(name).isdecimal():
        return "is a number: give either the number of seats alone, or a name or a level for each"
    if len(name) > _LONGEST_NAME:
        return f"is too long: a name can have {_LONGEST_NAME} letters"
    if folded(name) in taken:
        return "is there twice: give each person a different name"
    return None
