"""Quartet: collect families by asking the other seats for cards."""

from cardrules.quartet.rules.dealing import deal, start
from cardrules.quartet.rules.events import Asked, Drew, Ending, Event, Gave, Laid, LuckyDraw
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.moves import Ask, Move
from cardrules.quartet.rules.state import State
from cardrules.quartet.rules.view import View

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
