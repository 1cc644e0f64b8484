"""From a document to a table, to the role of each column, to values, to a deck."""

from cardrules.core.card import Card
from cardrules.core.codes import RED, YELLOW
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError
from cardrules.decks.documents import Document
from cardrules.decks.importing.card_codes import Codes, assign_codes
from cardrules.decks.importing.card_rows import find_card_rows, find_super_trumps
from cardrules.decks.importing.delimited import table_from_text
from cardrules.decks.importing.doubts import warn_of_doubts
from cardrules.decks.importing.json_cards import table_from_cards
from cardrules.decks.importing.json_shapes import table_from_json
from cardrules.decks.importing.roles import Roles, assign_roles
from cardrules.decks.importing.stats import StatValues, read_stats
from cardrules.decks.importing.table import Table
from cardrules.decks.options import Options
from cardrules.decks.report import Report


def import_deck(document: Document, options: Options, report: Report) -> Deck:
    """Each step notes in the report what it decided, and why."""
    table = _read_table(document, options, report)
    roles = assign_roles(table, options, report)
    rows = find_card_rows(table, roles, report)
    codes = assign_codes(roles.code_columns, rows.cards, report)
    warn_of_doubts(roles, codes, report)
    super_trumps = find_super_trumps(table, roles, rows, options, report)
    stats = read_stats(table, roles.stats, options, report)
    report.raise_faults()
    try:
        return Deck(
            table.name or document.name,
            [_card(row, roles, codes, stats, row in super_trumps) for row in rows.cards],
            [each.stat for each in stats],
            family_names=codes.family_names,
            yellow=table.yellow + rows.penalties[YELLOW],
            red=table.red + rows.penalties[RED],
            source=table.source,
        )
    except DeckError as error:
        report.stop(str(error))


def _read_table(document: Document, options: Options, report: Report) -> Table:
    if document.kind == "delimited":
        return table_from_text(document.content, options, report)
    if document.kind == "workbook":
        from cardrules.decks.importing.workbook import table_from_workbook  # it imports zipfile

        return table_from_workbook(document.content, options, report)
    if options.columns is not None:
        report.stop("columns= is for a table that lacks a header: these cards name their fields")
    if document.kind == "json":
        return table_from_json(document.content, options.lang, report)
    cards = ((f"row {number}", row) for number, row in enumerate(document.content, 1))
    return table_from_cards(cards, [], options.lang, report)


def _card(row: int, roles: Roles, codes: Codes, stats: list[StatValues], super_trump: bool) -> Card:
    info = {column.title: column.texts[row] for column in roles.info if row in column.cells}
    for stat, column, values in stats:
        if row in column.filled and row not in values:  # the text of a cell that gave no value
            info[column.title if stat.key in info else stat.key] = column.texts[row]
    return Card(
        codes.by_row[row],
        roles.name.texts[row],
        {stat.key: values.get(row) for stat, _, values in stats},
        super_trump=super_trump,
        image=roles.image.filled.get(row) if roles.image else None,
        info=info,
    )
