"""Text from a deck or a player: making it safe to show, and finding the name that was meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Final, TypeVar

from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError

T = TypeVar("T")

# --- Showing text

_BREAKS: Final = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_DIRECTIONS: Final = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f]")
_CONTROLS: Final = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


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


def columns(text: str) -> int:
    """How many columns of a terminal some clean text takes."""
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


# --- Comparing text forgivingly


def without_accents(text: str) -> str:
    """`"Córdoba"` as `"Cordoba"`. Raised digits and ligatures become plain ones too."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def fold(text: str) -> str:
    """Text without its letter case, accents and spaces."""
    # The case goes first, since Greek's iota subscript is an accent that folds into a letter.
    plain = without_accents(unicodedata.normalize("NFKD", text).casefold())
    return "".join(plain.replace("œ", "oe").split())  # few keyboards can type "cœur"


# The Latin letters that sound like each small Greek one.
_GREEK_SOUNDS: Final = dict(
    zip("αβγδεζηικλμνξοπρσςτυφω", "avgdeziiklmnxoprsstyfo", strict=True), θ="th", χ="ch", ψ="ps"
)
_UMLAUTS: Final = str.maketrans({u: f"{without_accents(u)}e" for u in "äöüÄÖÜ"})  # as in "Koenig"
_STAND_INS: Final = str.maketrans(
    _GREEK_SOUNDS
    | {greek.upper(): latin.capitalize() for greek, latin in _GREEK_SOUNDS.items()}
    | dict(zip("↑↓★●·─│╭╮╰╯█░–—−×«»‘’“”", '^v**.-|++++#.---x""\'\'""', strict=True))
    | {"…": "~", "°": "deg", "€": "EUR", "£": "GBP", "ß": "ss", "⁄": "/"}
    | {"„": '"', "¿": "", "¡": "", "œ": "oe", "Œ": "Oe"}
    | dict(zip("ıłŁøØđĐ", "ilLoOdD", strict=True))  # whose marks Unicode does not count as accents
)


def latin(text: str) -> str:
    """Text without accents, and with a plain stand-in for each Greek letter and each symbol."""
    return without_accents(text).translate(_STAND_INS)


def folded(text: str) -> str:
    """What a person typed, so that it equals a name however a screen may have shown it."""
    return fold(latin(text))


# --- Finding the name that was meant

# A Greek capital is typed as the Latin one that looks like it, or else as the one on its key.
_BY_LOOK: Final = str.maketrans("αβεζηικμνορτυχ", "abezhikmnoptyx")
_BY_KEY: Final = str.maketrans("αβγδεζηθικλμνξοπρστυφχψω", "abgdezhuiklmnjoprstyfxcv")

_STRICTEST_FIRST: Final[tuple[Callable[[str], str], ...]] = (
    str,
    str.strip,
    fold,
    lambda text: fold(text).translate(_BY_LOOK),
    lambda text: fold(text).translate(_BY_KEY),
    folded,
    lambda text: folded(text.translate(_UMLAUTS)),
)


def named(text: str, names: Mapping[T, str]) -> list[T]:
    """The things whose whole name the text is, by the strictest spelling that finds any."""
    for spell in _STRICTEST_FIRST:
        typed = spell(text)
        if found := [thing for thing, name in names.items() if spell(name) == typed]:
            return found
    return []


def matches(text: str, names: Mapping[T, str]) -> list[T]:
    """The things that the text names in whole or in part, by the first way that finds any.

    For "Ford Mustang GT" the ways are: the whole name, its start ("ford m"), the start of a later
    word ("must"), and the starts of several words ("fo gt").
    """
    if not (typed := folded(text)):
        return []
    if found := named(text, names):
        return found
    parts = [folded(part) for part in text.split()]

    def from_the_start(name: str) -> bool:
        return folded(name).startswith(typed)

    def from_a_later_word(name: str) -> bool:
        words = name.split()
        return any(from_the_start("".join(words[n:])) for n in range(1, len(words)))

    def word_by_word(name: str) -> bool:
        words = map(folded, name.split())  # each part goes on from where the last one was found
        return all(len(part) > 1 and any(w.startswith(part) for w in words) for part in parts)

    spellings = {thing: {name, name.translate(_UMLAUTS)} for thing, name in names.items()}
    for fits in (from_the_start, from_a_later_word, word_by_word):
        if found := [thing for thing, spelt in spellings.items() if any(map(fits, spelt))]:
            return found
    return []


def nearest(text: str, names: Iterable[str]) -> list[str]:
    """The names to suggest for a mistyped text: those with the words that are most like its own."""
    words = {name: set(map(folded, name.split())) for name in names}
    known = set().union(*words.values())
    meant = {w for typed in text.split() for w in get_close_matches(folded(typed), known, 1, 0.65)}
    return [name for name in words if meant and meant <= words[name]]
