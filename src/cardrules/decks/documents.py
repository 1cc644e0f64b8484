"""From a file's content, or rows, to a deck: choosing the reader."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, Final, NoReturn

from cardrules.core.checks import quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.importing.delimited import read_delimited
from cardrules.decks.importing.json_cards import field, table_from_mappings
from cardrules.decks.importing.json_shapes import table_from_json
from cardrules.decks.importing.pipeline import deck_from_table
from cardrules.decks.importing.table import tidy
from cardrules.decks.native import deck_from_native
from cardrules.decks.native_files import tidied
from cardrules.decks.options import Options, with_columns_changed
from cardrules.decks.report import MOST_BYTES, MOST_CARDS, MOST_DEPTH, MOST_STATS, Report
from cardrules.decks.text_encoding import decode

UNNAMED: Final = "Deck"

_JSON: Final = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_TOML: Final = re.compile(r"^[ \t]*format[ \t]*=", re.IGNORECASE | re.MULTILINE)
# Text copied from a web page has no-break spaces, which neither parser takes outside a string.
_NO_BREAK: Final = re.compile(r"""("(?:[^"\\\n]|\\.?)*+"?|'[^'\n]*+'?)|\xa0""")
# tomllib takes the square of a dotted key's length, in time and in memory.
_KEY_PART: Final = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_LONG_KEY: Final = re.compile(rf"(?:^[ \t\[]*+|[{{,])(?:{_KEY_PART}){{100}}", re.MULTILINE)
_CARD_HEADING: Final = re.compile(r"^\[(?:\[cards\]|cards\.\w++)\]", re.MULTILINE)
_CARDS_TABLE: Final = re.compile(r"^\[cards\](?:\n(?![ \t]*+\[).*+)*+", re.MULTILINE)
_INLINE_CARD: Final = re.compile(r'^"?\w++"? *+= *+\{', re.MULTILINE)


def read_content(content: bytes | str, filename: str, options: Options, report: Report) -> Deck:
    """Read a file by its suffix, or by its look if the suffix does not say."""
    if len(content) > MOST_BYTES:
        report.stop("it is larger than 16 MB, which is the limit")
    path = PurePath(filename.encode(errors="replace").decode())
    name, suffix = tidy(path.stem) or UNNAMED, path.suffix.lower()
    if isinstance(content, bytes):
        if content.startswith(b"\xd0\xcf\x11\xe0") or suffix in (".ods", ".numbers"):
            report.stop("this kind of workbook cannot be read: save it as CSV, or as plain .xlsx")
        if content.startswith(b"PK\x03\x04") or suffix == ".xlsx":
            from cardrules.decks.importing.workbook import (
                read_workbook,  # it brings zipfile with it
            )

            table = read_workbook(content, options.columns, report)
            return deck_from_table(table, name, options, report)
        content = decode(content, options.encoding, report)
    text = content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        report.stop("it is not text, for it has a NUL: save it as CSV in UTF-8", f"line {line}")
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = ".json" if _JSON.match(text) else ".toml" if _TOML.search(text) else ".csv"
    if suffix in (".csv", ".tsv"):
        table = read_delimited(text, options.columns, report)
        return deck_from_table(table, name, options, report)
    data = _parsed(text, suffix, report)
    if suffix == ".toml" or is_native(data):
        return read_native(data, options, report)
    _refuse_columns(options, report)
    return deck_from_table(table_from_json(data, options.lang, report), name, options, report)


def read_rows(rows: Iterable[object], options: Options, report: Report) -> Deck:
    _refuse_columns(options, report)
    numbered = ((f"row {number}", row) for number, row in enumerate(rows, 1))
    table = table_from_mappings(numbered, [], options.lang, report)
    return deck_from_table(table, UNNAMED, options, report)


def read_data(data: dict[Any, Any], options: Options, report: Report) -> Deck:
    """Read what JSON has been parsed into."""
    _check_depth(data, report)
    if is_native(data):
        return read_native(data, options, report)
    _refuse_columns(options, report)
    return deck_from_table(table_from_json(data, options.lang, report), UNNAMED, options, report)


def is_native(data: Any) -> bool:
    return isinstance(data, dict) and type(field(data, frozenset({"format"}))) in (int, float)


def read_native(data: dict[str, Any], options: Options, report: Report) -> Deck:
    if data.get("type") == "record":
        report.stop("this is a saved game: its deck is cardrules.loads(text).state.deck")
    for key, most in (("cards", MOST_CARDS), ("stats", MOST_STATS)):
        if isinstance(items := field(data, frozenset({key})), list | dict):
            report.limit(len(items), most, key)
    marks = {"type": "deck", "exact": True}
    plain = {key: value for key, value in data.items() if key not in marks or value != marks[key]}
    try:
        deck = deck_from_native(tidied(plain) if len(plain) == len(data) else plain, options.lang)
    except DeckError as error:
        lines = str(error).split("\n")
        raise DeckError("\n".join(f"{report.source}: {line}" for line in lines)) from None
    return with_columns_changed(deck, options, report)


def _refuse_columns(options: Options, report: Report) -> None:
    if options.columns is not None:
        report.stop("columns= is for a table that lacks a header: these cards name their fields")


def _parsed(text: str, suffix: str, report: Report) -> Any:
    if suffix == ".toml":
        report.limit(_cards_in_sight(text), MOST_CARDS, "cards")
        if _LONG_KEY.search(text):
            _too_deep(report)
    if "\xa0" in text:
        text = _NO_BREAK.sub(lambda found: found[1] or " ", text)
    try:
        data = (
            tomllib.loads(text)
            if suffix == ".toml"
            else json.loads(text, object_pairs_hook=_object)
        )
    except RecursionError:
        _too_deep(report)
    except ValueError as error:
        report.stop(f"it is not valid {suffix[1:].upper()}: {error}")
    _check_depth(data, report)
    return data


def _cards_in_sight(toml: str) -> int:
    """How many cards TOML has at the least. tomllib would take seconds to show too many."""
    if '"""' in toml or "'''" in toml:  # any line may be part of a text
        return 0
    table = _CARDS_TABLE.search(toml)
    return len(_CARD_HEADING.findall(toml)) + len(_INLINE_CARD.findall(table[0] if table else ""))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"an object has {quote(key)} twice, and one would be lost: remove it")
    return found


def _check_depth(data: Any, report: Report) -> None:
    """Refuse deep nesting, and keys that JSON could not have had."""
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(MOST_DEPTH):
        for item in level:
            if isinstance(item, dict) and not all(isinstance(key, str) for key in item):
                report.stop(f"every key must be text, unlike some in {quote(item)}")
        inner = (x for item in level for x in (item.values() if isinstance(item, dict) else item))
        level = list({id(item): item for item in inner if isinstance(item, list | dict)}.values())
    if level:
        _too_deep(report)


def _too_deep(report: Report) -> NoReturn:
    report.stop(f"it is nested more than {MOST_DEPTH} deep, which is the limit")
