"""Trumps: call a stat, and the best card wins the round."""

from cardrules.trumps.house_rules import Rules
from cardrules.trumps.moves import (
    Call,
    Called,
    CardsWon,
    Ending,
    Event,
    Move,
    PenaltyTurnedUp,
    Pick,
    RoundPlayed,
    Shown,
    Steal,
    Stole,
    Tied,
)
from cardrules.trumps.state import State, View, deal, start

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
