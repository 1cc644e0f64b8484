"""Which form of a message a count takes, by the patterns in a language file's `[plurals]`.

Polish has `one = "1"`, `few = "*2-4"` and `other = "*12-14"`, where a star means "ends in".
The count 1 is named outright, so it takes `one`.
22 ends in 2, so it takes `few`.
112 ends in 2 and in 12. The longer ending wins, so it takes `other`.
5 fits no pattern, so it takes `other` too.
"""

import re
from collections.abc import Mapping
from typing import Final

from cardrules.core import checks
from cardrules.core.errors import CardRulesError

_FORMS: Final = ("zero", "one", "two", "few", "many", "other")  # as the Unicode CLDR names them
_PATTERN: Final = re.compile(r"(\*?)([0-9]{1,3})(?:-([0-9]{1,3}))?")


class Plurals:
    """The plural rule of one language."""

    def __init__(self, table: Mapping[str, object]) -> None:
        self.forms = tuple(form for form in _FORMS if form in table or form == "other")
        self._form_of: dict[str, str] = {}
        for form, patterns in table.items():
            checks.one_of(form, "a form's name", _FORMS, CardRulesError)
            for pattern in checks.text(patterns, form, error=CardRulesError).split():
                for counts in _spelt_out(pattern):
                    if (first := self._form_of.setdefault(counts, form)) != form:
                        raise CardRulesError(f"{counts} is in both {first} and {form}")

    def form(self, count: int | None) -> str:
        if count is None:
            return "other"
        exact = str(min(count, 1000))  # no pattern has four digits
        endings = (f"*{count % 10**digits:0{digits}}" for digits in (3, 2, 1))
        fitting = (self._form_of[key] for key in (exact, *endings) if key in self._form_of)
        return next(fitting, "other")


def _spelt_out(pattern: str) -> list[str]:
    """`"*08-10"` as `["*08", "*09", "*10"]`."""
    if found := _PATTERN.fullmatch(pattern):
        star, first, last = found[1], found[2], found[3] or found[2]
        if int(first) <= int(last) and (not star or len(first) == len(last)):
            digits = len(first) if star else 1
            return [f"{star}{count:0{digits}}" for count in range(int(first), int(last) + 1)]
    raise CardRulesError(
        f"{checks.quote(pattern)} is not a count such as 1, a range such as 2-4, "
        f"or an ending such as *1 or *03-10. Put spaces between them"
    )
