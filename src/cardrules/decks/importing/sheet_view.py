"""What a sheet shows, where that differs from what its cells hold."""

import re
from bisect import bisect_left, bisect_right
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Final, NamedTuple
from xml.parsers import expat

import attrs

from cardrules.decks.importing.header_rows import Row
from cardrules.decks.importing.numerals import Numeral, read_numeral
from cardrules.decks.importing.table import Cell
from cardrules.decks.report import MOST_COLUMNS
from cardrules.decks.spelling import tidy

_PLACE_OF_A_NUMBER: Final = re.compile(r"(?i:general)|@|\.?[0#?](?:[0-9#?,./]|[eE][-+])*")
_PART: Final = re.compile(rf'"[^"]*"?|[\\_*].|\[[^\]]*\]?|{_PLACE_OF_A_NUMBER.pattern}|.')
_SIGNS: Final = " +-−()"  # by which a format shows what the number itself says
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


def as_shown(value: float, number_format: str) -> Cell | None:
    """A number as its format shows it, or `None` if the format does more than can be followed.

    It is rounded, and the format's own text is read as it would be in a CSV file. So 20 under
    `0 "g"` has the unit g, and under `"No. "0` it is the text `No. 20`.
    """
    sections = _sections(number_format)
    codes, before, after = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    if not codes or _SCALED_OR_CHOSEN.search(codes):
        return None
    if not _PLACE_OF_A_NUMBER.search(codes):
        return tidy(before) or None
    if "%" in codes:
        value = float(f"{value * 100:.15g}")  # or 0.07 would give 7.000000000000001
    figures = f"{value:.15g}"
    if (digits := _DIGITS.search(codes)) and "/" not in codes:
        exact, places = Decimal(figures), len(digits[1] or digits[2] or "")
        if is_scientific := re.search("[eE][-+]", codes):
            places -= exact.adjusted()
        if exact.is_finite() and -places > int(exact.as_tuple().exponent):
            rounded = exact.quantize(Decimal(f"1e{-places}"), ROUND_HALF_UP, Context())
            value = value if rounded == exact else float(rounded) if places > 0 else int(rounded)
        if not is_scientific:
            figures = f"{value:{',' if ',' in digits[0] else ''}.{places}f}"
    if not (before + after).strip(_SIGNS):
        return Numeral(value, value)
    before, after = before.lstrip(_SIGNS).rstrip("(-"), after.rstrip(_SIGNS).lstrip(")")
    text = tidy(f"{'-' * (value < 0)}{before}{figures.removeprefix('-')}{after}")
    read = read_numeral(tidy(f"{before}1{after}"))
    return Numeral(value, value, read.unit, text) if read and read.by_point == 1 else text


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[tuple[str, str, str]]:
    """The formats of positive numbers, of negative ones and so on.

    Each is its codes, and the text that it shows before and after the number. `"€ "0.0_)` gives
    `0.0` with a space for each other part, `"€ "` and `" "`.
    """
    sections = [("", "", "")]
    for part in _PART.findall(number_format[:300] or "General"):
        codes, before, after = sections[-1]
        if part == ";":
            sections.append(("", "", ""))
        elif _PLACE_OF_A_NUMBER.match(part) or part.startswith(("[<", "[>", "[=")):
            sections[-1] = codes + part, before, ""
        else:
            is_after, text = _PLACE_OF_A_NUMBER.search(codes), _fixed_text(part)
            codes += part if part == "%" else " "
            sections[-1] = (codes, before, after + text) if is_after else (codes, before + text, "")
    return sections


def _fixed_text(part: str) -> str:
    """What a part of a format shows: `"kg"` is kg, `[$€-407]` is €, and `[Red]` is nothing."""
    if part.startswith("["):
        return part[2:].rstrip("]").partition("-")[0] if part.startswith("[$") else ""
    if part.startswith('"'):
        return part.strip('"')
    if part.startswith("*"):  # fills whatever room the cell has left
        return ""
    return " " if part.startswith("_") else part.removeprefix("\\")
