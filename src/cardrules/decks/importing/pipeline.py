"""From a table to a deck."""

import re
from collections import defaultdict
from typing import Final

import attrs

from cardrules.core.card import Card
from cardrules.core.checks import quote
from cardrules.core.codes import RED, YELLOW, split_code
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.importing import words
from cardrules.decks.importing.card_codes import assign_codes, parse_code
from cardrules.decks.importing.headers import parse_header
from cardrules.decks.importing.roles import Roles, assign_roles
from cardrules.decks.importing.stats import decimal_mark, is_of_a_stat, read_stat
from cardrules.decks.importing.table import Column, Table
from cardrules.decks.options import Options, pick
from cardrules.decks.report import MOST_CARDS, MOST_STATS, Report

_SUPER: Final = re.compile(r"super.?trump", re.IGNORECASE)


def deck_from_table(table: Table, name: str, options: Options, report: Report) -> Deck:
    """Build a deck, which is called `name` unless the table has a name of its own."""
    if not table.rows:
        report.stop("there are no cards: put one in each row below the header")
    roles = assign_roles(_columns(table, options, report), report)
    report.limit(len(roles.stats), MOST_STATS, "stats")
    _check_headers(roles, report)
    rows, penalties = _card_rows(table, roles, report)
    report.limit(len(rows), MOST_CARDS, "cards")
    codes, family_names = assign_codes(roles, rows, report)
    _warn_of_layout(roles, codes, report)
    super_trumps = _super_trumps(roles.super_trump, rows, report)

    values: defaultdict[int, dict[str, float]] = defaultdict(dict)
    info: defaultdict[int, dict[str, str]] = defaultdict(dict)
    unmarked = roles.super_trump is None and options.super_trump is None
    for column in roles.info:
        for row, text in column.texts.items():
            info[row][column.title] = text
            if unmarked and column.is_stat is None and _SUPER.fullmatch(text):
                report.warn(
                    "it is only info: for a super trump, pass super_trump=",
                    table.rows[row],
                    column.place,
                )
    mark = options.decimal or decimal_mark(table, roles.stats, report)
    stats = []
    for column in roles.stats:
        stat, numbers, odd = read_stat(column, table.rows, mark, report)
        stats.append(stat)
        for row, number in numbers.items():
            values[row][stat.key] = number
        for row, text in odd.items():
            info[row][column.title if stat.key in info[row] else stat.key] = text
    report.check()

    images = {row: roles.image.texts[row] for row in roles.image.filled} if roles.image else {}
    try:
        cards = [
            Card(
                codes[row],
                roles.name.texts[row],
                {stat.key: values[row].get(stat.key) for stat in stats},
                super_trump=row in super_trumps,
                image=images.get(row),
                info=info[row],
            )
            for row in rows
        ]
        return Deck(
            table.name or name,
            cards,
            stats,
            family_names=family_names,
            yellow=table.yellow + penalties.count(YELLOW),
            red=table.red + penalties.count(RED),
            source=table.source,
        )
    except DeckError as error:
        report.stop(str(error))


def _columns(table: Table, options: Options, report: Report) -> list[Column]:
    """The columns, with `ignore` and `lower_wins` applied."""
    spellings = [(c, (c.title, c.header.key, c.name or c.title)) for c in table.columns if c.title]
    ignored = pick(options.ignore, spellings, "ignore", report)
    for column in pick(options.lower_wins, spellings, "lower_wins", report):
        column.header = attrs.evolve(column.header, better="low")
        if column.filled and not column.numerals:
            report.fault("lower_wins names it, but it has no numbers", column.place)
        else:
            column.is_stat = True
    return [c for c in table.columns if c not in ignored and (c.title or c.cells)]


def _check_headers(roles: Roles, report: Report) -> None:
    for column in roles.stats:
        if column.header.better == "unclear":
            report.fault(
                "it is not clear which way this stat wins: write ↑ or 'higher wins', "
                "or else ↓ or 'lower wins'",
                column.place,
            )
    for labelled in (
        [(column.header.key, column) for column in roles.stats],
        [(column.title, column) for column in roles.info if column.cells],
    ):
        first: dict[str, Column] = {}
        for label, column in labelled:
            if first.setdefault(label, column) is not column:
                report.fault(
                    f"{first[label].place} is called {quote(label)} too: rename one of them",
                    column.place,
                )


def _warn_of_layout(roles: Roles, codes: dict[int, str], report: Report) -> None:
    """Warn of a table that makes a deck, but hardly the one that was meant."""
    family = roles.family_key or roles.family_name
    alone = len({split_code(code)[0] for code in codes.values()}) == len(codes) > 1
    if family and alone and (roles.info or roles.stats) and not roles.code:
        report.warn(
            "each family has one card: give each card a row of its own, or if these are not "
            "families, end the header in ↑ or (text)",
            family.place,
        )
    names = [roles.name.texts.get(row, "") for row in codes]
    if roles.name.role != ("name", True) and len(names) >= max(4, 2 * len(set(names))):
        report.warn(
            "it was taken for the cards' names, but they repeat: call the right column 'name'",
            roles.name.place,
        )
    like_stats = sum(is_of_a_stat(parse_header(name)) for name in names[:MOST_STATS])
    bare = roles.stats and not any(is_of_a_stat(column.header) for column in roles.stats)
    if bare and 3 * like_stats >= len(names) > 0:
        report.warn(
            "these names look like stats: if each card has a column, transpose the sheet",
            roles.name.place,
        )


def _card_rows(table: Table, roles: Roles, report: Report) -> tuple[dict[int, str], list[str]]:
    """The rows that are family cards, and the colours of those that are penalty cards."""
    valued = {row for column in roles.stats for row in column.filled}
    typed = {row for column in roles.stats for row in column.cells}
    family = roles.family_key or roles.family_name
    last = next(reversed(table.rows))
    rows: dict[int, str] = {}
    penalties: list[str] = []
    for row, place in table.rows.items():
        name = roles.name.texts.get(row, "")
        code = roles.code.texts.get(row, "") if roles.code else ""
        placed = parse_code(code) or (family and row in family.cells and not roles.stats)
        if not placed and row not in valued and (colour := _penalty(name, code, bool(valued))):
            penalties.append(colour)
        elif not placed and row == last and _is_totals(table, row):
            report.warn("it was taken for a row of totals, and left out", place)
        else:
            rows[row] = place
            if not name:
                report.fault("the card has no name: fill it in", place, roles.name.place)
            elif valued and not placed and row not in typed:
                report.warn(f"{quote(name)} has no values: if it is no card, remove it", place)
    return rows, penalties


def _penalty(name: str, code: str, has_stats: bool) -> str | None:
    for colour, phrases in ((YELLOW, words.YELLOW_CARD), (RED, words.RED_CARD)):
        said = words.squash(name)
        if said in phrases or words.squash(code) == colour or (has_stats and said == colour):
            return colour
    return None


def _is_totals(table: Table, row: int) -> bool:
    said = [c.texts[row] for c in table.columns if row in c.cells and row not in c.numerals]
    summed = any(row in column.numerals for column in table.columns)
    return summed and len(said) == 1 and words.squash(said[0]) in words.TOTALS


def _super_trumps(column: Column | None, rows: dict[int, str], report: Report) -> set[int]:
    if column is None:
        return set()
    said = {row: words.squash(column.texts[row]) for row in column.filled if row in rows}
    yes = {row for row, word in said.items() if word in words.YES | words.ROLES["super trump"]}
    unknown = [row for row, word in said.items() if row not in yes and word not in words.NO]
    if len(unknown) == len(said) == 1 and said[unknown[0]].isalpha():
        # The only mark in the column, so a yes in a language that is not in the table.
        report.warn(
            f"{quote(column.texts[unknown[0]])} was read as yes", rows[unknown[0]], column.place
        )
        return set(unknown)
    for row in unknown:
        report.fault(
            f"{quote(column.texts[row])} is neither yes nor no: write x, or leave it empty",
            rows[row],
            column.place,
        )
    return yes
