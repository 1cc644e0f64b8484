"""JSON and TOML from a stranger, at a bounded cost.

A limit on size is not enough, since in memory `[],` is twenty times the size of its text. So the
brackets and commas are counted before the parser sees them. Those inside a string cost nothing,
and are not counted. A later release may raise a limit, but never lower it.
"""

import json
import re
import tomllib
from collections import Counter
from typing import Any, Final

from cardrules.core.checks import quote

MOST_BYTES: Final = 16 * 2**20
MOST_DEPTH: Final = 20
TOO_DEEP: Final = f"it is nested more than {MOST_DEPTH} deep, which is the limit"
_MOST_VALUES: Final = 4_000_000
_MOST_CONTAINERS: Final = 1_000_000
_MOST_TABLES: Final = 250_000  # tomllib needs a kilobyte for each

_JSON_STRING: Final = re.compile(r'"[^"]*"?')
_TOML_STRING: Final = r"""(?s:"{3}.*?"{3,5}|'{3}.*?'{3,5})|"[^"\n]*"?|'[^'\n]*'?|#.*"""
_LONG_KEY: Final = re.compile(rf"(?:\.[^.=,\n]*){{{MOST_DEPTH}}}")
_LONG_NUMBER: Final = re.compile(r"\b\d\w{10000}")


def parse_json(text: str, most_bytes: int = MOST_BYTES, **hooks: Any) -> Any:
    """The data in some JSON. The hooks are those of `json.loads`, such as `parse_constant`.

    Raises:
        ValueError: It is past a limit, or an object has a key twice. If it is not JSON at all,
            this is a `json.JSONDecodeError`, which has the line and the column.
    """
    check_size(text, most_bytes)
    # `count` bounds the memory. A text with more strings than that has too many values anyway.
    bare = _JSON_STRING.sub("", _without_escapes(text), count=2 * _MOST_VALUES)
    _at_most(_MOST_CONTAINERS, bare.count("[") + bare.count("{"), "lists and objects")
    _at_most(_MOST_VALUES, bare.count(","), "values")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeated_keys, **hooks)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    check_depth(data)
    return data


def parse_toml(text: str) -> dict[str, Any]:
    """The data in some TOML.

    Raises:
        ValueError: It is past a limit. If it is not TOML at all, this is a `TOMLDecodeError`.
    """
    check_size(text)
    # Each dot in a key opens a table. Without strings and numbers, no other dots are left.
    bare = re.sub(rf"{_TOML_STRING}|(?<==) *[-+\d_]{{1,400}}\.", "", _without_escapes(text))
    _at_most(_MOST_TABLES, sum(map(bare.count, "[{.")), "lists and tables")
    if _LONG_KEY.search(bare):  # its cost grows with the square of its length
        raise ValueError(TOO_DEEP)
    if _LONG_NUMBER.search(bare):  # tomllib needs a hundred bytes for each digit
        raise ValueError("a number has more than 10,000 digits, which is the limit")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    check_depth(data)
    return data


def with_plain_spaces(text: str) -> str:
    """JSON or TOML from a web page has no-break spaces, which are allowed only in its strings."""
    return re.sub(
        rf"\xa0|{_TOML_STRING}",
        lambda found: " " if found[0] == "\xa0" else text[found.start() : found.end()],
        _without_escapes(text),
    )


def check_size(content: str | bytes, most_bytes: int = MOST_BYTES) -> None:
    if len(content) > most_bytes:
        raise ValueError(f"it is larger than {most_bytes // 2**20} MB, which is the limit")


def check_depth(data: object) -> None:
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(MOST_DEPTH):
        below = (item for each in level for item in _items(each) if isinstance(item, list | dict))
        level = list({id(item): item for item in below}.values())  # data may hold a list twice
    if level:
        raise ValueError(TOO_DEEP)


def _items(container: Any) -> Any:
    return container.values() if isinstance(container, dict) else container


def _without_escapes(text: str) -> str:
    """Text of the same length, in which every double quote begins or ends a string."""
    return text.replace("\\\\", "__").replace('\\"', "__")


def _at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise ValueError(f"there are more than {most:,} {things}, which is the limit")


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"an object has {quote(key)} twice, and one would be lost: remove it")
    return found
