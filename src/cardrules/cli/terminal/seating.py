"""Who sits where: from `--players`, and to and from a record's tags."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Final

from cardrules import Game
from cardrules.bots import LEVELS
from cardrules.cli.flags import UsageError, commas, spoken
from cardrules.cli.messages import mistake
from cardrules.core.checks import echo
from cardrules.present import clean_text, phrase
from cardrules.rooms import Room, RoomError, RoomRefusal

_LONGEST_NAME: Final = 24  # so that a row of the table fits the screen


def entries(given: Sequence[str] | None, usual: int) -> tuple[list[str], int]:
    """The names and levels in `--players`, and the number of seats, which may be larger."""
    listed = [entry for text in given or () for entry in commas(_tidy(text).strip(","))]
    if len(listed) == 1 and re.fullmatch("-?[0-9]{1,18}", listed[0]):
        return [], int(listed[0])
    listed = [entry.lower() if entry.lower() in LEVELS else entry for entry in listed]
    return listed, len(listed) if len(listed) > 1 else usual


def tagged(game: Game, listed: Sequence[str], lang: str) -> Game:
    """A new game with its players in its tags. Casual bots fill the seats that are left."""
    trial = Room.from_game(game)
    for name in (entry for entry in listed if entry not in LEVELS):
        fault = RoomRefusal.BAD_NAME if len(name) > _LONGEST_NAME else None
        try:
            trial = trial.sit(name, trial.version)
        except RoomError as error:
            fault = error.reason
        if fault is not None:
            raise mistake(UsageError, fault, name=echo(name), most=_LONGEST_NAME)
    named = dict(enumerate(listed or [phrase("command.player", lang=lang)]))
    seats = {f"seat {seat}": named.get(seat, "casual") for seat in range(game.state.players)}
    return Game(game.state, seats | {"lang": lang})


def language_of(tags: Mapping[str, str]) -> str:
    return spoken(tags.get("lang"))


def room_for(game: Game, lang: str, seed: int | None = None) -> Room:
    """A room with the players in a game's tags, which anyone may have written.

    Whatever is not one of our levels is a person's name, and one that will not do is replaced.
    """
    room = Room.from_game(game, seed=seed, lang=lang, max_moves=None)
    tags = [game.tags.get(f"seat {seat}", "") for seat in range(game.state.players)]
    texts = [_tidy(tag[:200])[:_LONGEST_NAME] for tag in tags]
    for seat, text in enumerate(texts):  # people first, so that a bot never takes their name
        spares = (f"{phrase('command.player', lang=lang)} {n}" for n in count(seat))
        names = chain([text, phrase("words.seat", lang=lang, seat=seat)], spares)
        while text not in LEVELS and room.players[seat] is None:
            with suppress(RoomError):
                room = room.sit(next(names)[-_LONGEST_NAME:], seat, seat=seat)
    for seat, text in enumerate(texts):
        if text in LEVELS:
            room = room.add_bot(text, seat=seat)
    return room


def _tidy(text: str) -> str:
    return " ".join(clean_text(text).split())
