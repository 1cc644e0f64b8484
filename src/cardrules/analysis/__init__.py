"""How bots compare, whether a deck makes a good game, and a fair pack."""

from cardrules.analysis.balancing import AlikeStats, BalanceReport, CardStrength, balance
from cardrules.analysis.matches import (
    Forfeit,
    Results,
    Share,
    Standing,
    Standings,
    simulate,
    tournament,
)
from cardrules.analysis.trimming import trim_deck

__all__ = [
    "AlikeStats",
    "BalanceReport",
    "CardStrength",
    "Forfeit",
    "Results",
    "Share",
    "Standing",
    "Standings",
    "balance",
    "simulate",
    "tournament",
    "trim_deck",
]
