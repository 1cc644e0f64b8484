"""A table of cards, which every format but the library's own is read into: its columns, what
their headers say, and the numbers in their cells.
"""

from __future__ import annotations

import datetime
import math
import re
from collections import Counter
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Final, NamedTuple

import attrs

from cardrules.core.checks import as_integer, quote
from cardrules.core.deck import split_code
from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.words import Direction, direction, squash, unit_key, words_in
from cardrules.decks.parsing import tidy, tidy_code
from cardrules.decks.report import argument

_TEXT_MARK: Final = " (text)"


@attrs.define
class Table:
    """Columns, and what else the file says.

    Attributes:
        rows: What a message calls each row, such as `"row 7"`, by the key of its cells.
        name: The deck's name, if the file has a field for it.
        separated_by_commas: If so, a comma in a number is unlikely to be a decimal mark.
    """

    columns: list[Column]
    rows: dict[int, str]
    name: str | None = None
    source: str | None = None
    yellow: int = 0
    red: int = 0
    separated_by_commas: bool = False


@attrs.define(slots=False, eq=False)
class Column:
    """A header and the cells below it, by row.

    Attributes:
        title: The header as it was typed, which is empty if there is none.
        header: What the title, or a description elsewhere in the file, says of a stat.
        name: The name to show for a stat, if the file has one besides its key.
        is_stat: `True` or `False` where the file or the caller has settled it.
        may_be_stat: `False` where the file keeps its stats elsewhere. It may still have a role.
        is_stat_from: What settled `is_stat`, in the words that a decision's reason will use.
        arrow_from: Likewise, what gave the stat's direction.
        position: Where it is in a sheet or a text file, from 0.
        is_guessed: Whether its role is left to guess, because no option names it.
        is_hidden: Whether the sheet hides it, as a teacher may hide the pupils' marks.
        ranks: The words that the caller has ranked, if it is a stat of words.
        doubts: Warnings from the file's reader, which are given unless the column is ignored.
    """

    title: str
    place: str
    header: Header
    cells: dict[int, Cell] = attrs.Factory(dict)
    name: str | None = None
    is_stat: bool | None = None
    may_be_stat: bool = True
    is_stat_from: str = "its header"
    arrow_from: str = "its header"
    position: int = 0
    is_guessed: bool = True
    is_hidden: bool = False
    ranks: tuple[str, ...] = ()
    doubts: list[str] = attrs.Factory(list)

    @classmethod
    def titled(cls, title: str, position: int = 0) -> Column:
        place = f"column {quote(title) if title else position + 1}"
        if title.lower().endswith(_TEXT_MARK):
            title = title[: -len(_TEXT_MARK)]
            return cls(title, place, Header(title), is_stat=False, position=position)
        header = _parse_saved_header(title)
        return cls(title, place, header, is_stat=True if header.better else None, position=position)

    def option(self, name: str) -> str:
        """The argument that gives this column to an option, such as `ignore=['Code']`."""
        if not self.title:
            return f"{argument(name)} with a header that you give it"
        return argument(name, self.spelling if name.endswith("_column") else [self.spelling])

    @property
    def spelling(self) -> str:
        """The title on one line, as it can be typed."""
        return " ".join(self.title.split())

    def is_called(self, known: frozenset[str]) -> bool:
        return squash(self.header.key) in known

    def ends_in(self, known: frozenset[str]) -> bool:
        """`Car model` and `Model no.` end in "model", and `Model year` does not."""
        found = [word for word in words_in(self.header.key) if word not in words.ANY_ROLE]
        return not known.isdisjoint(found[-1:])

    def mentions(self, known: frozenset[str]) -> bool:
        return not known.isdisjoint(words_in(self.header.key))

    def add_direction(self, better: Direction | None, source: str) -> None:
        """Take in what another part of the file says. If the two differ, it is unclear."""
        if better:
            self.header.better = words.agreed([self.header.better, better])
            self.arrow_from = source

    @cached_property
    def hint(self) -> words.RoleHint:
        return words.role_hint(self.header.key)

    @cached_property
    def texts(self) -> dict[int, str]:
        return {row: text_of(cell) for row, cell in self.cells.items()}

    @cached_property
    def numerals(self) -> dict[int, Numeral]:
        return {row: found for row, cell in self.cells.items() if (found := numeral_of(cell))}

    @cached_property
    def filled(self) -> dict[int, str]:
        """The texts, without those that say that there is no value, such as `n/a`."""
        return {
            row: text
            for row, text in self.texts.items()
            if row in self.numerals or not words.is_missing(text)
        }

    @cached_property
    def number_count(self) -> int:
        """How many cells are meant as numbers, which includes a failed sum such as `#DIV/0!`.

        `911 Turbo` is not one, because no other cell has the unit "Turbo".
        """
        units = Counter(unit_key(numeral.unit) for numeral in self.numerals.values())
        numbers = sum(
            count
            for unit, count in units.items()
            if count > 1 or len(self.filled) == 1 or len(unit) < 2 or words.is_usual_unit(unit)
        )
        others = [text for row, text in self.filled.items() if row not in self.numerals]
        return numbers + sum(map(words.is_failed_sum, others))

    @property
    def is_numeric(self) -> bool:
        return 0 < len(self.filled) <= 2 * self.number_count

    @property
    def counts_rows(self) -> bool:
        """Whether the cells are 1, 2, 3 and so on, or the same from 0."""
        numbers = [numeral.by_point for numeral in self.numerals.values() if not numeral.unit]
        size = len(self.cells)
        return not self.header.unit and numbers in (list(range(size)), list(range(1, size + 1)))


def info_title(label: str, texts: list[str]) -> str:
    """The header to save a column of info under: marked as text, if it could be misread."""
    column = Column.titled(label)
    plain = column.hint.role is None and column.is_stat is None and not column.header.unit
    misleading = re.search(r"[\d.]|(?i:trump)", "".join(texts))
    is_safe = plain and not misleading and not any(map(words.is_failed_sum, texts))
    return label if is_safe else label + _TEXT_MARK


# --- What a header says: a stat's key, unit and arrow

_SIDEWAYS: Final = "↔↕⇅⇵→←↗↘↙↖"
_ARROW: Final = re.compile(rf"[(\[][{words.ARROWS}][)\]]|[{words.ARROWS}]")
_LAST_BRACKETS: Final = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$|\[([^\[\]]*)\]$")
_LAST_CLAUSE: Final = re.compile(r"(?:[,;:]|\s[-–—])([^,;:()\[\]–—-]+)$")
_PLAIN_BRACKETS: Final = str.maketrans("（）［］", "()[]", "\ufe0f")
_MISREAD_ARROWS: Final = {arrow.encode().decode("cp1252"): arrow for arrow in "↓↑"}
_LOST_ARROW: Final = re.compile(
    r"[(\[][?\ufffd]{1,2}[)\]]|(?<![?\ufffd])[?\ufffd]{1,2}(?=$|[\s()\[\]])|^\?{1,2}(?=\w)"
)
_MIN_OR_MAX: Final = frozenset({"min", "max", "minimum", "maximum"})
LONGEST_HEADER: Final = 500  # a longer one is not taken apart


@attrs.define
class Header:
    """`Weight (kg) ↓`, taken apart. `better` is `None` where the header does not say."""

    key: str
    unit: str = ""
    better: Direction | None = None
    lost_arrow: bool = False

    @property
    def looks_like_a_stat(self) -> bool:
        """Whether it has an arrow or a usual unit. `Name (Latin)` has neither."""
        return self.better in ("high", "low") or words.is_usual_unit(self.unit)


def parse_header(text: str) -> Header:
    """Take the arrows out of a header, and then the remarks off its end, one at a time.

    `Weight (dry) (kg) - lower wins` loses the direction `lower wins`, and then the unit `kg`.
    A stat has one unit, so `(dry)` stays in the key.
    """
    if len(text) > LONGEST_HEADER:
        return Header(text)
    key = text.translate(_PLAIN_BRACKETS)
    for misread, arrow in _MISREAD_ARROWS.items():
        key = key.replace(misread, arrow)
    directions = [direction(arrow) for arrow in _ARROW.findall(key)]
    key = " ".join(_ARROW.sub(" ", key).split())
    if key != key.strip(_SIDEWAYS):
        directions.append("unclear")
    unit: str | None = None
    while True:
        if (brackets := _LAST_BRACKETS.search(key)) and brackets.start() > 0:
            rest, found = _split_remarks(brackets[1] or brackets[2] or "")
            if rest or not found:
                if unit is not None:
                    break
                unit = rest
            directions += found
            key = key[: brackets.start()].rstrip()
        elif ending := _closing_phrase(key):
            key, better = ending
            directions.append(better)
        else:
            break
    return Header(key or text, unit or "", words.agreed(directions))


def _parse_saved_header(text: str) -> Header:
    """Like `parse_header`, but a `?` may be an arrow that the file's encoding could not hold."""
    header = parse_header(text)
    rest = _LOST_ARROW.sub("", text).strip()
    is_a_question = "¿" in text or words.QUESTION.intersection(words_in(text)[:1])
    if header.better or rest == text or is_a_question or not words_in(rest):
        return header
    return attrs.evolve(parse_header(rest), lost_arrow=True)


def _split_remarks(text: str) -> tuple[str, list[Direction]]:
    """`kg, lower wins` as its unit and its directions."""
    parts = re.split("([,;])", text)
    directions = {part: better for part in parts if (better := _direction_in_remark(part))}
    unit = "".join(part for part in parts if part not in directions).strip(" ,;")
    return unit, list(directions.values())


def _closing_phrase(key: str) -> tuple[str, Direction] | None:
    """The key and the direction in `Price - lower wins` or `Price lower is better`."""
    clause = _LAST_CLAUSE.search(key)
    if clause and clause.start() > 0 and (better := _direction_in_remark(clause[1])):
        return key[: clause.start()].rstrip(), better
    for size in (3, 2):
        rest, *end = key.rsplit(" " if " " in key else "_", size)
        ends_in_wins = len(end) == size and squash(end[-1]) in words.WINS
        if ends_in_wins and direction(end[0]) and (better := direction(" ".join(end))):
            return rest, better
    return None


def _direction_in_remark(text: str) -> Direction | None:
    """The direction in a remark after a key, where `min` alone is minutes and `wins` a unit."""
    found = words_in(text)
    telling = set(found) - words.LINKS
    is_a_phrase = len(found) > 1 and telling <= _MIN_OR_MAX  # stored decks have "min value"
    if len(telling) == 1 and telling <= words.DIRECTION_OR_UNIT and not is_a_phrase:
        return None
    if better := direction(text):
        return better
    of_winning = words.WINS if "is" in found else words.WINS - {"best"}  # not "personal best"
    names_a_winner = len(found) > 1 and of_winning.intersection(found)  # "closest wins"
    others = set(found) - words.DIRECTION_OR_UNIT
    both_ways = others & words.LOW and others & words.HIGH  # "less is more", "low to high"
    sideways = text.strip() in set(_SIDEWAYS)
    return "unclear" if names_a_winner or both_ways or others & words.UNCLEAR or sideways else None


# --- What a cell holds

_CURRENCY: Final = r"(?:[A-Z]{1,2}\$|[$¢£¥₠-₿]|(?:USD|EUR|GBP|CHF)(?![a-zA-Z]))"
_UNIT: Final = r"(?:°|/?[^\W\d_])(?>(?:[^\W\d_]|[./·°]| (?=\D))*)(?:100 ?km|[23])?"
_NUMERAL: Final = re.compile(
    r"(?:(?:[~≈]|(?i:ca?\.|ca|circa|approx\.?|about|περίπου)) ?)?"
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}|%)? ?(?P<late_sign>-?)"  # -$3 or $-3
    r"(?P<digits>[.,]?(?>[0-9]+(?:[.,' ][0-9]+)*))(?P<power>[eE][-+]?[0-9]{1,3}(?![0-9]))?"
    r"(?:[.,]-|\.(?=$))? ?"  # a price such as 12,- or a full stop
    rf"(?P<after>{_CURRENCY}|[%‰\"']|{_UNIT})?"
)
_ASCII: Final = str.maketrans("０１２３４５６７８９．，−–’\xa0\u202f\u2009", "0123456789.,--'   ")
_THOUSANDS: Final = r"[1-9][0-9]{0,2}([,.' ])(?:[0-9]{3}\1)*[0-9]{3}"
_INDIAN_GROUPS: Final = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # 1,00,000
_WHOLE_PART: Final = re.compile(f"[0-9]*|{_THOUSANDS}|{_INDIAN_GROUPS}")
_LONGEST_NUMERAL: Final = 400


class Numeral(NamedTuple):
    """A number under each decimal mark, or `None` where that mark makes no sense of it."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""
    shown: str = ""  # in a workbook, the whole text that a format with a unit makes of it

    def value(self, mark: str | None) -> float | None:
        """With no mark, it is read in whichever way makes sense."""
        if mark is None:
            return self.by_comma if self.by_point is None else self.by_point
        return self.by_point if mark == "." else self.by_comma

    @property
    def is_year(self) -> bool:
        return type(self.by_point) is int and 1900 <= self.by_point <= 2100


Cell = str | Numeral  # text as it was typed, or a number that the file holds as one. Never blank


def to_cell(value: object) -> Cell | None:
    """Any single value as a cell, or `None` if it is blank or NaN."""
    if value is None:
        return None
    if isinstance(value, str):
        return tidy(value) or None
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            finite = math.isfinite(value)
        except (OverflowError, ValueError):
            return quote(value)
        if not finite:
            return None if math.isnan(value) else str(value)
        whole = as_integer(value)
        number = float(value) if whole is None else whole
        return Numeral(number, number)
    text = str(value)
    if isinstance(value, datetime.datetime):
        text = text.removesuffix(" 00:00:00")
    return None if text in ("<NA>", "NaT") else tidy(text) or None  # pandas' missing values


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return cell.shown or f"{repr(cell.by_point).removesuffix('.0')} {cell.unit}".rstrip()


def numeral_of(cell: Cell | None) -> Numeral | None:
    return read_numeral(cell) if isinstance(cell, str) else cell


def read_numeral(text: str) -> Numeral | None:
    """The number in `1,200`, `12 400`, `$95` or `ca. 300 km`, or `None` if there is none."""
    if len(text) < 16 and text.isascii() and text.isdigit():
        return Numeral(int(text), int(text))
    typed = _NUMERAL.fullmatch(text.translate(_ASCII)) if len(text) < _LONGEST_NUMERAL else None
    if typed is None or (typed["sign"] and typed["late_sign"]):
        return None
    sign, power = typed["sign"] or typed["late_sign"], typed["power"] or ""
    by_point, by_comma = (_value(sign, typed["digits"], power, mark) for mark in ".,")
    if by_point is None and by_comma is None:
        return None
    return Numeral(by_point, by_comma, " ".join(filter(None, typed.group("before", "after"))))


def _value(sign: str, digits: str, power: str, mark: str) -> float | None:
    whole, _, fraction = digits.partition(mark)
    if not _WHOLE_PART.fullmatch(whole) or (fraction and not fraction.isdigit()):
        return None
    if power and whole and not whole.isdigit():
        return None
    plain = sign + re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".") + power
    if not math.isfinite(float(plain)):
        return None
    return float(plain) if power or mark in digits else int(plain)


def parse_code(text: str) -> tuple[str, int] | None:
    """The family and the number in a code as it was typed, or `None` if it is not a code."""
    if len(text) > 20 or not any(map(str.isdigit, text)):
        return None
    try:
        return split_code(tidy_code(text))
    except DeckError:
        return None
