"""The table that every format but the library's own is read into: columns, headers and cells."""

import math
import re
import unicodedata
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from numbers import Real
from statistics import mean
from typing import Final, Literal, NamedTuple

import attrs

from cardrules.core.checks import as_integer, quote
from cardrules.core.deck import split_code
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.words import Direction, direction, is_currency, squash, words_in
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

    def __init__(self, title: str, position: int = 0, *, is_exact: bool = False) -> None:
        is_text = title.lower().endswith(TEXT_MARK)
        typed = title[: -len(TEXT_MARK)] if is_text else title
        self.is_exact = is_exact or is_text  # then nothing in it is a footnote's mark
        self.title = typed if self.is_exact else without_footnotes(typed, in_header=True)
        self.spelling = " ".join(typed.split())  # as it can be typed in an option
        self.place = f"column {quote(title) if title else position + 1}"
        self.position = position
        self.header = Header(self.title) if is_text else _header_with_lost_arrow(self.title)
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
        """`ID` and `Engine code` are ids, and so is `Ship no.` if no two cards share a number."""
        (role, exact), title = self.hint, words_in(self.title)
        if self.header.unit or not title or self.title in ("N", "n"):  # a count, unlike `N°`
            return False
        if (exact and role in ("id", "code", "number")) or ("id" in title and role != "name"):
            return True
        if len(title) == 2 and title[1] in words.ROLES["code"]:
            return True
        ends_in_number = title[-1] in words.ROLES["number"] or title[-1].endswith("nummer")
        is_serial = self.mentions(words.SERIAL) and (role == "number" or len(title) == 1)
        is_atomic = squash(self.title).startswith(("atom", "atoom"))  # that number is a measure
        is_called_so = (ends_in_number or is_serial) and not is_atomic
        return is_called_so and len(set(self.whole_numbers)) == len(self.filled) > 0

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
        clean = str if self.is_exact else without_footnotes
        return {row: clean(str(cell)) for row, cell in self.cells.items()}

    @cached_property
    def filled(self) -> dict[int, str]:
        """The texts, without those that say that there is no value, such as `n/a`."""
        return {row: text for row, text in self.texts.items() if not words.is_missing(text)}

    @cached_property
    def numerals(self) -> dict[int, "Numeral"]:
        """The numbers. Where thousands and millions are mixed, each is its whole amount."""
        found = {row: each for row, cell in self.cells.items() if (each := numeral_of(cell))}
        if any(_FALLING.fullmatch(text) for row, text in self.texts.items() if row not in found):
            found = {row: each for row, each in found.items() if not each.is_range}
        powers = {words.scale_of(unit)[0] for unit in {each.unit for each in found.values()}}
        if len(powers) < 2 or not words.POWERS.keys().isdisjoint(words_in(self.title)):
            return found
        scaled = (self.texts[row] for row in found if words.scale_of(found[row].unit)[0])
        if len(powers - {0}) == 1 and all(map(_MAY_BE_A_UNIT.fullmatch, scaled)):
            return found
        return {row: each.in_full() for row, each in found.items()}

    @cached_property
    def whole_numbers(self) -> list[float]:
        """The cells that are nothing but digits, as serial numbers and places are."""
        plain = (row for row in self.numerals if self.texts[row].rstrip(".").isdecimal())
        return [self.numerals[row].value(None) or 0 for row in plain]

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
        units = Counter(words.unit_key(numeral.unit) for numeral in self.numerals.values())
        lone = {unit for unit in units if units[unit] == 1 < len(self.filled)} - words.ORDINAL
        names = sum(len(unit) > 1 and not words.is_usual_unit(unit) for unit in lone)
        return len(self.numerals) - names + sum(map(words.is_failed_sum, self.filled.values()))

    @property
    def counts_rows(self) -> bool:
        """Whether the cells are 1, 2, 3 and so on, or the same from 0."""
        numbers, size = self.whole_numbers, len(self.cells)
        return not self.header.unit and numbers in (list(range(size)), list(range(1, size + 1)))


# --- What a header says: a stat's key, unit and arrow

_SIDEWAYS: Final = "↔→←↗↘↙↖"
_ARROW: Final = re.compile(rf"[(\[][{words.ARROWS}][)\]]|[{words.ARROWS}]")
_LAST_BRACKETS: Final = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)$|\[([^\[\]]*)\]$")
_LAST_CLAUSE: Final = re.compile(r"(?:[,;:]|\s[-–—])([^,;:()\[\]–—-]+)$")
_PLAIN_BRACKETS: Final = str.maketrans("（）［］", "()[]", "\ufe0f↕⇅⇵")  # and sites' sort icons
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
    if key != (key := key.strip(_SIDEWAYS + " ")):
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

# The marks that point to a table's notes: `[1]`, `[note 2]`, `[a]`, `†`, `*` and `¹`. They are not
# the `[m]` of `Height [m]`, the star of `Sagittarius A*`, or the power in `km²` and `10⁶`.
_FOOTNOTE: Final = (
    r"\s?\[(?:[^\W\d]+\.? )?\d{1,3}\]|(?<! )\[[a-fα-δ]\]"
    r"|\s?(?:[†‡§¶]|(?<!\b[A-Z])\*){1,4}(?=$|\[| \()"
    r"|(?:(?<=[^\W\d]{4})|(?<=[\d.,]\d)(?<!^10)(?<!\D10)|(?<=\)))⁽?[⁰¹²³⁴-⁹]{1,3}⁾?$|(?<=\d)¹$"
)
_MARK: Final = re.compile("[]*†‡§¶⁰¹²³⁴-⁹]")  # a quick look, since few cells have one
_FOOTNOTE_IN_A_HEADER: Final = re.compile(_FOOTNOTE)
_FOOTNOTE_IN_A_CELL: Final = re.compile(rf"{_FOOTNOTE}|\s?\[(?:[a-zα-ω][^\]\[]*|\W|\w)\]")

_CURRENCY: Final = r"(?:(?![MK]\$)[A-Z]{1,2}\$|[$¢£¥₠-₿]|(?:USD|EUR|GBP|CHF)(?![a-zA-Z]))"
_LETTER: Final = r"[^\W\d_¼-¾⅐-⅞⁰¹²³⁴-⁹]"  # to `re`, fractions and raised digits are letters too
_UNIT: Final = rf"(?:°|/?{_LETTER})(?>(?:[^\W\d_]|[./·°]|(?<=d)'| (?=[^\W\d]))*)(?:100 ?km|[23])?"
_SYMBOL: Final = "[%‰\"'☀-➿⭐\U0001f300-\U0001faff]"  # stars, hearts and other emoji too
_TOLERANCE: Final = r"(?:±|\+/?-|\+ ?[0-9.,]+ ?/?-) ?[0-9.,]+%?"
_NUMERAL: Final = re.compile(
    rf"(?:[~≈約约] ?|(?i:c\.|ca|{words.ROUGHLY})(?:\. ?| |(?<=[.a])))?"
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}|[%★⭐])? ?(?P<late_sign>-?)"  # -$3 or $-3
    r"(?P<digits>[.,]?(?>[0-9]+(?:[.,' ][0-9]+)*))"
    r"(?:(?:[eE]| ?[×x·] ?10(?:\^|(?![0-9])))(?P<power>[-+⁻]?[0-9⁰¹²³⁴-⁹]{1,3})(?![0-9]))?"
    r"(?:[.,]-|\.(?=$|[ºª]))? ?(?P<part>[¼-¾⅐-⅞])? ?"  # as in 12,- or 1.º or 4½
    rf"(?:{_TOLERANCE} ?)?(?P<after>{_CURRENCY}|{_SYMBOL}|{_UNIT})? ?(?P<currency>{_CURRENCY})?"
    rf"(?: ?{_TOLERANCE}\D*)?(?: ?\((?:[^()]{{4,}}|\d[^()]*)\))?"  # as in `828 m (2,717 ft)`
)
_RANGE: Final = re.compile(
    rf"(?i:(?:{words.FROM}) )?(.*?\d\D*?)(?: ?[-~…] ?| (?i:{words.TO}) )(\D*\d.*)"
)
_FALLING: Final = re.compile(r"\d+[-–]\d+")  # beside a score or a height of 6-2, 6-9 is no range
# Alone in a column, these may be metres, miles, kelvins or bytes, and `$5 mil` is unclear.
_MAY_BE_A_UNIT: Final = re.compile(r"[^$¢£¥₠-₿]*\d(?: [KB]| ?(?:mi?|b))\b[^$¢£¥₠-₿]*|[$£].*mil")
_ASCII: Final = str.maketrans(
    "０１２３４５６７８９．，−–—‑’〜～\xa0\u202f\u2009", "0123456789.,----'~~   ", "\ufe0f"
)
_THOUSANDS: Final = r"(?!0\D)0*[0-9]{1,3}([,.' ])(?:[0-9]{3}\1)*[0-9]{3}"  # as in 01,250
_INDIAN_GROUPS: Final = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # 1,00,000
_WHOLE_PART: Final = re.compile(f"[0-9]*|{_THOUSANDS}|{_INDIAN_GROUPS}")
_LONGEST_NUMERAL: Final = 400


class Numeral(NamedTuple):
    """A number under each decimal mark, or `None` where that mark makes no sense of it."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""
    shown: str = ""  # in a workbook, the whole text that a format with a unit makes of it
    is_range: bool = False  # then the number is its middle

    def __str__(self) -> str:
        return self.shown or f"{repr(self.by_point).removesuffix('.0')} {self.unit}".rstrip()

    def value(self, mark: str | None) -> float | None:
        """With no mark, it is read in whichever way makes sense."""
        if mark is None:
            return self.by_comma if self.by_point is None else self.by_point
        return self.by_point if mark == "." else self.by_comma

    def in_full(self) -> "Numeral":
        """`1.5` with the unit `€ M` as 1500000 with the unit `€`."""
        power, unit = words.scale_of(self.unit)
        by_point, by_comma = (n and _mean(Fraction(str(n)) * 10**power) for n in self[:2])
        return self._replace(by_point=by_point, by_comma=by_comma, unit=unit)

    @property
    def look(self) -> set[str]:
        """What it has beside its digits. A header such as `100 m`, `0-60` or `2020` has one too."""
        is_year = type(self.by_point) is int and 1900 <= self.by_point <= 2100
        return {self.unit, "a year" * is_year, "a range" * self.is_range} - {""}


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


def without_footnotes(text: str, *, in_header: bool = False) -> str:
    """`Old Gadsby` for `Old Gadsby[1]`. A text that is nothing but marks stays as it is."""
    if not _MARK.search(text) or len(text) > 500 or text[0] in "*[" or is_picture(text):
        return text
    return (_FOOTNOTE_IN_A_HEADER if in_header else _FOOTNOTE_IN_A_CELL).sub("", text) or text


def numeral_of(cell: Cell | None) -> Numeral | None:
    """The number in `1,200[3]`, `ca. 300 km`, `11.4±0.3` or `40-55`, or `None` if there is none."""
    if not isinstance(cell, str):
        return cell
    if len(cell) < 16 and cell.isascii() and cell.isdigit():
        return Numeral(int(cell), int(cell))
    if len(cell) > _LONGEST_NUMERAL:
        return None
    text = without_footnotes(cell).translate(_ASCII)
    return _one_number(text) or _middle_of_range(text)


def _one_number(text: str) -> Numeral | None:
    typed = _NUMERAL.fullmatch(text)
    if typed is None or (typed["sign"] and typed["late_sign"]):
        return None
    sign = typed["sign"] or typed["late_sign"]
    power = f"e{fold(typed['power']).translate(_ASCII)}" if typed["power"] else ""
    by_point, by_comma = (_value(sign, typed["digits"], power, mark) for mark in ".,")
    if typed["part"]:
        part = float(f"{sign}{unicodedata.numeric(typed['part']):.3}")
        by_point, by_comma = (n + part if type(n) is int else None for n in (by_point, by_comma))
    unit = " ".join(filter(None, typed.group("before", "after", "currency")))
    return None if by_point is None and by_comma is None else Numeral(by_point, by_comma, unit)


def _middle_of_range(text: str) -> Numeral | None:
    """Its ends rise, so `3-1` is none. A unit may stand at both ends or at one, as in `$1-2M`."""
    ends = _RANGE.fullmatch(text) if len(text) < 60 else None
    if not (ends and (low := _one_number(ends[1])) and (high := _one_number(ends[2]))):
        return None
    if words.scale_of(low.unit)[0] not in (0, words.scale_of(high.unit)[0]):  # as in 500K-1M
        low, high = low.in_full(), high.in_full()
    fewer, more = sorted((set(end.unit.split()) for end in (low, high)), key=len)
    if not (fewer <= more or is_currency(low.unit)):
        return None
    by_point, by_comma = (
        None if a is None or b is None or a > b else _mean(Fraction(str(a)), Fraction(str(b)))
        for a, b in zip(low[:2], high[:2], strict=True)
    )
    unit = " ".join(dict.fromkeys(f"{low.unit} {high.unit}".split()))
    middle = Numeral(by_point, by_comma, unit, is_range=True)
    return None if middle.value(None) is None else middle


def _mean(*numbers: Fraction) -> float:
    """It is exact, so that 0.2 and 0.4 give 0.3, and it is an `int` if it is whole."""
    exact = mean(numbers)
    return int(exact) if exact.denominator == 1 else float(exact)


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
