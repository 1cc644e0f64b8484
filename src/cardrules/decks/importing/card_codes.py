"""Card codes: knowing the columns that hold them, and giving each card its code."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count, groupby, pairwise
from string import ascii_uppercase
from typing import Final, NamedTuple

from cardrules.core.checks import quote
from cardrules.core.deck import _ALPHABETS, split_code
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing import words
from cardrules.decks.importing.table import Column
from cardrules.decks.importing.words import are_ranked, words_in
from cardrules.decks.parsing import tidy_code
from cardrules.decks.report import Report, argument, several

_FAMILY_SIZE: Final = 4
_LARGEST_FAMILY: Final = 8  # so ids from c1 to c32 are not taken for one family
_GREEK_TO_LATIN_SHAPE: Final = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX")


class CodeColumns(NamedTuple):
    """The columns that hold `B3`, `B`, `Sailing boats` and `3`. Any of them may be absent."""

    code: Column | None = None
    family_key: Column | None = None
    family_name: Column | None = None
    number: Column | None = None

    @property
    def family(self) -> Column | None:
        return self.family_key or self.family_name


class Codes(NamedTuple):
    by_row: dict[int, str]
    family_names: dict[str, str]


def assign_codes(columns: CodeColumns, rows: dict[int, str], report: Report) -> Codes:
    if columns.code:
        codes = _read_codes(columns.code, rows, report)
        change = columns.code.option("ignore")
        report.decide("codes", "as written", f"{columns.code.place} has them", "", change)
    elif columns.family:
        codes = _codes_by_family(columns.family, columns, rows, report)
        numbers = columns.number.place if columns.number else "the order of the rows"
        reason = f"{columns.family.place} gives the families, and {numbers} the numbers"
        report.decide("codes", "by family", reason, option=argument("family_column"))
    else:
        codes = {row: f"{_letters(n // 4)}{n % 4 + 1}" for n, row in enumerate(rows)}
        report.decide(
            "codes", "in fours", "no column has codes or families", "", argument("family_column")
        )
    _check_codes(codes, columns.code or columns.number, rows, report)
    family_names: dict[str, str] = {}
    if column := columns.family_name:
        names = column.texts if columns.code else column.filled  # beside codes, "Unknown" is a name
        for row, code in codes.items():
            if row in names:
                family_names.setdefault(split_code(code)[0], names[row])
    return Codes(codes, family_names)


def _read_codes(column: Column, rows: dict[int, str], report: Report) -> dict[int, str]:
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


def _codes_by_family(
    family: Column, columns: CodeColumns, rows: dict[int, str], report: Report
) -> dict[int, str]:
    codes: dict[int, str] = {}
    sizes: Counter[str] = Counter()
    keys = _family_keys(family, rows, as_written=family is columns.family_key)
    new_family = _place_cards_without_family(keys, family, rows, report)
    for row, place in rows.items():
        if not (key := keys.get(row)):
            report.fault("the card has no family: fill it in", place, family.place)
            continue
        sizes[key] += 1
        number = sizes[key]
        if columns.number and key != new_family:
            number = _number_of(columns.number.texts.get(row, ""))
        code = key + (_letters(number - 1) if key.isdigit() and number else str(number))
        if parse_code(code):
            codes[row] = code
        elif columns.number and not number:
            report.fault("the card has no number: fill it in", place, columns.number.place)
        else:
            cure = f"give the family a letter, or for a stat pass {family.option('stat_columns')}"
            report.fault(f"{quote(code)} is no code: {cure}", place, family.place)
    return codes


def _family_keys(family: Column, rows: dict[int, str], *, as_written: bool) -> dict[int, str]:
    """The key for each filled cell. Families with names get the keys A, B, C in order."""
    texts = {row: family.filled[row] for row in rows if row in family.filled}
    if as_written:
        return {row: text.upper() for row, text in texts.items()}
    keys: dict[str, str] = {}
    return {row: keys.setdefault(fold(text), _letters(len(keys))) for row, text in texts.items()}


def _place_cards_without_family(
    keys: dict[int, str], family: Column, rows: dict[int, str], report: Report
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


def is_in_runs(texts: Iterable[str]) -> bool:
    """Whether equal texts are all next to each other."""
    runs = [text for text, _ in groupby(texts)]
    return len(runs) == len(set(runs))


def group_size(column: Column) -> int:
    """The size of the groups of equal texts, or 0 unless there are several, all of one size."""
    sizes = list(Counter(map(fold, column.filled.values())).values())
    return sizes[0] if len(sizes) > 1 and len(set(sizes)) == 1 else 0


def holds_families(column: Column) -> bool:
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


def _letters(index: int) -> str:
    """A to Z for 0 to 25, and then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def _check_codes(
    codes: dict[int, str], column: Column | None, rows: dict[int, str], report: Report
) -> None:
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


def parse_code(text: str) -> tuple[str, int] | None:
    """The family and the number in a code as it was typed, or `None` if it is not a code."""
    if len(text) > 20 or not any(map(str.isdigit, text)):
        return None
    try:
        return split_code(tidy_code(text))
    except DeckError:
        return None


def _number_of(text: str) -> int:
    """The number in a family that `3` or `C` stands for, or else 0."""
    if not (text.isdigit() or text.isalpha()):
        return 0
    code = parse_code(f"A{text}" if text.isdigit() else f"1{text}")
    return code[1] if code else 0


def family_at(column: Column, row: int) -> str:
    """The family in a cell, which may hold a whole code."""
    text = column.texts.get(row, "")
    code = parse_code(text)
    return code[0] if code else text.casefold()


def codes_in(column: Column) -> list[tuple[str, int]]:
    return [code for text in column.texts.values() if (code := parse_code(text))]


def count_from_one(codes: Iterable[tuple[str, int]]) -> bool:
    """Whether each family's numbers run from 1 without a gap."""
    families: defaultdict[str, set[int]] = defaultdict(set)
    for family, number in codes:
        families[family].add(number)
    return all(max(numbers) == len(numbers) for numbers in families.values())


def holds_codes(column: Column) -> bool:
    """Whether most cells are codes as a pack has them, whatever the column is called."""
    if column.is_numeric and not any(numeral.unit for numeral in column.numerals.values()):
        return False  # `6D` is numeric too, with the unit D
    codes = [(key, number) for key, number in codes_in(column) if len(key) < 3]  # not "card1"
    like_a_pack = len({key for key, _ in codes}) > 1 or len(codes) <= _LARGEST_FAMILY
    has_a_first = any(number == 1 for _, number in codes)
    return 2 * len(codes) > len(column.filled) and like_a_pack and has_a_first


def holds_family_keys(column: Column) -> bool:
    """Whether the cells are all single letters, or all short numbers."""
    keys = column.filled.values()
    letters = all(len(key) == 1 and key.isalpha() for key in keys)
    digits = all(len(key) < 5 and key.isascii() and key.isdigit() for key in keys)
    return bool(keys) and (letters or digits)


def is_same_within_families(column: Column, families: Column) -> bool:
    """Whether a column has the same text for all the cards of a family."""
    first_texts: dict[str, str] = {}
    return all(
        first_texts.setdefault(family_at(families, row), text.casefold()) == text.casefold()
        for row, text in column.texts.items()
        if row in families.cells
    )


def holds_card_numbers(column: Column, code: Column | None, family: Column | None) -> bool:
    """Whether a column that has a word for "number" holds each card's number in its family."""
    numbers = {row: _number_of(text) for row, text in column.texts.items()}
    if not numbers or not all(numbers.values()):
        return False
    if code:
        codes = {row: parse_code(code.texts.get(row, "")) for row in numbers}
        agrees = all(found and found[1] == numbers[row] for row, found in codes.items())
        return column.hint.exact and agrees
    if family is None:
        return False
    if column.hint.exact and max(numbers.values()) <= _FAMILY_SIZE and not column.counts_rows:
        return True
    return _numbers_each_family(column, family)


def are_halves_of_codes(family: Column, number: Column) -> bool:
    """Whether two neighbouring columns, whatever they are called, make codes such as `B`, `3`."""
    different = len(set(number.texts.values()))
    if not 1 < different < len(number.cells) or not _numbers_each_family(number, family):
        return False
    if number.hint.role == "number" or words.FILLERS.issuperset(words_in(number.title)):
        return True
    # The numbers 1 to 3 could as well be a stat.
    return holds_family_keys(family) and (different > 3 or not number.numerals)


def _numbers_each_family(column: Column, family: Column) -> bool:
    """Whether a column numbers the cards of each family from 1, with no gap and no repeat."""
    codes, key = [], ""
    for row, text in column.texts.items():
        key = family_at(family, row) or key
        codes.append((key, _number_of(text)))
    all_numbers = all(number for _, number in codes)
    return all_numbers and len(set(codes)) == len(codes) and count_from_one(codes)
