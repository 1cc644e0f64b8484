"""A deck as CSV, written so that importing it gives the same deck as far as that is possible."""

import csv
import io
import re
from typing import Final

from cardrules.core.card import Stat
from cardrules.core.checks import listing, quote
from cardrules.core.deck import Deck
from cardrules.decks.documents import document_from_file
from cardrules.decks.importing.delimited import FORMULA
from cardrules.decks.importing.numerals import read_numeral
from cardrules.decks.importing.pipeline import import_deck
from cardrules.decks.importing.table import TEXT_MARK, Column
from cardrules.decks.importing.words import is_failed_sum
from cardrules.decks.options import Options
from cardrules.decks.report import Report, argument

_MOST_LABELS: Final = 500


def to_csv(deck: Deck) -> str:
    columns = [("code", [card.code for card in deck]), ("name", [card.name for card in deck])]
    if any(name != key for key, name in deck.family_names.items()):
        columns.append(("family", [deck.family_names[card.family] for card in deck]))
    columns = [(title, list(map(_not_a_formula, texts))) for title, texts in columns]
    for stat in deck.stats:
        unit = f" ({stat.unit})" if stat.unit or stat.key.endswith((")", "]")) else ""
        title = f"{stat.key}{unit} {'↓' if stat.better == 'low' else '↑'}"
        columns.append((title, [_cell(card.values[stat.key], stat) for card in deck]))
    if any(card.super_trump for card in deck):
        columns.append(("super trump", ["x" if card.super_trump else "" for card in deck]))
    if any(card.image for card in deck):
        columns.append(("image path", [_not_a_formula(card.image or "") for card in deck]))
    labels = dict.fromkeys(label for card in deck for label in card.info)
    Report().limit(len(labels), _MOST_LABELS, "labels in the cards' info, too many for CSV")
    for label in labels:
        texts = [card.info.get(label, "") for card in deck]
        columns.append((_info_title(label, texts), list(map(_not_a_formula, texts))))

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_not_a_formula(title) for title, _ in columns)
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    for name, count in (("Yellow card", deck.yellow), ("Red card", deck.red)):
        writer.writerows([["", name, *[""] * (len(columns) - 2)]] * count)
    return "\ufeff" + file.getvalue()  # Excel needs the byte-order mark to see UTF-8


def _info_title(label: str, texts: list[str]) -> str:
    """A label, marked as text if the column could be taken for anything else."""
    column = Column.titled(label)
    plain = column.hint.role is None and column.is_stat is None and not column.header.unit
    misleading = re.search(r"[\d.]|(?i:trump)", "".join(texts)) or any(map(is_failed_sum, texts))
    return label if plain and not misleading else label + TEXT_MARK


def _not_a_formula(text: str) -> str:
    """Text with an apostrophe before it, if a spreadsheet would run it as a formula."""
    return "'" + text if FORMULA.match(text) else text


def _cell(value: float | None, stat: Stat) -> str:
    """A value as a cell. 1.234 is written `1.2340`, so that it cannot be read as thousands."""
    if value is None:
        return ""
    if stat.ranks:
        return _not_a_formula(stat.ranks[int(value) - 1])
    numeral = read_numeral(repr(value))
    could_be_thousands = numeral and numeral.by_comma not in (None, value)
    return f"{value!r}0" if could_be_thousands else repr(value)


def lost_in_csv(deck: Deck, content: bytes, filename: str) -> list[str]:
    """Load a deck's CSV back, and list the ways in which that differs from the deck."""
    report = Report()
    ranks = {stat.key: stat.ranks for stat in deck.stats if stat.ranks}
    document = document_from_file(content, filename, None, report)
    loaded = import_deck(document, Options(ranks=ranks), report)
    lost = []
    if ranks:
        as_lists = {key: list(words) for key, words in ranks.items()}
        lost.append(f"the order of the ranks (load it with {argument('ranks', as_lists)})")
    if loaded.name != deck.name:
        lost.append(f"the deck's name (load it with name={quote(deck.name)})")
    if deck.source is not None:
        lost.append("the source")
    stats = {stat.key: stat for stat in loaded.stats}
    for field, what in (("name", "names"), ("unit", "units"), ("better", "directions")):
        keys = [
            stat.key
            for stat in deck.stats
            if getattr(stats.get(stat.key, stat), field) != getattr(stat, field)
        ]
        if keys:
            lost.append(f"the {what} of the stats {listing(keys)}")
    if list(stats) != [stat.key for stat in deck.stats]:
        lost.append(f"the stats' keys, which load as {listing(stats)}")
    if loaded.family_names != deck.family_names:
        lost.append("the families' names")
    if loaded.cards != deck.cards:
        codes = [card.code for card in deck if card not in loaded]
        lost.append(f"the cards {listing(codes)} exactly as they are")
    if (loaded.yellow, loaded.red) != (deck.yellow, deck.red):
        lost.append("the penalty cards")
    return lost
