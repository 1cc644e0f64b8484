"""The three levels. The built-in games have all three, under every house rule."""

from collections.abc import Mapping
from typing import Final

from cardrules.bots.turn import Bot, Turn
from cardrules.core.errors import SetupError
from cardrules.core.frozenmap import FrozenMap
from cardrules.core.kinds import part_of
from cardrules.core.moves import Move
from cardrules.core.protocols import View
from cardrules.core.registry import owner_of, unknown


def beginner(turn: Turn[View]) -> Move:
    """Play any legal move, in any game."""
    _check_turn(turn)
    return turn.rng.choice(turn.view.legal_moves())


def casual(turn: Turn[View]) -> Move:
    """Play like a relaxed person with a short memory."""
    return _by_the_games_own_bot("casual", turn)


def expert(turn: Turn[View]) -> Move:
    """Play as well as it can, from all that the seat can deduce."""
    return _by_the_games_own_bot("expert", turn)


LEVELS: Final[Mapping[str, Bot[View]]] = FrozenMap(
    {"beginner": beginner, "casual": casual, "expert": expert}
)
"""Each bot by its name, the weakest first."""


def _by_the_games_own_bot(level: str, turn: Turn[View]) -> Move:
    _check_turn(turn)
    kind = owner_of(turn.view)
    if kind is None:
        raise unknown(turn.view, f"bots.beginner plays any game, but bots.{level} needs a view")
    move: Move = part_of(kind, level, f"bots.{level}")(turn)
    return move


def _check_turn(turn: object) -> None:
    if not isinstance(turn, Turn):
        raise SetupError(
            f"a bot takes a Turn, not a {type(turn).__name__!r} object: "
            f"use bots.choose(bot, game), or bot(bots.Turn(view))"
        )
