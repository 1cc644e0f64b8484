"""What a seat can know, from its own views and the public events alone."""

from __future__ import annotations

from typing import TypeAlias, overload

from cardrules import quartet, trumps
from cardrules.core import checks
from cardrules.core.errors import SetupError
from cardrules.core.game import Game
from cardrules.core.protocols import State, View
from cardrules.core.turn import first_knowledge, seen_by
from cardrules.quartet.knowledge import QuartetKnowledge
from cardrules.quartet.notes import Awaited, Notes, ReportError
from cardrules.trumps.knowledge import TrumpsKnowledge

__all__ = [
    "Awaited",
    "Knowledge",
    "Notes",
    "QuartetKnowledge",
    "ReportError",
    "TrumpsKnowledge",
    "knowledge",
    "start",
]

Knowledge: TypeAlias = QuartetKnowledge | TrumpsKnowledge
"""What a seat knows of either game."""


@overload
def start(view: trumps.View) -> TrumpsKnowledge: ...
@overload
def start(view: quartet.View) -> QuartetKnowledge: ...
@overload
def start(view: View) -> Knowledge: ...
def start(view: View) -> Knowledge:
    """What a seat or a spectator knows from one view, at the deal or at any later moment.

    Raises:
        SetupError: It is not a view, or its game has no deduction.
    """
    return first_knowledge(view)


@overload
def knowledge(game: Game[trumps.State], seat: int | None) -> TrumpsKnowledge: ...
@overload
def knowledge(game: Game[quartet.State], seat: int | None) -> QuartetKnowledge: ...
@overload
def knowledge(game: Game[State], seat: int | None) -> Knowledge: ...
def knowledge(game: Game[State], seat: int | None) -> Knowledge:
    """What a seat knows after seeing every move of a game. `None` is a spectator.

    Asked again some moves later, it follows the new moves only.

    Raises:
        SetupError: There is no such seat, or the game has no deduction.
    """
    if not isinstance(game, Game):
        raise SetupError(
            f"knowledge needs a Game, not a {type(game).__name__!r} object: "
            f"for a single view, use deduction.start(view)"
        )
    if seat is not None:
        seat = checks.viewer(seat, game.state.players)
    return seen_by(game, seat).knowledge()
