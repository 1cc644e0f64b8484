"""The text form of a move: its tag, and then each of its fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError, RecordError
from cardrules.core.fields import marks_of
from cardrules.core.finding import spellings
from cardrules.core.moves import Move
from cardrules.core.protocols import State
from cardrules.core.registry import built_in_kinds
from cardrules.records.layouts import layout_of
from cardrules.records.nodes import describe

if TYPE_CHECKING:
    from cardrules import quartet, trumps

_LONGEST_TYPED: Final = 1_000  # forgiving is slow, and nobody types so much


def parse_move(text: str, deck: Deck | None = None) -> trumps.Move | quartet.Move:
    """The move that a text stands for: `call weight`, `steal red 2`, `pick B3` or `ask 1 B3`.

    `parse_move(str(move)) == move`. Whether the move is legal is for `play` to say.

    Args:
        text: The move. Without a deck, all that follows `call` and one space is the stat's key.
        deck: With it, a card, a family or a stat may be given by its name too, and is found as
            forgivingly as [`Deck.find`][cardrules.Deck.find] finds a card.

    Raises:
        RecordError: The text is no move, or the deck has no such card or stat.
    """
    if not isinstance(deck, Deck | None):
        raise RecordError(f"deck must be a Deck, such as state.deck, not {describe(deck)}")
    if not isinstance(text, str):
        raise RecordError(f"a move's text is needed, such as 'ask 1 B3', not {describe(text)}")
    text = checks.text(text, "a move", blank=True, error=RecordError)
    for cls in _built_in_moves():
        words = _words_of(cls)
        if found := re.fullmatch(_typed_form(cls), text, re.IGNORECASE | re.DOTALL):
            typed = zip(words, found.groups(), strict=True)
            move: trumps.Move | quartet.Move = cls(*(word.read(t, deck) for word, t in typed))
            return move
    forms = [
        " ".join([str(layout_of(cls).tag), *(word.shown for word in _words_of(cls))])
        for cls in _built_in_moves()
    ]
    raise RecordError(
        f"{checks.quote(text)} is not a move: write one of {checks.listing(forms)}, "
        f"where a seat is a number"
    )


def legal_move_called(text: str, state: State) -> Move:
    """For a game from outside, which needs no parser: the legal move whose `str` is the text."""
    found = [move for move in state.legal_moves() if str(move) == text]
    if len(found) > 1:
        raise RecordError(f"several moves are written {checks.quote(text)}: each needs its own str")
    if not found:
        legal = checks.listing(map(str, state.legal_moves()), 8) or "none"
        raise RecordError(f"{checks.quote(text)} is not legal here: the legal moves are {legal}")
    return found[0]


def saved_form(cls: type) -> str:
    """A regular expression for a built-in move as a record holds it, for the schema."""
    return " ".join([str(layout_of(cls).tag), *(word.saved for word in _words_of(cls))])


def _built_in_moves() -> list[type[Any]]:
    return [cls for kind in built_in_kinds()[::-1] for cls in kind.moves]


def _words_of(cls: type) -> list[_Word]:
    return [_WORDS[marks_of(hint)[0]] for hint in layout_of(cls).hints.values()]


def _typed_form(cls: type) -> str:
    return rf"(?>\s*){layout_of(cls).tag}{''.join(word.typed for word in _words_of(cls))}(?>\s*)"


def _find_card(text: str, deck: Deck | None) -> str:
    text = text.strip()
    if deck is None:
        return text
    if len(text) > _LONGEST_TYPED:
        raise RecordError(f"{checks.quote(text)} is too long for a card: give its code")
    try:
        return deck.find(text).code
    except DeckError as error:
        raise RecordError(str(error)) from error


def _find_card_or_family(text: str, deck: Deck | None) -> str:
    try:
        return _find_card(text, deck)
    except RecordError:
        assert deck is not None
        if (key := _find_key(text, dict(deck.family_names))) is None:
            raise
        return key


def _find_stat(text: str, deck: Deck | None) -> str:
    if deck is None:
        return text
    names = {stat.key: stat.name for stat in deck.stats}
    if (key := _find_key(text, names)) is None:
        advice = f"call one of {checks.listing(names)}" if names else "the deck has no stats"
        raise RecordError(f"no stat is called {checks.quote(text)}: {advice}")
    return key


def _find_key(text: str, names: dict[str, str]) -> str | None:
    """The one key that is spelt most like the text, or else whose name is."""
    if text in names:
        return text
    for labels in (names.keys(), names.values()) if len(text) <= _LONGEST_TYPED else ():
        for spell in (str.strip, *spellings()):
            wanted = spell(text)
            found = [
                key for key, label in zip(names, labels, strict=True) if spell(label) == wanted
            ]
            if len(found) == 1:
                return found[0]
            if found:
                raise RecordError(
                    f"{checks.quote(text)} could be any of {checks.listing(found)}: "
                    f"give the exact key"
                )
    return None


class _Word(NamedTuple):
    """One field in a move's text."""

    shown: str  # in an error
    saved: str  # a regular expression for what `str(move)` gives
    typed: str  # one for all that is accepted, with the spaces before it
    read: Callable[[str, Deck | None], object]


# By the mark of the field's annotation. A card or a stat takes the rest of the text, and all spaces
# but the first are part of a stat's key.
_WORDS: Final[Mapping[object, _Word]] = {
    "seat": _Word("SEAT", "[0-9]+", r"(?>\s+)(-?[0-9]{1,18})", lambda text, _: int(text)),
    "penalty card": _Word(
        "yellow|red", "(yellow|red)", r"(?>\s+)(yellow|red)", lambda text, _: text.lower()
    ),
    "family card": _Word("CARD", r"\S+", r"(?>\s+)(.+)", _find_card),
    "family card or family": _Word("CARD", r"\S+", r"(?>\s+)(.+)", _find_card_or_family),
    "stat": _Word("STAT", r"[\s\S]*", r"\s((?>\s*).+)", _find_stat),
}
