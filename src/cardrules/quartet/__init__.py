"""Quartet: collect families by asking the other seats for cards."""

from cardrules.quartet.house_rules import Rules
from cardrules.quartet.moves import Ask, Asked, Drew, Ending, Event, Gave, Laid, LuckyDraw, Move
from cardrules.quartet.state import State, View, deal, start

__all__ = [
    "Ask",
    "Asked",
    "Drew",
    "Ending",
    "Event",
    "Gave",
    "Laid",
    "LuckyDraw",
    "Move",
    "Rules",
    "State",
    "View",
    "deal",
    "start",
]
