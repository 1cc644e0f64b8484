"""Which column is the name, the code, a stat and so on."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Final, Literal, NamedTuple

import attrs

from cardrules.core.checks import listing, quote
from cardrules.decks.importing import card_codes, words
from cardrules.decks.importing.card_codes import CodeColumns
from cardrules.decks.importing.table import Column, Header, Table
from cardrules.decks.importing.words import MOST_RANKS, are_ranked, in_order, squash, words_in
from cardrules.decks.parsing import is_picture
from cardrules.decks.report import MOST_STATS, Options, Report, argument, columns_named

# --- The options that name columns of a table, and what they do to those columns.


def apply_options(
    columns: list[Column], options: Options, report: Report
) -> tuple[list[Column], dict[str, list[Column]]]:
    """The columns that are not ignored, hidden or blank, and those that each option names."""
    spellings = {c: (c.title, c.header.key, c.name or c.title) for c in columns if c.title}

    def find(name: str, option: str) -> list[Column]:
        """`Name` means the column with that whole header, and not `Name (Latin)` too."""
        found = columns_named([name], spellings, argument(option), report)
        found = [column for column in found if column.spelling == name] or found
        if len(found) > 1:
            titles = listing(column.title for column in found)
            report.fault(f"{argument(option)} could mean any of {titles}: give the whole header")
        return found

    ignored = columns_named(options.ignore, spellings, argument("ignore"), report)
    low = columns_named(options.lower_wins, spellings, argument("lower_wins"), report)
    named = {
        option: [column for name in names for column in find(name, option)]
        for option, names in options.roles.items()
    }
    if any(options.roles.values()):
        report.raise_faults()  # a guess in place of a misspelt name would add untrue faults
    _refuse_two_roles(named, ignored, report)
    for column in ignored:
        report.decide("role", "left out", f"{argument('ignore')} says so", column.place)
    wanted = [*low, *(column for some in named.values() for column in some)]
    hidden = [c for c in columns if c.is_hidden and c.cells and c not in (*ignored, *wanted)]
    ignored = [*ignored, *hidden]
    has_names = named["name_column"] or any(not c.is_numeric for c in columns if c not in ignored)
    for column in hidden:
        report.decide("role", "left out", "it is hidden", column.place)
        complain = report.warn if has_names else report.stop
        complain("it is hidden, and was left out: unhide it to have it read", column.place)
    for column, ranks in zip(named["ranks"], options.ranks.values(), strict=True):
        column.ranks = ranks
    for column in low:
        column.header = attrs.evolve(column.header, better="low")
        column.arrow_from = argument("lower_wins")
    stats = {"lower_wins": low, "stat_columns": named["stat_columns"], "ranks": named["ranks"]}
    for option, some in stats.items():
        for column in some:
            if column.filled and not (column.numerals or column.ranks):
                cure = f"unless you pass {ranks_for(column)} in the right order"
                report.fault(
                    f"{argument(option)} names it, but {cure}, it has no numbers", column.place
                )
            else:
                column.is_stat, column.is_stat_from = True, argument(option)
    return [c for c in columns if c not in ignored and (c.title or c.cells)], named


def _refuse_two_roles(
    named: dict[str, list[Column]], ignored: list[Column], report: Report
) -> None:
    """A column may be both the family and a part of the name, but no more than that."""
    for option in ("name_column", "family_column"):
        for other, columns in (named | {"ignore": ignored}).items():
            for column in named[option]:
                if column in columns and not other.endswith("_column"):
                    report.stop(
                        f"{argument(option)} and {argument(other)} both name it: keep one",
                        column.place,
                    )


def ranks_for(column: Column) -> str:
    """The argument that makes a stat of a column of words, in their likely order."""
    words = in_order(column.filled.values())
    if len(words) > MOST_RANKS:
        return argument("ranks")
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


# --- Which column is the name, the code, a stat and so on.

_DATE: Final = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T]\d\d?:.*)?")

Test = Callable[[Column], bool]


class Roles(NamedTuple):
    name: Column
    code_columns: CodeColumns
    image: Column | None
    super_trump: Column | None
    stats: list[Column]
    info: list[Column]
    guessed: set[Column]  # the columns that no option has given a role to


@attrs.define
class _FreeColumns:
    """The columns that have no role yet, and the reason why each of the others got its role."""

    columns: list[Column]
    reasons: dict[Column, str] = attrs.Factory(dict)

    def take(self, column: Column, reason: str) -> Column:
        if column in self.columns:
            self.columns.remove(column)
        self.reasons[column] = reason
        return column

    def take_first(self, fits: Test, reason: str) -> Column | None:
        column = next(filter(fits, self.columns), None)
        return self.take(column, reason) if column else None

    def take_called(self, role: words.Role, fits: Test) -> Column | None:
        """A header that is exactly `Name` wins over one that only contains it."""
        called = [column for column in self.columns if column.hint.role == role and fits(column)]
        column = max(called, key=lambda column: column.hint.exact, default=None)
        return self.take(column, f"its header has a word for {role!r}") if column else None


def assign_roles(table: Table, options: Options, report: Report) -> Roles:
    """Give each role to the best column that is still free. The rest are stats or info."""
    if not table.rows:
        report.stop("there are no cards: put one in each row below the header")
    columns, named = apply_options(table.columns, options, report)
    guessed = [column for column in columns if not any(column in some for some in named.values())]
    free = _FreeColumns([column for column in guessed if column.is_stat is None])
    name_parts = [
        free.take(column, f"{argument('name_column')} says so") for column in named["name_column"]
    ]
    family = next(
        (free.take(c, f"{argument('family_column')} says so") for c in named["family_column"]), None
    )

    super_trump = free.take_called("super trump", _may_mark_super_trumps)
    image = free.take_called("image", _holds_pictures) or free.take_called("image", _may_be_image)
    name = joined(name_parts) if name_parts else free.take_called("name", _may_be_name)
    name = name or free.take_called("name", lambda column: not column.cells)
    image = image or free.take_first(_is_unnamed_image, "most of its cells are paths of pictures")
    code = _take_code(free, has_name=name is not None)
    if family and code and not card_codes.is_same_within_families(family, code):
        cause = f"{code.place} has codes that put the cards in other families"
        report.stop(f"{cause}: pass {code.option('ignore')} too, to have codes made", family.place)
    code_columns = _take_family(free, columns, code, family)
    if not (code or code_columns.family):
        code_columns = _guess_family(free, has_name=name is not None)
    name = name or _guess_name(free, columns, code, report)

    taken = {
        "name": name,
        "code": code,
        "family key": code_columns.family_key,
        "family name": code_columns.family_name,
        "number": code_columns.number,
        "image": image,
        "super trump": super_trump,
    }
    roles = Roles(name, code_columns, image, super_trump, stats=[], info=[], guessed=set(guessed))
    for column in columns:
        held = taken | {"name": column} if column in name_parts else taken
        if role := " and ".join(role for role, holder in held.items() if holder is column):
            reason = free.reasons[column]
        else:
            role, reason = _stat_or_info(column, column is columns[0], report)
        report.decide("role", role, reason, column.place, _how_to_change(column, role))
        for message in column.doubts:
            report.warn(message, column.place)
        if role == "stat":
            roles.stats.append(column)
        elif role == "info":
            roles.info.append(column)
    _check_headers(roles, report)
    return roles


def _how_to_change(column: Column, role: str) -> str:
    if not column.title:
        return argument("columns")
    if role == "stat":
        return column.option("ignore")
    if role.startswith("name"):
        return argument("name_column")
    if column.is_numeric:
        return column.option("stat_columns")
    if role == "info":
        return f"{column.option('family_column')}, {argument('name_column')} or {argument('ranks')}"
    return argument("family_column") if role.startswith("family") else column.option("ignore")


def _take_code(free: _FreeColumns, *, has_name: bool) -> Column | None:
    def is_called_code(column: Column) -> bool:
        return column.hint.exact and 0 < len(column.cells) <= 2 * len(card_codes.codes_in(column))

    def is_id_with_codes(column: Column) -> bool:
        called_so = column.hint.role in ("code", "id", "number", "family")
        return called_so and card_codes.holds_codes(column)

    def has_codes_in_order(column: Column) -> bool:
        codes = card_codes.codes_in(column)
        return card_codes.holds_codes(column) and card_codes.count_from_one(codes)

    code = free.take_called("code", is_called_code)
    code = code or free.take_first(is_id_with_codes, "most of its cells are codes")
    # A car may be called A1, so the only column of text is kept for the names.
    if not code and (has_name or sum(map(_holds_text, free.columns)) > 1):
        return free.take_first(has_codes_in_order, "its cells are codes that count from 1")
    return code


def _take_family(
    free: _FreeColumns, columns: list[Column], code: Column | None, given: Column | None
) -> CodeColumns:
    """Find the columns of a family's key, of its name, and of a card's number in it."""

    def is_family(column: Column) -> bool:
        if code and not card_codes.is_same_within_families(column, code):
            return False
        has_cells = bool(column.cells if code else column.filled)
        return has_cells and (column is given or _may_have_role(column))

    def is_key(column: Column) -> bool:
        agrees_with_codes = code is None or all(
            card_codes.family_at(code, row) == text.upper()
            for row, text in column.texts.items()
            if row in code.cells
        )
        return agrees_with_codes and is_family(column) and card_codes.holds_family_keys(column)

    def is_name(column: Column) -> bool:
        return is_family(column) and (not key or card_codes.is_same_within_families(column, key))

    def is_number(column: Column) -> bool:
        return card_codes.holds_card_numbers(column, code, key or name)

    if given:
        key, name = (given, None) if is_key(given) else (None, given)
    else:
        key = free.take_called("family", is_key)
        name = free.take_called("family", is_name)
    number = free.take_called("number", is_number)
    if not (code or number):
        may_be_family = (key, name) if key or name else free.columns
        for left, right in pairwise(columns):
            both_may = left in may_be_family and right in free.columns
            if both_may and card_codes.are_halves_of_codes(left, right):
                for half in (left, right):
                    free.take(half, "with the column beside it, it makes codes")
                if card_codes.holds_family_keys(left):
                    return CodeColumns(None, left, name, right)
                return CodeColumns(None, key, left, right)
    return CodeColumns(code, key, name, number)


def _guess_family(free: _FreeColumns, *, has_name: bool) -> CodeColumns:
    """The families under another word, such as "class", if that leaves a column for the names."""

    def leaves_names(column: Column) -> bool:
        others = (len(set(c.texts.values())) for c in free.columns if _could_be_names(c))
        return has_name or max(others, default=0) > len(set(column.texts.values()))

    family = free.take_first(
        lambda column: card_codes.holds_families(column) and leaves_names(column),
        "its cells part the cards into families",
    )
    if family and card_codes.holds_family_keys(family):
        return CodeColumns(family_key=family)
    return CodeColumns(family_name=family)


def _guess_name(
    free: _FreeColumns, columns: list[Column], code: Column | None, report: Report
) -> Column:
    """The cards' names, in a table where no column is called that."""
    if name := free.take_called("title", _holds_different_texts):
        return name
    first = next((c for c in free.columns if _could_be_names(c) or c.ends_in(words.MODEL)), None)
    if first and first.is_numeric:
        return free.take(first, "it has the models, and no column of text is before it")
    if texts := list(filter(_could_be_names, free.columns)):
        name = next((c for c in texts if not are_ranked(c.filled.values())), texts[0])
        but = "" if name is texts[0] else ", apart from ranked words"
        return free.take(name, f"it is the first column of text{but}")
    for column in columns:
        if column.is_stat is False and _holds_text(column):
            return free.take(column, "it is the first column that is marked as text")
    if code:
        return free.take(code, "it has the codes, and no other column has names")
    if name := free.take_first(_has_some_text, "it is the first column that is not all numbers"):
        cure = f"pass {name.option('name_column')}, and if not, add a column called 'name'"
        report.warn(f"it was taken for the cards' names. If they are, {cure}", name.place)
        return name
    report.stop(
        f"no column has the cards' names: add a column called 'name', and fill it in. "
        f"The columns are {listing(column.title for column in columns)}"
    )


def _stat_or_info(
    column: Column, is_first: bool, report: Report
) -> tuple[Literal["stat", "info", "left out"], str]:
    """What becomes of a column that has no other role, and why."""
    if not column.title:
        _report_missing_header(column, is_first, report)
        return "left out", "it has no header"
    if column.is_stat is False:
        return "info", "its header ends in (text)"
    if column.is_stat and (column.numerals or column.ranks or not column.filled):
        return "stat", f"{column.is_stat_from} says so"
    if column.is_stat is None and is_id(column):
        return "info", "its header calls it an id"
    if column.is_stat is None and not column.may_be_stat:
        return "info", "the file keeps its stats in another field"
    if not column.filled:
        if column.header.unit:
            return "stat", "it is empty, but its header has a unit"
        if column.hint.role is None and not column.cells:
            report.warn("it is empty, so it was left out", column.place)
        return "info", "it has no values"
    if column.is_numeric:
        if is_first and len(column.cells) > 2 and column.counts_rows:
            cure = f"for a stat, pass {column.option('stat_columns')}"
            report.warn(f"it was taken for row numbers: {cure}", column.place)
            return "info", "it is the first column, and counts the rows"
        return "stat", "at least half of its cells are numbers"
    return "info", "most of its cells are not numbers"


def _report_missing_header(column: Column, is_first: bool, report: Report) -> None:
    if column.counts_rows:
        return
    if is_first and all(map(str.isdigit, column.texts.values())):  # a sorted data frame's index
        report.warn("it has no header, so it was left out as row numbers", column.place)
    else:
        complain = report.fault if column.is_numeric else report.warn
        complain("it has no header, so it cannot be read: give it one", column.place)


def _check_headers(roles: Roles, report: Report) -> None:
    """Refuse too many stats, a direction that is not clear, and two columns with one name."""
    report.limit(len(roles.stats), MOST_STATS, "stats")
    for column in roles.stats:
        if column.header.better == "unclear":
            report.fault(
                f"it is not clear which way this stat wins: in place of what the file says of it, "
                f"write 'higher wins' or 'lower wins'. Or pass {column.option('lower_wins')}",
                column.place,
            )
    stat_labels = {column: column.header.key for column in roles.stats}
    info_labels = {column: column.title for column in roles.info if column.cells}
    for labels in (stat_labels, info_labels):
        first: dict[str, Column] = {}
        for column, label in labels.items():
            if first.setdefault(label, column) is not column:
                message = f"{first[label].place} is called {quote(label)} too: rename one of them"
                report.fault(message, column.place)


def _may_have_role(column: Column) -> bool:
    """Numbers under a longer header, such as `Family size`, are a stat."""
    return column.hint.exact or not column.is_numeric


def _may_mark_super_trumps(column: Column) -> bool:
    return _may_have_role(column) or set(column.texts.values()) <= {"0", "1"}


def _may_be_image(column: Column) -> bool:
    """Numbers under `Image` are a stat, but under `Image file` they name pictures."""
    return column.hint.exact and (" " in column.title or not column.is_numeric)


def _is_unnamed_image(column: Column) -> bool:
    return not column.hint.is_exactly("family") and _holds_pictures(column)


def _holds_pictures(column: Column) -> bool:
    paths = [text for text in column.filled.values() if is_picture(text)]
    return 0 < len(column.filled) <= 2 * len(paths)


def _may_be_name(column: Column) -> bool:
    is_file_name = column.title.lower() != "name" and _holds_pictures(column)
    is_a_count = squash(column.header.key) in words.NAME_OR_COUNT and column.is_numeric
    return bool(column.cells) and _may_have_role(column) and not (is_file_name or is_a_count)


def _could_be_names(column: Column) -> bool:
    """Whether a column is text, and neither ids nor dates."""
    ids = is_id(column) and squash(column.title) not in words.FRAME_INDEX
    return _holds_text(column) and not ids and not all(map(_DATE.fullmatch, column.texts.values()))


def _holds_text(column: Column) -> bool:
    yes_or_no = set(map(squash, column.texts.values())) <= {"true", "false", "yes", "no"}
    return bool(column.filled) and not column.is_numeric and not yes_or_no


def _holds_different_texts(column: Column) -> bool:
    return _holds_text(column) and len(set(column.texts.values())) == len(column.cells)


def _has_some_text(column: Column) -> bool:
    """As the names of cars have: `911`, `500`, `Golf`."""
    return any(row not in column.numerals for row in column.filled) and not column.header.unit


def is_id(column: Column) -> bool:
    role, exact = column.hint
    title = words_in(column.title)
    if role == "number" and not exact:
        return column.counts_rows and len(title[-1]) < 4  # "Ship no.", but not "Atomic number"
    if role not in ("id", "code", "number", "image") or column.header.unit:
        return False
    ends_in_code = len(title) == 2 and title[1] in words.ROLES["code"]  # "Engine code"
    return (exact and role != "image") or "id" in title or ends_in_code
