"""The display for each game that the command can play."""

from typing import Any, Final

from cardrules import CardRulesError, Game, game_kind
from cardrules.cli.messages import mistake
from cardrules.cli.terminal import seating
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.quartet import QuartetDisplay
from cardrules.cli.terminal.screen import Terminal
from cardrules.cli.terminal.trumps import TrumpsDisplay
from cardrules.rooms import Room

_DISPLAYS: Final[dict[str, type[Display[Any]]]] = {
    "trumps": TrumpsDisplay,
    "quartet": QuartetDisplay,
}


def table_for(
    game: Game, out: Terminal, lang: str, seed: int | None = None
) -> tuple[Room, Display[Any]]:
    """A room with the game's players in it, and what shows it."""
    if (name := game_kind(game).name) not in _DISPLAYS:
        raise mistake(CardRulesError, "cannot_show", game=name)
    room = seating.room_for(game, lang, seed)
    return room, _DISPLAYS[name](out, room)
