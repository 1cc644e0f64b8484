"""What a sheet shows, where that differs from what its cells hold."""

import re
from bisect import bisect_left, bisect_right
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Final, NamedTuple
from xml.parsers import expat

import attrs

from cardrules.decks.importing.header_rows import Row
from cardrules.decks.importing.numerals import Numeral
from cardrules.decks.report import MOST_COLUMNS

_LITERAL: Final = re.compile(r'"[^"]*"?|[\\_*].|\[(?![<>=])[^\]]*\]?')
_DIGITS: Final = re.compile(r"[0#?][0#?,]*(?:\.([0#?]*))?|\.([0#?]+)")
_SCALED_OR_CHOSEN: Final = re.compile(r"[0#?],+(?![0#?,])|\[")  # `0.0,,` shows millions
_ESCAPE: Final = re.compile(r"_x(000[1-9A-F]|001[0-9A-F]|005F)_", re.IGNORECASE)


class Merge(NamedTuple):
    """Merged cells. Rows count from 1, as `Row.number` does, and positions from 0."""

    rows: range
    positions: range


@attrs.define
class View:
    """The hidden rows and columns of a sheet, and its merged cells."""

    hidden_rows: set[int] = attrs.Factory(set)
    hidden_positions: set[int] = attrs.Factory(set)
    merges: list[Merge] = attrs.Factory(list)


def read_view(xml: bytes) -> View:
    """openpyxl tells none of this, unless it loads every cell of the sheet into memory."""
    from openpyxl.utils import range_boundaries

    view, row = View(), 0

    def start(tag: str, fields: dict[str, str]) -> None:
        nonlocal row
        tag = tag.rpartition(":")[2]
        hidden = fields.get("hidden") in ("1", "true") or fields.get("ht") == "0"
        if tag == "row":
            row = int(float(fields.get("r", row + 1)))
            if hidden:
                view.hidden_rows.add(row)
        elif tag == "col" and hidden:
            first, last = max(int(fields["min"]), 1), min(int(fields["max"]), MOST_COLUMNS)
            view.hidden_positions.update(range(first - 1, last))
        elif tag == "mergeCell":
            left, top, right, bottom = (side or 1 for side in range_boundaries(fields["ref"]))
            positions = range(left - 1, min(right, MOST_COLUMNS))
            view.merges.append(Merge(range(top, bottom + 1), positions))

    if re.search(rb"""hidden=["'][1t]|\sht=["']0["']|mergeCell""", xml):
        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        parser.Parse(xml, True)
    return view


def fill_merge(merge: Merge, rows: list[Row]) -> int:
    """Give a merged cell's value to the rows that it spans, and count the cells that it covers.

    Only a number beside other cells is spread sideways, or a title would look like a header.
    """
    first = bisect_left(rows, merge.rows.start, key=lambda row: row.number)
    spanned = rows[first : bisect_right(rows, merge.rows.stop - 1, key=lambda row: row.number)]
    left = merge.positions.start
    cell = spanned[0].cells.get(left) if spanned and spanned[0].number == merge.rows.start else None
    for row in spanned:
        for position in merge.positions:
            row.cells.pop(position, None)
        if cell is not None:
            spreads = isinstance(cell, Numeral) and row.cells
            row.cells.update(dict.fromkeys(merge.positions if spreads else [left], cell))
    return len(spanned) * len(merge.positions)


def unescaped(text: str) -> str:
    """Text without Excel's escapes for control codes, such as `_x000D_` in a line break."""
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_shown(value: float, number_format: str) -> Numeral | None:
    """A number as its format rounds it, or `None` if the format does more than can be followed."""
    sections = _sections(number_format)
    section = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    if not section or _SCALED_OR_CHOSEN.search(section):
        return None
    unit = "%" if "%" in section else ""
    if unit:
        value = float(f"{value * 100:.15g}")  # or 0.07 would give 7.000000000000001
    if (digits := _DIGITS.search(section)) and "/" not in section:
        exact, places = Decimal(f"{value:.15g}"), len(digits[1] or digits[2] or "")
        if re.search("[eE][-+]", section):
            places -= exact.adjusted()
        if exact.is_finite() and -places > int(exact.as_tuple().exponent):
            rounded = exact.quantize(Decimal(f"1e{-places}"), ROUND_HALF_UP, Context())
            value = value if rounded == exact else float(rounded) if places > 0 else int(rounded)
    return Numeral(value, value, unit)


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[str]:
    """The formats of positive numbers, of negative ones and so on, without their fixed text."""
    return _LITERAL.sub(" ", number_format[:300] or "General").split(";")
