"""Trumps: call a stat, and the best card wins the round."""

from cardrules.trumps.rules.dealing import deal, start
from cardrules.trumps.rules.events import (
    CardsWon,
    Ending,
    Event,
    PenaltyTurnedUp,
    RoundPlayed,
    Stole,
    Tied,
)
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.moves import Call, Move, Steal
from cardrules.trumps.rules.state import State
from cardrules.trumps.rules.view import View

__all__ = [
    "Call",
    "CardsWon",
    "Ending",
    "Event",
    "Move",
    "PenaltyTurnedUp",
    "RoundPlayed",
    "Rules",
    "State",
    "Steal",
    "Stole",
    "Tied",
    "View",
    "deal",
    "start",
]
