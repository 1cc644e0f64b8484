"""Numbers as people type them."""

import math
import re
import unicodedata
from typing import Final, NamedTuple

_CURRENCY: Final = r"(?:[A-Z]{1,2}\$|[$¢£¥₠-₿]|(?:USD|EUR|GBP|CHF)(?![a-zA-Z]))"
_UNIT: Final = r"(?:°|/?[^\W\d_])(?:[^\W\d_]|[./·°]| (?=\D))*+(?:100 ?km|[23])?"
_TYPED: Final = re.compile(
    rf"(?:(?:[~≈]|(?i:ca?\.|ca|circa|approx\.?|about|περίπου)) ?)?"
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}|%)? ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9]++(?:[.,' ][0-9]++)*+)(?P<power>[eE][-+]?[0-9]{1,3}(?![0-9]))?"
    r"(?:[.,]-|\.(?=$))? ?"
    rf"(?P<after>{_CURRENCY}|[%‰\"']|{_UNIT})?"
)
_PLAIN: Final = str.maketrans("０１２３４５６７８９．，−–’\xa0\u202f\u2009", "0123456789.,--'   ")
_WRITTEN: Final = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}([{other}' ])(?:[0-9]{{3}}\1)*[0-9]{{3}}"
        rf"|[1-9][0-9]?(?:{re.escape(other)}[0-9]{{2}})+{re.escape(other)}[0-9]{{3}}{indian})"
        rf"(?:{re.escape(mark)}[0-9]+)?"
    )
    for mark, other, indian in ((".", ",", ""), (",", ".", "(?!)"))  # 1,00,000 but not 1.02.345
}
_LONGEST: Final = 400


class Numeral(NamedTuple):
    """A number under each decimal mark, or `None` where that mark makes no sense of it."""

    by_point: float | None
    by_comma: float | None
    unit: str = ""

    def value(self, mark: str) -> float | None:
        return self.by_point if mark == "." else self.by_comma


def read_numeral(text: str) -> Numeral | None:
    """The number in `1,200`, `12 400`, `$95` or `ca. 300 km`, or `None` if there is none."""
    if len(text) < 16 and text.isascii() and text.isdigit():
        return Numeral(int(text), int(text))
    typed = _TYPED.fullmatch(text.translate(_PLAIN)) if len(text) < _LONGEST else None
    if typed is None or (typed["sign"] and typed["late_sign"]):
        return None
    sign, power = typed["sign"] or typed["late_sign"], typed["power"] or ""
    by_point, by_comma = (_value(sign, typed["digits"], power, mark) for mark in ".,")
    if by_point is None and by_comma is None:
        return None
    return Numeral(by_point, by_comma, " ".join(filter(None, typed.group("before", "after"))))


def _value(sign: str, digits: str, power: str, mark: str) -> float | None:
    if not _WRITTEN[mark].fullmatch(digits) or (power and digits.strip(f"0123456789{mark}")):
        return None
    plain = sign + re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".") + power
    if not math.isfinite(float(plain)):
        return None
    return float(plain) if power or mark in digits else int(plain)


def is_currency(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"
