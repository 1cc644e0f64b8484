"""The face of a family card, from the top: code and family, picture, name, info and stats."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final, TypeAlias

import attrs

from cardrules.core.deck import Card, Deck, Stat
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import (
    GOLD,
    INK,
    LEADING,
    PANEL,
    WHITE,
    Box,
    Palette,
    block,
    ems,
    filled,
    line,
    markup,
    placed,
    wrap,
)
from cardrules.present.words.language import Language

# --- The face of a family card, from the top: code and family, picture, name, info and stats.

Picture: TypeAlias = Callable[[Box], str]  # draws a card's picture in a box, if it has one

_LEFT, _WIDTH = 34, 562
_TEXT_LEFT, _TEXT_WIDTH = 48, 534
_PICTURE_TOP, _ROWS_BOTTOM = 132, 834
_TALLEST_ROW, _ROOM_FOR_ROWS = 60, 444
_SMALL_TYPE: Final = 25
_MOST_RELATIVES: Final = 8
_ARROW: Final = "M0-68L58 0H22V62H-22V0H-58Z"


@attrs.frozen
class Face:
    """Without stats, the rows list the card's family, which is what Quartet needs."""

    deck: Deck
    card: Card
    shape: str
    palette: Palette
    words: Language
    flavour: str | None = None
    arrows: bool = True

    def drawn(self, picture: Picture) -> str:
        deck, card, palette = self.deck, self.card, self.palette
        relatives = deck.families[card.family]
        count = len(deck.stats) or (len(relatives) if 1 < len(relatives) <= _MOST_RELATIVES else 0)
        step = min(_TALLEST_ROW, _ROOM_FOR_ROWS / (count or 1))
        top = _ROWS_BOTTOM - count * step
        rows = [Box(_TEXT_LEFT, top + n * step, _TEXT_WIDTH, 0.9 * step) for n in range(count)]

        fields = {label: text for label, text in card.info.items() if text.strip()}
        flavour = fields.pop(self.flavour or "", "")
        info = " · ".join(f"{label}: {text}" for label, text in fields.items())
        roomy = count <= 7
        height: float = 0 if not info else 58 if roomy and ems(info) > 26 else 34
        info_box = Box(_TEXT_LEFT, top - 8 - height, _TEXT_WIDTH, height)
        lines = min(len(list(wrap(flavour, _TEXT_WIDTH / _SMALL_TYPE))), 3 if count <= 5 else 2)
        height = lines * (LEADING * _SMALL_TYPE + 2)
        flavour_box = Box(_TEXT_LEFT + 6, info_box.y - height, _TEXT_WIDTH - 12, height)
        height = 88 if roomy and not flavour else 64
        name_box = flavour_box._replace(y=flavour_box.y - height, height=height)
        window = Box(_LEFT, _PICTURE_TOP, _WIDTH, name_box.y - _PICTURE_TOP - 6)

        saying = block(flavour, flavour_box, _SMALL_TYPE, palette.accent, "middle")
        parts = [
            palette.panel(),
            Box(_LEFT, _PICTURE_TOP + 30, _WIDTH, 846 - _PICTURE_TOP - 30).rect(palette.paper, 16),
            self._window(window, picture),
            self._header(),
            self._super_trump() if card.super_trump else "",
            block(card.name, name_box, 44, palette.ink, "middle"),
            saying and f'<g font-style="italic">{saying}</g>',
            block(info, info_box, _SMALL_TYPE, palette.faint_ink, "middle"),
        ]
        if deck.stats:
            for place, (stat, row) in enumerate(zip(deck.stats, rows, strict=True)):
                parts.append(f'<g data-stat="{place}">{self._stat(stat, row)}</g>')
        else:
            for code, row in zip(relatives, rows, strict=False):
                parts.append(self._relative(deck[code], row))
        return "".join(parts)

    def _header(self) -> str:
        card, palette = self.card, self.palette
        family = self.deck.family_names[card.family]
        family = "" if family == card.family else family
        ground, ink = (palette.gold, INK) if card.super_trump else (palette.paper, palette.ink)
        return (
            palette.rect(Box(_LEFT, 34, 124, 86), ground, 16)
            + line(card.code, Box(_LEFT + 10, 34, 104, 86), 64, ink, "middle")
            + block(family, Box(174, 34, 334, 86), 35, palette.on_frame)
            + placed(filled(self.shape, palette.on_frame), 556, 77, 30)
        )

    def _window(self, box: Box, picture: Picture) -> str:
        card, palette = self.card, self.palette
        ground = artwork.sunburst(box, *(palette.golden_sky if card.super_trump else palette.sky))
        rim = palette.outline and palette.rect(box, "none", 0)
        if card.super_trump:  # room for the banner
            box = box._replace(y=box.y + 44, height=box.height - 44)
        subject = picture(box) or artwork.scene(
            box, self.shape, palette.mascots, card.number, palette.gold if card.super_trump else ""
        )
        return ground + subject + rim

    def _super_trump(self) -> str:
        gold, banner = self.palette.gold, Box(_LEFT, _PICTURE_TOP, _WIDTH, 44)
        stars = [placed(filled(artwork.STAR, gold), x, 155, 14) for x in (74, 114, 516, 556)]
        text = self.words.say("cards.super_trump")
        label = line(text, Box(145, banner.y, 340, 44), 32, gold, "middle")
        pen = INK if self.palette.is_blank else gold
        rim = PANEL.rect("none", 26, f'stroke="{pen}" stroke-width="10"')
        return rim + banner.rect(INK) + "".join(stars) + label

    def _value(self, stat: Stat) -> tuple[str, str]:
        """The text of the card's value, and of its unit. The row and its title both use it."""
        value = self.card.values[stat.key]
        return self.words.figure(value, stat), "" if value is None else stat.unit

    def _stat(self, stat: Stat, row: Box) -> str:
        """The name, the value, the unit in smaller type, and the arrow."""
        palette, size = self.palette, min(0.68 * row.height, 33)
        value, unit = self._value(stat)
        space = self.words.space_before(unit)
        right = row.x + row.width - (row.height + 6 if self.arrows else 14)
        unit_width = min(0.7 * size * ems(unit), 130)
        unit_box = Box(right - unit_width, row.y + 0.1 * size, unit_width, row.height)
        width = min(size * ems(value), 190 if unit else 260)
        value_box = Box(unit_box.x - width - (7 if space else 0), row.y, width, row.height)
        name_box = Box(row.x + 14, row.y, value_box.x - row.x - 28, row.height)

        content = (
            palette.rect(row, palette.row, 0.28 * row.height)
            + block(stat.name, name_box, min(size, 28), palette.ink)
            + line(value, value_box, size, palette.ink, "end")
            + line(unit, unit_box, 0.7 * size, palette.faint_ink, "end")
        )
        if not self.arrows:
            return content
        is_missing = self.card.values[stat.key] is None
        said = self.words.say("cards.no_value") if is_missing else value + space + unit
        title = self.words.say(f"cards.{stat.better}", stat=stat.name, value=said)
        return f"<title>{markup(title)}</title>{content}{self._arrow(stat, row)}"

    def _arrow(self, stat: Stat, row: Box) -> str:
        """Up is on a full disc and down is on an empty one, so that they differ at a glance."""
        accent, paper, high = self.palette.accent, self.palette.paper, stat.better == "high"
        disc, arrow = (accent, paper) if high else (paper, accent)
        drawing = f'<circle r="100" fill="{disc}" stroke="{accent}" stroke-width="12"/>'
        x, y = row.x + row.width - row.height / 2, row.y + row.height / 2
        return placed(drawing + filled(_ARROW, arrow), x, y, 0.36 * row.height, 0 if high else 180)

    def _relative(self, card: Card, row: Box) -> str:
        palette, is_own = self.palette, card.code == self.card.code
        ground, ink = (palette.accent, palette.paper) if is_own else (palette.row, palette.ink)
        return (
            palette.rect(row, ground, 0.28 * row.height)
            + line(card.code, Box(row.x + 14, row.y, 60, row.height), 30, ink)
            + block(card.name, Box(row.x + 84, row.y, row.width - 98, row.height), 28, ink)
        )


# --- The face of a card of the standard pack: its rank and suit in two corners, and pips or a
# court. The suits are paths, since a font may lack their signs or draw them as emoji.

RED: Final = "#d21f2f"
_BLUE: Final = "#2a5db8"
_X, _Y = 315, 440  # the middle of the card
_COURT: Final = Box(138, 110, 354, 660)
_JACK, _ACE = 11, 14

_STEM: Final = "M-6 20Q-8 72-34 94H34Q8 72 6 20Z"
_LEAF: Final = "M{} {}a42 42 0 0 0 0 84a42 42 0 0 0 0-84Z"
_SPADE: Final = "M0-98C-30-52-84-28-84 20C-84 70-18 78 0 28C18 78 84 70 84 20C84-28 30-52 0-98Z"
_CLUB: Final = "".join(_LEAF.format(*top) for top in ((0, -94), (-48, -22), (48, -22), (0, -50)))
_SUITS: Final = {
    "C": (INK, _CLUB + _STEM),
    "D": (RED, "M0-98Q32-44 74 0Q32 44 0 98Q-32 44-74 0Q-32-44 0-98Z"),
    "H": (RED, "M0 92C-34 44-86 10-86-40C-86-98-16-106 0-48C16-106 86-98 86-40C86 10 34 44 0 92Z"),
    "S": (INK, _SPADE + _STEM),
}

# For each rank, how far down the pips stand in the two side columns, and in the middle one.
_TWO, _THREE, _FOUR = (-1, 1), (-1, 0, 1), (-1, -1 / 3, 1 / 3, 1)
_PIPS: Final[dict[int, tuple[tuple[float, ...], tuple[float, ...]]]] = {
    2: ((), _TWO),
    3: ((), _THREE),
    4: (_TWO, ()),
    5: (_TWO, (0,)),
    6: (_THREE, ()),
    7: (_THREE, (-1 / 2,)),
    8: (_THREE, (-1 / 2, 1 / 2)),
    9: (_FOUR, (0,)),
    10: (_FOUR, (-2 / 3, 2 / 3)),
}

# The jack, the queen and the king, each as a mood and then hair, beard and hat around the head.
_COURTIERS: Final = (
    (
        2,
        ("M-86 50Q-104-84 0-84Q104-84 86 50Z", "#a5622d"),
        ("", "none"),
        ("M20-92Q50-156 116-140Q104-92 44-80ZM-76-44Q-124-104-20-112Q108-116 76-44Z", "#2f9e57"),
    ),
    (
        3,
        ("M-84 112Q-132 96-100 30Q-104-86 0-86Q104-86 100 30Q132 96 84 112Z", "#f0913a"),
        ("", "none"),
        ("M-56-50L-74-112Q-40-82-28-100L0-138L28-100Q40-82 74-112L56-50Q0-66-56-50Z", GOLD),
    ),
    (
        1,
        ("M-84 56Q-112 30-88-10Q-92-80 0-80Q92-80 88-10Q112 30 84 56Z", "#e9e9f2"),
        ("M-72 14Q-74 96 0 130Q74 96 72 14Q44 58 0 52Q-44 58-72 14Z", "#e9e9f2"),
        ("M-72-44L-88-130L-42-94L0-142L42-94L88-130L72-44Z", GOLD),
    ),
)


def playing_card(card: Card, picture: Picture, words: Language) -> str:
    rank, (colour, shape) = int(card.family), _SUITS[card.code[-1]]
    suit = filled(shape, colour)
    index = str(rank) if rank < _JACK else words.say("cards.indices").split()[rank - _JACK]
    if rank == _ACE:
        middle = placed(suit, _X, _Y, 165)
    elif rank >= _JACK:
        middle = _court(rank, shape, colour)
    else:
        middle = _pips(rank, suit)
    corners = _corner(index, suit, colour, -1) + _corner(index, suit, colour, 1)
    return PANEL.rect(WHITE, 26) + (picture(_COURT) or middle) + corners


def _corner(index: str, suit: str, colour: str, side: int) -> str:
    """The top left corner for a side of -1, and the bottom right, upside down, for 1."""
    x, y, turn = _X + 233 * side, _Y + 354 * side, 180 if side > 0 else 0
    letter = line(index, Box(x - 44, y - 44, 88, 88), 88, colour, "middle")
    pip = placed(suit, x, y - 92 * side, 34, turn)
    return f'<g transform="rotate({turn} {x} {y})">{letter}</g>{pip}'


def _pips(rank: int, suit: str) -> str:
    sides, middle = _PIPS[rank]
    places = [(x, y) for x in (-1, 1) for y in sides] + [(0, y) for y in middle]
    return "".join(placed(suit, _X + 116 * x, _Y + 262 * y, 60, 180 * (y > 0)) for x, y in places)


def _court(rank: int, suit: str, colour: str) -> str:
    """A figure from the waist up, twice, so that the card has no wrong way up."""
    robe, sky, ray = (RED, "#ffe3e0", "#fff1ee") if colour == RED else (_BLUE, "#dbe9ff", "#edf4ff")
    mood, *parts = _COURTIERS[rank - _JACK]
    hair, beard, hat = (f'<path d="{d}" fill="{fill}"/>' if d else "" for d, fill in parts)
    figure = (
        f'<g stroke="{INK}" stroke-width="6" stroke-linejoin="round">{hair}'
        f'<path d="M-160 176Q-160 76-50 66H50Q160 76 160 176Z" fill="{robe}"/>'
        f'<path d="M-74 70L0 176L74 70Z" fill="{GOLD}"/>'
        f'<circle r="72" fill="#ffdcb8"/>{beard}{hat}</g>'
        + placed(artwork.expression(mood), 0, 2, 92)
        + "".join(placed(filled(suit, WHITE), x, 136, 26) for x in (-98, 98))
    )
    return (
        artwork.sunburst(_COURT, sky, ray)
        + placed(figure, _X, _Y - 176, 100)
        + placed(figure, _X, _Y + 176, 100, 180)
        + _COURT.rect("none", 4, f'stroke="{colour}" stroke-width="6"')
    )


# --- Cards that are read and not played: the rules, and the credit for a deck's facts.

_TEXT: Final = Box(78, 148, 504, 686)
_SIZES: Final = range(30, 22, -1)  # the last is 6.5 points
_GAP: Final = 0.45  # between paragraphs, in lines


def text_cards(
    heading: str, deck_name: str, paragraphs: Sequence[str], bullet: str, palette: Palette
) -> Iterator[str]:
    """The text whole: on one card in the largest type that fits, or else on several."""
    frame = (
        palette.panel()
        + palette.rect(Box(34, 132, 562, 714), palette.paper, 16)
        + block(heading, Box(52, 34, 526, 56), 44, palette.on_frame)
        + block(deck_name, Box(52, 88, 450, 36), 26, palette.on_frame)
    )
    for size in _SIZES:
        if len(pages := _pages(paragraphs, size, bullet, palette)) == 1:
            break
    for number, page in enumerate(pages, 1):
        place = f"{number}/{len(pages)}" if len(pages) > 1 else ""
        yield frame + line(place, Box(510, 88, 68, 36), 26, palette.on_frame, "end") + page


def _pages(paragraphs: Sequence[str], size: int, bullet: str, palette: Palette) -> list[str]:
    pages, used, step = [""], 0.0, LEADING * size
    for paragraph in paragraphs:
        lines = list(wrap(paragraph, 1.06 * _TEXT.width / size))
        for place, text in enumerate(lines):
            # A paragraph that would not fit begins a card, and only a very long one is split.
            if used and used + step * (1 if place else len(lines)) > _TEXT.height:
                pages.append("")
                used = 0
            box = _TEXT._replace(y=_TEXT.y + used, height=step)
            if not place:
                pages[-1] += placed(filled(bullet, palette.accent), 57, box.y + step / 2, 10)
            pages[-1] += line(text, box, size, palette.ink)
            used += step
        used += _GAP * step
    return pages
