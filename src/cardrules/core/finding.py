"""Finding a card from what a person typed."""

import difflib
from collections.abc import Callable, Sequence
from typing import Final

from cardrules.core.card import Card
from cardrules.core.checks import quote
from cardrules.core.errors import DeckError
from cardrules.core.text import fold, fold_to_latin

# A Greek capital is typed as the Latin one that looks like it, or else as the one on its key.
_BY_LOOK: Final = str.maketrans("αβεζηικμνορτυχ", "abezhikmnoptyx")
_BY_KEY: Final = str.maketrans("αβγδεζηθικλμνξοπρστυφχψω", "abgdezhuiklmnjoprstyfxcv")
_NEAREST: Final = 5


def spellings() -> list[Callable[[str], str]]:
    """Ways to compare text, from the strictest to the most forgiving."""
    return [
        str,
        fold,
        lambda text: fold(text).translate(_BY_LOOK),
        lambda text: fold(text).translate(_BY_KEY),
        fold_to_latin,
    ]


def find_card(cards: Sequence[Card], text: str) -> Card:
    """The one card whose code, or else whose name, is spelt most like the text."""
    for labels in ([card.code for card in cards], [card.name for card in cards]):
        for spell in spellings():
            wanted = spell(text)
            found = [c for c, label in zip(cards, labels, strict=True) if spell(label) == wanted]
            if len(found) == 1:
                return found[0]
            if found:
                raise DeckError(f"{quote(text)} could be {_either(found)}: give the exact code")
    if nearest := _nearest(cards, fold(text)):
        raise DeckError(f"no card is called {quote(text)}: did you mean {_either(nearest)}?")
    raise DeckError(
        f"no card is called {quote(text)}: give a code or a name, such as {_either(cards[:1])}"
    )


def _nearest(cards: Sequence[Card], typed: str) -> list[Card]:
    by_label = {fold(label): card for card in reversed(cards) for label in (card.name, card.code)}
    close = difflib.get_close_matches(typed[:100], by_label, n=_NEAREST, cutoff=0.5)
    named = [card for card in cards if len(typed) > 2 and typed in fold(card.name)]
    return named or list(dict.fromkeys(by_label[label] for label in close))


def _either(cards: Sequence[Card]) -> str:
    shown = " or ".join(f"{card.code} ({quote(card.name)})" for card in cards[:_NEAREST])
    return shown + (f" or {len(cards) - _NEAREST} more" if len(cards) > _NEAREST else "")
