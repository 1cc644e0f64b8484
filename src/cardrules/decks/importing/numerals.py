"""Numbers and units as people type them."""

import math
import re
import unicodedata
from typing import Final, NamedTuple

from cardrules.decks.importing import words

_CURRENCY: Final = r"(?:[A-Z]{1,2}\$|[$¢£¥₠-₿]|(?:USD|EUR|GBP|CHF)(?![a-zA-Z]))"
_UNIT: Final = r"(?:°|/?[^\W\d_])(?>(?:[^\W\d_]|[./·°]| (?=\D))*)(?:100 ?km|[23])?"
_NUMERAL: Final = re.compile(
    r"(?:(?:[~≈]|(?i:ca?\.|ca|circa|approx\.?|about|περίπου)) ?)?"
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}|%)? ?(?P<late_sign>-?)"  # -$3 or $-3
    r"(?P<digits>[.,]?(?>[0-9]+(?:[.,' ][0-9]+)*))(?P<power>[eE][-+]?[0-9]{1,3}(?![0-9]))?"
    r"(?:[.,]-|\.(?=$))? ?"  # a price such as 12,- or a full stop
    rf"(?P<after>{_CURRENCY}|[%‰\"']|{_UNIT})?"
)
_ASCII: Final = str.maketrans("０１２３４５６７８９．，−–’\xa0\u202f\u2009", "0123456789.,--'   ")
_THOUSANDS: Final = r"[1-9][0-9]{0,2}([,.' ])(?:[0-9]{3}\1)*[0-9]{3}"
_INDIAN_GROUPS: Final = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # 1,00,000
_WHOLE_PART: Final = re.compile(f"[0-9]*|{_THOUSANDS}|{_INDIAN_GROUPS}")
_LONGEST: Final = 400


class Numeral(NamedTuple):
    """A number under each decimal mark, or `None` where that mark makes no sense of it."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""
    shown: str = ""  # in a workbook, the whole text that a format with a unit makes of it

    def value(self, mark: str | None) -> float | None:
        """With no mark, it is read in whichever way makes sense."""
        if mark is None:
            return self.by_comma if self.by_point is None else self.by_point
        return self.by_point if mark == "." else self.by_comma

    @property
    def is_year(self) -> bool:
        return type(self.by_point) is int and 1900 <= self.by_point <= 2100


def read_numeral(text: str) -> Numeral | None:
    """The number in `1,200`, `12 400`, `$95` or `ca. 300 km`, or `None` if there is none."""
    if len(text) < 16 and text.isascii() and text.isdigit():
        return Numeral(int(text), int(text))
    typed = _NUMERAL.fullmatch(text.translate(_ASCII)) if len(text) < _LONGEST else None
    if typed is None or (typed["sign"] and typed["late_sign"]):
        return None
    sign, power = typed["sign"] or typed["late_sign"], typed["power"] or ""
    by_point, by_comma = (_value(sign, typed["digits"], power, mark) for mark in ".,")
    if by_point is None and by_comma is None:
        return None
    return Numeral(by_point, by_comma, " ".join(filter(None, typed.group("before", "after"))))


def _value(sign: str, digits: str, power: str, mark: str) -> float | None:
    whole, _, fraction = digits.partition(mark)
    if not _WHOLE_PART.fullmatch(whole) or (fraction and not fraction.isdigit()):
        return None
    if power and whole and not whole.isdigit():
        return None
    plain = sign + re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".") + power
    if not math.isfinite(float(plain)):
        return None
    return float(plain) if power or mark in digits else int(plain)


def unit_key(unit: str) -> str:
    """A unit in the form that is compared: `Years` is `year`, but `M` is not `m`."""
    if len(unit) < 2:
        return unit
    unit = unit.casefold().rstrip(".")
    return unit.removesuffix("s") if len(unit) > 3 else unit


def is_usual_unit(key: str) -> bool:
    return key in words.USUAL_UNITS or (is_currency(key) and " " not in key)


def is_currency(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"
