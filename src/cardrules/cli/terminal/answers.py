"""From what a person types to a move. Whether the move is legal is for the game to say."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

import cardrules
from cardrules import Move, RecordError, View
from cardrules.cli.terminal.display import Display
from cardrules.present import phrase
from cardrules.present.words.matching import folded

T = TypeVar("T")
V = TypeVar("V", bound=View)


class Ambiguous(Exception):
    """A part of the answer fits several things. The arguments are that part and their names."""


class Answers(ABC, Generic[V]):
    """Reads the answers of the seat that is to move. Each game has a subclass."""

    def __init__(self, display: Display[V], view: V) -> None:
        self._display, self._view, self._deck = display, view, view.deck
        self._targets = sorted({seat for move in view.legal_moves() for seat in targets_of(move)})

    def command(self, text: str) -> str | None:
        names = ("hint", "help", "undo", "resign", "quit")
        return next((name for name in names if folded(text) in self._spellings(name)), None)

    def moves(self, text: str) -> Sequence[Move]:
        """The move that the text means, if any. If it names no player, there is one for each.

        Raises:
            Ambiguous: It could mean several things.
        """
        words, fillers = text.replace(",", " ").split(), self._spellings("fillers")
        match words:  # the library's own text form, where the seat comes first
            case [verb, seat, _, *_] if verb.lower() == "ask" and seat.isdecimal():
                with suppress(RecordError):
                    return [cardrules.parse_move(text, self._deck)]
        bare = [word for word in words if folded(word) not in fillers]
        # A name may hold a filler, or a comma.
        return self._read(text.split()) or self._read(words) or self._read(bare)

    def seat(self, text: str) -> int | None:
        if text.isdecimal():
            return int(text)
        names = dict(enumerate(self._display.names))
        named = [seat for seat, name in names.items() if folded(name) == folded(text)]
        return (
            named[0] if named else only_match(text, {seat: names[seat] for seat in self._targets})
        )

    def _spellings(self, key: str) -> set[str]:
        languages = (self._display.lang, "en")
        return {folded(w) for lang in languages for w in phrase(f"typed.{key}", lang=lang).split()}

    @abstractmethod
    def _read(self, words: list[str]) -> Sequence[Move]:
        """The moves that some words could mean."""


def targets_of(move: Move) -> list[int]:
    """The seat that a move is against, if it is against any."""
    return [move.target] if hasattr(move, "target") else []


def halves(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to cut the words in two: in the order typed, and then the other way round."""
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    yield from cuts
    yield from ((second, first) for first, second in cuts)


def only_match(text: str, names: Mapping[T, str]) -> T | None:
    """The one thing whose name starts with the text, or else has words that start as its do."""
    if not (typed := folded(text)):
        return None

    def from_a_later_word(name: str) -> bool:
        words = name.split()
        return any(folded("".join(words[n:])).startswith(typed) for n in range(1, len(words)))

    def word_by_word(name: str) -> bool:
        words, parts = map(folded, name.split()), [*map(folded, text.split())]
        return min(map(len, parts)) > 1 and all(any(w.startswith(p) for w in words) for p in parts)

    found: list[T] = []
    for fits in (lambda name: folded(name).startswith(typed), from_a_later_word, word_by_word):
        found = found or [thing for thing, name in names.items() if fits(name)]
    if len(found) > 1:
        raise Ambiguous(text, [names[thing] for thing in found])
    return found[0] if found else None
