"""The rules of two card games that share one pack: Quartet and Trumps."""

import importlib as _importlib
from typing import TYPE_CHECKING, Final

from cardrules import quartet, trumps
from cardrules.core.deck import Card, Deck, Stat
from cardrules.core.errors import (
    CardRulesError,
    DeckError,
    IllegalMoveError,
    RecordError,
    Refusal,
    SetupError,
    VariantError,
)
from cardrules.core.house_rules import HouseRule
from cardrules.core.protocols import (
    EarlyEnding,
    Event,
    GameOver,
    Move,
    Outcome,
    SeatOut,
    State,
    TurnPassed,
    View,
)
from cardrules.trumps import rules as _rules

if TYPE_CHECKING:
    from cardrules import adapters, analysis, bots, deduction, present, records, rooms
    from cardrules.analysis import balance, simulate, tournament, trim_deck
    from cardrules.bots import play_out
    from cardrules.core.base import BaseState, BaseView
    from cardrules.core.game import Game, Step
    from cardrules.core.kinds import GameKind, deal, game_kind, game_names, register
    from cardrules.core.variants import variant
    from cardrules.decks import (
        DeckDecision,
        DeckExplanation,
        DeckWarning,
        deck_names,
        explain_deck,
        load_deck,
        save_deck,
    )
    from cardrules.records import dumps, from_data, loads, parse_move, to_data

COMPILED: Final[bool] = not str(_rules.__file__).endswith((".py", ".pyc"))
"""Whether this install has the compiled rules. They behave alike, and play moves faster."""

# These modules, and the names that we offer from them, are loaded on first use.
_ON_FIRST_USE: Final = {
    "adapters": "",
    "analysis": "balance simulate tournament trim_deck",
    "bots": "play_out",
    "core.base": "BaseState BaseView",
    "core.game": "Game Step",
    "core.kinds": "GameKind deal game_kind game_names register",
    "core.variants": "variant",
    "decks": "DeckDecision DeckExplanation DeckWarning deck_names explain_deck load_deck save_deck",
    "deduction": "",
    "present": "",
    "records": "dumps from_data loads parse_move to_data",
    "rooms": "",
}

__all__ = [
    "COMPILED",
    "BaseState",
    "BaseView",
    "Card",
    "CardRulesError",
    "Deck",
    "DeckDecision",
    "DeckError",
    "DeckExplanation",
    "DeckWarning",
    "EarlyEnding",
    "Event",
    "Game",
    "GameKind",
    "GameOver",
    "HouseRule",
    "IllegalMoveError",
    "Move",
    "Outcome",
    "RecordError",
    "Refusal",
    "SeatOut",
    "SetupError",
    "Stat",
    "State",
    "Step",
    "TurnPassed",
    "VariantError",
    "View",
    "adapters",
    "analysis",
    "balance",
    "bots",
    "deal",
    "deck_names",
    "deduction",
    "dumps",
    "explain_deck",
    "from_data",
    "game_kind",
    "game_names",
    "load_deck",
    "loads",
    "parse_move",
    "play_out",
    "present",
    "quartet",
    "records",
    "register",
    "rooms",
    "save_deck",
    "simulate",
    "to_data",
    "tournament",
    "trim_deck",
    "trumps",
    "variant",
]

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        for place, names in _ON_FIRST_USE.items():
            if name == place or name in names.split():
                module = _importlib.import_module(f"cardrules.{place}")
                globals()[name] = module if name == place else getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'cardrules' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
