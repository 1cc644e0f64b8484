"""A piece of plain data that knows where it stands, so that an error can say so."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, RecordError
from cardrules.core.kinds import GameKind

LARGEST_EXACT: Final = 2**53  # past it a float no longer tells one whole number from the next
_LONGEST_MESSAGE: Final = 1_000


def plain_number(value: object) -> object:
    """`2.0` as `2`, since JSON has one kind of number. Anything else stays."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= LARGEST_EXACT:
        return int(value)
    return value


def describe(value: object) -> str:
    """A value in JSON's words, and short."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str | int | float):
        return checks.quote(value)
    if isinstance(value, list | tuple):
        return "a list"
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__!r} object"


def excerpt(data: object) -> str:
    """The start of some data of our own, as JSON."""
    text = json.dumps(data, ensure_ascii=False)
    return _printable(text if len(text) <= 200 else f"{text[:200]}...")


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@attrs.define
class Node:
    value: object
    deck: Deck | None = None  # what cards, stats and families are checked against
    path: tuple[str | int, ...] = ()
    game: GameKind | None = None  # whose ending is meant, where two games have one of that name

    @property
    def where(self) -> str:
        """Such as `start.stacks[1][4]`."""
        steps = (
            f".{key}"
            if isinstance(key, str) and key.isidentifier() and len(key) < 40
            else f"[{checks.quote(key)}]"
            for key in self.path
        )
        return "".join(steps).removeprefix(".") or "the top level"

    def error(self, problem: str) -> RecordError:
        return RecordError(f"{self.where}: {problem}")

    def expected(self, what: str) -> RecordError:
        return self.error(f"expected {what}, not {describe(self.value)}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report what the rest of the library objects to as a fault at this place."""
        try:
            yield
        except RecordError:
            raise
        except CardRulesError as error:
            raise self.error(_printable(str(error)[:_LONGEST_MESSAGE])) from error

    def child(self, key: str | int, value: object) -> Node:
        return Node(value, self.deck, (*self.path, key), self.game)

    def __getitem__(self, key: str) -> Node:
        mapping = self.mapping()
        if key not in mapping:
            raise self.error(f"the field {key!r} is missing")
        return self.child(key, mapping[key])

    def mapping(self) -> Mapping[str, object]:
        if not isinstance(self.value, Mapping):
            raise self.expected("an object")
        return self.value

    def only(self, keys: Collection[str]) -> None:
        """Refuse any other field, since to skip one could be to play a different game."""
        for key in self.mapping():
            if key not in keys:
                raise self.error(
                    f"{describe(key)} is not one of the fields {checks.listing(keys)}: "
                    f"mend it, or upgrade cardrules if a later release wrote it"
                )

    def sequence(self) -> Sequence[object]:
        if not isinstance(self.value, list | tuple):
            raise self.expected("a list")
        return self.value

    def items(self) -> Iterator[Node]:
        return (self.child(index, item) for index, item in enumerate(self.sequence()))

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.expected("text")
        try:
            return self.value.encode().decode()
        except UnicodeEncodeError:
            raise self.expected("valid Unicode") from None

    def whole(self) -> int:
        number = checks.as_integer(plain_number(self.value))
        if number is None or number < 0:
            raise self.expected("a whole number from 0 up")
        return number

    def integer(self) -> int:
        number = checks.as_integer(plain_number(self.value))
        if number is None:
            raise self.expected("a whole number")
        return number

    def number(self) -> float:
        if isinstance(self.value, bool) or not isinstance(self.value, int | float):
            raise self.expected("a number")
        return self.value

    def nothing(self) -> None:
        if self.value is not None:
            raise self.expected("null")

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.expected("true or false")
        return self.value

    def one_of(self, options: Collection[str]) -> str:
        if not isinstance(self.value, str) or self.value not in options:
            some = "one of " if len(options) > 1 else ""
            raise self.expected(some + (checks.listing(options) or "nothing"))
        return self.text()
