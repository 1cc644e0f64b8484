"""How bots compare, whether a deck makes a good game, and a fair pack."""

from cardrules.analysis.balancing import balance
from cardrules.analysis.merits import AlikeStats, CardStrength
from cardrules.analysis.report import BalanceReport
from cardrules.analysis.results import Results, Share
from cardrules.analysis.simulation import simulate
from cardrules.analysis.standings import Forfeit, Standing, Standings
from cardrules.analysis.tournaments import tournament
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
