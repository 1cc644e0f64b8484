"""Text from a stranger: JSON and TOML at a bounded cost, and names as people type them.

A limit on size is not enough, since in memory `[],` is twenty times the size of its text. So the
brackets and commas are counted before the parser sees them. Those inside a string cost nothing,
and are not counted. A later release may raise a limit, but never lower it.
"""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any, Final

from cardrules.core.checks import quote

# --- JSON and TOML

MOST_BYTES: Final = 16 * 2**20
MOST_DEPTH: Final = 20
TOO_DEEP: Final = f"it is nested more than {MOST_DEPTH} deep, which is the limit"
_MOST_VALUES: Final = 4_000_000
_MOST_CONTAINERS: Final = 1_000_000
_MOST_TABLES: Final = 250_000  # tomllib needs a kilobyte for each

_JSON_STRING: Final = re.compile(r'"[^"]*"?')
_TOML_STRING: Final = r"""(?s:"{3}.*?"{3,5}|'{3}.*?'{3,5})|"[^"\n]*"?|'[^'\n]*'?|#.*"""
_LONG_KEY: Final = re.compile(rf"(?:\.[^.=,\n]*){{{MOST_DEPTH}}}")
_LONG_NUMBER: Final = re.compile(r"\b\d\w{4300}")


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
    _at_most(_MOST_VALUES, bare.count(",") + 1, "values")
    try:
        data = json.loads(text, **{"object_pairs_hook": _without_repeated_keys, **hooks})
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
    if _LONG_NUMBER.search(bare):  # Python reads no longer integer, and tomllib is slow to say so
        raise ValueError("a number has more than 4,300 digits, which is the limit")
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
    """Refuse deep nesting, and keys that JSON could not have had."""
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(MOST_DEPTH):
        below: dict[int, Any] = {}  # by id, since data may hold the same list many times
        for item in level:
            if isinstance(item, dict) and not all(isinstance(key, str) for key in item):
                raise ValueError(f"every key must be text, unlike some in {quote(item)}")
            values = item.values() if isinstance(item, dict) else item
            below |= {id(value): value for value in values if isinstance(value, list | dict)}
        level = list(below.values())
    if level:
        raise ValueError(TOO_DEEP)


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


# --- Names as people type them

# A spreadsheet runs such text as a formula, unless an apostrophe stands before it.
FORMULA: Final = re.compile(r"'*\s*[=+\-@＝＋－＠]")
TEXT_MARK: Final = " (text)"  # ends the header of a column that is info, whatever it holds
_INVISIBLE: Final = "\ufeff\u200b\u200e\u200f"
_DASH_IN_A_CODE: Final = re.compile(r"^([^\W\d]{1,2}(?=.\d)|\d+(?=.\D$))[-._/]")
_PICTURE: Final = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|tiff?)(?:\?[^.]*)?$", re.I)


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent in its usual form.

    A picture's path keeps its accents as they are, since a file system may tell the forms apart.
    """
    text = text.strip().strip(_INVISIBLE).strip()
    return text if text.isascii() or is_picture(text) else unicodedata.normalize("NFC", text)


def as_words(key: str) -> str:
    """`Miles per Gallon` for `Miles_per_Gallon`, and `Top Speed` for `TopSpeed`."""
    return re.sub(r"_+|(?<=[A-Za-z][a-z]{2})(?=[A-Z][a-z])", " ", key).strip() or key


def in_language(texts: Mapping[Any, Any], lang: str | None) -> Any:
    """The text in a language, or else in English, or else the first."""
    return next(texts[tag] for tag in (lang, "en", *texts) if tag in texts)


def is_picture(text: str) -> bool:
    return bool(_PICTURE.search(text[-300:]))


def tidy_code(text: str) -> str:
    """`B3` for `b 3` or `B-3`."""
    return _DASH_IN_A_CODE.sub(r"\1", "".join(text.split())).upper()
