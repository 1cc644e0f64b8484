"""Text from a deck or a player: making it safe to show, and comparing it forgivingly."""

import re
import unicodedata
from typing import Final

from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError

_BREAKS: Final = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_DIRECTIONS: Final = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
_CONTROLS: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# The Latin letters that sound like each small Greek one.
GREEK_SOUNDS: Final = dict(
    zip("αβγδεζηικλμνξοπρσςτυφω", "avgdeziiklmnxoprsstyfo", strict=True), θ="th", χ="ch", ψ="ps"
)


def clean_text(text: str) -> str:
    """Text as one line that cannot command a terminal or reorder what stands beside it.

    Line breaks and tabs become a space, and marks that set the writing direction are dropped. Other
    control codes, and what UTF-8 or XML cannot hold, become U+FFFD. Markup is left as it is, so
    escape the result before it goes into HTML.

    Raises:
        CardRulesError: It is not text.
    """
    if not isinstance(text, str):
        raise CardRulesError(f"only text can be cleaned, not {quote(text)}: pass it through str()")
    return _CONTROLS.sub("\ufffd", _DIRECTIONS.sub("", _BREAKS.sub(" ", text)))


def without_accents(text: str) -> str:
    """`"Córdoba"` as `"Cordoba"`. Raised digits and ligatures become plain ones too."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def fold(text: str) -> str:
    """Text without its letter case, accents and spaces."""
    # The case goes first, since Greek's iota subscript is an accent that folds into a letter.
    plain = without_accents(unicodedata.normalize("NFKD", text).casefold())
    return "".join(plain.replace("œ", "oe").split())  # few keyboards can type "cœur"


def fold_to_latin(text: str) -> str:
    """Like `fold`, with each Greek letter written as it sounds."""
    return "".join(GREEK_SOUNDS.get(letter, letter) for letter in fold(text))
