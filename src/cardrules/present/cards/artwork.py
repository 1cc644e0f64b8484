"""What cards are made of: boxes, the themes' colours, the families' mascots, and text that fits.

A drawing is a piece of SVG, and its lengths are in tenths of a millimetre. None has a gradient, a
pattern or a clip path, since those need ids, which clash when a page holds many cards.
"""

import colorsys
import math
import os
import re
import unicodedata
from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import Final, Literal, NamedTuple

import attrs

from cardrules.core import checks
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text


@attrs.frozen(kw_only=True)
class Design:
    """How cards look, in every form: SVG, a sheet, a PDF or PNG.

    Attributes:
        theme: One of [`themes()`][cardrules.present.themes].
        flavour: The label of an info field to show as a line in italics, without that label.
        back: The path of a picture that covers the back, in place of the theme's own back.
        crop: Whether a card's picture is cropped to fill its frame. If not, it is shown whole.
        bleed: How many millimetres, up to 5, a card's border reaches beyond each cut.
        blank: Whether to leave an empty frame where a card has no photo, and a line to write on
            where it has no value, for children to fill in.

    Raises:
        CardRulesError: One of them has a value that it cannot have.
    """

    theme: str = "classic"
    flavour: str | None = None
    back: str | os.PathLike[str] | None = None
    crop: bool = True
    bleed: float = 0
    blank: bool = False

    def __attrs_post_init__(self) -> None:
        checks.one_of(self.theme, "theme", themes(), CardRulesError)
        checks.one_of(self.crop, "crop", (True, False), CardRulesError)
        checks.one_of(self.blank, "blank", (True, False), CardRulesError)
        if not 0 <= self.bleed <= 5:
            raise CardRulesError(f"bleed must be from 0 to 5 millimetres, not {self.bleed!r}")


def themes() -> tuple[str, ...]:
    """The names that a [`Design`][cardrules.present.Design] takes as its theme."""
    return tuple(_THEMES)


# --- Boxes and shapes


class Box(NamedTuple):
    """A rectangle on a card."""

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


CARD: Final = Box(0, 0, 630, 880)
PANEL: Final = Box(22, 22, 586, 836)  # inside a plain border, which forgives a crooked cut


def svg(box: Box, content: str) -> str:
    """A whole `<svg>` element, which prints at the size of the box."""
    size = f'width="{box.width / 10:g}mm" height="{box.height / 10:g}mm"'
    view = " ".join(f"{length:g}" for length in box)
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view}" role="group" {_FONT}>'
    return f"{start}{content}</svg>"


def group(attribute: str, title: str, content: str) -> str:
    """Some shapes, with a title for a screen reader."""
    return f"<g {attribute}><title>{markup(title)}</title>{content}</g>"


def placed(drawing: str, x: float, y: float, radius: float, tilt: float = 0) -> str:
    """A drawing that reaches 100 from its centre, moved, sized and turned."""
    moves = f"translate({x:.1f} {y:.1f}) scale({radius / 100:.3f}) rotate({tilt:g})"
    return f'<g transform="{moves}">{drawing}</g>'


def filled(shape: str, fill: str, outline: str = "") -> str:
    """A shape with rounded corners."""
    pen = f'stroke="{outline or fill}" stroke-width="10" stroke-linejoin="round"'
    return f'<path d="{shape}" fill="{fill}" {pen}/>'


def sunburst(box: Box, ground: str, ray: str) -> str:
    """Rays from the middle of a box to its edges."""
    x, y, width, height = box
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    edge = []
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        steps = 2 * round((abs(x1 - x0) + abs(y1 - y0)) / 170) + 1
        dx, dy = (x1 - x0) / steps, (y1 - y0) / steps
        edge += [f"{x0 + n * dx:.1f} {y0 + n * dy:.1f}" for n in range(steps)]
    middle = f"{x + width / 2:g} {y + height / 2:g}"
    rays = "".join(f"M{middle}L{a}L{b}Z" for a, b in zip(edge[::2], edge[1::2], strict=True))
    return f'{box.rect(ground)}<path d="{rays}" fill="{ray}"/>'


# --- Colours. A theme makes a card's palette from the colour of its family.

INK: Final = "#232139"
WHITE: Final = "#ffffff"
GOLD: Final = "#ffc933"

# White text has a contrast of at least 4.5 on each. Eleven colours and eight shapes make 88 pairs.
_COLOURS: Final = (
    *("#d1345b", "#1668c7", "#1d8440", "#c4500a", "#7444c9", "#067d89"),
    *("#b62f9c", "#4553c9", "#8a5a2b", "#5c7a0e", "#526273"),
)


class Palette(NamedTuple):
    """The colours of one card, and its family's shape. The defaults are the classic theme's."""

    frame: str
    accent: str  # of arrows, and of a card's own row in the list of its family
    row: str
    sky: tuple[str, str]  # behind the picture, and its rays
    mascots: tuple[str, str]  # the large one, and its companions
    outline: str = ""  # around the frame and the rows, if any
    border: str = WHITE  # the same for every family, or a card's edge would give it away
    paper: str = WHITE
    on_frame: str = WHITE
    ink: str = INK
    faint_ink: str = "#55536b"
    gold: str = GOLD
    golden_sky: tuple[str, str] = ("#ffe27a", "#fff1b8")
    shape: str = ""
    strength: float = 1  # of the colours in a drawing

    @property
    def is_uncoloured(self) -> bool:
        """Whether the colours are left for a child to add."""
        return self.frame == WHITE

    def paint(self, colour: str) -> str:
        """A colour of a drawing, thinned with that of the paper."""
        return WHITE if self.is_uncoloured else _tint(colour, self.strength, self.paper)

    def rect(self, box: Box, fill: str, radius: float, pen: float = 2) -> str:
        """A rectangle, with the theme's outline if it has one."""
        stroke = self.outline and f'stroke="{self.outline}" stroke-width="{pen}"'
        return box.rect(fill, radius, stroke)

    def panel(self) -> str:
        """The frame, over the whole card but for its border."""
        return self.rect(PANEL, self.frame, 26, 5)


def palette_of(theme: str, family: int | None) -> Palette:
    """For the family at some place in its deck, or with `None` for the cards that are in none."""
    if family is None:
        return _THEMES[theme]("#27306b")._replace(shape=SHAPES[-1])
    colour, shape = _COLOURS[family % len(_COLOURS)], SHAPES[family % len(SHAPES)]
    return _THEMES[theme](colour)._replace(shape=shape)


def _classic(colour: str) -> Palette:
    return Palette(
        frame=colour,
        accent=colour,
        row=_tint(colour, 0.12),
        sky=(_tint(colour, 0.26), _tint(colour, 0.15)),
        mascots=(_shade(colour, 0.72), _shade(colour, 0.83)),
    )


def _night(colour: str) -> Palette:
    return Palette(
        frame=_shade(colour, 0.2),
        accent=_shade(colour, 0.68),
        row=_shade(colour, 0.14),
        sky=(_shade(colour, 0.3), _shade(colour, 0.37)),
        mascots=(_shade(colour, 0.72), _shade(colour, 0.83)),
        outline=_shade(colour, 0.62),
        border="#0e0d1c",
        paper="#0e0d1c",
        ink=WHITE,
        faint_ink="#cfcde3",
        golden_sky=("#b97a00", "#dc9a0a"),
    )


def _vintage(colour: str) -> Palette:
    cream, brown = "#fbf1d9", "#3d2b1c"
    return Palette(
        frame=_tint(colour, 0.66, brown),
        accent=_tint(colour, 0.66, brown),
        row=_tint(colour, 0.06, "#f3e3bd"),
        sky=(_tint(colour, 0.26, cream), _tint(colour, 0.12, cream)),
        mascots=(_tint(colour, 0.62, cream), _tint(colour, 0.4, cream)),
        outline="#b08d4f",
        border="#efdfb8",
        paper=cream,
        on_frame=cream,
        ink=brown,
        faint_ink="#6a533c",
        gold="#eebb4d",
        strength=0.8,
    )


def _outline(colour: str) -> Palette:
    """Black lines on white, for little ink and for colouring in. Shapes tell the families apart."""
    blank = (WHITE, WHITE)
    return Palette(WHITE, INK, WHITE, blank, blank, INK, on_frame=INK, gold=WHITE, golden_sky=blank)


_THEMES: Final = {"classic": _classic, "night": _night, "vintage": _vintage, "outline": _outline}


def _tint(colour: str, strength: float, base: str = WHITE) -> str:
    """A colour, thinned with another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(base[1:]), strict=True)
    return "#" + bytes(round(b + (c - b) * strength) for c, b in pairs).hex()


def _shade(colour: str, lightness: float) -> str:
    """A colour's hue, lighter or darker. Unlike a tint, it is not greyed."""
    hue, _, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
    channels = colorsys.hls_to_rgb(hue, lightness, min(0.86, 1.3 * saturation))
    return "#" + bytes(round(255 * c) for c in channels).hex()


# --- Mascots. Each family has a shape, which is given a face.


def _spikes(count: int, outer: float, inner: float) -> str:
    turns = [(math.pi * n / count, inner if n % 2 else outer) for n in range(2 * count)]
    return "M" + "L".join(f"{r * math.sin(a):.0f} {-r * math.cos(a):.0f}" for a, r in turns) + "Z"


def _petals(count: int, radius: float, bulge: float) -> str:
    angles = [math.tau * (n + 0.5) / count for n in range(count + 1)]
    points = [f"{radius * math.sin(a):.0f} {-radius * math.cos(a):.0f}" for a in angles]
    return "M" + f"A{bulge} {bulge} 0 0 1 ".join(points) + "Z"


# Each reaches about 100 from its centre, and has room there for a face.
SHAPES: Final = (
    "M0 90C-50 56-98 20-98-30C-98-88-24-102 0-54C24-102 98-88 98-30C98 20 50 56 0 90Z",  # heart
    "M0-104C30-68 80-32 80 18A80 76 0 0 1-80 18C-80-32-30-68 0-104Z",  # drop
    _petals(6, 68, 34),  # flower
    _spikes(12, 100, 78),  # sun
    "M-82 88V-10C-82-122 82-122 82-10V88L54 68L27 90L0 68L-27 90L-54 68Z",  # ghost
    "M-62 70A44 44 0 0 1-72-16A40 40 0 0 1-28-56A48 48 0 0 1 66-18A44 44 0 0 1 62 70Z",  # cloud
    "M-58-72H58L100-16L0 96L-100-16Z",  # gem
    _spikes(5, 106, 64),  # star
)
_SPARKLE: Final = "M0-100Q14-14 100 0Q14 14 0 100Q-14 14-100 0Q-14-14 0-100Z"
STAR: Final = _spikes(5, 100, 46)

_PEN: Final = f'fill="none" stroke="{INK}" stroke-width="6" stroke-linecap="round"'
_EYE: Final = f'<circle cx="{{0}}" cy="-10" r="11" fill="{INK}"/>' + (
    f'<circle cx="{{1}}" cy="-14" r="4" fill="{WHITE}"/>'
)
_LEFT, _RIGHT = _EYE.format(-27, -24), _EYE.format(27, 30)
_SMILE: Final = f'<path d="M-15 15Q0 32 15 15" {_PEN}/>'
_LAUGH: Final = (
    f'<path d="M-18 11H18C18 42-18 42-18 11Z" fill="{INK}"/>'
    '<path d="M-10 29Q0 19 10 29Q0 39-10 29Z" fill="#ff7d93"/>'
)
_FACES: Final = (
    _LEFT + _RIGHT + _LAUGH,
    _LEFT + _RIGHT + _SMILE,
    f'{_LEFT}<path d="M17-7Q27-20 38-7" {_PEN}/>{_LAUGH}',
    f'<path d="M-38-7Q-27-20-17-7M17-7Q27-20 38-7" {_PEN}/>{_SMILE}',
)
_CHEEKS: Final = "".join(
    f'<ellipse cx="{x}" cy="13" rx="11" ry="7" fill="#ff7d93" opacity=".7"/>' for x in (-44, 44)
)
_CROWN: Final = "M-42-66L-54-128L-24-104L0-140L24-104L54-128L42-66Z"
# Where the small ones stand, as a share of the box's half width and half height, and their tilt.
_COMPANIONS: Final = ((0.69, 0.36, 12), (-0.69, 0.36, -12), (-0.64, -0.5, 8), (0.64, -0.5, -8))
_SPARKLES: Final = ((-0.9, -0.1, 13), (0.9, -0.2, 17), (0.42, -0.8, 11), (-0.44, 0.8, 10))


def scene(box: Box, palette: Palette, number: int, crowned: bool) -> str:
    """What stands in for a picture: as many of the family's mascots as the card's number."""
    across, down = box.width / 2, box.height / 2
    x, y = box.x + across, box.y + down
    parts = [
        placed(filled(_SPARKLE, WHITE), x + dx * across, y + dy * down, radius)
        for dx, dy, radius in _SPARKLES
    ]
    size = min(0.72 * down, 122)
    for n, (dx, dy, tilt) in enumerate(_COMPANIONS[: number - 1]):
        small = mascot(palette.shape, palette.mascots[1], number + n)
        parts.append(placed(small, x + dx * across, y + dy * down, 0.42 * size, tilt))
    large = mascot(palette.shape, palette.mascots[0], number - 1, palette.gold if crowned else "")
    if crowned:
        y, size = y + 0.16 * size, 0.94 * size
    return "".join(parts) + placed(large, x, y, size, 6 if number % 2 else -6)


def mascot(shape: str, fill: str, mood: int, crown: str = "") -> str:
    """A shape with a face, a white rim like a sticker's, and a crown if that has a colour."""
    pen = f'stroke="{INK}" stroke-width="7"'
    hat = crown and f'<path d="{_CROWN}" fill="{crown}" {pen}/>'
    return (
        f'<g stroke-linejoin="round"><path d="{shape}" stroke="{WHITE}" stroke-width="26"/>'
        f'<path d="{shape}" fill="{fill}" {pen}/>{hat}</g>{expression(mood)}'
    )


def expression(mood: int) -> str:
    """Cheeks, eyes and a mouth."""
    return _CHEEKS + _FACES[mood % len(_FACES)]


# --- Text
#
# SVG does not wrap text, and the viewer's fonts are unknown. So a line is measured as if it were in
# bold Arial, and `textLength` then holds it to that width in whatever font the viewer has.

_FONT: Final = (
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
_BY_SCRIPT: Final = {"ARABIC": 0.54, "DEVANAGARI": 0.64, "MALAYALAM": 0.9, "TAMIL": 0.9}
_WORD: Final = re.compile(r"[\S\u00a0\u202f]+")  # French holds "?" to its word by a no-break space
_MOST_LETTERS: Final = 1_000  # more than any box on a card can hold

# Unicode's isolates give text a direction in any viewer. `clean_text` drops those of a user.
_RIGHTWARD, _LEFTWARD, _END = "\u2066", "\u2067", "\u2069"
_VIRAMA: Final = 9  # the class of the signs that join two consonants in Indian scripts
_JOINS_THE_NEXT: Final = "\u200dเแโใไເແໂໃໄ"  # as in emoji, and the leading vowels of Thai and Lao

Anchor = Literal["start", "middle", "end"]
ANCHORS: Final = {"start": 0, "middle": 0.5, "end": 1}  # as shares of a width, from the left


def markup(text: str) -> str:
    """Text that stays text in an element or an attribute."""
    return escape(clean_text(text))


def paragraph(*texts: str) -> str:
    """Texts cleaned and joined. Each keeps its own writing direction, and the first leads."""
    leftward, joined = runs_leftward(clean_text("".join(texts))), ""
    for text in map(clean_text, texts):
        is_against = runs_leftward(text) not in (leftward, None)
        joined += (_RIGHTWARD if leftward else _LEFTWARD) + text + _END if is_against else text
    return _LEFTWARD + joined.strip() + _END if leftward else joined


def runs_leftward(text: str) -> bool | None:
    """Whether its first letter is of a script such as Arabic or Hebrew. `None` if it has none."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), None)


def line(text: str, box: Box, size: float, fill: str, anchor: Anchor = "start") -> str:
    """One line, whole, in the middle of the box's height. It shrinks as far as it must."""
    return wrapped_line(paragraph(text), box, size, fill, anchor)


def wrapped_line(text: str, box: Box, size: float, fill: str, anchor: Anchor) -> str:
    """The same for a line from `wrap`, which is clean and has its direction."""
    if not (width := ems(text := " ".join(text.split()))):
        return ""
    size = min(size, 1.15 * box.width / width)  # a little narrowing reads better than smaller type
    length = min(box.width, size * width)
    x, y = box.x + box.width * ANCHORS[anchor], box.y + box.height / 2 + 0.35 * size
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size:.1f}" '
        f'fill="{fill}" textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs">'
        f"{escape(text)}{_END * len(_still_open(text))}</text>"
    )


def block(text: str | list[str], box: Box, size: float, fill: str, anchor: Anchor = "start") -> str:
    """A text, or a `paragraph` of several, in a box. It shrinks to half, and is then cut short."""
    text = (paragraph(text) if isinstance(text, str) else paragraph(*text))[:_MOST_LETTERS]
    longest_word = max(map(ems, _WORD.findall(text)), default=0)
    for percent in range(100, 49, -5):
        small = size * percent / 100
        room, most = 1.06 * box.width / small, max(1, int(box.height / (small * LEADING)))
        if percent > 50 and (longest_word > room or ems(text) > (room + 1) * most):
            continue  # a smaller size will keep the words whole
        if len(lines := list(wrap(text, room))) <= most:
            break
    else:
        lines[most - 1 :] = ["".join(_letters(lines[most - 1])[:-1]).rstrip() + "…"]
    if len(lines) == 2:  # even them out, so that no word is left by itself
        even = list(wrap(text, max(longest_word, min(room, 0.68 * ems(text)))))
        lines = even if len(even) == 2 and longest_word <= room else lines
    step = small * LEADING
    top = box.y + (box.height - step * len(lines)) / 2
    return "".join(
        wrapped_line(one, Box(box.x, top + n * step, box.width, step), small, fill, anchor)
        for n, one in enumerate(lines)
    )


def wrap(text: str, room: float) -> Iterator[str]:
    """A `paragraph` in lines of at most `room` ems. Only a word longer than a line is broken."""
    current, used = "", 0.0
    for word in _WORD.findall(text.strip()):
        first, *others = [word] if ems(word) <= room else _letters(word)
        for piece in (f" {first}", *others):
            if used and used + ems(piece) > room:
                yield current
                current, used = _still_open(current), 0.0
            piece = piece if used else piece.lstrip()
            current, used = current + piece, used + ems(piece)
    if current:
        yield current


def _still_open(text: str) -> str:
    """The marks of direction that have begun and not ended. The next line begins with them."""
    marks = ""
    for mark in re.findall(f"[{_RIGHTWARD}{_LEFTWARD}{_END}]", text):
        marks = marks[:-1] if mark == _END else marks + mark
    return marks


def _letters(word: str) -> list[str]:
    """The letters as a reader sees them: each with its vowel signs and what is joined to it."""
    letters = [""]
    for before, sign in pairwise(" " + word):
        is_joined = unicodedata.combining(before) == _VIRAMA or before in _JOINS_THE_NEXT
        if letters[-1] and ems(sign) and unicodedata.category(sign) != "Mc" and not is_joined:
            letters.append("")
        letters[-1] += sign
    return letters


def ems(text: str) -> float:
    """The width of some text at a font size of 1."""
    return sum(_WIDTH.get(c) or _width_by_kind(c) for c in unicodedata.normalize("NFD", text))


def is_symbol(text: str) -> bool:
    """Whether it is one star, heart or the like, which is a speck in small type."""
    return len(text) == 1 and "☀" <= text <= "⭐"


def _width_by_kind(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf") or "\u1160" <= letter <= "\u11ff":
        return 0  # an accent, or the rest of a Korean syllable
    if unicodedata.east_asian_width(letter) in "WF" or is_symbol(letter):
        return 1
    usual = _BY_SCRIPT.get(unicodedata.name(letter, "").partition(" ")[0], 0.6)
    return 0.72 if letter.isupper() else usual / (2 if unicodedata.category(letter) == "Mc" else 1)
