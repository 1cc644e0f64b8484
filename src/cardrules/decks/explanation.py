"""What `explain_deck` gives, and its text."""

from typing import Final

import attrs

from cardrules.core.checks import quote
from cardrules.core.deck import Deck
from cardrules.core.text import clean_text
from cardrules.decks.report import DeckDecision

_WORDING: Final = {
    "format": "{} format",
    "encoding": "encoding {}",
    "separator": "separator {quoted}",
    "sheet": "sheet {quoted}",
    "codes": "codes {}",
    "mark": "decimal mark {quoted}",
    "unit": "unit {quoted}",
    "arrow": "{}est wins",
}


@attrs.frozen(repr=False)
class DeckExplanation:
    """How a deck was read. `print` shows it all.

    Attributes:
        deck: What `load_deck` gives.
        decisions: Each choice that was made, in the order of making.
        warnings: What `load_deck` warns of.
    """

    deck: Deck
    decisions: tuple[DeckDecision, ...]
    warnings: tuple[str, ...]

    def __str__(self) -> str:
        by_place: dict[str, list[str]] = {"": []}
        for decision in self.decisions:
            if decision.choice:  # that a stat has no unit goes without saying
                by_place.setdefault(decision.place, []).append(_sentence(decision))
        lines = []
        for place, sentences in by_place.items():
            lines += [place or f"How {quote(self.deck.name)} was read", *sentences]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        return "\n".join(map(clean_text, lines))

    __repr__ = __str__


def _sentence(decision: DeckDecision) -> str:
    wording = _WORDING.get(decision.topic, "{}")
    choice = wording.format(decision.choice, quoted=quote(decision.choice))
    change = f". To change that: {decision.option}" if decision.option else ""
    return f"  {choice}: {decision.reason}{change}"
