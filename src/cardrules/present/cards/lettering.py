"""SVG text that fits its box in any font.

SVG does not wrap text, and the viewer's fonts are unknown. So a line is measured as if it were in
bold Arial, and `textLength` then holds it to that width in whatever font the viewer has.
"""

import re
import unicodedata
from collections.abc import Iterator
from html import escape
from typing import Final, Literal, NamedTuple

from cardrules.core.text import clean_text

FONT: Final = (
    'font-family="FiraGO,Arial,Helvetica,Liberation Sans,Arimo,Roboto,sans-serif" '
    'font-weight="700" font-style="normal" direction="ltr" text-rendering="geometricPrecision"'
)
LEADING: Final = 1.15

_BY_WIDTH: Final = {  # in ems, near enough
    0.28: " \u00a0\u202fijlI,./\\|ιΙ·’'",
    0.33: "ft!()-:;[]`²³¹⁻⁰⁴⁵⁶⁷⁸⁹",
    0.41: "r*{}°ζξτ",
    0.5: 'z"ες',
    0.56: "aceksvxyJ0123456789#$_γθκλνυχ–«»€",
    0.61: "bdghnopquFLTZ+<=>?^~αβδημορΓΖΣΤ×",
    0.67: "EPSVXYσΕΛΞΡΥΧ",
    0.72: "ABCDHKNRU&φΑΒΔΗΚΝΠ",
    0.78: "wGOQπψΘΟΩ",
    0.83: "MωΜΦΨ",
    0.92: "mW%",
    1.0: "@…—",
}
_WIDTH: Final = {letter: em for em, letters in _BY_WIDTH.items() for letter in letters}
_WORD: Final = re.compile(r"[\S\u00a0\u202f]+")  # French holds "?" to its word by a no-break space
_MOST_LETTERS: Final = 1_000  # more than any box on a card can hold

Anchor = Literal["start", "middle", "end"]


class Box(NamedTuple):
    """A rectangle on a card, in tenths of a millimetre."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "Box":
        """Larger on every side."""
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def attributes(self) -> str:
        return f'x="{self.x:g}" y="{self.y:g}" width="{self.width:g}" height="{self.height:g}"'

    def rect(self, fill: str, radius: float = 0, more: str = "") -> str:
        return f'<rect {self.attributes()} rx="{radius:g}" fill="{fill}"{more and " "}{more}/>'


def markup(text: str) -> str:
    """Text that stays text in an element or an attribute."""
    return escape(clean_text(text))


def ems(text: str) -> float:
    """The width of some text at a font size of 1."""
    return sum(_WIDTH.get(c) or _guess(c) for c in unicodedata.normalize("NFD", text))


def _guess(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf") or "\u1160" <= letter <= "\u11ff":
        return 0  # an accent, or the rest of a Korean syllable
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0.72 if letter.isupper() else 0.6


def wrap(text: str, room: float) -> Iterator[str]:
    """Lines of at most `room` ems. Only a word that is longer than a line is broken."""
    current, used = "", 0.0
    for word in _WORD.findall(clean_text(text).strip()):
        pieces = [f" {word}"] if ems(word) <= room else [f" {word[0]}", *word[1:]]
        for piece in pieces:
            if current and used + ems(piece) > room:
                yield current
                current, used = "", 0.0
            piece = piece if current else piece.lstrip()
            current, used = current + piece, used + ems(piece)
    if current:
        yield current


def line(text: str, box: Box, size: float, fill: str, anchor: Anchor = "start") -> str:
    """One line, whole, in the middle of the box's height. It shrinks as far as it must."""
    if not (width := ems(text := " ".join(clean_text(text).split()))):
        return ""
    size = min(size, 1.15 * box.width / width)  # a little narrowing reads better than smaller type
    length = min(box.width, size * width)
    x = box.x + (box.width - length) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    return (
        f'<text x="{x:.1f}" y="{box.y + box.height / 2 + 0.35 * size:.1f}" font-size="{size:.1f}" '
        f'fill="{fill}" textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs">'
        f"{escape(text)}</text>"
    )


def block(text: str, box: Box, size: float, fill: str, anchor: Anchor = "start") -> str:
    """Text wrapped into a box. It shrinks to half its size, and after that it is cut short."""
    text = clean_text(text)[:_MOST_LETTERS]
    longest_word = max(map(ems, _WORD.findall(text)), default=0)
    for percent in range(100, 49, -5):
        small = size * percent / 100
        room, most = 1.06 * box.width / small, max(1, int(box.height / (small * LEADING)))
        if percent > 50 and (longest_word > room or ems(text) > (room + 1) * most):
            continue
        if len(lines := list(wrap(text, room))) <= most:
            break
    else:
        lines[most - 1 :] = [lines[most - 1][:-1].rstrip() + "…"]
    if len(lines) == 2:  # even them out, so that no word is left by itself
        even = list(wrap(" ".join(lines), max(longest_word, min(room, 0.68 * ems(text)))))
        lines = even if len(even) == 2 and longest_word <= room else lines
    return _stack(lines, box, small, fill, anchor)


def _stack(lines: list[str], box: Box, size: float, fill: str, anchor: Anchor) -> str:
    """Lines one under another, in the middle of the box's height."""
    step = size * LEADING
    top = box.y + (box.height - step * len(lines)) / 2
    return "".join(
        line(text, Box(box.x, top + n * step, box.width, step), size, fill, anchor)
        for n, text in enumerate(lines)
    )
