"""Other people's tables. Each step notes in the report what it decided, and why.

1. `sheets`, `workbook` or `json_cards` reads the source into a `table`.
2. `roles` says which column is the name, the code, a stat and so on.
3. This file makes the cards: which rows they are, their codes, and their values.
"""

from collections import Counter
from itertools import count, pairwise, product
from pathlib import PurePath
from statistics import mode
from string import ascii_uppercase
from typing import Any, Final

from cardrules.core.checks import counted, quote
from cardrules.core.deck import RED, YELLOW, Card, Deck, Stat, split_code
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing import json_cards, sheets, words
from cardrules.decks.importing.roles import Roles, assign_roles, number_of, warn_of_doubts
from cardrules.decks.importing.table import Column, Numeral, Table, header_of, parse_code
from cardrules.decks.importing.words import direction, is_currency, squash, unit_key, words_in
from cardrules.decks.parsing import as_words, tidy, tidy_code
from cardrules.decks.report import MOST_CARDS, TO_TURN, Options, Report, argument, several

Rows = dict[int, str]  # the rows that are family cards, each with what a message calls it
Numbers = dict[int, Numeral]  # a stat's numbers that are in its unit, by row

_NO_FAMILY_CARD: Final = words.YELLOW_CARD | words.RED_CARD | words.TOTALS | {YELLOW, RED}


def import_deck(content: Any, filename: str, options: Options, report: Report) -> Deck:
    """The deck in text, the bytes of a workbook, parsed JSON, or an iterator of rows.

    It is called after its file unless it has a name of its own.
    """
    table = _read_table(content, options, report)
    if not table.rows:
        report.raise_faults()  # which say why each row was left out
        report.stop("there are no cards: put one in each row below the header")
    if len(table.rows) > MOST_CARDS:  # refuse it now, unless enough rows may be no family cards
        texts = (cell for c in table.columns for cell in c.cells.values() if isinstance(cell, str))
        spare = sum(not text[0].isdigit() and squash(text) in _NO_FAMILY_CARD for text in texts)
        report.limit(len(table.rows) - spare, "cards")
    roles = assign_roles(table.columns, options, report)
    rows = _find_cards(table, roles, report)
    codes = _assign_codes(roles, rows, report)
    warn_of_doubts(roles, list(rows))
    for column in roles.columns:
        for message in column.warnings:
            report.warn(message, column.place)
    super_trumps = _find_super_trumps(roles, rows, options, report)
    stats, values = _read_stats(table, roles.stats, options, report)
    report.raise_faults()

    def card(row: int) -> Card:
        info = {column.title: column.texts[row] for column in roles.info if row in column.cells}
        for stat, column in zip(stats, roles.stats, strict=True):
            if row in column.filled and row not in values[stat.key]:  # its text gave no value
                info[column.title if stat.key in info else stat.key] = column.texts[row]
        own = {key: by_row.get(row) for key, by_row in values.items()}
        name, image = roles.name.texts[row], roles.image.filled.get(row) if roles.image else None
        return Card(codes[row], name, own, super_trump=row in super_trumps, image=image, info=info)

    try:
        return Deck(
            table.name or tidy(PurePath(filename).stem) or "Deck",
            map(card, rows),
            stats,
            family_names=_family_names(roles, codes),
            yellow=table.yellow,
            red=table.red,
            source=table.source,
        )
    except DeckError as error:
        report.stop(str(error))


def _read_table(content: Any, options: Options, report: Report) -> Table:
    if isinstance(content, str):
        return sheets.table_from_text(content, options, report)
    if isinstance(content, bytes):
        from cardrules.decks.importing.workbook import table_from_workbook  # it imports zipfile

        return table_from_workbook(content, options, report)
    if options.columns is not None:
        report.stop(f"{argument('columns')} is for a table with no header, and these have fields")
    return json_cards.Reader(options.lang, report).table(content)


# --- Which rows are family cards, penalty cards and super trumps


def _find_cards(table: Table, roles: Roles, report: Report) -> Rows:
    """Every row is a family card, except a last row of totals and the penalty cards."""
    with_values = {row for column in roles.stats for row in column.filled}
    not_blank = {row for column in roles.stats for row in column.cells}  # even if it says "n/a"
    in_a_family = set(roles.code.codes if roles.code else ())
    in_a_family.update(roles.family.cells if roles.family and not roles.stats else ())
    rows: Rows = {}
    for row, place in table.rows.items():
        name = roles.name.texts.get(row, "")
        code = roles.code.texts.get(row, "") if roles.code else ""
        if row not in in_a_family:
            if row not in with_values and (colour := _colour(name, code, bool(with_values))):
                table.yellow += colour == YELLOW
                table.red += colour == RED
                report.decide("row", f"{colour} card", "it is called that, with no values", place)
                continue
            if row == next(reversed(table.rows)) and _is_totals(table, row):
                report.warn("it was taken for a row of totals, and left out", place)
                report.decide("row", "left out", "it is the last row, and is called a total", place)
                continue
            of_winning = not rows and direction(name) and words.WINS & set(words_in(name))
            if of_winning or name.startswith(("# ", "// ")):
                report.warn(f"{quote(name)} was read as a card: if it is none, remove it", place)
            elif with_values and row not in not_blank:
                report.warn(f"{quote(name)} has no values: if it is no card, remove it", place)
        if not name:
            report.fault("the card has no name: fill it in", place, roles.name.place)
        rows[row] = place
    report.limit(len(rows), "cards")
    report.decide("cards", counted(len(rows), "card"), "each has a name, and is no penalty card")
    return rows


def _colour(name: str, code: str, deck_has_values: bool) -> str | None:
    """A penalty card's. In a deck with no values, a card that is called just `Red` is not one."""
    name, code = squash(name), squash(code)
    for colour, phrases in ((YELLOW, words.YELLOW_CARD), (RED, words.RED_CARD)):
        if name in phrases or code == colour or (deck_has_values and name == colour):
            return colour
    return None


def _is_totals(table: Table, row: int) -> bool:
    texts = [c.texts[row] for c in table.columns if row in c.cells and row not in c.numerals]
    has_numbers = any(row in column.numerals for column in table.columns)
    return has_numbers and len(texts) == 1 and squash(texts[0]) in words.TOTALS


def _find_super_trumps(roles: Roles, rows: Rows, options: Options, report: Report) -> set[int]:
    """The rows that the super trump column marks."""
    if not (column := roles.super_trump):
        guessed = [c for c in roles.info if c.is_stat is None and options.super_trump is None]
        for info, row in product(guessed, rows):
            if row in info.cells and squash(info.texts[row]) == "supertrump":
                cure = f"pass {argument('super_trump', roles.name.texts.get(row))}"
                report.warn(f"it is only info: for a super trump, {cure}", rows[row], info.place)
        return set()
    marks = {row: squash(text) for row, text in column.filled.items() if row in rows}
    known = words.YES | words.ROLES["super trump"] | words.NO
    for row in (row for row, mark in marks.items() if mark not in known):
        text = quote(column.texts[row])
        if len(marks) == 1 and marks[row].isalpha():  # probably yes, in another language
            report.warn(f"{text} was read as yes", rows[row], column.place)
        else:
            cure = f"write x, or leave it empty. For a stat, pass {column.option('stat_columns')}"
            report.fault(f"{text} is neither yes nor no: {cure}", rows[row], column.place)
    return {row for row, mark in marks.items() if mark not in words.NO}


# --- Codes

_GREEK_TO_LATIN_SHAPE: Final = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX")


def _assign_codes(roles: Roles, rows: Rows, report: Report) -> dict[int, str]:
    """Each card's code: as it is written, from its family and number, or else in fours."""
    change = argument("family_column")
    if column := roles.code:
        codes = {row: tidy_code(column.texts.get(row, "")) for row in rows}
        change = column.option("ignore")
        report.decide("codes", "as written", f"{column.place} has them", option=change)
        cure = f"write one such as B3 or 6D, or pass {change} to have codes made"
    elif column := roles.family:
        codes = _codes_by_family(column, roles, rows, report)
        report.decide("codes", "by family", f"{column.place} has the families", option=change)
        cure = f"fill in its family and number, or for a stat pass {column.option('stat_columns')}"
    else:
        report.decide("codes", "in fours", "no column has codes or families", option=change)
        return {row: f"{_letters(n // 4)}{n % 4 + 1}" for n, row in enumerate(rows)}

    first_rows: dict[tuple[str, int], int] = {}
    for row, code in codes.items():
        if not (parts := parse_code(code)):
            cause = f"{quote(code)} is not a code" if code else "the card has no code"
            report.fault(f"{cause}: {cure}", rows[row], column.place)
        elif (first := first_rows.setdefault(parts, row)) != row:
            message = f"the code {code} is that of {rows[first]} too: give each card its own"
            report.fault(message, rows[row], column.place)
    shapes = Counter(key.translate(_GREEK_TO_LATIN_SHAPE) for key in {key for key, _ in first_rows})
    for key in sorted(key for key in shapes if shapes[key] > 1):
        report.warn(f"there are two families {key}, one in Greek letters and one in Latin")
    return codes


def _codes_by_family(family: Column, roles: Roles, rows: Rows, report: Report) -> dict[int, str]:
    """A card with no family is in the one above if the table is sorted, and else in a new one."""
    keys = {row: family.filled[row].upper() for row in rows if row in family.filled}
    if family is roles.family_name:  # families with names get A, B, C in order
        letters: dict[str, str] = {}
        for row in keys:
            keys[row] = letters.setdefault(fold(family.filled[row]), _letters(len(letters)))
    spare = None
    if blank := [row for row in rows if row not in keys]:
        if not family.is_grouped:
            used = {key.translate(_GREEK_TO_LATIN_SHAPE) for key in keys.values()}
            spare = next(key for key in map(_letters, count()) if key not in used)
            keys |= dict.fromkeys(blank, spare)
        for above, row in pairwise(rows):
            keys.setdefault(row, keys.get(above, ""))
        where = f"a new one, {spare}" if spare else "the one above"
        message = f"a card with no family was put in {where}: fill in its cell"
        report.warn(message, several([rows[row] for row in blank]), family.place)

    codes: dict[int, str] = {}
    sizes: Counter[str] = Counter()
    for row in rows:
        key = keys.get(row, "")
        number = sizes[key] = sizes[key] + 1
        if roles.number and key != spare:
            number = number_of(roles.number.texts.get(row, ""))
        ending = _letters(number - 1) if key.isdigit() and number else str(number)
        codes[row] = key + ending if key else ""
    return codes


def _family_names(roles: Roles, codes: dict[int, str]) -> dict[str, str]:
    """Each family is called as on the first of its cards that names it."""
    if not (column := roles.family_name):
        return {}
    names = column.texts if roles.code else column.filled  # beside codes, "Unknown" is a name
    return {split_code(codes[row])[0]: names[row] for row in reversed(codes) if row in names}


def _letters(index: int) -> str:
    """A to Z for 0 to 25, and then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


# --- Stats: each column's arrow and unit, the file's decimal mark, and then the values


def _read_stats(
    table: Table, columns: list[Column], options: Options, report: Report
) -> tuple[list[Stat], dict[str, dict[int, float]]]:
    """The stats, and their values by key and row."""
    stats, numbers = {}, {}
    for column in columns:
        stats[column], numbers[column] = _stat(column, report)
    mark, reason = options.decimal, f"{argument('decimal')} says so"
    if mark is None:
        mark, reason = _choose_decimal_mark(table, numbers, report)
    report.decide("mark", mark or "either", reason, option=argument("decimal"))

    values = {}
    for column, stat in stats.items():
        values[stat.key] = found = _values(column, numbers[column], mark)
        if ranges := [n for n, each in numbers[column].items() if each.is_range and n in found]:
            example = f"{quote(column.texts[ranges[0]])} as {found[ranges[0]]}"
            report.warn(f"each range was read as its middle, such as {example}", column.place)
        if odd := [row for row in column.filled if row not in found]:
            wanted = "a number"
            if stat.ranks:
                wanted = f"among the words in {argument('ranks')}"
            elif odd[0] in numbers[column]:
                wanted = f"a number with the decimal mark {mark!r}"
            elif odd[0] in column.numerals:
                wanted = f"a number in {quote(stat.unit)}" if stat.unit else "a plain number"
            cause = f"{quote(column.texts[odd[0]])} is not {wanted}"
            message = f"{cause}, so the card has no value here. The text is in its info"
            if others := several([table.rows[row] for row in odd[1:]]):
                message += f". Other cells give no value either: {others}"
            report.warn(message, table.rows[odd[0]], column.place)
    return list(stats.values()), values


def _stat(column: Column, report: Report) -> tuple[Stat, Numbers]:
    header, lower_wins = column.header, column.option("lower_wins")
    if header.better == "unclear":
        cure = f"in the file, say only 'higher wins' or 'lower wins'. Or pass {lower_wins}"
        cure += f" or {column.option('higher_wins')}"
        report.fault(f"it is not clear which way this stat wins: {cure}", column.place)
    elif header.lost_arrow and not header.better:
        if set(column.groups) <= {"0", "1"}:  # the answers to a question
            header = header_of(column.title)
        else:
            cure = f"if the lowest value wins, pass {lower_wins}, and if not, remove it"
            report.warn(f"the ? may be an arrow that was lost in saving: {cure}", column.place)
    better: Final = "low" if header.better == "low" else "high"
    reason = column.arrow_reason if header.better else "nothing says that low wins"
    report.decide("arrow", better, reason, column.place, column.option(TO_TURN[better]))

    numerals = {} if column.ranks else column.numerals
    unit, accepted = _choose_unit(header.unit, [numeral.unit for numeral in numerals.values()])
    reason = "its header says so" if unit == header.unit else "it is the commonest in its cells"
    report.decide("unit", unit, reason if unit else "it has no usual unit", column.place)
    if header.unit and unit != header.unit:
        taken = f"{quote(unit)} in the cells was taken"
        report.warn(f"the header has the unit {quote(header.unit)}, but {taken}", column.place)
    numbers = {row: each for row, each in numerals.items() if unit_key(each.unit) in accepted}
    keeps_its_key = column.is_exact and column.title.endswith(("↑", "↓"))
    name = column.name or (None if keeps_its_key else as_words(header.key))
    return Stat(header.key, name, unit, better, ranks=column.ranks), numbers


def _choose_unit(stated: str, typed: list[str]) -> tuple[str, set[str]]:
    """A stat's unit, and the keys of those that its cells may have, with `""` for a bare number.

    It is the header's, or else the commonest in the cells. Nothing is ever converted.
    """
    if not any(typed):
        return stated, {""}
    key, count = Counter(map(unit_key, filter(None, typed))).most_common(1)[0]
    commonest = mode(unit for unit in typed if unit_key(unit) == key)
    if not stated:
        if words.is_usual_unit(commonest):
            return commonest, {key, ""}
        return (commonest, {key}) if 2 * count > len(typed) else ("", {""})
    if is_currency(commonest) and (commonest in stated or not any(map(is_currency, stated))):
        return stated, {unit_key(stated), key, ""}  # as with `$3` under `Price (USD)`
    if count == len(typed) and key != unit_key(stated):
        return commonest, {key}
    return stated, {unit_key(stated), ""}


def _choose_decimal_mark(
    table: Table, numbers: dict[Column, Numbers], report: Report
) -> tuple[str | None, str]:
    """The mark that the numbers show, and why. It is `None` if they show both."""
    examples: dict[str, str] = {}  # the first cell that is like each of 1.5, 1,5, 1.200 and 1,200
    for column in numbers:
        for row, (by_point, by_comma, *_) in numbers[column].items():
            if by_point is None or by_comma is None:
                like = "1.5" if by_comma is None else "1,5"
            else:
                like = "1.200" if abs(by_point) < abs(by_comma) else "1,200"
            if by_point != by_comma and like not in examples:
                examples[like] = f"{quote(column.texts[row])} ({table.rows[row]}, {column.place})"
    choose = f"pass {argument('decimal', '.')} or {argument('decimal', ',')}"
    point, comma = examples.get("1.5"), examples.get("1,5")
    in_doubt = examples.get("1.200") or examples.get("1,200")
    if point and comma:
        complain = report.fault if in_doubt else report.warn
        complain(f"{point} and {comma} have different decimal marks: mend one, or {choose}")
        return None, f"{point} and {comma} have different marks"
    if point or comma:
        return "." if point else ",", f"{point or comma} can be read in no other way"
    if in_doubt and not table.separated_by_commas:
        report.fault(f"nothing shows whether {in_doubt} has decimals or thousands: {choose}")
    elif "1.200" in examples:
        report.warn(f"{in_doubt} was read as having decimals, not thousands: {choose} to settle it")
    return ".", "no number shows another"


def _values(column: Column, numbers: Numbers, mark: str | None) -> dict[int, float]:
    """A stat's values by row, where its cells give one."""
    found = {row: numeral.value(mark) for row, numeral in numbers.items()}
    if column.ranks:
        ranks = {word: value for value, word in enumerate(column.ranks, 1)}
        ranks = {fold(word): value for word, value in ranks.items()} | ranks
        found = {
            row: ranks.get(str(cell), ranks.get(fold(column.texts[row])))
            for row, cell in column.cells.items()
        }
    return {row: value for row, value in found.items() if value is not None}
