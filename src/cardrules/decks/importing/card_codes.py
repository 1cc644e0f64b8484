"""Card codes in a table: reading those that it has, and making the rest."""

import re
from collections import Counter
from string import ascii_uppercase
from typing import TYPE_CHECKING, Final

from cardrules.core.checks import quote
from cardrules.core.codes import split_code
from cardrules.core.errors import DeckError
from cardrules.core.text import fold
from cardrules.decks.importing.table import Column
from cardrules.decks.report import Report

if TYPE_CHECKING:
    from cardrules.decks.importing.roles import Roles

_FAMILY_SIZE: Final = 4
_DASH: Final = re.compile(r"^([^\W\d]{1,2}(?=.\d)|\d+(?=.\D$))[-._/]")
_LOOK_ALIKES: Final = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX")


def clean_code(text: str) -> str:
    """`B3` for `b 3` or `B-3`."""
    return _DASH.sub(r"\1", "".join(text.split())).upper()


def parse_code(text: str) -> tuple[str, int] | None:
    if len(text) > 20 or not any(map(str.isdigit, text)):
        return None
    try:
        return split_code(clean_code(text))
    except DeckError:
        return None


def is_family_key(text: str) -> bool:
    return (len(text) == 1 and text.isalpha()) or (
        len(text) < 5 and text.isascii() and text.isdigit()
    )


def number_of(text: str) -> int:
    """The place in a family that `3` or `C` stands for, or 0."""
    code = parse_code(f"A{text}" if text.isdigit() else f"1{text}" if text.isalpha() else "")
    return code[1] if code else 0


def letters(index: int) -> str:
    """A to Z for 0 to 25, and then AA, AB and so on."""
    before, last = divmod(index, 26)
    return (letters(before - 1) if before else "") + ascii_uppercase[last]


def assign_codes(
    roles: "Roles", rows: dict[int, str], report: Report
) -> tuple[dict[int, str], dict[str, str]]:
    """Each row's code, and the families' names."""
    column = roles.code or roles.number
    if roles.code:
        codes = _given(roles.code, rows, report)
    elif family := roles.family_key or roles.family_name:
        codes = _by_family(family, roles, rows, report)
    else:
        places = {row: divmod(index, _FAMILY_SIZE) for index, row in enumerate(rows)}
        codes = {row: f"{letters(family)}{place + 1}" for row, (family, place) in places.items()}
    first: dict[tuple[str, int], int] = {}
    names: dict[str, str] = {}
    for row, code in codes.items():
        key, number = split_code(code)
        if (other := first.setdefault((key, number), row)) != row:
            report.fault(
                f"the code {code} is that of {rows[other]} too: give each card its own",
                rows[row],
                column.place if column else "",
            )
        if roles.family_name and row in roles.family_name.cells:
            names.setdefault(key, roles.family_name.texts[row])
    _warn_of_look_alikes([key for key, _ in first], report)
    return codes, names


def _given(column: Column, rows: dict[int, str], report: Report) -> dict[int, str]:
    codes = {}
    for row, place in rows.items():
        text = column.texts.get(row, "")
        if parse_code(text):
            codes[row] = clean_code(text)
        else:
            report.fault(
                f"{f'{quote(text)} is not a code' if text else 'the card has no code'}: write one "
                f"such as B3 or 6D, or pass ignore=[{quote(column.title)}] to have codes made",
                place,
                column.place,
            )
    return codes


def _by_family(
    family: Column, roles: "Roles", rows: dict[int, str], report: Report
) -> dict[int, str]:
    codes: dict[int, str] = {}
    keys: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    filled = set(family.filled)
    key = ""
    for row, place in rows.items():
        if row in filled:
            text = family.texts[row]
            own = family is roles.family_key
            key = text.upper() if own else keys.setdefault(fold(text), letters(len(keys)))
        elif not key:
            report.fault("the card has no family: fill it in", place, family.place)
            continue
        sizes[key] += 1
        number = number_of(roles.number.texts.get(row, "")) if roles.number else sizes[key]
        code = f"{key}{letters(number - 1) if key.isdigit() and number else number}"
        if parse_code(code):
            codes[row] = code
        elif roles.number and not number:
            report.fault("the card has no number: fill it in", place, roles.number.place)
        else:
            report.fault(f"{quote(code)} is no code: give the family a letter", place, family.place)
    if blank := [place for row, place in rows.items() if row not in filled]:
        report.warn("a card with no family was put in the one above it", blank[0], family.place)
    return codes


def _warn_of_look_alikes(keys: list[str], report: Report) -> None:
    seen: dict[str, str] = {}
    for key in dict.fromkeys(keys):
        if seen.setdefault(key.translate(_LOOK_ALIKES), key) != key:
            report.warn(f"there are two families {key}, one in Greek letters and one in Latin")
