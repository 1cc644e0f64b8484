"""JSON as text: read strictly and within limits, and written for people to read."""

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
from cardrules.core.protocols import State
from cardrules.decks.parsing import check_size, parse_json
from cardrules.decks.report import MOST_CARDS, MOST_STATS

# A later release may raise a limit, but never lower it.
MOST_BYTES: Final = 64 * 2**20
MOST_DIGITS: Final = 400  # the largest value that a card can have has 309
MOST_SEATS: Final = 1_000
_MOST_HUGE_VALUES: Final = 50_000
_MOST_MOVES: Final = 1_000_000
_MOST_WORK: Final = 100_000_000  # the moves, times what one of them may cost

_LARGEST_EXACT: Final = 2**53  # past it a float no longer tells one whole number from the next


def parse(given: object) -> Node:
    """The data in some JSON, which is text or bytes. Bytes are decoded as `json.loads` would."""
    if not isinstance(given, str | bytes | bytearray):
        raise RecordError(
            f"loads takes a record's text or bytes, such as path.read_bytes(), "
            f"not a {type(given).__name__!r} object"
        )
    try:
        data = given.encode(errors="replace") if isinstance(given, str) else bytes(given)
        check_size(data, MOST_BYTES)
        text = given if isinstance(given, str) else data.decode(json.detect_encoding(data))
        text = text.lstrip("\ufeff")
        return Node(parse_json(text, MOST_BYTES, parse_int=_integer, parse_constant=_Refused))
    except UnicodeDecodeError as error:
        problem = f"byte {error.start:,}: the record is cut off here, or is not saved as UTF-8"
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}, column {error.colno}: {_why_not_json(error)}"
    except ValueError as error:
        problem = f"the record is refused, since {error}"
    raise RecordError(problem)


def _why_not_json(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the record is empty: it should be the text that dumps gave"
    if error.pos == 0:
        return "a record starts with '{': pass the text of a saved game, not a file's name"
    if error.msg == "Extra data":
        return "the record ends here, but more text follows: keep one game to a file"
    return f"this is not JSON ({error.msg.removesuffix(' at')}): the record is cut off or damaged"


@attrs.frozen(repr=False)
class _Refused:
    """Takes the place of `NaN` or a huge number. No field accepts it, so the error says where."""

    what: str

    def __repr__(self) -> str:
        return self.what


def _integer(digits: str) -> int | _Refused:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        return _Refused(f"a value of more than {MOST_DIGITS} digits")
    return int(digits)


def check_heading(
    saved: Node, tag: str, newest: int, fields: Sequence[str], what: str, others: str
) -> None:
    """Refuse a `"type"` other than `tag`, a format other than `newest`, and unknown fields."""
    if saved.mapping().get("type") != tag:
        raise saved.error(f'this is not {what}, which has "type": "{tag}": {others}')
    version = saved["format"].whole()
    if version > newest:
        raise saved["format"].error(
            f"the file has format {checks.quote(version)}, and this release reads "
            f"format {newest}: upgrade cardrules"
        )
    if version != newest:
        raise saved["format"].expected(str(newest))
    saved.only(fields)


# --- Reading the data


@attrs.define
class Node:
    """A piece of data that knows its place, so that an error can name it."""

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
        return self.error(f"expected {what}, not {_in_words(self.value)}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report what the rest of the library objects to as a fault at this place."""
        try:
            yield
        except RecordError:
            raise
        except CardRulesError as error:
            raise self.error(_printable(str(error)[:1_000])) from error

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
                    f"{_in_words(key)} is not one of the fields {checks.listing(keys)}: "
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

    def between(self, least: int, most: int) -> int:
        if not least <= self.whole() <= most:
            raise self.expected(f"a number from {least} to {most}")
        return self.whole()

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


def plain_number(value: object) -> object:
    """`2.0` as `2`, since JSON has one kind of number. Anything else stays."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= _LARGEST_EXACT:
        return int(value)
    return value


def _in_words(value: object) -> str:
    """A value in JSON's words, and short."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str | int | float | _Refused):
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


# --- Limits on the work that a record may ask for


def at_most(most: int, count: int, things: str, where: str) -> None:
    if count > most:
        raise RecordError(f"{where}: there are {count:,} {things}, and the limit is {most:,}")


def check_deck_size(cards: int, stats: int, where: str) -> None:
    at_most(MOST_CARDS, cards, "cards", where)
    at_most(MOST_STATS, stats, "stats", where)


def check_huge_values(deck: Deck, where: str) -> None:
    """Huge integers can be chosen to share one hash, and then ranking them takes quadratic time."""
    values = (value for card in deck for value in card.values.values())
    huge = sum(isinstance(value, int) and abs(value) >= _LARGEST_EXACT for value in values)
    at_most(_MOST_HUGE_VALUES, huge, "whole values of 2**53 or more", where)


def check_move_count(moves: int, state: State) -> None:
    """A move may copy every stack, and a tie compares the seats in pairs."""
    cards, seats = len(state.deck) + state.deck.yellow + state.deck.red, state.players
    most = min(_MOST_MOVES, _MOST_WORK // (cards + seats**2))
    at_most(most, moves, f"moves for {seats:,} seats and {cards:,} cards", "moves")


# --- Writing

_encode: Final = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def lay_out(record: dict[str, object]) -> str:
    """JSON with a line for each move, each stack or hand, and each card of the deck."""
    text = _laid_out(record, "") + "\n"
    parse(text)  # so that nothing is written that is past the limits
    return text


def _laid_out(value: object, indent: str) -> str:
    inner, depth = indent + "  ", len(indent) // 2
    if value and isinstance(value, dict) and depth < 2:
        lines = [f"{_encode(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        opening, closing = "{}"
    elif value and isinstance(value, list) and (depth < 2 or _has_rows(value)):
        lines = list(map(_encode, value))
        opening, closing = "[]"
    else:
        return _encode(value)
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"


def _has_rows(items: list[object]) -> bool:
    return any(item and isinstance(item, dict | list) for item in items)
