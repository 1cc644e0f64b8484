"""Plain ASCII for a terminal that can show no more."""

import re
from typing import Final

from cardrules.present.words.reading import latin

_RAISED: Final = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")


def spelt_for(encoding: str, text: str) -> str:
    """Text with a stand-in for each character that the encoding lacks."""

    def fits(part: str) -> bool:
        return part.encode(encoding, "ignore").decode(encoding) == part

    def power(run: re.Match[str]) -> str:  # without the caret, 10²⁷ would read as 1027
        return run[0] if fits(run[0]) else f"^{latin(run[0])}"

    if fits(text):
        return text
    text = "".join(c if fits(c) else latin(c) for c in _RAISED.sub(power, text))
    return text.encode(encoding, "replace").decode(encoding)
