"""JSON as text: read strictly and within limits, and written for people to read."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final, TypeVar

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, RecordError
from cardrules.core.kinds import GameKind
from cardrules.decks.parsing import check_size, parse_json

T = TypeVar("T")

# A later release may raise a limit, but never lower it.
MOST_BYTES: Final = 64 * 2**20
MOST_DIGITS: Final = 400  # the largest value that a card can have has 309
MOST_SEATS: Final = 1_000
TOO_LARGE: Final = 10**MOST_DIGITS

LARGEST_EXACT: Final = 2**53  # past it a float no longer tells one whole number from the next


def parse(given: object) -> Node:
    """The data in some JSON, which is text or bytes. Bytes are decoded as `json.loads` would."""
    if not isinstance(given, str | bytes | bytearray):
        wanted = "loads takes a record's text or bytes, such as path.read_bytes()"
        raise RecordError(f"{wanted}, not {_in_words(given)}")
    try:
        data = given.encode(errors="replace") if isinstance(given, str) else bytes(given)
        check_size(data, MOST_BYTES)
        text = given if isinstance(given, str) else data.decode(json.detect_encoding(data))
        # The parser cannot tell a hook where it is, so these hooks leave each fault in the data.
        hooks = {"object_pairs_hook": _object, "parse_int": _integer, "parse_constant": _Refused}
        return Node(parse_json(text.lstrip("\ufeff"), MOST_BYTES, **hooks))
    except UnicodeDecodeError as error:
        problem = f"byte {error.start:,}: the record is cut off here, or is not saved as UTF-8"
    except json.JSONDecodeError as error:
        why = "it is cut off or damaged" if error.pos else "pass a file's text, and not its name"
        what = error.msg.removesuffix(" at").removesuffix(" starting")
        problem = f"line {error.lineno}, column {error.colno}: this is not JSON ({what}): {why}"
    except ValueError as error:
        problem = f"the record is refused, since {error}"
    raise RecordError(problem)


@attrs.frozen(repr=False)
class _Refused:
    """Takes the place of a faulty value. No field accepts it, so the error says where it is."""

    what: str

    def __repr__(self) -> str:
        return self.what


def _object(pairs: list[tuple[str, object]]) -> dict[str, object] | _Refused:
    if len(found := dict(pairs)) == len(pairs):
        return found
    [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
    return _Refused(f"one that has {checks.quote(key)} twice")


def _integer(digits: str) -> int | _Refused:
    too_long = len(digits.lstrip("-")) > MOST_DIGITS
    return _Refused(f"a value of more than {MOST_DIGITS} digits") if too_long else int(digits)


def check_heading(
    saved: Node, tag: str, newest: int, fields: Sequence[str], what: str, others: str
) -> None:
    """Refuse a `"type"` other than `tag`, a format other than `newest`, and unknown fields."""
    if saved.mapping().get("type") != tag:
        raise saved.error(f'this is not {what}, which has "type": "{tag}": {others}')
    if (version := saved["format"].whole()) != newest:
        problem = f"the file has format {checks.quote(version)}, and this release reads {newest}"
        raise saved["format"].error(f"{problem}: upgrade cardrules if a later release wrote it")
    saved.only(fields)


def at_most(most: int, count: int, things: str, where: str) -> None:
    if count > most:
        raise RecordError(f"{where}: there are {count:,} {things}, and the limit is {most:,}")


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
        where = ""
        for key in self.path:
            is_name = isinstance(key, str) and key.isidentifier() and len(key) < 40
            where += f".{key}" if is_name else f"[{checks.quote(key)}]"
        return where.removeprefix(".") or "the top level"

    def error(self, problem: str) -> RecordError:
        """The problem may quote a stranger's text, so it is cut short and made safe to print."""
        printable = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in problem[:1_500])
        return RecordError(f"{self.where}: {printable}")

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
            raise self.error(str(error)) from error

    def __getitem__(self, key: str) -> Node:
        if key not in (mapping := self.mapping()):
            raise self.error(f"the field {key!r} is missing")
        return Node(mapping[key], self.deck, (*self.path, key), self.game)

    def items(self) -> Iterator[Node]:
        for index, item in enumerate(self.sequence()):
            yield Node(item, self.deck, (*self.path, index), self.game)

    def only(self, keys: Collection[str]) -> None:
        """Refuse any other field, since to skip one could be to play a different game."""
        for key in self.mapping():
            if key not in keys:
                problem = f"{_in_words(key)} is not one of the fields {checks.listing(keys)}"
                raise self.error(f"{problem}: upgrade cardrules if a later release wrote it")

    def mapping(self) -> Mapping[str, object]:
        if not isinstance(self.value, Mapping):
            raise self.expected("an object")
        return self.value

    def sequence(self) -> Sequence[object]:
        if not isinstance(self.value, list | tuple):
            raise self.expected("a list")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.expected("text")
        try:
            return self.value.encode().decode()
        except UnicodeEncodeError:
            raise self.expected("valid Unicode") from None

    def whole(self, *, signed: bool = False) -> int:
        number = checks.as_integer(plain_number(self.value))
        if number is None or (number < 0 and not signed):
            raise self.expected("a whole number" if signed else "a whole number from 0 up")
        if abs(number) >= TOO_LARGE:
            raise self.error(f"a number can have at most {MOST_DIGITS} digits")
        return number

    def between(self, least: int, most: int) -> int:
        if not least <= self.whole() <= most:
            raise self.expected(f"a number from {least} to {most}")
        return self.whole()

    def number(self) -> float:
        if isinstance(self.value, bool) or not isinstance(self.value, int | float):
            raise self.expected("a number")
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.expected("true or false")
        return self.value

    def one_of(self, options: Collection[T]) -> T:
        if self.value not in list(options):  # a list, since the value may have no hash
            some = "one of " if len(options) > 1 else ""
            raise self.expected(some + (checks.listing(options) or "nothing"))
        return self.value


def plain_number(value: object) -> object:
    """`2.0` as `2`, since JSON has one kind of number. Anything else stays."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= LARGEST_EXACT:
        return int(value)
    return value


def _in_words(value: object) -> str:
    """A value in JSON's words. What a list or an object holds is not shown: it may be a hand."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str | int | float | _Refused):
        return checks.quote(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"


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
