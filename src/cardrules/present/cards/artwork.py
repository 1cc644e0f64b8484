"""The colours and shapes of the cards. Each family has a colour, and a mascot of its own shape.

Nothing here is a gradient, a pattern or a clip path: those need ids, which clash in one page.
"""

import colorsys
import math
from typing import Final, NamedTuple

from cardrules.present.cards.lettering import Box

INK: Final = "#232139"
WHITE: Final = "#ffffff"
GOLD: Final = "#ffc933"

# White text has a contrast of at least 4.5 on each. Eleven colours and eight shapes make 88 pairs.
COLOURS: Final = (
    *("#d1345b", "#1668c7", "#1d8440", "#c4500a", "#7444c9", "#067d89"),
    *("#b62f9c", "#4553c9", "#8a5a2b", "#5c7a0e", "#526273"),
)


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
SPARKLE: Final = "M0-100Q14-14 100 0Q14 14 0 100Q-14 14-100 0Q-14-14 0-100Z"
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


class Look(NamedTuple):
    """What tells a family from the others."""

    colour: str
    shape: str

    @classmethod
    def of(cls, place: int) -> "Look":
        return cls(COLOURS[place % len(COLOURS)], SHAPES[place % len(SHAPES)])

    def tint(self, strength: float, base: str = WHITE) -> str:
        """The colour, thinned with another."""
        pairs = zip(bytes.fromhex(self.colour[1:]), bytes.fromhex(base[1:]), strict=True)
        return "#" + bytes(round(b + (c - b) * strength) for c, b in pairs).hex()

    def bright(self, lightness: float) -> str:
        """The colour's hue in a lighter or darker shade that, unlike a tint, is not greyed."""
        hue, _, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(self.colour[1:])))
        channels = colorsys.hls_to_rgb(hue, lightness, min(0.86, 1.3 * saturation))
        return "#" + bytes(round(255 * c) for c in channels).hex()


def placed(drawing: str, x: float, y: float, radius: float, tilt: float = 0) -> str:
    """A drawing that reaches 100 from its centre, moved, sized and turned."""
    moves = f"translate({x:.1f} {y:.1f}) scale({radius / 100:.3f}) rotate({tilt:g})"
    return f'<g transform="{moves}">{drawing}</g>'


def filled(shape: str, fill: str, outline: str = "") -> str:
    """A shape with rounded corners."""
    pen = f'stroke="{outline or fill}" stroke-width="10" stroke-linejoin="round"'
    return f'<path d="{shape}" fill="{fill}" {pen}/>'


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


def sunburst(box: Box, ground: str, ray: str) -> str:
    """Rays from the middle of a box to its edges."""
    x, y, width, height = box
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    edge = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        steps = 2 * round((abs(x1 - x0) + abs(y1 - y0)) / 170) + 1
        edge += [
            f"{x0 + (x1 - x0) * n / steps:.1f} {y0 + (y1 - y0) * n / steps:.1f}"
            for n in range(steps)
        ]
    middle = f"{x + width / 2:g} {y + height / 2:g}"
    rays = "".join(f"M{middle}L{a}L{b}Z" for a, b in zip(edge[::2], edge[1::2], strict=True))
    return f'{box.rect(ground)}<path d="{rays}" fill="{ray}"/>'


# Where the small ones stand, as a share of the box's half width and half height, and their tilt.
_COMPANIONS: Final = ((0.69, 0.36, 12), (-0.69, 0.36, -12), (-0.64, -0.5, 8), (0.64, -0.5, -8))
_SPARKLES: Final = ((-0.9, -0.1, 13), (0.9, -0.2, 17), (0.42, -0.8, 11), (-0.44, 0.8, 10))


def scene(box: Box, shape: str, fills: tuple[str, str], number: int, crown: str) -> str:
    """What stands in for a picture: as many of the family's mascots as the card's number."""
    across, down = box.width / 2, box.height / 2
    x, y = box.x + across, box.y + down
    parts = [
        placed(filled(SPARKLE, WHITE), x + dx * across, y + dy * down, radius)
        for dx, dy, radius in _SPARKLES
    ]
    size = min(0.72 * down, 122)
    for n, (dx, dy, tilt) in enumerate(_COMPANIONS[: number - 1]):
        small = mascot(shape, fills[1], number + n)
        parts.append(placed(small, x + dx * across, y + dy * down, 0.42 * size, tilt))
    large = mascot(shape, fills[0], number - 1, crown)
    if crown:
        y, size = y + 0.16 * size, 0.94 * size
    return "".join(parts) + placed(large, x, y, size, 6 if number % 2 else -6)
