"""Warnings of a table that makes a deck, but perhaps not the one that was meant."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median
from typing import Final

from cardrules.core.checks import quote
from cardrules.core.deck import split_code
from cardrules.decks.importing import words
from cardrules.decks.importing.roles import Roles, group_size, is_id, is_in_runs, ranks_for
from cardrules.decks.importing.table import Column, Header, parse_header
from cardrules.decks.importing.words import are_ranked, have_degrees, squash, words_in
from cardrules.decks.report import MOST_STATS, Report, argument

Doubts = Iterator[tuple[Column, str]]

# As in <5, 10-15 kg, 1:30, 1:02:03, 3/4, 6'2", 100+, 95- and (95).
_NEARLY_A_NUMBER: Final = re.compile(
    r"[<>≤≥] ?\d.*|\d[\d.,]*[-+]|\(\d[\d.,]*\)|\d+:\d\d:[\d.,]+"
    r"|\d{1,3}([.,]\d+)? ?([-–:/'′±]|to) ?\d{1,3}([.,]\d+)? ?\D{0,8}"
)
_LONG_WORD: Final = re.compile(r"[^\W\d]{4,}")
_ROW_ROLES: Final = words.ROLES["family"] | words.ROLES["code"] | {"name"}
_USUAL_STATS: Final = 8  # few packs have more
# A spreadsheet counts days from 1900.
_DAYS_1910_TO_2100: Final = (3_654, 73_051)
_DAYS_2000_TO_2035: Final = (36_526, 49_310)


def warn_of_doubts(
    roles: Roles, codes: dict[int, str], family_names: dict[str, str], report: Report
) -> None:
    """Each check yields a column and a message. `codes` has each card's code by its row."""
    rows, sizes = list(codes), Counter(split_code(code)[0] for code in codes.values())
    doubts = [*_transposed(roles, rows)] or [
        *_names(roles, rows),
        *_families(roles, sizes),
        *_misspelt_families(roles, sizes, family_names),
        *_lost_stats(roles),
        *_odd_stats(roles),
    ]
    for column, message in doubts:
        report.warn(message, column.place)


def _transposed(roles: Roles, rows: list[int]) -> Doubts:
    """A sheet that has a card in each column, so that its stats were taken for the cards."""
    if not roles.name.is_guessed or not roles.stats:
        return
    names = [parse_header(roles.name.texts.get(row, "")) for row in rows[:MOST_STATS]]
    in_names, in_headers = _share_of_stats(names), _share_of_stats([c.header for c in roles.stats])
    if in_headers and 2 * in_headers >= in_names:  # one may be a card, such as "Power Girl"
        return
    with_units = sum(name.looks_like_a_stat for name in names)
    like_stats = in_names >= 1 / 3 and (with_units or in_names * len(names) > 1)
    like_headers = any(squash(name.key) in _ROW_ROLES for name in names[:3])
    called_stats = roles.name.is_called(words.STAT)
    if like_stats or like_headers or called_stats or _has_alike_rows(roles.stats, rows):
        cure = f"transpose the sheet. If not, pass {roles.name.option('name_column')}"
        yield roles.name, f"these names look like stats: if each card has a column, {cure}"


def _share_of_stats(headers: list[Header]) -> float:
    """The share that have a unit, an arrow or a word such as "speed"."""
    like = (h.looks_like_a_stat or words.MEASURES.intersection(words_in(h.key)) for h in headers)
    return sum(map(bool, like)) / max(len(headers), 1)


def _has_alike_rows(stats: list[Column], rows: list[int]) -> bool:
    """Whether there are few cards, and their numbers are alike in size by row, not by column."""
    is_wide = 1 < len(rows) < len(stats)
    is_small = 2 < len(rows) <= _USUAL_STATS and len(stats) > 2
    if not (is_wide or is_small) or all(re.search(r"\d", stat.title) for stat in stats):
        return False
    by_row = median(_spread((stat, row) for stat in stats) for row in rows)
    by_column = median(_spread((stat, row) for row in rows) for stat in stats)
    if not is_wide:  # many correct sheets are this small, so the sign must be stronger
        return by_column > max(3 * by_row, 1.5)
    return by_column > max(1.5 * by_row, 0.5) or len(stats) > max(_USUAL_STATS, 2 * len(rows))


def _spread(cells: Iterable[tuple[Column, int]]) -> float:
    """How many powers of ten the numbers in some cells span."""
    numerals = [column.numerals[row] for column, row in cells if row in column.numerals]
    sizes = [math.log10(abs(value)) for each in numerals if (value := each.value(None))]
    return max(sizes, default=0) - min(sizes, default=0)


def _names(roles: Roles, rows: list[int]) -> Doubts:
    """A column that has only a part of each name, or no names at all."""
    name = roles.name
    if not name.is_guessed:
        return

    def different(*columns: Column) -> int:
        return len({tuple(column.texts.get(row) for column in columns) for row in rows})

    others = [column for column in roles.info + roles.stats if column.is_guessed]
    halves = [c for c in others if c.is_stat is None and _is_other_half(name, c)]
    repeats = len(rows) >= 4 and 4 * different(name) <= 3 * len(rows)
    is_called_name = name.hint.is_exactly("name")
    if repeats:
        varied = [c for c in others if different(c) > different(name) and not is_id(c)]
        halves += [c for c in varied if c.ends_in(words.MODEL)]
        halves += [c for c in varied if c in roles.info and not is_called_name]
    taken, keep = "it was taken for the cards' names", name.option("name_column")
    cure = f"add a column called 'name', or if they are right, pass {keep}"
    if halves:
        rest = halves[0]
        cause = "they repeat" if repeats else f"{rest.place} may have the rest of them"
        both = [rest, name] if rest.is_called(words.FORENAME) else [name, rest]
        join = argument("name_column", [column.spelling for column in both])
        alone = keep if is_called_name else rest.option("name_column")
        yield name, f"{taken}, but {cause}: pass {join} to join the two, or {alone}"
    elif is_called_name:
        return
    elif len(rows) >= max(4, 2 * different(name)) and different(name, *others) > different(name):
        yield name, f"{taken}, but they repeat: {cure}"
    elif are_ranked(name.filled.values()):
        yield name, f"{taken}, but they look like ranks: {cure}"


def _is_other_half(name: Column, other: Column) -> bool:
    """As `Model` is beside `Make`, and `Prénom` beside `Nom`, unless the names have it already."""
    if all(text in name.texts.get(row, "") for row, text in other.filled.items()):
        return False
    if name.ends_in(words.MAKE):
        return other.ends_in(words.MODEL) or other.is_called(words.KIND | words.SPECIES)
    of_a_person = words.FORENAME | words.SURNAME
    if name.hint.is_exactly("name") or name.is_called(of_a_person):
        return other.is_called(of_a_person)
    return (squash(name.title), squash(other.title)) == ("first", "last")


def _families(roles: Roles, sizes: Counter[str]) -> Doubts:
    """A column that was taken for the families and may be something else, or the reverse."""
    code, family, number = roles.code, roles.family, roles.number
    if family is None and code is None:
        for column in filter(_may_hold_families, roles.info):
            cure = f"pass {column.option('family_column')}, or if not, end its header in (text)"
            yield column, f"the cards were coded in fours. If these are their families, {cure}"
    if family is None or not family.is_guessed:
        return
    keep = family.option("family_column")
    as_stat = f"pass {family.option('stat_columns')}"
    other = as_stat if family.is_numeric else "end its header in (text)"
    if len(sizes) == sizes.total() > 1 and (roles.info or roles.stats) and not code:
        cure = f"give each card a row of its own, or if these are not families, {other}"
        yield family, f"each family has one card: {cure}"
    elif family.is_numeric and not (number or family.mentions(words.FAMILY)):
        from_one = set(sizes) == set(map(str, range(1, len(sizes) + 1)))
        are_keys = family is roles.family_key
        fewest = 2 if is_in_runs(family.filled.values()) else 3
        even = len(sizes) == 1 or group_size(family) >= fewest
        may_be_a_stat = family.is_called(words.CLASS)  # as a "Class" from 1 to 8 may be
        if not (are_keys and (code or (from_one and even and not may_be_a_stat))):
            cure = f"for a stat, {other}, and for families, {keep}"
            yield family, f"its numbers were taken for families: {cure}"
    elif family.mentions(words.MEASURES) and are_ranked(family.filled.values()):
        cure = f"for a stat, pass {ranks_for(family)}, and for families, {keep}"
        yield family, f"its ranked words were taken for families: {cure}"


def _misspelt_families(roles: Roles, sizes: Counter[str], names: dict[str, str]) -> Doubts:
    """A card alone in `Mamals`, where `Mammals` is large or is one card short of the largest."""
    if roles.family_name is None or roles.code or roles.family_key:
        return
    one_short = max(sizes.values(), default=0) - (len(sizes) > 2)
    likely = [key for key in names if sizes[key] >= 8 or 1 < sizes[key] == one_short]
    by_slip = {slip: names[key] for key in likely for slip in _slips(names[key])}
    for name in (names[key] for key in names if sizes[key] == 1):
        if meant := next((by_slip[slip] for slip in _slips(name) if slip in by_slip), None):
            cure = f"if it belongs in {quote(meant)}, spell it so"
            yield roles.family_name, f"one card is in a family of its own, {quote(name)}: {cure}"


def _slips(name: str) -> list[str]:
    """A name, and it without each letter in turn. Two names that share one are a slip apart.

    First letters and short words stay, so `Cats` is not near `Bats`, nor `Type I` near `Type II`.
    """
    text = " ".join(words_in(name))
    inside = (range(word.start() + 1, word.end()) for word in _LONG_WORD.finditer(text[:40]))
    return [text, *(text[:n] + text[n + 1 :] for positions in inside for n in positions)]


def _may_hold_families(column: Column) -> bool:
    texts = [text.casefold() for text in column.filled.values()]
    groups, size = len(set(texts)), group_size(column)
    if column.is_stat is not None or not 1 < groups <= len(texts) / 2 or are_ranked(texts):
        return False
    in_runs = is_in_runs(texts)
    if in_runs and size == 4:  # so the codes in fours are right
        return False
    are_letters = max(map(len, texts)) == 1 and groups > 2
    is_a_class = column.is_called(words.CLASS) or squash(column.title).endswith(words.CLASS_ENDINGS)
    if is_a_class or (in_runs and (are_letters or column.is_called(words.KIND))):
        return len(texts) > 4
    return groups > 2 and size > 2 and (in_runs or size == 4)


def _lost_stats(roles: Roles) -> Doubts:
    """Columns that look like stats, and went to the cards' info."""
    for column in roles.info:
        texts = list(column.filled.values())
        if column.is_stat is False or not texts or not column.may_be_stat:
            continue
        as_stat, as_text = column.option("stat_columns"), "if it is text, end its header in (text)"
        if column.is_stat is None and is_id(column):
            fractions = any((each.value(None) or 0) % 1 for each in column.numerals.values())
            odd = fractions or 2 * len(set(texts)) <= len(set(roles.name.texts.values()))
            if column.is_numeric and odd and "id" not in words_in(column.title):
                yield column, f"it was taken for an id: for a stat, pass {as_stat}, and {as_text}"
            continue
        if column.is_numeric:  # row numbers, which have their own warning
            continue
        nearly_numbers = sum(bool(_NEARLY_A_NUMBER.fullmatch(text[:50])) for text in texts)
        is_a_level = not words.LEVEL.isdisjoint(words_in(column.header.key)[-1:])
        is_measure = is_a_level or column.is_called(words.MEASURES - words.PLACES)
        if 2 * nearly_numbers > len(texts):
            cure = "write one number in each cell"
        elif 4 * column.number_count >= len(texts):
            cure = f"pass {as_stat}"
        elif (
            column.is_stat
            or column.header.looks_like_a_stat
            or (is_measure and max(map(len, texts)) < 20)
            or are_ranked(texts)
            or have_degrees(texts)
        ):
            cure = f"pass {ranks_for(column)} in the right order, lowest first"
        else:
            continue
        cause = "most of it is not numbers, so it is info and not a stat"
        yield column, f"{cause}. For a stat, {cure}, and {as_text}"


def _odd_stats(roles: Roles) -> Doubts:
    """Stats whose numbers may be dates or names."""
    # `_names` warns of a model that stands beside a make.
    named_by_make = roles.name.is_guessed and roles.name.ends_in(words.MAKE)
    for column in roles.stats:
        if not column.is_guessed:
            continue
        keep = f"If it is a stat, pass {column.option('stat_columns')}"
        if _holds_serial_dates(column):
            cure = "give the cells a date format and save again, or write years"
            yield column, f"these may be dates that were saved as numbers of days: {cure}. {keep}"
        elif column.is_stat is None and column.ends_in(words.MODEL) and not named_by_make:
            cure = f"for the cards' names, pass {column.option('name_column')}"
            yield column, f"its numbers were taken for a stat: {cure}. {keep}"


def _holds_serial_dates(column: Column) -> bool:
    numerals = column.numerals.values()
    if column.header.unit or column.mentions(words.MEASURES) or any(n.unit for n in numerals):
        return False
    days = [numeral.value(None) or 0 for numeral in numerals]
    is_a_date = column.mentions(words.DATE) or squash(column.title).endswith(("date", "datum"))
    first, last = _DAYS_1910_TO_2100 if is_a_date else _DAYS_2000_TO_2035
    inside = [day for day in days if first <= day <= last]
    round_days = sum(day % 10 == 0 for day in days)  # amounts are often round, and dates seldom
    if is_a_date:
        return 2 * len(inside) > len(days) > round_days
    return len(inside) == len(days) > max(3, 2 * round_days)
