"""From what a person types to a move. Whether the move is legal is for the game to say."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

import cardrules
from cardrules import DeckError, Move, RecordError, quartet, trumps
from cardrules.cli.display import Display, menu
from cardrules.cli.flags import AnyView
from cardrules.cli.spelling import folded
from cardrules.present import phrase

T = TypeVar("T")


class Ambiguous(Exception):
    """A part of the answer fits several things. The arguments are that part and their names."""


class Answers:
    """Reads the answers of the seat that is to move."""

    def __init__(self, display: Display, view: AnyView) -> None:
        self._display, self._view, self._deck = display, view, view.deck
        self._legal = view.legal_moves()
        self._targets = sorted({m.target for m in self._legal if not isinstance(m, trumps.Call)})

    def command(self, text: str) -> str | None:
        names = ("hint", "help", "undo", "quit")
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
        read = self._in_trumps if isinstance(self._view, trumps.View) else self._in_quartet
        bare = [word for word in words if folded(word) not in fillers]
        # A name may hold a filler, or a comma.
        return read(text.split()) or read(words) or read(bare)

    def seat(self, text: str) -> int | None:
        if text.isdecimal():
            return int(text)
        names = dict(enumerate(self._display.names))
        named = [seat for seat, name in names.items() if folded(name) == folded(text)]
        return named[0] if named else _only(text, {seat: names[seat] for seat in self._targets})

    def _spellings(self, key: str) -> set[str]:
        languages = (self._display.lang, "en")
        return {folded(w) for lang in languages for w in phrase(f"typed.{key}", lang=lang).split()}

    def _in_trumps(self, words: list[str]) -> Sequence[Move]:
        text = " ".join(words)
        if text.isdecimal() and 0 < int(text) <= len(self._legal):
            return [self._legal[int(text) - 1]]
        with suppress(RecordError):
            return [cardrules.parse_move(f"call {text}", self._deck)]
        for penalty in ("yellow", "red"):
            colours = self._spellings(penalty)
            if folded(text) in colours and not self._starts_a_stat(text, penalty):
                return [trumps.Steal(penalty, seat) for seat in self._targets or [0]]
            for colour, player in _halves(words):
                if folded(colour) in colours and (seat := self.seat(player)) is not None:
                    return [trumps.Steal(penalty, seat)]
        if text.isdecimal():
            return []
        stats = self._deck.stats
        key = _only(text, {s.key: s.name for s in stats}) or _only(
            text, {s.key: s.key for s in stats}
        )
        return [] if key is None else [trumps.Call(key)]

    def _starts_a_stat(self, text: str, penalty: str) -> bool:
        """Whether "red" is short for a stat, since the mover has no such card to play."""
        playable = any(isinstance(m, trumps.Steal) and m.penalty == penalty for m in self._legal)
        return not playable and any(
            folded(s.name).startswith(folded(text)) for s in self._deck.stats
        )

    def _in_quartet(self, words: list[str]) -> Sequence[Move]:
        text = " ".join(words)
        for find in (self._card, self._card_in_part):
            if code := find(text):
                return [quartet.Ask(seat, code) for seat in self._targets]
            for card, player in _halves(words):
                if (seat := self.seat(player)) is not None and (code := find(card)):
                    return [quartet.Ask(seat, code)]
        return []

    def _card(self, text: str) -> str | None:
        assert isinstance(self._view, quartet.View)
        numbered = menu(self._view)
        if text.isdecimal() and 0 < int(text) <= len(numbered):
            return numbered[int(text) - 1]
        with suppress(DeckError):
            return self._deck.find(text).code
        return None

    def _card_in_part(self, text: str) -> str | None:
        assert isinstance(self._view, quartet.View)
        # A slip must not cost a turn, so a number, a letter or two, or a player is no card.
        if len(text) < 3 or text.isdecimal() or folded(text) in map(folded, self._display.names):
            return None
        askable = {code: self._display.card_name(code) for code in menu(self._view)}
        every = {card.code: self._display.card_name(card.code) for card in self._deck}
        return _only(text, askable) or _only(text, every)


def _halves(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to cut the words in two: in the order typed, and then the other way round."""
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    yield from cuts
    yield from ((second, first) for first, second in cuts)


def _only(text: str, names: Mapping[T, str]) -> T | None:
    """The one thing whose name starts with the text, or else has a word that does."""
    if not (typed := folded(text)):
        return None
    words = {thing: name.split() for thing, name in names.items()}
    found = [thing for thing, name in names.items() if folded(name).startswith(typed)] or [
        thing
        for thing, name in words.items()
        if any(folded("".join(name[n:])).startswith(typed) for n in range(1, len(name)))
    ]
    if len(found) > 1:
        raise Ambiguous(text, [names[thing] for thing in found])
    return found[0] if found else None
