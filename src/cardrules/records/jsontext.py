"""JSON as text: read strictly and at a bounded cost, and written for people to read."""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter
from typing import Final

import attrs

from cardrules.core.errors import RecordError
from cardrules.records import limits
from cardrules.records.nodes import Node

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
    limits.check_bytes(len(given))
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
    limits.check_bytes(len(text) if text.isascii() else len(text.encode(errors="replace")))
    depth = containers = 0
    text = text.replace("\\\\", "  ").replace('\\"', "  ")  # now each quote begins or ends a string
    for match in _signs(_UP_TO_A_BRACKET, text):
        opens = match[1] in ("[", "{")
        depth += 1 if opens else -1
        containers += opens
        if depth <= 0:  # the parser goes no further than this
            break
        if depth > limits.MOST_DEPTH:
            problem = f"lists and objects are nested more than {limits.MOST_DEPTH} deep"
        elif containers > limits.MOST_CONTAINERS:
            problem = f"there are more than {limits.MOST_CONTAINERS:,} lists and objects"
        else:
            continue
        raise RecordError(f"{_place(text, match.start(1))}: {problem}, which is the limit")
    if text.count(",") >= limits.MOST_VALUES:
        for match in islice(_signs(_UP_TO_A_COMMA, text), limits.MOST_VALUES - 1, None):
            problem = f"there are more than {limits.MOST_VALUES:,} values"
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
        if len(digits.lstrip("-")) > limits.MOST_DIGITS:
            return self._fault(f"a number can have at most {limits.MOST_DIGITS} digits")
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
