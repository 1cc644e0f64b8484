"""Card codes: `B3`, `Γ1`, `6D`, and the two that stand for penalty cards."""

from typing import Final

from cardrules.core.checks import quote
from cardrules.core.errors import DeckError

YELLOW: Final = "yellow"
RED: Final = "red"
PENALTIES: Final = (YELLOW, RED)
CARDS_STOLEN: Final = {YELLOW: 1, RED: 2}  # as printed on each penalty card

_DIGITS: Final = "0123456789"
_ALPHABETS: Final = ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ")
_PLACE: Final = {letter: n for letters in _ALPHABETS for n, letter in enumerate(letters, 1)}
_LONGEST: Final = 16


def split_code(code: str) -> tuple[str, int]:
    """The family and the number in a code: `"B3"` gives `("B", 3)` and `"6D"` gives `("6", 4)`."""
    if len(code) <= _LONGEST:
        letters = code.rstrip(_DIGITS)
        if letters.isalpha() and letters != code and (number := int(code[len(letters) :])):
            return letters, number
        letter = code.lstrip(_DIGITS)
        if letter != code and letter.upper() in _PLACE:
            return code[:-1], _PLACE[letter.upper()]
    raise DeckError(
        f"{quote(code)} is not a card code: write the family's letters and then a number from 1 "
        f"up, as in 'B3', or the family's digits and then one letter, as in '6D'"
    )
