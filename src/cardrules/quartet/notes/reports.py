"""What can be reported, what may be awaited, and the sentences about both."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Literal, TypeAlias, final

import attrs

from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, worded
from cardrules.present.words.sentences import Narrator, describe
from cardrules.quartet import Asked, Gave, Laid


@attrs.frozen
class Drawn:
    """Cards that were seen as they were drawn: one's own, or another seat's lucky one."""

    seat: int
    cards: tuple[str, ...]


Report: TypeAlias = Asked | Gave | Drawn | Laid
_Names: TypeAlias = Sequence[str | None] | None


@final
@attrs.frozen
class Awaited:
    """Something that must have happened, and has to be reported before the next ask.

    Attributes:
        report: The method of `Notes` to call, or `None` if either `drew` or `laid` may be due.
        seat: Who gave, drew or laid, if that is certain.
        family: The key of the family that was given or laid, if that is certain.
    """

    report: Literal["gave", "drew", "laid"] | None
    seat: int | None = None
    family: str | None = None


class ReportError(CardRulesError):
    """Notes refuse a report, or cannot answer yet. `present.describe` translates it.

    Attributes:
        contradicts: The numbers, from 1, of earlier reports that rule this one out together.
    """

    contradicts: tuple[int, ...] = ()


class Sentence:
    """A message, by default of the table `notes`, with seats and cards yet to be named."""

    def __init__(self, key: str, count: int | None = None, /, **fields: Any) -> None:
        self.key, self.count, self.fields = key, count, fields

    def __call__(self, the: Narrator) -> str:
        fields = {name: _named(name, value, the) for name, value in self.fields.items()}
        return the.say(self.key if "." in self.key else f"notes.{self.key}", self.count, **fields)


def _named(field: str, value: Any, the: Narrator) -> object:
    match field:
        case "seat" | "target":
            return the.seat(value)
        case "card":
            return the.card(value)
        case "cards":
            return the.listing(map(the.card, value))
        case "family":
            return the.family(value)
    return value


def refusal(the: Narrator, *sentences: Sentence, contradicts: Iterable[int] = ()) -> ReportError:
    """An error whose own message is in English, like any other's."""
    text = partial(_paragraph, sentences, the.deck, the._names)
    error = worded(ReportError(), "notes.refusal", sentences=text)
    error.args, error.contradicts = (describe(error),), tuple(contradicts)
    return error


def _paragraph(
    sentences: Iterable[Sentence], deck: Deck, own_names: _Names, names: _Names, lang: str
) -> str:
    the = Narrator(deck, names=names or own_names, lang=lang)
    return " ".join(sentence(the) for sentence in sentences)


def question(awaited: Awaited, own_seat: int) -> Sentence:
    match awaited:
        case Awaited("gave", seat):
            return Sentence("awaits_gave", seat=seat)
        case Awaited("drew", seat):
            return Sentence("awaits_drew" if seat == own_seat else "awaits_lucky", seat=seat)
        case Awaited("laid", int(seat), str(family)):
            return Sentence("awaits_laid", seat=seat, family=family)
        case Awaited("laid", int(seat)):
            return Sentence("awaits_some_quartet", seat=seat)
    return Sentence("awaits_something")
