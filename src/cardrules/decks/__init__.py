"""The built-in decks, and reading and writing deck files."""

from cardrules.decks.loading import explain_deck, load_deck
from cardrules.decks.native import deck_names
from cardrules.decks.report import DeckDecision, DeckExplanation, DeckWarning
from cardrules.decks.saving import save_deck

__all__ = [
    "DeckDecision",
    "DeckExplanation",
    "DeckWarning",
    "deck_names",
    "explain_deck",
    "load_deck",
    "save_deck",
]
