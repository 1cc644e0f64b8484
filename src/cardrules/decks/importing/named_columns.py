"""The options that name columns of a table, and what they do to those columns."""

import attrs

from cardrules.core.checks import listing
from cardrules.decks.importing import ranks
from cardrules.decks.importing.headers import Header
from cardrules.decks.importing.table import Column
from cardrules.decks.options import Options, columns_named
from cardrules.decks.report import Report, argument


def apply_options(
    columns: list[Column], options: Options, report: Report
) -> tuple[list[Column], dict[str, list[Column]]]:
    """The columns that are not ignored, hidden or blank, and those that each option names."""
    spellings = [(c, (c.title, c.header.key, c.name or c.title)) for c in columns if c.title]

    def find(name: str, option: str) -> list[Column]:
        """`Name` means the column with that whole header, and not `Name (Latin)` too."""
        found = columns_named([name], spellings, f"{option}=", report)
        found = [column for column in found if column.spelling == name] or found
        if len(found) > 1:
            titles = listing(column.title for column in found)
            report.fault(f"{option}= could mean any of {titles}: give the whole header")
        return found

    ignored = columns_named(options.ignore, spellings, "ignore", report)
    low = columns_named(options.lower_wins, spellings, "lower_wins", report)
    named = {
        option: [column for name in names for column in find(name, option)]
        for option, names in options.roles.items()
    }
    if any(options.roles.values()):
        report.raise_faults()  # a guess in place of a misspelt name would add untrue faults
    _refuse_two_roles(named, ignored, report)
    for column in ignored:
        report.decide("role", "left out", "ignore= says so", column.place)
    wanted = [*low, *(column for some in named.values() for column in some)]
    hidden = [c for c in columns if c.is_hidden and c.cells and c not in (*ignored, *wanted)]
    ignored = [*ignored, *hidden]
    has_names = named["name_column"] or any(not c.is_numeric for c in columns if c not in ignored)
    for column in hidden:
        report.decide("role", "left out", "it is hidden", column.place)
        complain = report.warn if has_names else report.stop
        complain("it is hidden, and was left out: unhide it to have it read", column.place)
    for column, words in zip(named["ranks"], options.ranks.values(), strict=True):
        column.ranks = words
    for column in low:
        column.header = attrs.evolve(column.header, better="low")
        column.arrow_from = "lower_wins="
    stats = {"lower_wins": low, "stat_columns": named["stat_columns"], "ranks": named["ranks"]}
    for option, some in stats.items():
        for column in some:
            if column.filled and not (column.numerals or column.ranks):
                cure = f"unless you pass {ranks_for(column)} in the right order"
                report.fault(f"{option} names it, but {cure}, it has no numbers", column.place)
            else:
                column.is_stat, column.is_stat_from = True, f"{option}="
    return [c for c in columns if c not in ignored and (c.title or c.cells)], named


def _refuse_two_roles(
    named: dict[str, list[Column]], ignored: list[Column], report: Report
) -> None:
    """A column may be both the family and a part of the name, but no more than that."""
    for option in ("name_column", "family_column"):
        for other, columns in (named | {"ignore": ignored}).items():
            for column in named[option]:
                if column in columns and not other.endswith("_column"):
                    report.stop(f"{option}= and {other}= both name it: keep one", column.place)


def ranks_for(column: Column) -> str:
    """The argument that makes a stat of a column of words, in their likely order."""
    words = ranks.in_order(column.filled.values())
    if len(words) > ranks.MOST_RANKS:
        return "ranks="
    return argument("ranks", {column.spelling: words})


def joined(parts: list[Column]) -> Column:
    """One column of names, from one or several."""
    if len(parts) == 1:
        return parts[0]
    titles = [part.title for part in parts]
    column = Column(" ".join(titles), f"columns {listing(titles)}", Header("name"))
    for part in parts:
        for row, text in part.filled.items():
            column.cells[row] = f"{column.cells[row]} {text}" if row in column.cells else text
    return column
