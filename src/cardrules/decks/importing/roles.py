"""Which column is the name, the code, a stat and so on."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Final

import attrs

from cardrules.core import checks
from cardrules.decks.importing import words
from cardrules.decks.importing.card_codes import is_family_key, number_of, parse_code
from cardrules.decks.importing.stats import count_numbers, is_numeric, is_of_a_stat
from cardrules.decks.importing.table import Column
from cardrules.decks.report import Report

_PICTURE: Final = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|bmp|tiff?)(?:\?[^.]*)?$", re.I)
_DATE: Final = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T]\d\d?:.*)?")
_LARGEST_FAMILY: Final = 8  # ids such as c1 to c32 are a count, not one family


@attrs.frozen
class Roles:
    name: Column
    code: Column | None
    family_key: Column | None
    family_name: Column | None
    number: Column | None
    image: Column | None
    super_trump: Column | None
    stats: list[Column]
    info: list[Column]


class _Free(list[Column]):
    """The columns that have no role yet."""

    def take(self, role: words.Role | None, fits: Callable[[Column], object]) -> Column | None:
        """The first that fits and has the role's word, if there is a role. A bare word leads."""
        called = [column for column in self if role in (None, column.role[0])]
        for column in sorted(called, key=lambda c: role is not None and not _is_bare(c)):
            if fits(column):
                self.remove(column)
                return column
        return None


def assign_roles(columns: list[Column], report: Report) -> Roles:
    """Give each role to the best column that is still free. The rest are stats or info."""
    free = _Free(column for column in columns if column.is_stat is None)
    super_trump = free.take("super trump", lambda c: _may_have_role(c) or _is_flags(c))
    image = free.take("image", _is_pictures) or free.take(
        "image", lambda c: _is_bare(c) and (" " in c.title or not is_numeric(c))
    )
    name = free.take("name", _is_names) or free.take("name", lambda c: not c.cells)
    image = image or free.take(None, lambda c: c.role != ("family", True) and _is_pictures(c))
    code = _take_code(free, has_name=name is not None)
    key, family, number = _take_family(free, columns, code)
    name = (
        name
        or free.take("title", lambda c: _is_text(c) and len(set(c.texts.values())) == len(c.cells))
        or free.take(None, _could_be_names)
        or next((c for c in columns if c.is_stat is False and _is_text(c)), None)
        or code
        or _last_resort(free, report)
    )
    if name is None:
        report.stop(
            f"no column has the cards' names: call one 'name'. "
            f"The columns are {checks.listing(column.title for column in columns)}"
        )
    taken = {name, code, key, family, number, image, super_trump}
    stats: list[Column] = []
    info: list[Column] = []
    for column in columns:
        if column not in taken and (kind := _kind(column, column is columns[0], report)):
            (stats if kind == "stat" else info).append(column)
    return Roles(name, code, key, family, number, image, super_trump, stats, info)


def _last_resort(free: _Free, report: Report) -> Column | None:
    """The first column that is not all numbers, such as `911`, `500`, `Golf`."""
    name = free.take(
        None, lambda c: any(row not in c.numerals for row in c.filled) and not c.header.unit
    )
    if name:
        report.warn("it was taken for the cards' names: to settle it, call it 'name'", name.place)
    return name


def _take_code(free: _Free, *, has_name: bool) -> Column | None:
    code = free.take("code", lambda c: _is_bare(c) and _share_of_codes(c) >= 0.5) or free.take(
        None, lambda c: c.role[0] in ("code", "id", "number", "family") and _is_codes(c)
    )
    if code or not (has_name or sum(map(_is_text, free)) > 1):  # a car may be called A1
        return code
    return free.take(None, lambda c: _is_codes(c) and _counts_up(map(parse_code, c.texts.values())))


def _take_family(
    free: _Free, columns: list[Column], code: Column | None
) -> tuple[Column | None, Column | None, Column | None]:
    """The columns of a family's key, of its name, and of a card's place in it."""

    def is_family(column: Column) -> bool:
        fits = column.cells and _follows(column, code) if code else column.filled
        return bool(fits) and _may_have_role(column)

    def is_key(column: Column) -> bool:
        agrees = code is None or all(
            _family_of(code, row) == text.upper()
            for row, text in column.texts.items()
            if row in code.cells
        )
        return agrees and is_family(column) and _is_keys(column)

    key = free.take("family", is_key)
    name = free.take("family", lambda c: is_family(c) and (not key or _follows(c, key)))
    number = free.take("number", lambda c: _is_places(c, _is_bare(c), code, key or name))
    if not (code or number):
        for left, right in pairwise(columns):
            may_lead = left in (key, name) if key or name else left in free
            if may_lead and right in free and _is_split_code(left, right):
                free[:] = [column for column in free if column not in (left, right)]
                return (left, name, right) if _is_keys(left) else (key, left, right)
    return key, name, number


def _kind(column: Column, first: bool, report: Report) -> str | None:
    """`"stat"`, `"info"`, or `None` for a column with nothing to keep."""
    if not column.title:
        if _is_row_numbers(column):
            return None
        if first and all(map(str.isdigit, column.texts.values())):  # a sorted data frame's index
            report.warn("it has no header, so it was left out as row numbers", column.place)
        else:
            say = report.fault if is_numeric(column) else report.warn
            say("it has no header, so it cannot be read: give it one", column.place)
        return None
    if column.is_stat is False or (
        column.is_stat is None and (_is_id(column) or not column.may_be_stat)
    ):
        return "info"
    if not column.filled:
        if column.is_stat or column.header.unit:
            return "stat"
        if column.role[0] is None and not column.cells:
            report.warn("it is empty, so it was left out", column.place)
        return "info"
    if column.is_stat and column.numerals:
        return "stat"
    if is_numeric(column):
        if not (first and len(column.cells) > 2 and _is_row_numbers(column)):
            return "stat"
        report.warn("it was taken for row numbers: for a stat, end its header in ↑", column.place)
    elif (
        column.is_stat
        or is_of_a_stat(column.header)
        or 4 * count_numbers(column) >= len(column.filled)
    ):
        report.warn("most of it is not numbers, so it is info and not a stat", column.place)
    return "info"


def _is_bare(column: Column) -> bool:
    """Whether a header has its role's word and no other."""
    return column.role[1]


def _may_have_role(column: Column) -> bool:
    """Numbers under a longer header, such as `Family size`, are a stat."""
    return _is_bare(column) or not is_numeric(column)


def _is_names(column: Column) -> bool:
    paths = column.title.lower() != "name" and _is_pictures(column)  # as under "File name"
    counts = words.squash(column.header.key) in words.ALSO_A_COUNT and is_numeric(column)
    return bool(column.cells) and _may_have_role(column) and not (paths or counts)


def _could_be_names(column: Column) -> bool:
    """Whether a column that is not called a name is text, and neither ids nor dates."""
    ids = _is_id(column) and words.squash(column.title) not in words.FRAME_INDEX
    return _is_text(column) and not ids and not all(map(_DATE.fullmatch, column.texts.values()))


def _is_text(column: Column) -> bool:
    said = set(map(words.squash, set(column.texts.values())))
    flags = said <= {"true", "false", "yes", "no"}
    return bool(column.filled) and not is_numeric(column) and not flags


def _is_id(column: Column) -> bool:
    role, only = column.role
    if role == "number" and not only:
        return _is_row_numbers(column) and len(words.split(column.title)[-1]) < 4  # "Ship no."
    said = words.split(column.title)
    named = (
        (only and role != "image")
        or "id" in said
        or (len(said) == 2 and said[1] in words.ROLES["code"])
    )
    return role in ("id", "code", "number", "image") and named and not column.header.unit


def _is_row_numbers(column: Column) -> bool:
    counted = [numeral.by_point for numeral in column.numerals.values() if not numeral.unit]
    size = len(column.cells)
    plain = not column.header.unit
    return plain and counted in (list(range(size)), list(range(1, size + 1)))


def _is_flags(column: Column) -> bool:
    return set(column.texts.values()) <= {"0", "1"}


def _is_pictures(column: Column) -> bool:
    paths = sum(bool(_PICTURE.search(column.texts[row][-300:])) for row in column.filled)
    return 0 < len(column.filled) <= 2 * paths


def _is_keys(column: Column) -> bool:
    keys = [column.texts[row] for row in column.filled]
    return all(map(is_family_key, keys)) and len({key.isdigit() for key in keys}) == 1


def _share_of_codes(column: Column) -> float:
    return sum(bool(parse_code(text)) for text in column.texts.values()) / (len(column.cells) or 1)


def _is_codes(column: Column) -> bool:
    """Whether a column that is not plainly called a code holds a pack's codes."""
    if is_numeric(column) and not any(numeral.unit for numeral in column.numerals.values()):
        return False
    found = map(parse_code, column.texts.values())
    codes = [code for code in found if code and len(code[0]) < 3]  # "card1" is only an id
    pack = len({family for family, _ in codes}) > 1 or len(codes) <= _LARGEST_FAMILY
    return 2 * len(codes) > len(column.filled) and pack and any(n == 1 for _, n in codes)


def _counts_up(places: Iterable[tuple[str, int] | None]) -> bool:
    """Whether each family's numbers run from 1 without a gap."""
    families: defaultdict[str, set[int]] = defaultdict(set)
    for family, number in filter(None, places):
        families[family].add(number)
    return all(max(numbers) == len(numbers) for numbers in families.values())


def _family_of(column: Column, row: int) -> str:
    text = column.texts.get(row, "")
    return (parse_code(text) or (text.casefold(), 0))[0]


def _follows(column: Column, leader: Column) -> bool:
    """Whether a column says one thing for each family of another."""
    seen: dict[str, str] = {}
    return all(
        seen.setdefault(_family_of(leader, row), text.casefold()) == text.casefold()
        for row, text in column.texts.items()
        if row in leader.cells
    )


def _is_places(column: Column, only: bool, code: Column | None, family: Column | None) -> bool:
    """Whether a column holds each card's place in its family."""
    numbers = {row: number_of(text) for row, text in column.texts.items()}
    if not numbers or not all(numbers.values()):
        return False
    if code is not None:
        codes = {row: parse_code(code.texts.get(row, "")) for row in numbers}
        return only and all(found and found[1] == numbers[row] for row, found in codes.items())
    if family is None:
        return False
    if only and max(numbers.values()) <= 4 and not _is_row_numbers(column):
        return True
    places, last = [], ""
    for row, number in numbers.items():
        last = _family_of(family, row) or last
        places.append((last, number))
    return len(set(places)) == len(places) and _counts_up(places)


def _is_split_code(family: Column, number: Column) -> bool:
    """Whether two neighbours, whatever they are called, are the halves of a code."""
    places = set(number.texts.values())
    if not 1 < len(places) < len(number.cells) or not _is_places(number, False, None, family):
        return False
    called = number.role[0] == "number" or set(words.split(number.title)) <= words.FILLERS
    # Small numbers could be a stat, unless they are the same few in every family.
    return called or (_is_keys(family) and (len(places) > 3 or not number.numerals))
