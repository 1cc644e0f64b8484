"""Hypothesis strategies, and the contract that a game must keep. It needs the `testing` extra."""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cardrules.testing needs Hypothesis: install cardrules with its 'testing' extra, "
        "or run: pip install hypothesis",
        name=error.name,
    ) from error

from cardrules.testing.contract import check_contract
from cardrules.testing.strategies import (
    games,
    house_rules,
    quartet_decks,
    quartet_rules,
    quartet_states,
    trumps_decks,
    trumps_rules,
    trumps_states,
    turns,
)

__all__ = [
    "check_contract",
    "games",
    "house_rules",
    "quartet_decks",
    "quartet_rules",
    "quartet_states",
    "trumps_decks",
    "trumps_rules",
    "trumps_states",
    "turns",
]
