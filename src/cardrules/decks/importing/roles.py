"""Which column is the name, the code, the family, a stat and so on.

An option settles a role. Otherwise the header's words decide, and failing those, the cells.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise, product
from typing import Final

import attrs

from cardrules.core.checks import listing, quote
from cardrules.core.deck import _ALPHABETS
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.table import Column, Header, Table, parse_code
from cardrules.decks.importing.words import are_ranked, squash, words_in
from cardrules.decks.parsing import is_picture
from cardrules.decks.report import MOST_STATS, Options, Report, argument, columns_named

Test = Callable[[Column], bool]
Named = dict[str, list[Column]]  # the columns that each option names

_FAMILY_SIZE: Final = 4
_LARGEST_FAMILY: Final = 8  # so ids from c1 to c32 are not taken for one family
_DATE: Final = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T]\d\d?:.*)?")


@attrs.define
class Roles:
    """The columns by role. The last four hold `B3`, `B`, `Sailing boats` and `3`."""

    name: Column = attrs.field(init=False)
    stats: list[Column] = attrs.Factory(list)
    info: list[Column] = attrs.Factory(list)
    image: Column | None = None
    super_trump: Column | None = None
    code: Column | None = None
    family_key: Column | None = None
    family_name: Column | None = None
    number: Column | None = None

    @property
    def family(self) -> Column | None:
        return self.family_key or self.family_name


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
    columns, named = _apply_options(table.columns, options, report)
    free = _FreeColumns([c for c in columns if c.is_guessed and c.is_stat is None])
    for option in ("name_column", "family_column"):
        free.reasons |= dict.fromkeys(named[option], f"{argument(option)} says so")
    name_parts, family = named["name_column"], next(iter(named["family_column"]), None)

    roles = Roles(super_trump=free.take_called("super trump", _may_mark_super_trumps))
    image = free.take_called("image", _holds_pictures) or free.take_called("image", _may_be_image)
    name = _joined(name_parts) if name_parts else free.take_called("name", _may_be_name)
    name = name or free.take_called("name", lambda column: not column.cells)
    reason = "most of its cells are paths of pictures"
    roles.image = image or free.take_first(_is_unnamed_image, reason)
    roles.code = code = _take_code(free, has_name=name is not None)
    if family and code and not _is_same_within_families(family, code):
        cause = f"{code.place} has codes that put the cards in other families"
        report.stop(f"{cause}: pass {code.option('ignore')} too, to have codes made", family.place)
    _take_family(roles, free, family)
    if not (code or roles.number):
        _take_halves_of_codes(roles, free, columns)
    if not (code or roles.family):
        _guess_family(roles, free, has_name=name is not None)
    roles.name = name or _guess_name(free, columns, code, report)

    holders = attrs.asdict(roles, recurse=False)
    for column in columns:
        held = holders | {"name": column} if column in name_parts else holders
        if role := " and ".join(role.replace("_", " ") for role in held if held[role] is column):
            reason = free.reasons[column]
        else:
            role, reason = _stat_or_info(column, column is columns[0], report)
        report.decide("role", role, reason, column.place, _how_to_change(column, role))
        for message in column.doubts:
            report.warn(message, column.place)
        if role in ("stat", "info"):
            (roles.stats if role == "stat" else roles.info).append(column)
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


# --- The options


def _apply_options(
    columns: list[Column], options: Options, report: Report
) -> tuple[list[Column], Named]:
    """The columns that are not ignored, hidden or blank, and those that each option names."""
    spellings = {c: (c.title, c.header.key, c.name or c.title) for c in columns if c.title}

    def find(name: str, option: str) -> list[Column]:
        """`Name` means the column with that whole header, and not `Name (Latin)` too."""
        found = columns_named([name], spellings, argument(option), report)
        found = [column for column in found if column.spelling == name] or found
        if len(found) > 1:
            titles = listing(column.title for column in found)
            report.fault(f"{argument(option)} could mean any of {titles}: give the whole header")
        for column in found:
            column.is_guessed = False
        return found

    named = {
        option: columns_named(getattr(options, option), spellings, argument(option), report)
        for option in ("ignore", "lower_wins")
    }
    for option, names in options.roles.items():
        named[option] = [column for name in names for column in find(name, option)]
    if any(options.roles.values()):
        report.raise_faults()  # a guess in place of a misspelt name would add untrue faults
    # A column may be both the family and a part of the name, but no more than that.
    for one, two in product(("name_column", "family_column"), ("stat_columns", "ranks", "ignore")):
        if both := [column for column in named[one] if column in named[two]]:
            cause = f"{argument(one)} and {argument(two)} both name it"
            report.stop(f"{cause}: keep one", both[0].place)
    kept = _without_left_out(columns, named, report)
    _mark_stats(named, options, report)
    return kept, named


def _without_left_out(columns: list[Column], named: Named, report: Report) -> list[Column]:
    """A hidden column is left out too, unless an option names it."""
    for column in named["ignore"]:
        report.decide("role", "left out", f"{argument('ignore')} says so", column.place)
    wanted = {column for some in named.values() for column in some}
    hidden = [c for c in columns if c.is_hidden and c.cells and c not in wanted]
    kept = [c for c in columns if (c.title or c.cells) and c not in (*named["ignore"], *hidden)]
    has_names = named["name_column"] or any(not column.is_numeric for column in kept)
    for column in hidden:
        report.decide("role", "left out", "it is hidden", column.place)
        complain = report.warn if has_names else report.stop
        complain("it is hidden, and was left out: unhide it to have it read", column.place)
    return kept


def _mark_stats(named: Named, options: Options, report: Report) -> None:
    for column, ranks in zip(named["ranks"], options.ranks.values(), strict=True):
        column.ranks = ranks
    for column in named["lower_wins"]:
        column.header.better, column.arrow_from = "low", argument("lower_wins")
    for option in ("lower_wins", "stat_columns", "ranks"):
        for column in named[option]:
            if column.filled and not (column.numerals or column.ranks):
                cause = f"unless you pass {ranks_for(column)} in the right order, it has no numbers"
                report.fault(f"{argument(option)} names it, but {cause}", column.place)
            else:
                column.is_stat, column.is_stat_from = True, argument(option)


def ranks_for(column: Column) -> str:
    """The argument that makes a stat of a column of words, in their likely order."""
    ranks = words.in_order(column.filled.values())
    return argument("ranks", {column.spelling: ranks} if len(ranks) <= words.MOST_RANKS else None)


# --- Names, pictures and super trumps


def _joined(parts: list[Column]) -> Column:
    """One column of names, from one or several."""
    if len(parts) == 1:
        return parts[0]
    titles = [part.title for part in parts]
    column = Column(" ".join(titles), f"columns {listing(titles)}", Header("name"))
    column.is_guessed = False
    for part in parts:
        for row, text in part.filled.items():
            column.cells[row] = f"{column.cells[row]} {text}" if row in column.cells else text
    return column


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


def _may_be_name(column: Column) -> bool:
    is_file_name = column.title.lower() != "name" and _holds_pictures(column)
    is_a_count = column.is_called(words.NAME_OR_COUNT) and column.is_numeric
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


# --- Codes and families


def _take_code(free: _FreeColumns, *, has_name: bool) -> Column | None:
    def is_called_code(column: Column) -> bool:
        return column.hint.exact and 0 < len(column.cells) <= 2 * len(_codes_in(column))

    def is_id_with_codes(column: Column) -> bool:
        return column.hint.role in ("code", "id", "number", "family") and _holds_codes(column)

    def has_codes_in_order(column: Column) -> bool:
        return _holds_codes(column) and _count_from_one(_codes_in(column))

    code = free.take_called("code", is_called_code)
    code = code or free.take_first(is_id_with_codes, "most of its cells are codes")
    # A car may be called A1, so the only column of text is kept for the names.
    if not code and (has_name or sum(map(_holds_text, free.columns)) > 1):
        return free.take_first(has_codes_in_order, "its cells are codes that count from 1")
    return code


def _take_family(roles: Roles, free: _FreeColumns, given: Column | None) -> None:
    """Find the columns that are called a family's key, its name, and a card's number in it."""
    code = roles.code

    def is_family(column: Column) -> bool:
        if any(by and not _is_same_within_families(column, by) for by in (code, roles.family_key)):
            return False
        has_cells = bool(column.cells if code else column.filled)
        return has_cells and (column is given or _may_have_role(column))

    def is_key(column: Column) -> bool:
        agrees_with_codes = code is None or all(
            _family_at(code, row) == text.upper()
            for row, text in column.texts.items()
            if row in code.cells
        )
        return agrees_with_codes and is_family(column) and _holds_family_keys(column)

    if given:
        roles.family_key, roles.family_name = (given, None) if is_key(given) else (None, given)
    else:
        roles.family_key = free.take_called("family", is_key)
        roles.family_name = free.take_called("family", is_family)
    roles.number = free.take_called("number", lambda column: _holds_card_numbers(column, roles))


def _take_halves_of_codes(roles: Roles, free: _FreeColumns, columns: list[Column]) -> None:
    """Find two neighbouring columns that make codes such as `B`, `3`, whatever they are called."""
    may_be_family = (roles.family_key, roles.family_name) if roles.family else free.columns
    for left, right in pairwise(columns):
        if left in may_be_family and right in free.columns and _are_halves_of_codes(left, right):
            reason = "with the column beside it, it makes codes"
            _set_family(roles, free.take(left, reason))
            roles.number = free.take(right, reason)
            return


def _guess_family(roles: Roles, free: _FreeColumns, *, has_name: bool) -> None:
    """Find the families under a word such as "class", if that leaves a column for the names."""

    def fits(column: Column) -> bool:
        others = (len(set(c.texts.values())) for c in free.columns if _could_be_names(c))
        different = len(set(column.texts.values()))
        return _holds_families(column) and (has_name or max(others, default=0) > different)

    if family := free.take_first(fits, "its cells part the cards into families"):
        _set_family(roles, family)


def _set_family(roles: Roles, column: Column) -> None:
    if _holds_family_keys(column):
        roles.family_key = column
    else:
        roles.family_name = column


def _holds_codes(column: Column) -> bool:
    """Whether most cells are codes as a pack has them, whatever the column is called."""
    if column.is_numeric and not any(numeral.unit for numeral in column.numerals.values()):
        return False  # `6D` is numeric too, with the unit D
    codes = [(key, number) for key, number in _codes_in(column) if len(key) < 3]  # not "card1"
    like_a_pack = len({key for key, _ in codes}) > 1 or len(codes) <= _LARGEST_FAMILY
    has_a_first = any(number == 1 for _, number in codes)
    return 2 * len(codes) > len(column.filled) and like_a_pack and has_a_first


def _holds_families(column: Column) -> bool:
    """Whether a column that is not called a family has the families anyway."""
    texts = [text.upper() for text in column.filled.values()]
    keys, size = sorted(set(texts)), group_size(column)
    if not 1 < len(keys) <= len(texts) / 2 or are_ranked(texts):
        return False
    from_a = "".join(keys) in (letters[: len(keys)] for letters in _ALPHABETS)
    if column.is_numeric:
        in_order = is_in_runs(texts) and set(keys) == set(map(str, range(1, len(keys) + 1)))
        return column.is_called(words.CLASS) and size > 2 and in_order
    if column.mentions(words.CLASS | words.KIND):
        return size > 2 or (from_a and (is_in_runs(texts) or column.is_called(words.CLASS)))
    return from_a and size > 2 and is_in_runs(texts)


def _holds_family_keys(column: Column) -> bool:
    """Whether the cells are all single letters, or all short numbers."""
    keys = column.filled.values()
    letters = all(len(key) == 1 and key.isalpha() for key in keys)
    digits = all(len(key) < 5 and key.isascii() and key.isdigit() for key in keys)
    return bool(keys) and (letters or digits)


def _holds_card_numbers(column: Column, roles: Roles) -> bool:
    """Whether a column that has a word for "number" holds each card's number in its family."""
    numbers = {row: number_of(text) for row, text in column.texts.items()}
    if not numbers or not all(numbers.values()):
        return False
    if code := roles.code:
        codes = {row: parse_code(code.texts.get(row, "")) for row in numbers}
        agrees = all(found and found[1] == numbers[row] for row, found in codes.items())
        return column.hint.exact and agrees
    if roles.family is None:
        return False
    if column.hint.exact and max(numbers.values()) <= _FAMILY_SIZE and not column.counts_rows:
        return True
    return _numbers_each_family(column, roles.family)


def _are_halves_of_codes(family: Column, number: Column) -> bool:
    different = len(set(number.texts.values()))
    if not 1 < different < len(number.cells) or not _numbers_each_family(number, family):
        return False
    if number.hint.role == "number" or words.FILLERS.issuperset(words_in(number.title)):
        return True
    # The numbers 1 to 3 could as well be a stat.
    return _holds_family_keys(family) and (different > 3 or not number.numerals)


def _numbers_each_family(column: Column, family: Column) -> bool:
    """Whether a column numbers the cards of each family from 1, with no gap and no repeat."""
    codes, key = [], ""
    for row, text in column.texts.items():
        key = _family_at(family, row) or key
        codes.append((key, number_of(text)))
    return len(set(codes)) == len(codes) and _count_from_one(codes)


def _is_same_within_families(column: Column, families: Column) -> bool:
    """Whether a column has the same text for all the cards of a family."""
    first_texts: dict[str, str] = {}
    return all(
        first_texts.setdefault(_family_at(families, row), text.casefold()) == text.casefold()
        for row, text in column.texts.items()
        if row in families.cells
    )


def _family_at(column: Column, row: int) -> str:
    """The family in a cell, which may hold a whole code."""
    text = column.texts.get(row, "")
    code = parse_code(text)
    return code[0] if code else text.casefold()


def _codes_in(column: Column) -> list[tuple[str, int]]:
    return [code for text in column.texts.values() if (code := parse_code(text))]


def _count_from_one(codes: list[tuple[str, int]]) -> bool:
    """Whether each family's numbers run from 1 without a gap."""
    found = set(codes)
    return all(number == 1 or (family, number - 1) in found for family, number in found)


def number_of(text: str) -> int:
    """The number in a family that `3` or `C` stands for, or else 0."""
    if not (text.isdigit() or text.isalpha()):
        return 0
    code = parse_code(f"A{text}" if text.isdigit() else f"1{text}")
    return code[1] if code else 0


def is_in_runs(texts: Iterable[str]) -> bool:
    """Whether equal texts are all next to each other."""
    runs = [text for text, _ in groupby(texts)]
    return len(runs) == len(set(runs))


def group_size(column: Column) -> int:
    """The size of the groups of equal texts, or 0 unless there are several, all of one size."""
    sizes = list(Counter(map(fold, column.filled.values())).values())
    return sizes[0] if len(sizes) > 1 and len(set(sizes)) == 1 else 0


# --- Stats and info


def _stat_or_info(column: Column, is_first: bool, report: Report) -> tuple[str, str]:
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


def is_id(column: Column) -> bool:
    role, exact = column.hint
    title = words_in(column.title)
    if role == "number" and not exact:
        return column.counts_rows and len(title[-1]) < 4  # "Ship no.", but not "Atomic number"
    if role not in ("id", "code", "number", "image") or column.header.unit:
        return False
    ends_in_code = len(title) == 2 and title[1] in words.ROLES["code"]  # "Engine code"
    return (exact and role != "image") or "id" in title or ends_in_code
