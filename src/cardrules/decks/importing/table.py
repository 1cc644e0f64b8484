"""The table that every format but the library's own is read into: columns, headers and cells."""

import math
import re
from collections import Counter
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from numbers import Real
from typing import Final, Literal, NamedTuple

import attrs

from cardrules.core.checks import as_integer, quote
from cardrules.core.deck import split_code
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.words import Direction, direction, squash, unit_key, words_in
from cardrules.decks.parsing import TEXT_MARK, is_picture, tidy, tidy_code
from cardrules.decks.report import argument

_DATE: Final = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T]\d\d?:.*)?")


@attrs.define
class Table:
    """Columns, and what else the file says."""

    columns: list["Column"]
    rows: dict[int, str]  # what a message calls each, such as "row 7"
    separated_by_commas: bool = False
    name: str | None = None
    source: str | None = None
    yellow: int = 0
    red: int = 0


class Column:
    """A header, the cells below it by row, and what has been settled about them.

    Its properties are cached, so all its cells must be filled in before one is read.
    """

    def __init__(self, title: str, position: int = 0) -> None:
        is_text = title.lower().endswith(TEXT_MARK)
        self.title = title[: -len(TEXT_MARK)] if is_text else title
        self.spelling = " ".join(self.title.split())  # as it can be typed in an option
        self.place = f"column {quote(title) if title else position + 1}"
        self.position = position
        self.header = Header(self.title) if is_text else _header_with_lost_arrow(title)
        self.cells: dict[int, Cell] = {}
        self.name: str | None = None  # the one to show for a stat, if it is not its key
        self.ranks: tuple[str, ...] = ()
        self.roles: list[str] = []
        self.is_stat: bool | None = None  # None, unless the file or an option says
        if is_text or self.header.better:
            self.is_stat = not is_text
        self.reason = self.arrow_reason = "its header says so"
        self.may_be_stat = True  # False where the file keeps its stats in another field
        self.is_guessed = True  # False where an option names it
        self.is_hidden = False
        self.warnings: list[str] = []  # given at the end, unless it has been left out

    def option(self, name: str) -> str:
        """The argument that gives this column to an option, such as `ignore=['Code']`."""
        if not self.title:
            return f"{argument(name)} with a header that you give it"
        return argument(name, self.spelling if name.endswith("_column") else [self.spelling])

    def add_direction(self, better: Direction | None, source: str) -> None:
        """Take in what another part of the file says. If the two differ, it is unclear."""
        if better:
            self.header.better = words.agreed([self.header.better, better])
            self.arrow_reason = f"{source} says so"

    # --- What it is called

    def is_called(self, known: frozenset[str]) -> bool:
        return squash(self.header.key) in known

    def ends_in(self, known: frozenset[str]) -> bool:
        """`Car model` and `Model no.` end in "model", and `Model year` does not."""
        found = [word for word in words_in(self.header.key) if word not in words.ANY_ROLE]
        return not known.isdisjoint(found[-1:])

    def mentions(self, known: frozenset[str]) -> bool:
        return not known.isdisjoint(words_in(self.header.key))

    @cached_property
    def hint(self) -> words.RoleHint:
        return words.role_hint(self.header.key)

    @property
    def is_id(self) -> bool:
        role, exact = self.hint
        title = words_in(self.title)
        if role == "number" and not exact:
            return self.counts_rows and len(title[-1]) < 4  # "Ship no.", but not "Atomic number"
        if role not in ("id", "code", "number", "image") or self.header.unit:
            return False
        ends_in_code = len(title) == 2 and title[1] in words.ROLES["code"]  # "Engine code"
        return (exact and role != "image") or "id" in title or ends_in_code

    # --- What it holds

    @cached_property
    def holds(self) -> Literal["nothing", "numbers", "pictures", "dates", "answers", "text"]:
        texts = self.filled.values()
        if not texts:
            return "nothing"
        if 2 * self.number_count >= len(texts):
            return "numbers"
        if 2 * sum(map(is_picture, texts)) >= len(texts):
            return "pictures"
        if all(map(_DATE.fullmatch, texts)):
            return "dates"
        return "answers" if set(map(squash, texts)) <= {"true", "false", "yes", "no"} else "text"

    @cached_property
    def texts(self) -> dict[int, str]:
        return {row: str(cell) for row, cell in self.cells.items()}

    @cached_property
    def filled(self) -> dict[int, str]:
        """The texts, without those that say that there is no value, such as `n/a`."""
        return {row: text for row, text in self.texts.items() if not words.is_missing(text)}

    @cached_property
    def numerals(self) -> dict[int, "Numeral"]:
        return {row: found for row, cell in self.cells.items() if (found := numeral_of(cell))}

    @cached_property
    def codes(self) -> dict[int, tuple[str, int]]:
        return {row: code for row, text in self.texts.items() if (code := parse_code(text))}

    @cached_property
    def groups(self) -> Counter[str]:
        """How many cells have each text, apart from its letter case."""
        return Counter(map(fold, self.filled.values()))

    @property
    def group_size(self) -> int:
        """The size of the groups, or 0 unless there are several, all of one size."""
        sizes = set(self.groups.values())
        return sizes.pop() if len(self.groups) > 1 and len(sizes) == 1 else 0

    @property
    def is_grouped(self) -> bool:
        """Whether equal texts are all next to each other."""
        return len(list(groupby(map(fold, self.filled.values())))) == len(self.groups)

    @property
    def number_count(self) -> int:
        """How many cells are meant as numbers, which includes a failed sum such as `#DIV/0!`.

        `911 Turbo` is not one, because no other cell has the unit "Turbo".
        """
        units = Counter(unit_key(numeral.unit) for numeral in self.numerals.values())
        lone = [unit for unit in units if units[unit] == 1 < len(self.filled)]
        names = sum(len(unit) > 1 and not words.is_usual_unit(unit) for unit in lone)
        return len(self.numerals) - names + sum(map(words.is_failed_sum, self.filled.values()))

    @property
    def counts_rows(self) -> bool:
        """Whether the cells are 1, 2, 3 and so on, or the same from 0."""
        numbers = [numeral.by_point for numeral in self.numerals.values() if not numeral.unit]
        size = len(self.cells)
        return not self.header.unit and numbers in (list(range(size)), list(range(1, size + 1)))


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


def header_of(text: str) -> Header:
    """Take the arrows out of a header, and then the remarks off its end, one at a time.

    `Weight (dry) (kg) - lower wins` loses the direction `lower wins`, and then the unit `kg`.
    A stat has one unit, so `(dry)` stays in the key.
    """
    if len(text) > words.LONGEST_HEADER:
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
            parts = re.split("([,;])", brackets[1] or brackets[2] or "")  # as in `kg, lower wins`
            found = {part: said for part in parts if (said := _direction_in_remark(part))}
            rest = "".join(part for part in parts if part not in found).strip(" ,;")
            if rest or not found:
                if unit is not None:
                    break
                unit = rest
            directions += found.values()
            key = key[: brackets.start()].rstrip()
        elif ending := _closing_phrase(key):
            key, better = ending
            directions.append(better)
        else:
            break
    return Header(key or text, unit or "", words.agreed(directions))


def _header_with_lost_arrow(text: str) -> Header:
    """Like `header_of`, but a `?` may be an arrow that the file's encoding could not hold."""
    header = header_of(text)
    rest = _LOST_ARROW.sub("", text).strip()
    is_a_question = "¿" in text or words.QUESTION.intersection(words_in(text)[:1])
    if header.better or rest == text or is_a_question or not words_in(rest):
        return header
    return attrs.evolve(header_of(rest), lost_arrow=True)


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

    def __str__(self) -> str:
        return self.shown or f"{repr(self.by_point).removesuffix('.0')} {self.unit}".rstrip()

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
    if isinstance(value, str | None):
        return tidy(value or "") or None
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
    text = str(value).removesuffix(" 00:00:00")  # a date with no time
    return None if text in ("<NA>", "NaT") else tidy(text) or None  # pandas' missing values


def numeral_of(cell: Cell | None) -> Numeral | None:
    """The number in `1,200`, `12 400`, `$95` or `ca. 300 km`, or `None` if there is none."""
    if not isinstance(cell, str):
        return cell
    if len(cell) < 16 and cell.isascii() and cell.isdigit():
        return Numeral(int(cell), int(cell))
    typed = _NUMERAL.fullmatch(cell.translate(_ASCII)) if len(cell) < _LONGEST_NUMERAL else None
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
    if len(text) > 20 or not (any(map(str.isalpha, text)) and any(map(str.isdigit, text))):
        return None
    try:
        return split_code(tidy_code(text))
    except DeckError:
        return None
