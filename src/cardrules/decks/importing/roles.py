"""Which column is the name, the code, the family, a stat and so on, and what is doubtful in that.

An option settles a role. Otherwise the header's words decide, and failing those, the cells.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import pairwise
from statistics import median
from typing import Final

import attrs

from cardrules.core.checks import listing, quote
from cardrules.core.deck import _ALPHABETS
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.table import Column, Header, header_of, parse_code
from cardrules.decks.importing.words import are_ranked, squash, words_in
from cardrules.decks.report import MOST_STATS, TO_TURN, Options, Report, argument, columns_named

_FAMILY_SIZE: Final = 4
_LARGEST_FAMILY: Final = 8  # so ids from c1 to c32 are not taken for one family


@attrs.define
class Roles:
    """The columns by role."""

    columns: list[Column]
    name: Column = attrs.field(init=False)
    stats: list[Column] = attrs.Factory(list)
    info: list[Column] = attrs.Factory(list)
    image: Column | None = None
    super_trump: Column | None = None
    code: Column | None = None  # B3
    family: Column | None = None  # B, or else it is the same column as `family_name`
    family_name: Column | None = None  # Sailing boats
    number: Column | None = None  # 3

    @property
    def free(self) -> list[Column]:
        return [column for column in self.columns if not column.roles and column.is_stat is None]

    def give(self, role: str, columns: Iterable[Column], reason: str) -> Column | None:
        """Give a role to the first of some columns, if there is one."""
        if column := next(iter(columns), None):
            column.roles.append(role)
            column.reason = reason
        return column

    def give_by_header(self, role: words.Role, columns: Iterable[Column]) -> Column | None:
        """A header that is exactly `Name` wins over one that only contains it."""
        called = [column for column in columns if column.hint.role == role]
        called.sort(key=lambda column: not column.hint.exact)
        return self.give(role, called, f"its header has a word for {role!r}")


def assign_roles(columns: list[Column], options: Options, report: Report) -> Roles:
    """Give each role to the best column that is still free. The rest are stats or info."""
    for column in columns:  # an arrow over words may only show that the table is sorted by them
        if not column.is_exact and set(words.ARROWS) & set(column.title) and column.holds == "text":
            column.is_stat = None
    roles, name = _roles_by_options(columns, options, report)
    _find_units(roles)
    marks = [c for c in roles.free if _may_have_role(c) or set(c.texts.values()) <= {"0", "1"}]
    roles.super_trump = roles.give_by_header("super trump", marks)
    name = name or roles.give_by_header("name", filter(_may_be_name, roles.free))
    name = name or roles.give_by_header("name", (c for c in roles.free if not c.cells))
    roles.image = _find_image(roles)
    roles.code = _find_code(roles, has_name=name is not None)
    if roles.code and roles.family and not _is_same_within_families(roles.family, roles.code):
        cure = f"pass {roles.code.option('ignore')} too, to have codes made"
        report.stop(f"its codes put the cards in other families: {cure}", roles.code.place)
    _find_family_and_number(roles)
    if not (roles.code or roles.number):
        _guess_family(roles, has_name=name is not None)
    if roles.family and not _holds_family_keys(roles.family, roles.code):
        roles.family_name = roles.family
    roles.name = name or _guess_name(roles, report)

    for column in roles.columns:
        if not column.roles:
            role, reason = _stat_or_info(column, column is roles.columns[0], report)
            roles.give(role, [column], reason)
        role = " and ".join(column.roles)
        report.decide("role", role, column.reason, column.place, _how_to_change(column))
    roles.stats = [column for column in roles.columns if column.roles == ["stat"]]
    roles.info = [column for column in roles.columns if column.roles == ["info"] and column.cells]
    report.limit(len(roles.stats), "stats")
    _tell_apart(roles, report)
    return roles


def _find_units(roles: Roles) -> None:
    """A column called `Unit` has the units of the numbers before it."""
    for left, right in pairwise(roles.columns):
        if right.is_called(words.UNIT) and right in roles.free and not right.is_exact:
            units = right.filled
            known = sum(len(unit) < 3 or words.is_usual_unit(unit) for unit in units.values())
            if left.holds == "numbers" and right.holds == "text" and 2 * known >= len(units):
                roles.give("units", [right], "it is called that, and follows numbers")
                for row, each in left.numerals.items():
                    left.numerals[row] = each._replace(unit=each.unit or units.get(row, ""))


def _tell_apart(roles: Roles, report: Report) -> None:
    """Stats of one name keep their brackets, as `Life (min)` does, and text gets a number."""
    keys, labels = Counter(column.header.key for column in roles.stats), Counter[str]()
    for header in (column.header for column in roles.stats):
        if keys[header.key] > 1 and header.unit:
            header.key, header.unit = f"{header.key} ({header.unit})", ""
    keys = Counter(column.header.key for column in roles.stats)
    if repeated := listing(key for key in keys if keys[key] > 1):
        report.fault(f"several columns are called {repeated}: give each its own header")
    for column in roles.info:
        while labels[title := column.title]:
            labels[title] += 1
            column.title = f"{title} {labels[title]}"
        labels[column.title] = 1


def _how_to_change(column: Column) -> str:
    if "name" in column.roles:
        return argument("name_column")
    if column.holds == "numbers" and column.roles != ["stat"]:
        return column.option("stat_columns")
    if column.roles == ["info"]:
        return f"{column.option('family_column')}, {argument('name_column')} or {argument('ranks')}"
    return argument("family_column") if "family" in column.roles else column.option("ignore")


def _stat_or_info(column: Column, is_first: bool, report: Report) -> tuple[str, str]:
    """What becomes of a column that has no other role, and why."""
    if not column.title:
        is_index = is_first and all(map(str.isdigit, column.texts.values()))  # a data frame's
        complain = report.fault if column.holds == "numbers" and not is_index else report.warn
        if not column.counts_rows:
            complain("it has no header, so it is left out: give it one", column.place)
        return "left out", "it has no header"
    if column.is_stat is False:
        return "info", column.reason
    if column.is_stat and (column.numerals or column.ranks or not column.filled):
        return "stat", column.reason
    if column.is_stat is None and column.is_id:
        return "info", "its header calls it an id"
    if not column.may_be_stat and column.is_stat is None:
        return "info", "the file keeps its stats in another field"
    if column.holds == "nothing" and column.header.unit:
        return "stat", "it is empty, but its header has a unit"
    if not column.cells and column.hint.role is None:
        column.warnings.append("it is empty, so it was left out")
    if column.holds != "numbers":
        return "info", f"it holds {column.holds}"
    if _only_orders(column, is_first):
        cure = f"for a stat, pass {column.option('lower_wins')} or {column.option('higher_wins')}"
        column.warnings.append(f"it was taken for places, serial or row numbers: {cure}")
        return "info", "it puts the cards in order"
    return "stat", "at least half of its cells are numbers"


def _only_orders(column: Column, is_first: bool) -> bool:
    """Whether it has places, as `Rank`, `4th` or a first column of 1, 2, 2, 4 do, or serials."""
    numbers, numerals = column.whole_numbers, column.numerals.values()
    if words.is_usual_unit(column.header.unit) or any((n.value(None) or 0) % 1 for n in numerals):
        return False
    if column.mentions(words.PLACING) or any(n.unit in ("nd", "th", "ème") for n in numerals):
        return True
    if column.header.unit or not 2 < len(numbers) == len(column.cells):
        return False
    rise = numbers == sorted(numbers) and 4 * len(set(numbers)) > 3 * len(numbers)
    count_up = all(b in (a, a + 1, n) for n, (a, b) in enumerate(pairwise(numbers), 2))
    are_close = 10_000 < numbers[-1] < 1.02 * numbers[0]  # as 480213 and 483604 are
    return rise and (are_close or (is_first and count_up and numbers[0] < 2))


# --- The options


def _roles_by_options(
    columns: list[Column], options: Options, report: Report
) -> tuple[Roles, Column | None]:
    """The roles that the options give, and the cards' names if they give those."""
    spellings = {c: (c.spelling, c.header.key, c.name or c.title) for c in columns if c.title}

    def find(name: str, option: str) -> Column:
        """`Name` means the column with that whole header, and not `Name (Latin)` too."""
        found = columns_named([name], spellings, argument(option), report)
        report.raise_faults()  # a guess in place of a misspelt name would add untrue faults
        if len(found := [column for column in found if column.spelling == name] or found) > 1:
            titles = listing(column.title for column in found)
            report.stop(f"{argument(option)} could mean any of {titles}: give the whole header")
        found[0].is_guessed = False
        return found[0]

    named = {key: [find(name, key) for name in names] for key, names in options.roles.items()}
    named["ignore"] = columns_named(options.ignore, spellings, argument("ignore"), report)
    for column, ranks in zip(named["ranks"], options.ranks.values(), strict=True):
        column.ranks = ranks
    for column, better in options.arrows(spellings, report).items():
        named.setdefault(option := f"{better}er_wins", []).append(column)
        column.header.better, column.arrow_reason = better, f"{argument(option)} says so"
        column.is_guessed = False

    roles = Roles(_without_left_out(columns, named, report))
    roles.family = roles.give("family", named["family_column"], "an option says so")
    for column in named["name_column"]:
        roles.give("name", [column], "an option says so")
    for option in ("ignore", "lower_wins", "higher_wins", "stat_columns", "ranks"):
        for column in named.get(option, ()):
            if column.roles:
                cause = f"{argument(option)} and {argument(column.roles[0] + '_column')}"
                report.stop(f"{cause} both name it: keep one", column.place)
            if option != "ignore" and column.filled and not (column.numerals or column.ranks):
                cause = f"unless you pass {_ranks_for(column)} in order, it has no numbers"
                report.stop(f"{argument(option)} names it, but {cause}", column.place)
            column.is_stat, column.reason = True, f"{argument(option)} says so"
    return roles, _joined(named["name_column"]) if named["name_column"] else None


def _without_left_out(
    columns: list[Column], named: dict[str, list[Column]], report: Report
) -> list[Column]:
    """Leave out a column that is ignored or blank, and a hidden one unless an option names it."""
    wanted = {column for some in named.values() for column in some}
    hidden = [c for c in columns if c.is_hidden and c.cells and c not in wanted]
    reasons = dict.fromkeys(named["ignore"], f"{argument('ignore')} says so")
    reasons |= dict.fromkeys(hidden, "it is hidden")
    kept = [c for c in columns if (c.title or c.cells) and c not in reasons]
    has_names = named["name_column"] or any(column.holds != "numbers" for column in kept)
    for column, reason in reasons.items():
        report.decide("role", "left out", reason, column.place)
    for column in hidden:
        complain = report.warn if has_names else report.stop
        complain("it is hidden, and was left out: unhide it to have it read", column.place)
    return kept


def _joined(parts: list[Column]) -> Column:
    """One column of names, from one or several."""
    if len(parts) == 1:
        return parts[0]
    column = Column(" ".join(part.title for part in parts))
    column.is_guessed = False
    for part in parts:
        for row, text in part.filled.items():
            column.cells[row] = f"{column.cells[row]} {text}" if row in column.cells else text
    return column


def _ranks_for(column: Column) -> str:
    """The argument that makes a stat of a column of words, in their likely order."""
    ranks = words.in_order(column.filled.values())
    return argument("ranks", {column.spelling: ranks} if len(ranks) <= words.MOST_RANKS else None)


# --- Names, pictures and super trumps


def _may_have_role(column: Column) -> bool:
    """Numbers under a longer header, such as `Family size`, are a stat."""
    return column.hint.exact or column.holds != "numbers"


def _may_be_name(column: Column) -> bool:
    is_file_name = column.holds == "pictures" and column.title.lower() != "name"
    is_a_count = column.holds == "numbers" and column.is_called(words.NAME_OR_COUNT)
    return bool(column.cells) and _may_have_role(column) and not (is_file_name or is_a_count)


def _could_be_names(column: Column) -> bool:
    return column.holds == "text" and (not column.is_id or column.is_called(words.FRAME_INDEX))


def _guess_name(roles: Roles, report: Report) -> Column:
    """The cards' names, in a table where no column is called that."""
    free = roles.free
    texts = list(filter(_could_be_names, free))
    first = [c for c in free if c in texts or c.ends_in(words.MODEL)][:1]
    marked = [column for column in roles.columns if column.is_stat is False and not column.roles]
    titles = [column for column in texts if column.hint.role == "title"]
    guesses = {
        "each card has a title of its own": (c for c in titles if len(c.groups) == len(c.cells)),
        "it has the models, before any text": (c for c in first if c.holds == "numbers"),
        "it is the first column of text": (c for c in texts if not are_ranked(c.filled.values())),
        "no other column has text": texts,
        "it is the first column that is marked as text": (c for c in marked if c.holds == "text"),
        "it has the codes, and no other column has names": filter(None, [roles.code]),
    }
    for reason, columns in guesses.items():
        if name := roles.give("name", columns, reason):
            return name
    mixed = (c for c in free if len(c.numerals) < len(c.filled) and not c.header.unit)
    if not (name := roles.give("name", mixed, "it is the first column that is not all numbers")):
        cause = f"no column has the cards' names, of {listing(c.title for c in roles.columns)}"
        report.stop(f"{cause}: add a column called 'name', and fill it in")
    cure = f"pass {name.option('name_column')}, and if not, add a column called 'name'"
    name.warnings.append(f"it was taken for the cards' names. If they are, {cure}")
    return name


def _find_image(roles: Roles) -> Column | None:
    """Numbers under `Image` are a stat, but under `Image file` they name pictures."""
    paths = [c for c in roles.free if c.holds == "pictures" and not c.hint.is_exactly("family")]
    called = [c for c in roles.free if c.hint.exact and (" " in c.title or c.holds != "numbers")]
    image = roles.give_by_header("image", paths) or roles.give_by_header("image", called)
    return image or roles.give("image", paths, "most of its cells are paths of pictures")


# --- Codes and families


def _find_code(roles: Roles, *, has_name: bool) -> Column | None:
    called = (c for c in roles.free if c.hint.exact and 0 < len(c.cells) <= 2 * len(c.codes))
    with_codes = list(filter(_holds_codes, roles.free))
    ids = (c for c in with_codes if c.hint.role in ("code", "id", "number", "family"))
    code = roles.give_by_header("code", called) or roles.give("code", ids, "its cells are codes")
    # A car may be called A1, so the only column of text is kept for the names.
    if code or not (has_name or sum(c.holds in ("text", "dates") for c in roles.free) > 1):
        return code
    in_order = (column for column in with_codes if _count_from_one(column.codes.values()))
    return roles.give("code", in_order, "its cells are codes that count from 1")


def _find_family_and_number(roles: Roles) -> None:
    """Find the columns that are called a family's key, its name, and a card's number in it."""
    code = roles.code

    def is_family(column: Column) -> bool:
        agrees = (_is_same_within_families(column, by) for by in (code, roles.family) if by)
        has_cells = bool(column.cells if code else column.filled)
        return has_cells and _may_have_role(column) and all(agrees)

    def is_number(column: Column) -> bool:
        numbers = {row: number_of(text) for row, text in column.texts.items()}
        if code:
            in_codes = {row: number for row, (_, number) in code.codes.items()}
            return column.hint.exact and bool(numbers) and numbers.items() <= in_codes.items()
        if not (roles.family and numbers and all(numbers.values())):
            return False
        are_small = max(numbers.values()) <= _FAMILY_SIZE and not column.counts_rows
        return (column.hint.exact and are_small) or _numbers_each_family(column, roles.family)

    if not roles.family:
        keys = (column for column in roles.free if _holds_family_keys(column, code))
        roles.family = roles.give_by_header("family", filter(is_family, keys))
        roles.family_name = roles.give_by_header("family", filter(is_family, roles.free))
        roles.family = roles.family or roles.family_name
    numbers = (column for column in roles.free if column.hint.role == "number")
    roles.number = roles.give_by_header("number", filter(is_number, numbers))


def _guess_family(roles: Roles, *, has_name: bool) -> None:
    """Find two neighbours that make codes, as `B` and `3` do, or else a column such as "class"."""
    free = roles.free
    may_be_family = (roles.family, roles.family_name) if roles.family else free
    for left, right in pairwise(roles.columns):
        if left in may_be_family and right in free and _are_halves_of_codes(left, right):
            reason = "with the column beside it, it makes codes"
            roles.family = roles.family or roles.give("family", [left], reason)
            roles.number = roles.give("number", [right], reason)
            return
    names = max((len(column.groups) for column in free if _could_be_names(column)), default=0)
    families = (c for c in free if _holds_families(c) and (has_name or len(c.groups) < names))
    roles.family = roles.family or roles.give("family", families, "it parts the cards into groups")


def _holds_codes(column: Column) -> bool:
    """Whether most cells are codes as a pack has them, whatever the column is called."""
    codes = [(key, number) for key, number in column.codes.values() if len(key) < 3]  # not "card1"
    like_a_pack = len({key for key, _ in codes}) > 1 or len(codes) <= _LARGEST_FAMILY
    has_a_first = any(number == 1 for _, number in codes)
    return 2 * len(codes) > len(column.filled) and like_a_pack and has_a_first


def _holds_families(column: Column) -> bool:
    """Whether a column that is not called a family has the families anyway."""
    texts = [text.upper() for text in column.filled.values()]
    keys, are_even = sorted(set(texts)), column.group_size > 2
    if not 1 < len(keys) <= len(texts) / 2 or are_ranked(texts):
        return False
    from_a = "".join(keys) in (letters[: len(keys)] for letters in _ALPHABETS)
    if column.holds == "numbers":
        in_order = column.is_grouped and _are_from_one(keys)
        return column.is_called(words.CLASS) and are_even and in_order
    if column.mentions(words.CLASS | words.KIND):
        return are_even or (from_a and (column.is_grouped or column.is_called(words.CLASS)))
    return from_a and are_even and column.is_grouped


def _holds_family_keys(column: Column, code: Column | None = None) -> bool:
    """Whether the cells are the codes' families, or all single letters, or all short numbers."""
    if code:
        return all(column.texts.get(n, key).upper() == key for n, (key, _) in code.codes.items())
    keys = column.filled.values()
    letters = all(len(key) == 1 and key.isalpha() for key in keys)
    return letters or all(len(key) < 5 and key.isascii() and key.isdigit() for key in keys)


def _are_halves_of_codes(family: Column, number: Column) -> bool:
    if not 1 < len(number.groups) < len(number.cells) or not _numbers_each_family(number, family):
        return False
    if number.hint.role == "number" or words.FILLERS.issuperset(words_in(number.title)):
        return True
    # The numbers 1 to 3 could as well be a stat.
    return _holds_family_keys(family) and (len(number.groups) > 3 or not number.numerals)


def _numbers_each_family(column: Column, family: Column) -> bool:
    """Whether a column numbers the cards of each family from 1, with no gap and no repeat."""
    codes, key = [], ""
    for row, text in column.texts.items():
        key = family.texts.get(row, key).casefold()
        codes.append((key, number_of(text)))
    return len(set(codes)) == len(codes) and _count_from_one(codes)


def _is_same_within_families(column: Column, families: Column) -> bool:
    """Whether all the cards of a family have one text. `families` holds codes, or their keys."""
    keys = {row: text.upper() for row, text in families.texts.items()}
    keys |= {row: key for row, (key, _) in families.codes.items()}
    pairs = {(keys[row], text.casefold()) for row, text in column.texts.items() if row in keys}
    return len(pairs) == len(dict(pairs))


def _count_from_one(codes: Iterable[tuple[str, int]]) -> bool:
    """Whether each family's numbers run from 1 without a gap."""
    found = set(codes)
    return all(number == 1 or (family, number - 1) in found for family, number in found)


def _are_from_one(keys: list[str]) -> bool:
    return set(keys) == set(map(str, range(1, len(keys) + 1)))


def number_of(text: str) -> int:
    """The number in a family that `3` or `C` stands for, or else 0."""
    code = parse_code(f"A{text}" if text.isdigit() else f"1{text}" if text.isalpha() else "")
    return code[1] if code else 0


# --- Signs that the deck is not the one that was meant

_ROW_ROLES: Final = words.ROLES["family"] | words.ROLES["code"] | {"name"}
_USUAL_STATS: Final = 8  # few packs have more
# A spreadsheet counts days from 1900.
_DAYS_1910_TO_2100: Final = (3_654, 73_051)
_DAYS_2000_TO_2035: Final = (36_526, 49_310)


def warn_of_doubts(roles: Roles, rows: list[int]) -> None:
    """Give each doubtful column a warning. The rows are those of the family cards."""
    name, family = roles.name, roles.family
    if name.is_guessed and _is_transposed(name, roles.stats + roles.info, rows):
        keep = f"pass {name.option('name_column')}" if name.title else "call this column 'name'"
        cure = f"if each card has a column, transpose the sheet. If not, {keep}"
        name.warnings.append(f"these names may be those of stats: {cure}")
        return
    if name.is_guessed:
        _warn_of_names(roles, rows)
    if family and family.is_guessed:
        _warn_of_families(roles, family, len(rows))
    if family and family is roles.family_name and not roles.code:
        _warn_of_misspellings(family)
    as_text = "If it is text, end its header in (text)"
    for column in roles.info:
        if not (family or roles.code) and _may_hold_families(column):
            cure = f"if these are their families, pass {column.option('family_column')}"
            column.warnings.append(f"the cards were coded in fours: {cure}. {as_text}")
        if cure := _cure_for_a_lost_stat(column, name):
            column.warnings.append(f"it is info and not a stat. For a stat, {cure}. {as_text}")
    named_by_make = name.is_guessed and name.ends_in(words.MAKE)  # that has its own warning
    for column in filter(lambda column: column.is_guessed, roles.stats):
        keep = f"If it is a stat, pass {column.option('stat_columns')}"
        if _holds_serial_dates(column):
            cure = "give the cells a date format and save again, or write years"
            column.warnings.append(f"these may be dates, saved as numbers of days: {cure}. {keep}")
        elif _has_a_sort_arrow(column, roles.stats):
            turn, keep = (column.option(TO_TURN[way]) for way in ("low", "high"))
            cure = f"if the highest wins, pass {turn}, and if the lowest, {keep}"
            column.warnings.append(f"its arrow may only show how the table is sorted: {cure}")
        elif column.is_stat is None and column.ends_in(words.MODEL) and not named_by_make:
            cure = f"for the cards' names, pass {column.option('name_column')}"
            column.warnings.append(f"its numbers were taken for a stat: {cure}. {keep}")


def _has_a_sort_arrow(column: Column, stats: list[Column]) -> bool:
    """Whether the only arrow in the table follows the rows' order, and makes the last row win."""
    with_arrows = [stat for stat in stats if not set(words.ARROWS).isdisjoint(stat.title)]
    is_low = column.header.better == "low"
    if with_arrows != [column] or column.is_exact or not (is_low or column.mentions(words.PLACING)):
        return False
    values = [each.value(None) or 0 for each in column.numerals.values()]
    return len(set(values)) > 4 and values == sorted(values, reverse=is_low)


def _is_transposed(name: Column, others: list[Column], rows: list[int]) -> bool:
    """Whether each card has a column, so that the stats were taken for the cards."""

    def share_of_stats(headers: list[Header]) -> float:
        like = (h.looks_like_a_stat or words.MEASURES & set(words_in(h.key)) for h in headers)
        return sum(map(bool, like)) / len(headers)

    def powers_of_ten(cells: Iterable[tuple[Column, int]]) -> float:
        numerals = [column.numerals[row] for column, row in cells if row in column.numerals]
        sizes = [math.log10(abs(value)) for each in numerals if (value := each.value(None))]
        return max(sizes, default=0) - min(sizes, default=0)

    stats = [column for column in others if column.numerals and column.is_stat is not False]
    if not stats or not 0 < len(rows) <= MOST_STATS:
        return False
    names = [header_of(name.texts.get(row, "")) for row in rows]
    in_names, in_headers = share_of_stats(names), share_of_stats([stat.header for stat in stats])
    if in_headers and 2 * in_headers >= in_names:  # one may be a card, such as "Power Girl"
        return False
    with_units = any(header.looks_like_a_stat for header in names)
    like_stats = in_names >= 1 / 3 and (with_units or in_names * len(names) > 1)
    like_headers = any(squash(header.key) in _ROW_ROLES for header in names[:3])
    if like_stats or like_headers or name.is_called(words.STAT):
        return True
    is_wide = 1 < len(rows) < len(stats)
    is_small = 2 < len(rows) <= max(_USUAL_STATS, 2 * len(stats)) and len(stats) > 2
    if not (is_wide or is_small) or all(re.search(r"\d", stat.title) for stat in stats):
        return False
    # The values of one stat are alike in size, so see whether that holds by row or by column.
    by_row = median(powers_of_ten((stat, row) for stat in stats) for row in rows)
    by_column = median(powers_of_ten((stat, row) for row in rows) for stat in stats)
    if not name.title:  # a blank corner is a sign by itself
        return 2 * by_column >= by_row
    if not is_wide:  # many correct sheets are this small, so the sign must be stronger
        return by_column > max(3 * by_row, 1.5)
    return by_column > max(1.5 * by_row, 0.5) or len(stats) > max(_USUAL_STATS, 2 * len(rows))


def _warn_of_names(roles: Roles, rows: list[int]) -> None:
    """Warn if the column of names has only a part of each, or no names at all."""

    def different(*columns: Column) -> int:
        return len({tuple(column.texts.get(row) for column in columns) for row in rows})

    name, names = roles.name, different(roles.name)
    is_called_name, keep = name.hint.is_exactly("name"), name.option("name_column")
    others = [column for column in roles.info + roles.stats if column.is_guessed]
    halves = [c for c in others if c.is_stat is None and _is_other_half(name, c)]
    if len(rows) >= 4 and 4 * names <= 3 * len(rows):  # the names repeat
        varied = [c for c in others if different(c) > names and not c.is_id]
        halves += [c for c in varied if c.ends_in(words.MODEL)]
        halves += [c for c in varied if c in roles.info and not is_called_name]
    repeat = len(rows) >= max(4, 2 * names) and different(name, *others) > names
    if rest := next(iter(halves), None):
        both = [rest, name] if rest.is_called(words.FORENAME) else [name, rest]
        join = argument("name_column", [column.spelling for column in both])
        cure = f"pass {join}, or {keep if is_called_name else rest.option('name_column')}"
        name.warnings.append(f"{rest.place} may have the rest of the cards' names: {cure}")
    elif not is_called_name and (repeat or are_ranked(name.filled.values())):
        cure = f"add a column called 'name', or if they are right, pass {keep}"
        name.warnings.append(f"these cards' names {'repeat' if repeat else 'are ranks'}: {cure}")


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


def _warn_of_families(roles: Roles, family: Column, cards: int) -> None:
    """Warn if the column that was taken for the families may be a stat or info."""
    keys, is_numeric = list(family.groups), family.holds == "numbers"
    as_stat = family.option("stat_columns") if is_numeric else _ranks_for(family)
    cure = f"for a stat, pass {as_stat}, and for families, {family.option('family_column')}"
    if len(keys) == cards > 1 and (roles.info or roles.stats) and not roles.code:
        family.warnings.append(f"each family has one card: give each card a row, or else {cure}")
    elif is_numeric and not (roles.number or family.mentions(words.FAMILY)):
        are_even = len(keys) == 1 or family.group_size >= (2 if family.is_grouped else 3)
        like_a_pack = _are_from_one(keys) and are_even and not family.is_called(words.CLASS)
        if family is roles.family_name or not (roles.code or like_a_pack):
            family.warnings.append(f"its numbers were taken for families: {cure}")
    elif family.mentions(words.MEASURES) and are_ranked(family.filled.values()):
        family.warnings.append(f"its ranked words were taken for families: {cure}")


def _warn_of_misspellings(family: Column) -> None:
    """Warn of a card alone in `Mamals`, if `Mammals` is large or is one short of the largest."""
    sizes = {name: family.groups[fold(name)] for name in family.filled.values()}
    one_short = max(sizes.values(), default=0) - (len(family.groups) > 2)
    likely = {fold(name)[:40]: name for name, n in sizes.items() if n >= 8 or 1 < n == one_short}
    for name in [name for name, size in sizes.items() if size == 1][:20]:
        near = get_close_matches(fold(name)[:40], likely, 1, cutoff=0.8)
        if near and len(name.split()[-1]) > 3:  # `Type II` is no slip for `Type I`
            cure = f"if it belongs in {quote(likely[near[0]])}, spell it so"
            family.warnings.append(f"one card is in a family of its own, {quote(name)}: {cure}")


def _may_hold_families(column: Column) -> bool:
    groups, size, in_runs = column.groups, column.group_size, column.is_grouped
    if column.is_stat is not None or not 1 < len(groups) <= groups.total() / 2:
        return False
    if are_ranked(column.filled.values()) or (in_runs and size == 4):  # then fours are right
        return False
    are_letters = max(map(len, groups)) == 1 and len(groups) > 2
    is_a_class = column.is_called(words.CLASS) or squash(column.title).endswith(words.CLASS_ENDINGS)
    if is_a_class or (in_runs and (are_letters or column.is_called(words.KIND))):
        return groups.total() > 4
    return len(groups) > 2 and size > 2 and (in_runs or size == 4)


def _cure_for_a_lost_stat(column: Column, name: Column) -> str:
    """How to make a stat of a column of info, or nothing if it does not look like one."""
    texts, as_stat = list(column.filled.values()), f"pass {column.option('stat_columns')}"
    if column.is_stat is False or column.warnings or not texts or not column.may_be_stat:
        return ""
    if column.is_stat is None and column.is_id:
        return as_stat if _is_a_doubtful_id(column, name) else ""
    no_codes = (text for text in texts if " " in text or not text[0].isalpha())  # unlike `V8`
    with_digits = sum(len(text) <= 40 and any(map(str.isdigit, text)) for text in no_codes)
    if 4 * column.number_count >= len(texts):
        return as_stat
    if 2 * with_digits > len(texts):
        return "write one number in each cell, or for a date its year"
    is_measure = column.ends_in(words.LEVEL) or column.is_called(words.MEASURES - words.PLACES)
    by_header = column.is_stat or column.header.looks_like_a_stat
    by_cells = are_ranked(texts) or words.have_degrees(texts)
    if by_header or by_cells or (is_measure and max(map(len, texts)) < 20):
        return f"pass {_ranks_for(column)} in the right order, lowest first"
    return ""


def _is_a_doubtful_id(column: Column, name: Column) -> bool:
    """An id has no decimals and seldom repeats. `Leg number` must also count up or be long."""
    if column.holds != "numbers" or "id" in words_in(column.title):
        return False
    if column.hint.role == "number" and not column.hint.exact:
        return not column.counts_rows and min(column.whole_numbers, default=0) < 1000
    fractions = any((each.value(None) or 0) % 1 for each in column.numerals.values())
    return fractions or 4 * len(column.groups) <= 3 * len(name.groups)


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
