"""From bytes to text."""

import codecs
import re
from typing import Final

from cardrules.core.checks import quote
from cardrules.decks.report import Report

_MARKS: Final = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark is the start of this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COMMON_LETTERS: Final = {"cp1253": "αεηιοτσςνάέήίόρ", "cp1251": "аеиоятнсрлвк"}


def decode(data: bytes, encoding: str | None, report: Report) -> str:
    """Decode by the byte-order mark, else as the caller says, else as UTF-8, else by a guess."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), encoding)
    if encoding is None:
        encoding = _guess(data)
        if encoding != "utf-8":
            report.warn(
                f"it is not UTF-8, so it was read as {encoding}. If the names look wrong, "
                f"save it as UTF-8 or pass encoding=, such as 'cp1250' (Central European) "
                f"or 'cp1254' (Turkish)"
            )
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        report.stop(
            f"it is not {encoding}: save it as UTF-8, or pass the right encoding=",
            f"line {data.count(10, 0, error.start) + 1}",
        )
    except (LookupError, ValueError):
        report.stop(f"there is no text encoding called {quote(encoding)}: try 'utf-8' or 'cp1252'")


def _guess(data: bytes) -> str:
    start = data[: 2**16]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if 20 * abs(even - odd) > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    if _fits(data, "utf-8"):
        return "utf-8"
    # Greek and Cyrillic make whole words of the bytes that Western text has only here and there.
    runs = re.findall(rb"[\xb8-\xff]+", start)
    letters = b"".join(runs)
    pages = ["cp1252", "cp1250"]
    if len(letters) > 2 * len(runs):
        pages[:0] = sorted(_COMMON_LETTERS, key=lambda page: -_common(letters, page))
    return next((page for page in pages if _fits(data, page)), "latin-1")


def _common(letters: bytes, page: str) -> int:
    return sum(map(letters.decode(page, "ignore").lower().count, _COMMON_LETTERS[page]))


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
