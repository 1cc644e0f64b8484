"""Forgiving the way that people type: stray spaces, letter case and punctuation."""

import re
import unicodedata
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Any, Final

from cardrules.core.text import fold

_INVISIBLE: Final = "\ufeff\u200b\u200e\u200f"
_DASH_IN_A_CODE: Final = re.compile(r"^([^\W\d]{1,2}(?=.\d)|\d+(?=.\D$))[-._/]")
_WORD: Final = re.compile(r"[^\W_]+|#")
_CAMEL_CASE: Final = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PICTURE: Final = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|tiff?)(?:\?[^.]*)?$", re.I)
_LONGEST_PHRASE: Final = 200


def tidy(text: str) -> str:
    """Text without stray spaces, and with each accent in its usual form.

    A picture's path keeps its accents as they are, since a file system may tell the forms apart.
    """
    text = text.strip().strip(_INVISIBLE).strip()
    return text if text.isascii() or is_picture(text) else unicodedata.normalize("NFC", text)


def is_picture(text: str) -> bool:
    return bool(_PICTURE.search(text[-300:]))


def tidy_code(text: str) -> str:
    """`B3` for `b 3` or `B-3`."""
    return _DASH_IN_A_CODE.sub(r"\1", "".join(text.split())).upper()


def words_in(text: str) -> tuple[str, ...]:
    """The folded words of a text. `topSpeed` and `Top_speed` both give `top` and `speed`."""
    return _words_in(text[:_LONGEST_PHRASE])


@lru_cache(maxsize=1024)  # every card of a JSON file has the same fields
def _words_in(text: str) -> tuple[str, ...]:
    spaced = _CAMEL_CASE.sub(" ", unicodedata.normalize("NFKC", text))
    return tuple(map(fold, _WORD.findall(spaced)))


def squash(text: str) -> str:
    """Text as one folded word: `"Super-Trump"` gives `"supertrump"`."""
    return "".join(words_in(text)) or text.strip()


def field(entry: Mapping[Any, Any], names: Container[str]) -> Any:
    """The value of the first field that has one of these names, however it is spelt."""
    return next((value for key, value in entry.items() if squash(str(key)) in names), None)
