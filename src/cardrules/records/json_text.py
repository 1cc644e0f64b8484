"""JSON as text: read strictly and at a bounded cost, and written for people to read."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter
from typing import Final

import attrs

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError, RecordError
from cardrules.core.kinds import GameKind

# --- A piece of plain data that knows where it stands, so that an error can say so.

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


# --- How much a stranger's record may ask of us. A later release may raise a limit, never lower
# it.

MOST_BYTES: Final = 64 * 2**20
MOST_DEPTH: Final = 20
MOST_CONTAINERS: Final = 100_000  # in memory, an empty list is twenty times the size of its text
MOST_VALUES: Final = 4_000_000
MOST_DIGITS: Final = 400  # the largest value that a card can have has 309
MOST_CARDS: Final = 10_000
MOST_STATS: Final = 200
MOST_HUGE_VALUES: Final = 50_000
MOST_SEATS: Final = 1_000
MOST_MOVES: Final = 1_000_000
MOST_WORK: Final = 100_000_000


def at_most(most: int, count: int, things: str, where: str) -> None:
    if count > most:
        raise RecordError(f"{where}: there are {count:,} {things}, and the limit is {most:,}")


def check_bytes(count: int) -> None:
    if count > MOST_BYTES:
        raise RecordError(
            f"a record can be at most {MOST_BYTES // 2**20} MB, and this one is larger"
        )


def check_deck(cards: int, stats: int, where: str) -> None:
    at_most(MOST_CARDS, cards, "cards", where)
    at_most(MOST_STATS, stats, "stats", where)


def check_values(deck: Deck, where: str) -> None:
    """Huge integers can be chosen to share one hash, and then ranking them takes quadratic time."""
    values = (value for card in deck for value in card.values.values())
    huge = sum(isinstance(value, int) and abs(value) >= LARGEST_EXACT for value in values)
    at_most(MOST_HUGE_VALUES, huge, "whole values of 2**53 or more", where)


def check_moves(moves: int, deck: Deck, players: int) -> None:
    """A few bytes of move can take as long as copying every stack."""
    cards = len(deck) + deck.yellow + deck.red
    most = min(MOST_MOVES, MOST_WORK // (cards + players**2))  # a tie compares seats in pairs
    at_most(most, moves, f"moves for {players:,} seats and {cards:,} cards", "moves")


# --- JSON as text: read strictly and at a bounded cost, and written for people to read.

# Each matches a stretch of text, strings included, and then the sign that ends it, if there is one.
# A stretch has at most 1,000 pieces, since the matcher needs memory for each. The closing quote is
# optional, or else each quote in an unclosed string would start a new search.
_UP_TO_A_BRACKET: Final = re.compile(r'(?:[^"\[\]{}]+|"[^"]*"?){0,1000}([\[\]{}]?)')
_UP_TO_A_COMMA: Final = re.compile(r'(?:[^",]+|"[^"]*"?){0,1000}(,?)')

_encode: Final = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def parse(given: object) -> Node:
    """The data in some JSON. Unlike `json.loads`, it refuses `NaN` and a key given twice."""
    text = _decoded(given)
    check_size(text)
    hooks = _Hooks()
    try:
        root = Node(
            json.loads(
                text,
                object_pairs_hook=hooks.mapping,
                parse_int=hooks.integer,
                parse_constant=hooks.constant,
            )
        )
    except json.JSONDecodeError as error:
        raise RecordError(_not_json(text, error)) from None
    if hooks.found_fault:
        _raise_fault(root)
    return root


def _decoded(given: object) -> str:
    if not isinstance(given, str | bytes | bytearray):
        raise RecordError(
            f"loads takes a record's text or bytes, such as path.read_bytes(), "
            f"not a {type(given).__name__!r} object"
        )
    check_bytes(len(given))
    if not isinstance(given, str):
        wide = given.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            given = given.decode("utf-16" if wide else "utf-8")
        except UnicodeDecodeError as error:
            raise RecordError(
                f"byte {error.start:,}: the record is cut off here, or is not saved as UTF-8"
            ) from None
    return given.lstrip("\ufeff")


def check_size(text: str) -> None:
    """Refuse text that would cost too much to parse, before the parser sees it."""
    check_bytes(len(text) if text.isascii() else len(text.encode(errors="replace")))
    depth = containers = 0
    text = text.replace("\\\\", "  ").replace('\\"', "  ")  # now each quote begins or ends a string
    for match in _signs(_UP_TO_A_BRACKET, text):
        opens = match[1] in ("[", "{")
        depth += 1 if opens else -1
        containers += opens
        if depth <= 0:  # the parser goes no further than this
            break
        if depth > MOST_DEPTH:
            problem = f"lists and objects are nested more than {MOST_DEPTH} deep"
        elif containers > MOST_CONTAINERS:
            problem = f"there are more than {MOST_CONTAINERS:,} lists and objects"
        else:
            continue
        raise RecordError(f"{_place(text, match.start(1))}: {problem}, which is the limit")
    if text.count(",") >= MOST_VALUES:
        for match in islice(_signs(_UP_TO_A_COMMA, text), MOST_VALUES - 1, None):
            problem = f"there are more than {MOST_VALUES:,} values"
            raise RecordError(f"{_place(text, match.end())}: {problem}, which is the limit")


def _signs(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return filter(itemgetter(1), pattern.finditer(text))


def _place(text: str, index: int) -> str:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"line {line}, column {column}"


def _not_json(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "the record is empty: it should be the text that dumps gave"
    if not text.lstrip().startswith(("{", "[")):
        problem = "a record starts with '{': pass the text of a saved game, not a file's name"
    elif error.msg == "Extra data":
        problem = "the record ends here, but more text follows: keep one game to a file"
    elif text.rstrip().endswith("}") and error.pos < len(text):
        problem = f"this is not JSON ({error.msg.removesuffix(' at')}): mend it, or save it again"
    else:
        problem = "the record is cut off or damaged: save or send it again"
    return f"{_place(text, error.pos)}: {problem}"


@attrs.frozen
class _Fault:
    problem: str


class _Hooks:
    """The parser does not tell a hook where it is, so a fault is left in the data to be found."""

    found_fault = False

    def mapping(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for key, value in pairs:
            twice = key in mapping
            mapping[key] = self._fault("this key is given twice: keep one") if twice else value
        return mapping

    def integer(self, digits: str) -> object:
        if len(digits.lstrip("-")) > MOST_DIGITS:
            return self._fault(f"a number can have at most {MOST_DIGITS} digits")
        return int(digits)

    def constant(self, name: str) -> object:
        return self._fault(f"{name} is not a number in JSON: write null where there is no value")

    def _fault(self, problem: str) -> _Fault:
        self.found_fault = True
        return _Fault(problem)


def _raise_fault(node: Node) -> None:
    value = node.value
    if isinstance(value, _Fault):
        raise node.error(value.problem)
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, _Fault | dict | list):
                _raise_fault(node.child(key, item))


def lay_out(record: dict[str, object]) -> str:
    """JSON with a line for each move, each stack or hand, and each card of the deck."""
    return _laid_out(record, "") + "\n"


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
