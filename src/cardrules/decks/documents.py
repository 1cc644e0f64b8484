"""Telling what kind of thing a file holds, and parsing it if that is JSON or TOML."""

import json
import re
import tomllib
from collections import Counter
from pathlib import PurePath
from typing import Any, Final, Literal, NamedTuple

from cardrules.core.checks import quote
from cardrules.decks.report import MOST_BYTES, MOST_CARDS, MOST_DEPTH, Report
from cardrules.decks.spelling import field, tidy
from cardrules.decks.text_encoding import to_text

_UNNAMED: Final = "Deck"
_OLD_EXCEL: Final = b"\xd0\xcf\x11\xe0"
_ZIP: Final = b"PK\x03\x04"
_LIKE_JSON: Final = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_LIKE_XML: Final = re.compile(r"\s*<(?:[?!]|[^\W\d].*?(?:</|/>))", re.DOTALL)
_LIKE_TOML: Final = re.compile(r"^[ \t]*format[ \t]*=", re.IGNORECASE | re.MULTILINE)
# `re` keeps a note of every repeat until its atomic group ends, so escapes are taken in batches.
_INSIDE_A_STRING: Final = r'(?>(?:[^"\\\n]+|\\.?){1,1000})*'
_STRING_OR_NO_BREAK_SPACE: Final = re.compile(rf"""("{_INSIDE_A_STRING}"?|'[^'\n]*'?)|\xa0""")
_KEY_PART: Final = rf"""(?>[ \t]*(?:[\w-]+|"(?>{_INSIDE_A_STRING})"|'[^'\n]*')[ \t]*\.)"""
_LONG_DOTTED_KEY: Final = re.compile(rf"(?>^[ \t\[]*|[{{,]){_KEY_PART}{{100}}", re.MULTILINE)
_CARD_HEADING: Final = re.compile(r"^\[(?:\[cards\]|cards\.\w+)\]", re.MULTILINE)
_CARDS_TABLE: Final = re.compile(r"^\[cards\]$.*?(?=\n[ \t]*\[|\Z)", re.MULTILINE | re.DOTALL)
_INLINE_CARD: Final = re.compile(r'^"?\w+"? *= *\{', re.MULTILINE)


class Document(NamedTuple):
    """What a source holds, and what to call a deck that has no name of its own.

    The content of a workbook is bytes, and that of a delimited file, such as CSV, is text.
    JSON and the library's own format are parsed already, and rows are as the caller gave them.
    """

    kind: Literal["native", "workbook", "delimited", "json", "rows"]
    content: Any
    name: str = _UNNAMED


def document_from_file(
    content: bytes | str, filename: str, encoding: str | None, report: Report
) -> Document:
    """The suffix says what a file holds. With any other suffix, the content shows it."""
    if len(content) > MOST_BYTES:
        report.stop("it is larger than 16 MB, which is the limit")
    path = PurePath(filename.encode(errors="replace").decode())
    name, suffix = tidy(path.stem) or _UNNAMED, path.suffix.lower()
    if isinstance(content, bytes):
        if content.startswith(_OLD_EXCEL) or suffix in (".ods", ".numbers"):
            report.stop("this kind of workbook cannot be read: save it as CSV, or as plain .xlsx")
        if content.startswith(_ZIP) or suffix == ".xlsx":
            return Document("workbook", content, name)
    text = to_text(content, encoding, report)
    if _LIKE_XML.match(text):
        report.stop("it is XML or HTML, which cannot be read: save the cards as CSV, one to a row")
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = ".json" if _LIKE_JSON.match(text) else ".toml" if _LIKE_TOML.search(text) else ""
    if suffix == ".toml":
        _limit_toml(text, report)
        data = _parse(text, "TOML", report)
        _check_nesting(data, report)
        return Document("native", data, name)
    if suffix == ".json":
        return document_from_data(_parse(text, "JSON", report), report, name)
    return Document("delimited", text, name)


def document_from_data(data: Any, report: Report, name: str = _UNNAMED) -> Document:
    """JSON that has been parsed."""
    _check_nesting(data, report)
    has_format = isinstance(data, dict) and type(field(data, {"format"})) in (int, float)
    return Document("native" if has_format else "json", data, name)


def _limit_toml(text: str, report: Report) -> None:
    """Refuse TOML that is plainly past a limit, since tomllib would take seconds to parse it."""
    if '"""' not in text and "'''" not in text:  # in a long string, any line may look like a card
        table = _CARDS_TABLE.search(text)
        inline_cards = _INLINE_CARD.findall(table[0]) if table else []
        report.limit(len(_CARD_HEADING.findall(text)) + len(inline_cards), MOST_CARDS, "cards")
    if _LONG_DOTTED_KEY.search(text):  # its cost grows with the square of the key's length
        report.too_deep()


def _parse(text: str, syntax: Literal["JSON", "TOML"], report: Report) -> Any:
    if "\xa0" in text:  # a web page's no-break space, which neither parser takes outside a string
        text = _STRING_OR_NO_BREAK_SPACE.sub(lambda found: found[1] or " ", text)
    try:
        if syntax == "TOML":
            return tomllib.loads(text)
        return json.loads(text, object_pairs_hook=_without_repeated_keys)
    except RecursionError:
        report.too_deep()
    except ValueError as error:
        report.stop(f"it is not valid {syntax}: {error}")


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"an object has {quote(key)} twice, and one would be lost: remove it")
    return found


def _check_nesting(data: Any, report: Report) -> None:
    """Refuse deep nesting, and keys that JSON could not have had."""
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(MOST_DEPTH):
        below: dict[int, Any] = {}  # by id, since data may hold the same list many times
        for item in level:
            if isinstance(item, dict) and not all(isinstance(key, str) for key in item):
                report.stop(f"every key must be text, unlike some in {quote(item)}")
            values = item.values() if isinstance(item, dict) else item
            below |= {id(value): value for value in values if isinstance(value, list | dict)}
        level = list(below.values())
    if level:
        report.too_deep()
