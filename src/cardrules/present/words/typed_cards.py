"""The card or the family that a person typed in full."""

from contextlib import suppress
from typing import Final

from cardrules.core.errors import DeckError
from cardrules.core.standard_pack import is_standard
from cardrules.present.words.language import phrase
from cardrules.present.words.matching import folded, halves, matches
from cardrules.present.words.sentences import Narrator

_COURT_CARDS: Final = ("11", "12", "13", "14")
_SUITS: Final = str.maketrans("♣♦♥♠", "CDHS", "\ufe0f")  # a phone adds the last to a suit's sign


def cards_called(text: str, the: Narrator) -> list[str]:
    """The card with this code or this whole name, if any.

    A playing card may also be typed as `KS`, `K♠`, `10 of hearts` or `Herz 10`.
    """
    if is_standard(the.deck) and " " not in text:
        text = text.translate(_SUITS)
        text = _ranks_by_letter(the).get(folded(text[:-1]), text[:-1]) + text[-1:]
    with suppress(DeckError):
        return [the.deck.find(text).code]
    return _by_rank_and_suit(text, the) if is_standard(the.deck) else []


def _by_rank_and_suit(text: str, the: Narrator) -> list[str]:
    deck, letters = the.deck, _ranks_by_letter(the)
    for rank, suit in halves(text.split()):
        codes = deck.families.get(letters.get(folded(rank), rank), ())
        if len(found := matches(suit, {code: deck[code].name for code in codes})) == 1:
            return found
    return []


def families_called(text: str, the: Narrator) -> list[str]:
    """The families with this key or this whole name, or else that of a card that is so called."""
    deck, typed = the.deck, folded(text)
    if text in deck.families:
        return [text]
    found = [key for key, name in deck.family_names.items() if folded(name) == typed != folded(key)]
    if " " not in text:  # "1 2" is a family and a seat, and not the family 12
        if is_standard(deck) and (rank := _rank_called(typed, the)):
            return [rank]
        found = [key for key in deck.families if folded(key) == typed] or found
        found = found or [deck[code].family for code in cards_called(text, the)]
    return found or [card.family for card in deck if folded(card.name) == typed][:1]


def _rank_called(typed: str, the: Narrator) -> str | None:
    """By its letter, or by the word on its cards, which the plural may not begin with ("Aas")."""
    ranks = {card.family for card in the.deck if typed in map(folded, card.name.split())}
    return ranks.pop() if len(ranks) == 1 else _ranks_by_letter(the).get(typed)


def _ranks_by_letter(the: Narrator) -> dict[str, str]:
    return {
        folded(letter): rank
        for lang in ("en", the.lang)
        for letter, rank in zip(
            phrase("cards.indices", lang=lang).split(), _COURT_CARDS, strict=False
        )
    }
