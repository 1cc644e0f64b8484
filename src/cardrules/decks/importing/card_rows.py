"""Which rows are family cards, penalty cards and super trumps."""

import re
from collections import Counter
from itertools import groupby
from typing import Final, NamedTuple

from cardrules.core.checks import counted, quote
from cardrules.core.codes import RED, YELLOW
from cardrules.decks.importing import words
from cardrules.decks.importing.card_codes import parse_code
from cardrules.decks.importing.headers import direction
from cardrules.decks.importing.roles import Roles
from cardrules.decks.importing.table import Column, Table
from cardrules.decks.options import Options
from cardrules.decks.report import MOST_CARDS, Report, argument
from cardrules.decks.spelling import squash, words_in

_SUPER_TRUMP: Final = re.compile(r"super.?trump", re.IGNORECASE)


class CardRows(NamedTuple):
    """The place of each row that is a family card, and the number of penalty cards by colour."""

    cards: dict[int, str]
    penalties: Counter[str]


def find_card_rows(table: Table, roles: Roles, report: Report) -> CardRows:
    """Every row is a family card, except penalty cards and a last row of totals."""
    with_values = {row for column in roles.stats for row in column.filled}
    not_blank = {row for column in roles.stats for row in column.cells}  # even if it says "n/a"
    codes, family = roles.code_columns.code, roles.code_columns.family
    last = next(reversed(table.rows))
    rows = CardRows({}, Counter())
    for row, place in table.rows.items():
        name = roles.name.texts.get(row, "")
        code = codes.texts.get(row, "") if codes else ""
        in_a_family = parse_code(code) or (family and row in family.cells and not roles.stats)
        may_be_penalty = not in_a_family and row not in with_values
        if may_be_penalty and (colour := _penalty_colour(name, code, bool(with_values))):
            rows.penalties[colour] += 1
            report.decide("row", f"{colour} card", "it is called that, and has no values", place)
        elif not in_a_family and row == last and _is_totals(table, row):
            report.warn("it was taken for a row of totals, and left out", place)
            report.decide("row", "left out", "it is the last row, and is called a total", place)
        else:
            rows.cards[row] = place
            if not name:
                report.fault("the card has no name: fill it in", place, roles.name.place)
            elif not in_a_family and _is_a_remark(name, is_first=len(rows.cards) == 1):
                report.warn(f"{quote(name)} was read as a card: if it is none, remove it", place)
            elif with_values and not in_a_family and row not in not_blank:
                report.warn(f"{quote(name)} has no values: if it is no card, remove it", place)
    report.limit(len(rows.cards), MOST_CARDS, "cards")
    for are_cards, run in groupby(table.rows, rows.cards.__contains__):
        if are_cards:
            first, *rest = (table.rows[row] for row in run)
            place = f"{first} to {rest[-1]}" if rest else first
            choice = counted(1 + len(rest), "card")
            report.decide("cards", choice, "each has a name, and is no penalty card", place)
    return rows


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


def find_super_trumps(
    table: Table, roles: Roles, rows: CardRows, options: Options, report: Report
) -> set[int]:
    """The rows that the super trump column marks."""
    if roles.super_trump:
        return _marked_yes(roles.super_trump, rows.cards, report)
    if options.super_trump is None:
        for column in roles.info:
            for row, text in column.texts.items():
                if column.is_stat is None and _SUPER_TRUMP.fullmatch(text):
                    cure = argument("super_trump", roles.name.texts.get(row, ""))
                    message = f"it is only info: for a super trump, pass {cure}"
                    report.warn(message, table.rows[row], column.place)
    return set()


def _marked_yes(column: Column, rows: dict[int, str], report: Report) -> set[int]:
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
