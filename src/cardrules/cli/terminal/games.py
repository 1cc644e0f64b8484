"""The display for each game that the command can play."""

from typing import Any, Final

from cardrules import CardRulesError, Game, game_kind
from cardrules.cli.terminal import seating
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.quartet import QuartetDisplay
from cardrules.cli.terminal.screen import Terminal
from cardrules.cli.terminal.trumps import TrumpsDisplay

_DISPLAYS: Final[dict[str, type[Display[Any]]]] = {
    "trumps": TrumpsDisplay,
    "quartet": QuartetDisplay,
}


def display_for(game: Game, out: Terminal, lang: str | None) -> Display[Any]:
    name, lang = game_kind(game).name, lang or seating.language_of(game.tags)
    if name not in _DISPLAYS:
        raise CardRulesError(f"the command shows only {' and '.join(_DISPLAYS)}, not {name}")
    players = seating.seated(game.tags, game.state.players, lang)
    return _DISPLAYS[name](out, game.state.deck, players, lang)
