"""Other people's tables. Each step notes in the report what it decided, and why.

1. `sheets`, `workbook` or `json_cards` reads the source into a `table`.
2. `roles` says which column is the name, the code, a stat and so on.
3. This file makes the cards: which rows they are, their codes, and their values.
4. `warnings` looks for signs that the deck is not the one that was meant.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import count, groupby, pairwise
from statistics import mode
from string import ascii_uppercase
from typing import Any, Final

import attrs

from cardrules.core.checks import counted, quote
from cardrules.core.deck import RED, YELLOW, Card, Deck, Stat, split_code
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.json_cards import table_from_cards, table_from_json
from cardrules.decks.importing.roles import Roles, assign_roles, is_in_runs, number_of
from cardrules.decks.importing.sheets import table_from_text
from cardrules.decks.importing.table import Column, Table, parse_code, parse_header
from cardrules.decks.importing.warnings import warn_of_doubts
from cardrules.decks.importing.words import direction, is_currency, squash, unit_key, words_in
from cardrules.decks.parsing import tidy_code
from cardrules.decks.report import MOST_CARDS, Options, Report, argument, several

Rows = dict[int, str]  # the rows that are family cards, each with what a message calls it
Stats = dict[Stat, "_StatColumn"]


def import_deck(kind: str, content: Any, name: str, options: Options, report: Report) -> Deck:
    """The deck in "text", the bytes of a "workbook", parsed "json", or "rows".

    It is called `name` unless it has a name of its own.
    """
    table = _read_table(kind, content, options, report)
    roles = assign_roles(table, options, report)
    rows, penalties = _find_cards(table, roles, report)
    codes = _assign_codes(roles, rows, report)
    family_names = _family_names(roles, codes)
    warn_of_doubts(roles, codes, family_names, report)
    super_trumps = _find_super_trumps(table, roles, rows, options, report)
    stats = _read_stats(table, roles.stats, options, report)
    report.raise_faults()
    try:
        return Deck(
            table.name or name,
            [_card(row, codes[row], roles, stats, row in super_trumps) for row in rows],
            list(stats),
            family_names=family_names,
            yellow=table.yellow + penalties[YELLOW],
            red=table.red + penalties[RED],
            source=table.source,
        )
    except DeckError as error:
        report.stop(str(error))


def _read_table(kind: str, content: Any, options: Options, report: Report) -> Table:
    if kind == "text":
        return table_from_text(content, options, report)
    if kind == "workbook":
        from cardrules.decks.importing.workbook import table_from_workbook  # it imports zipfile

        return table_from_workbook(content, options, report)
    if options.columns is not None:
        report.stop(f"{argument('columns')} is for a table with no header, and these have fields")
    if kind == "json":
        return table_from_json(content, options.lang, report)
    cards = ((f"row {number}", row) for number, row in enumerate(content, 1))
    return table_from_cards(cards, [], options.lang, report)


def _card(row: int, code: str, roles: Roles, stats: Stats, super_trump: bool) -> Card:
    info = {column.title: column.texts[row] for column in roles.info if row in column.cells}
    for stat, source in stats.items():
        column = source.column
        if row in column.filled and row not in source.values:  # its text gave no value
            info[column.title if stat.key in info else stat.key] = column.texts[row]
    return Card(
        code,
        roles.name.texts[row],
        {stat.key: source.values.get(row) for stat, source in stats.items()},
        super_trump=super_trump,
        image=roles.image.filled.get(row) if roles.image else None,
        info=info,
    )


# --- Which rows are family cards, penalty cards and super trumps

_SUPER_TRUMP: Final = re.compile(r"super.?trump", re.IGNORECASE)


def _find_cards(table: Table, roles: Roles, report: Report) -> tuple[Rows, Counter[str]]:
    """Every row is a family card, except a last row of totals and the penalty cards, by colour."""
    with_values = {row for column in roles.stats for row in column.filled}
    not_blank = {row for column in roles.stats for row in column.cells}  # even if it says "n/a"
    family, last = roles.family, next(reversed(table.rows))
    rows: Rows = {}
    penalties: Counter[str] = Counter()
    for row, place in table.rows.items():
        name = roles.name.texts.get(row, "")
        code = roles.code.texts.get(row, "") if roles.code else ""
        in_a_family = parse_code(code) or (family and row in family.cells and not roles.stats)
        may_be_penalty = not in_a_family and row not in with_values
        if may_be_penalty and (colour := _penalty_colour(name, code, bool(with_values))):
            penalties[colour] += 1
            report.decide("row", f"{colour} card", "it is called that, and has no values", place)
        elif not in_a_family and row == last and _is_totals(table, row):
            report.warn("it was taken for a row of totals, and left out", place)
            report.decide("row", "left out", "it is the last row, and is called a total", place)
        else:
            rows[row] = place
            if not name:
                report.fault("the card has no name: fill it in", place, roles.name.place)
            elif not in_a_family and _is_a_remark(name, is_first=len(rows) == 1):
                report.warn(f"{quote(name)} was read as a card: if it is none, remove it", place)
            elif with_values and not in_a_family and row not in not_blank:
                report.warn(f"{quote(name)} has no values: if it is no card, remove it", place)
    report.limit(len(rows), MOST_CARDS, "cards")
    for are_cards, run in groupby(table.rows, rows.__contains__):
        if are_cards:
            first, *rest = (table.rows[row] for row in run)
            place = f"{first} to {rest[-1]}" if rest else first
            choice = counted(1 + len(rest), "card")
            report.decide("cards", choice, "each has a name, and is no penalty card", place)
    return rows, penalties


def _is_a_remark(name: str, *, is_first: bool) -> bool:
    """Whether a row is commented out, or is one such as `lower wins,0,1` below the header."""
    of_winning = is_first and direction(name) and words.WINS.intersection(words_in(name))
    return name.startswith(("# ", "// ")) or bool(of_winning)


def _penalty_colour(name: str, code: str, deck_has_values: bool) -> str | None:
    """In a deck with no values, a card that is called just `Red` is an ordinary card."""
    name, code = squash(name), squash(code)
    for colour, phrases in ((YELLOW, words.YELLOW_CARD), (RED, words.RED_CARD)):
        if name in phrases or code == colour or (deck_has_values and name == colour):
            return colour
    return None


def _is_totals(table: Table, row: int) -> bool:
    texts = [c.texts[row] for c in table.columns if row in c.cells and row not in c.numerals]
    has_numbers = any(row in column.numerals for column in table.columns)
    return has_numbers and len(texts) == 1 and squash(texts[0]) in words.TOTALS


def _find_super_trumps(
    table: Table, roles: Roles, rows: Rows, options: Options, report: Report
) -> set[int]:
    """The rows that the super trump column marks."""
    if roles.super_trump:
        return _marked_yes(roles.super_trump, rows, report)
    if options.super_trump is None:
        for column in roles.info:
            for row, text in column.texts.items():
                if column.is_stat is None and _SUPER_TRUMP.fullmatch(text):
                    cure = argument("super_trump", roles.name.texts.get(row, ""))
                    message = f"it is only info: for a super trump, pass {cure}"
                    report.warn(message, table.rows[row], column.place)
    return set()


def _marked_yes(column: Column, rows: Rows, report: Report) -> set[int]:
    marks = {row: squash(text) for row, text in column.filled.items() if row in rows}
    words_for_yes = words.YES | words.ROLES["super trump"]
    yes = {row for row, mark in marks.items() if mark in words_for_yes}
    unknown = [row for row, mark in marks.items() if row not in yes and mark not in words.NO]
    for row in unknown:
        text = quote(column.texts[row])
        if len(marks) == 1 and marks[row].isalpha():  # probably yes, in another language
            report.warn(f"{text} was read as yes", rows[row], column.place)
            yes.add(row)
        else:
            message = f"{text} is neither yes nor no: write x, or leave it empty"
            if column.is_numeric:
                message += f". For a stat, pass {column.option('stat_columns')}"
            report.fault(message, rows[row], column.place)
    return yes


# --- Codes

_GREEK_TO_LATIN_SHAPE: Final = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX")


def _assign_codes(roles: Roles, rows: Rows, report: Report) -> dict[int, str]:
    if roles.code:
        codes = _read_codes(roles.code, rows, report)
        change = roles.code.option("ignore")
        report.decide("codes", "as written", f"{roles.code.place} has them", "", change)
    elif roles.family:
        codes = _codes_by_family(roles.family, roles, rows, report)
        numbers = roles.number.place if roles.number else "the order of the rows"
        reason = f"{roles.family.place} gives the families, and {numbers} the numbers"
        report.decide("codes", "by family", reason, option=argument("family_column"))
    else:
        codes = {row: f"{_letters(n // 4)}{n % 4 + 1}" for n, row in enumerate(rows)}
        reason = "no column has codes or families"
        report.decide("codes", "in fours", reason, option=argument("family_column"))
    _check_codes(codes, roles.code or roles.number, rows, report)
    return codes


def _family_names(roles: Roles, codes: dict[int, str]) -> dict[str, str]:
    family_names: dict[str, str] = {}
    if column := roles.family_name:
        names = column.texts if roles.code else column.filled  # beside codes, "Unknown" is a name
        for row, code in codes.items():
            if row in names:
                family_names.setdefault(split_code(code)[0], names[row])
    return family_names


def _read_codes(column: Column, rows: Rows, report: Report) -> dict[int, str]:
    codes = {}
    cure = f"write one such as B3 or 6D, or pass {column.option('ignore')} to have codes made"
    for row, place in rows.items():
        text = column.texts.get(row, "")
        if parse_code(text):
            codes[row] = tidy_code(text)
        else:
            cause = f"{quote(text)} is not a code" if text else "the card has no code"
            report.fault(f"{cause}: {cure}", place, column.place)
    return codes


def _codes_by_family(family: Column, roles: Roles, rows: Rows, report: Report) -> dict[int, str]:
    codes: dict[int, str] = {}
    sizes: Counter[str] = Counter()
    keys = {row: family.filled[row].upper() for row in rows if row in family.filled}
    if family is not roles.family_key:  # families with names get A, B, C in order
        letters: dict[str, str] = {}
        for row in keys:
            keys[row] = letters.setdefault(fold(family.filled[row]), _letters(len(letters)))
    new_family = _place_cards_without_family(keys, family, rows, report)
    for row, place in rows.items():
        if not (key := keys.get(row)):
            report.fault("the card has no family: fill it in", place, family.place)
            continue
        sizes[key] += 1
        number = sizes[key]
        if roles.number and key != new_family:
            number = number_of(roles.number.texts.get(row, ""))
        code = key + (_letters(number - 1) if key.isdigit() and number else str(number))
        if parse_code(code):
            codes[row] = code
        elif roles.number and not number:
            report.fault("the card has no number: fill it in", place, roles.number.place)
        else:
            cure = f"give the family a letter, or for a stat pass {family.option('stat_columns')}"
            report.fault(f"{quote(code)} is no code: {cure}", place, family.place)
    return codes


def _place_cards_without_family(
    keys: dict[int, str], family: Column, rows: Rows, report: Report
) -> str | None:
    """In a sorted table they join the family above. Otherwise, return the key of their new one."""
    if not (blank := [row for row in rows if row not in keys]):
        return None
    if is_in_runs(keys.values()):
        message = "a card with no family was put in the one above it: fill in its cell"
        report.warn(message, rows[blank[0]], family.place)
        for above, row in pairwise(rows):
            keys.setdefault(row, keys.get(above, ""))
        return None
    used = {key.translate(_GREEK_TO_LATIN_SHAPE) for key in keys.values()}
    spare = next(key for key in map(_letters, count()) if key not in used)
    keys |= dict.fromkeys(blank, spare)
    message = f"the cards with no family were put in a new one, {spare}: fill in their cells"
    report.warn(message, several([rows[row] for row in blank]), family.place)
    return spare


def _check_codes(codes: dict[int, str], column: Column | None, rows: Rows, report: Report) -> None:
    """Refuse a code that is used twice, and warn of two families whose letters look the same."""
    first_rows: dict[tuple[str, int], int] = {}
    for row, code in codes.items():
        if (first := first_rows.setdefault(split_code(code), row)) != row:
            message = f"the code {code} is that of {rows[first]} too: give each card its own"
            report.fault(message, rows[row], column.place if column else "")
    keys_by_shape: dict[str, str] = {}
    for key in dict.fromkeys(key for key, _ in first_rows):
        if keys_by_shape.setdefault(key.translate(_GREEK_TO_LATIN_SHAPE), key) != key:
            report.warn(f"there are two families {key}, one in Greek letters and one in Latin")


def _letters(index: int) -> str:
    """A to Z for 0 to 25, and then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


# --- Stats: the file's decimal mark, and each column's unit, arrow and values

_MOST_ODD_CELLS: Final = 3  # more share one warning, to leave room for those of other columns


@attrs.define
class _StatColumn:
    """A stat's column and unit, the units that its cells may have, and its values by row."""

    column: Column
    unit: str
    accepted: set[str]  # "" stands for a bare number
    reason: str
    values: dict[int, float] = attrs.Factory(dict)


def _read_stats(table: Table, columns: list[Column], options: Options, report: Report) -> Stats:
    sources = [_StatColumn(column, *_choose_unit(column)) for column in columns]
    mark, reason = options.decimal, f"{argument('decimal')} says so"
    if mark is None:
        mark, reason = _choose_decimal_mark(table, sources, report)
    report.decide("mark", mark or "either", reason, option=argument("decimal"))
    stats = {}
    for source in sources:
        stats[_stat(source, report)] = source
        _read_values(table, source, mark, report)
    return stats


def _choose_unit(column: Column) -> tuple[str, set[str], str]:
    """The header's unit, or else the commonest in the cells. Nothing is ever converted."""
    stated = column.header.unit
    typed = [numeral.unit for numeral in column.numerals.values() if numeral.unit]
    if not typed or column.ranks:
        return stated, {""}, "its header says so" if stated else "it names no unit"
    key, count = Counter(map(unit_key, typed)).most_common(1)[0]
    commonest = mode(unit for unit in typed if unit_key(unit) == key)
    if not stated:
        if words.is_usual_unit(commonest):
            return commonest, {key, ""}, "it is the commonest unit in its cells"
        if 2 * count > len(column.numerals):
            return commonest, {key}, "most of its cells have this unit"
        return "", {""}, "no unit is in most of its cells"
    accepted = {unit_key(stated), ""}
    if is_currency(commonest) and (commonest in stated or not any(map(is_currency, stated))):
        accepted.add(key)  # as with `$3` under `Price (USD)`
    elif count == len(column.numerals) and key != unit_key(stated):
        return commonest, {key}, "every number has this unit, and not the header's"
    return stated, accepted, "its header says so"


def _choose_decimal_mark(
    table: Table, sources: list[_StatColumn], report: Report
) -> tuple[str | None, str]:
    """The mark that the numbers show, and why. It is `None` if they show both."""
    examples = _examples_of_marks(table, sources)
    choose = f"pass {argument('decimal', '.')} or {argument('decimal', ',')}"
    point, comma = examples.get("1.5"), examples.get("1,5")
    in_doubt = examples.get("1.200") or examples.get("1,200")
    if point and comma:
        complain = report.fault if in_doubt else report.warn
        complain(f"{point} and {comma} have different decimal marks: mend one, or {choose}")
        return None, f"{point} and {comma} have different marks"
    if point or comma:
        return "." if point else ",", f"{point or comma} can be read in no other way"
    if not in_doubt:
        return ".", "no number depends on it"
    if not table.separated_by_commas:
        report.fault(f"nothing shows whether {in_doubt} has decimals or thousands: {choose}")
    elif "1.200" in examples:
        message = f"{in_doubt} was read as having decimals, not thousands: {choose} to settle it"
        report.warn(message)
    return ".", "no number shows it, and commas separate the cells"


def _examples_of_marks(table: Table, sources: list[_StatColumn]) -> dict[str, str]:
    """The first cell, with its place, that is like each of `1.5`, `1,5`, `1.200` and `1,200`."""
    examples: dict[str, str] = {}
    for source in sources:
        column = source.column
        for row, numeral in () if column.ranks else column.numerals.items():
            if (
                numeral.by_point == numeral.by_comma
                or unit_key(numeral.unit) not in source.accepted
            ):
                continue
            if numeral.by_comma is None:
                like = "1.5"
            elif numeral.by_point is None:
                like = "1,5"
            else:
                like = "1.200" if "." in column.texts[row] else "1,200"
            if like not in examples:
                examples[like] = f"{quote(column.texts[row])} ({table.rows[row]}, {column.place})"
    return examples


def _stat(source: _StatColumn, report: Report) -> Stat:
    column, header = source.column, source.column.header
    if header.lost_arrow and not header.better:
        if set(column.filled.values()) <= {"0", "1"}:  # the answers to a question
            header = parse_header(column.title)
        else:
            report.warn(
                f"the ? may be an arrow that was lost in saving, and the highest value wins for "
                f"now. If the lowest should, pass {column.option('lower_wins')}. If not, remove it",
                column.place,
            )
    if header.unit and source.unit != header.unit:
        taken = f"{quote(source.unit)} in the cells was taken"
        report.warn(f"the header has the unit {quote(header.unit)}, but {taken}", column.place)
    better: Final = "low" if header.better == "low" else "high"
    reason = f"{column.arrow_from} says so" if header.better else "nothing says that low wins"
    change = column.option("lower_wins") if better == "high" else ""
    report.decide("arrow", better, reason, column.place, change)
    report.decide("unit", source.unit, source.reason, column.place)
    return Stat(header.key, column.name, source.unit, better, ranks=column.ranks)


def _read_values(table: Table, source: _StatColumn, mark: str | None, report: Report) -> None:
    column, values = source.column, source.values
    odd: list[tuple[str, str]] = []
    ranks: dict[str, float] = {word: value for value, word in enumerate(column.ranks, 1)}
    ranks = {fold(word): value for word, value in ranks.items()} | ranks
    for row, text in column.texts.items():
        numeral = column.numerals.get(row)
        value, why = None, "is not a number"
        if ranks:
            value = ranks.get(text) or ranks.get(fold(text))
            why = f"is not among the words in {argument('ranks')}"
        elif numeral and unit_key(numeral.unit) in source.accepted:
            value, why = numeral.value(mark), f"is not a number with the decimal mark {mark!r}"
        elif numeral:
            why = f"{why} in {quote(source.unit)}" if source.unit else "is not a plain number"
        if value is not None:
            values[row] = value
        elif row in column.filled:
            odd.append((table.rows[row], f"{quote(text)} {why}"))
    shown = odd if len(odd) <= _MOST_ODD_CELLS else odd[:1]
    for place, cause in shown:
        message = f"{cause}, so the card has no value here. The text is in its info"
        if len(shown) < len(odd):
            message += f". Other cells give no value either: {several([at for at, _ in odd[1:]])}"
        report.warn(message, place, column.place)
