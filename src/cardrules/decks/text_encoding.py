"""From bytes to text."""

import codecs
import re
from typing import Final

from cardrules.core.checks import quote
from cardrules.decks.report import Report

_BYTE_ORDER_MARKS: Final = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark is the start of this one
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_COMMON_LETTERS: Final = {"cp1253": "αεηιοτσςνάέήίόρ", "cp1251": "аеиоятнсрлвк"}
_DOS_END_OF_FILE: Final = "\x1a"


def to_text(content: bytes | str, encoding: str | None, report: Report) -> str:
    """A file's text, with no byte-order mark, no NUL and one kind of line end."""
    text = _decode(content, encoding, report) if isinstance(content, bytes) else content
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        report.stop("it is not text, for it has a NUL: save it as CSV in UTF-8", f"line {line}")
    return text.removesuffix(_DOS_END_OF_FILE)


def _decode(data: bytes, given: str | None, report: Report) -> str:
    if marked := [name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)]:
        encoding, reason = marked[0], "the file starts with its byte-order mark"
    elif given is not None:
        encoding, reason = given, "encoding= says so"
    else:
        encoding, reason = _guess(data)
        if encoding != "utf-8":
            report.warn(
                f"it is not UTF-8, so it was read as {encoding}. If the names look wrong, "
                f"save it as UTF-8 or pass encoding=, such as 'cp1250' (Central European) "
                f"or 'cp1254' (Turkish)"
            )
    report.decide("encoding", encoding, reason, option="" if marked else "encoding=")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cure = "save it as UTF-8, or pass the right encoding="
        report.stop(f"it is not {encoding}: {cure}", f"line {line}")
    except (LookupError, ValueError):
        report.stop(f"there is no text encoding called {quote(encoding)}: try 'utf-8' or 'cp1252'")


def _guess(data: bytes) -> tuple[str, str]:
    """The likeliest encoding, and why."""
    start = data[: 2**16]
    even_zeros, odd_zeros = start[::2].count(0), start[1::2].count(0)
    if 20 * abs(even_zeros - odd_zeros) > len(start):
        encoding = "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
        return encoding, "every second byte is often zero"
    if _decodes(data, "utf-8"):
        return "utf-8", "the bytes are valid UTF-8"
    # In Greek and Cyrillic these bytes make whole words. In Western text they stand alone.
    runs = re.findall(rb"[\xb8-\xff]+", start)
    letters = b"".join(runs)
    pages = ["cp1252", "cp1250"]
    if len(letters) > 2 * len(runs):
        pages = sorted(_COMMON_LETTERS, key=lambda page: -_count_common(letters, page)) + pages
    page = next((page for page in pages if _decodes(data, page)), "latin-1")
    return page, "the bytes are not UTF-8, and this gives the likeliest letters"


def _count_common(letters: bytes, page: str) -> int:
    text = letters.decode(page, "ignore").lower()
    return sum(text.count(letter) for letter in _COMMON_LETTERS[page])


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
