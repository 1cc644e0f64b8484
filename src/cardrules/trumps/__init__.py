"""Trumps: call a stat, and the best card wins the round."""

from cardrules.trumps.rules.dealing import deal, start
from cardrules.trumps.rules.events import (
    Called,
    CardsWon,
    Ending,
    Event,
    PenaltyTurnedUp,
    RoundPlayed,
    Shown,
    Stole,
    Tied,
)
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.moves import Call, Move, Pick, Steal
from cardrules.trumps.rules.state import State
from cardrules.trumps.rules.view import View

__all__ = [
    "Call",
    "Called",
    "CardsWon",
    "Ending",
    "Event",
    "Move",
    "PenaltyTurnedUp",
    "Pick",
    "RoundPlayed",
    "Rules",
    "Shown",
    "State",
    "Steal",
    "Stole",
    "Tied",
    "View",
    "deal",
    "start",
]
