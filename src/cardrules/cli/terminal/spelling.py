"""Plain ASCII for a terminal that can show no more."""

import re
from typing import Final

from cardrules.core.text import GREEK_SOUNDS, fold, without_accents

_STAND_INS: Final = str.maketrans(
    GREEK_SOUNDS
    | {greek.upper(): latin.capitalize() for greek, latin in GREEK_SOUNDS.items()}
    | dict(zip("↑↓★●·─│╭╮╰╯█░–—−×«»‘’“”", '^v**.-|++++#.---x""\'\'""', strict=True))
    | {"…": "~", "°": "deg", "€": "EUR", "£": "GBP", "ß": "ss", "⁄": "/"}
    | {"„": '"', "¿": "", "¡": "", "œ": "oe", "Œ": "Oe"}
)
_RAISED: Final = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")


def _latin(text: str) -> str:
    return without_accents(text).translate(_STAND_INS)


def folded(text: str) -> str:
    """What a person typed, so that it equals a name as any terminal may have shown it."""
    return fold(_latin(text))


def spelt_for(encoding: str, text: str) -> str:
    """Text with a stand-in for each character that the encoding lacks."""

    def fits(part: str) -> bool:
        return part.encode(encoding, "ignore").decode(encoding) == part

    def power(run: re.Match[str]) -> str:  # without the caret, 10²⁷ would read as 1027
        return run[0] if fits(run[0]) else f"^{_latin(run[0])}"

    if fits(text):
        return text
    text = "".join(c if fits(c) else _latin(c) for c in _RAISED.sub(power, text))
    return text.encode(encoding, "replace").decode(encoding)
