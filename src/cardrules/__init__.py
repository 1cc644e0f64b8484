"""The rules of two card games that share one pack: Quartet and Trumps."""

from typing import TYPE_CHECKING

from cardrules import quartet, trumps
from cardrules.core.compiling import COMPILED
from cardrules.core.deck import Card, Deck, Stat
from cardrules.core.errors import (
    CardRulesError,
    DeckError,
    IllegalMoveError,
    RecordError,
    Refusal,
    SetupError,
)
from cardrules.core.house_rules import HouseRule
from cardrules.core.lazy import on_first_use as _on_first_use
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

if TYPE_CHECKING:
    from cardrules import adapters, analysis, bots, deduction, present, records, rooms
    from cardrules.analysis import balance, simulate, tournament, trim_deck
    from cardrules.bots import play_out
    from cardrules.core.game import Game, Step
    from cardrules.core.kinds import GameKind, deal, game_kind, game_names, register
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

# Loaded on first use, to keep `import cardrules` quick: each name, and the module that has it.
_LAZY = {
    "Game": "core.game",
    "Step": "core.game",
    "GameKind": "core.kinds",
    "deal": "core.kinds",
    "game_kind": "core.kinds",
    "game_names": "core.kinds",
    "register": "core.kinds",
    "DeckDecision": "decks",
    "DeckExplanation": "decks",
    "DeckWarning": "decks",
    "deck_names": "decks",
    "explain_deck": "decks",
    "load_deck": "decks",
    "save_deck": "decks",
    "dumps": "records",
    "from_data": "records",
    "loads": "records",
    "parse_move": "records",
    "to_data": "records",
    "deduction": "deduction",
    "bots": "bots",
    "play_out": "bots",
    "adapters": "adapters",
    "analysis": "analysis",
    "balance": "analysis",
    "simulate": "analysis",
    "tournament": "analysis",
    "trim_deck": "analysis",
    "present": "present",
    "records": "records",
    "rooms": "rooms",
}

__all__ = [
    "COMPILED",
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
]

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a misspelt name
    __getattr__, __dir__ = _on_first_use(__name__, _LAZY)
