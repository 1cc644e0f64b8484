"""Opponents for both games, and what a bot of your own needs."""

from cardrules.bots.levels import LEVELS, beginner, casual, expert
from cardrules.bots.playing import BotError, choose, play_out
from cardrules.bots.turn import Bot, Turn

__all__ = [
    "LEVELS",
    "Bot",
    "BotError",
    "Turn",
    "beginner",
    "casual",
    "choose",
    "expert",
    "play_out",
]
