"""Every card of a pack is drawn here, whether it goes into a page, a sheet, a PDF or a PNG."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Final, NamedTuple

import attrs

from cardrules.core import checks
from cardrules.core.deck import CARDS_STOLEN, PENALTIES, RED, YELLOW, Card, Deck, Stat, is_standard
from cardrules.core.errors import CardRulesError
from cardrules.core.text import named
from cardrules.decks.parsing import as_words
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import INK, WHITE, Box, Design, block, filled, line, placed
from cardrules.present.cards.pictures import Folder, Pictures
from cardrules.present.cards.subjects import drawing_of
from cardrules.present.words.language import worded
from cardrules.present.words.sentences import (
    Narrator,
    card_in,
    game_of,
    how_to_play,
    message_or_label,
)


def card_svg(
    deck: Deck,
    code: str | None,
    *,
    images: Folder | None = None,
    lang: str = "en",
    design: Design | None = None,
) -> str:
    """Draw a card of 63 × 88 mm, as an `<svg>` element to save as a file or to put in a page.

    It has no ids, classes or styles, so a page can hold any number of cards. Its first child is a
    `<title>`. Each stat's row is a `<g data-stat="0">`, with the stat's index in `deck.stats`.

    It is for a browser. Other toolkits may leave out its text, as pygame does, so give those
    [`card_pngs`][cardrules.present.card_pngs].

    Args:
        deck: The deck that the card is from.
        code: A family card's code, `"yellow"`, `"red"`, or `None` for the back.
        images: The folder that `card.image` is relative to. Only a PNG, JPEG, GIF or WebP file
            inside it is embedded, without its metadata. That needs the extra `print` or `web`.
            Without a folder no card's picture is read.
        lang: The language of numbers and labels. Names come from the deck as it was loaded.
        design: The theme, and other choices of how it looks.

    Raises:
        CardRulesError: There is no such card, folder or language, or the design cannot be used.

    Warns:
        DeckWarning: The card's picture cannot be used, so the card is drawn without it.
    """
    painter = Painter(deck, Pictures(images), lang, design)
    return painter.card(code).svg(painter.border, painter.bleed)


def stat_boxes(
    deck: Deck, code: str | None, *, design: Design | None = None
) -> dict[str, tuple[float, float, float, float]]:
    """Where each stat's row is on a card, so that a click on its picture can call that stat.

    The arguments are those of [`card_svg`][cardrules.present.card_svg].

    Returns:
        The `(x, y, width, height)` of each row, by the stat's key. They are shares of the picture's
            width and height, from its top left corner, so they fit an SVG or a PNG of any size.
            A penalty card and the back have none. A playing card's whole face is its one row.

    Raises:
        CardRulesError: There is no such card.
    """
    if code is None or code in ("back", *PENALTIES):  # as `card_pngs` calls the back
        return {}
    card_in(deck, code)
    rows = [artwork.PANEL] if is_standard(deck) else _rows(len(deck.stats))
    left, top, width, height = artwork.CARD.grown(10 * design.bleed if design else 0)
    return {
        stat.key: ((x - left) / width, (y - top) / height, across / width, down / height)
        for stat, (x, y, across, down) in zip(deck.stats, rows, strict=False)
    }


class Drawing(NamedTuple):
    """What is printed on a card. A tile that is too small for all of it can show the window."""

    name: str  # for its file
    title: str
    body: str
    colour: str | None = None  # of its family
    window: Box = artwork.CARD  # the picture, a drawing's subject, or a playing card's corner

    def svg(self, border: str, bleed: float = 0) -> str:
        """The drawing on a blank card. That has round corners, unless it has bleed to cut off."""
        box = artwork.CARD.grown(bleed)
        edge = 'stroke="#c9c8d4" stroke-width="2"'
        blank = box.rect(border) if bleed else artwork.CARD.grown(-1).rect(border, 40, edge)
        return artwork.svg(box, f"<title>{artwork.markup(self.title)}</title>{blank}{self.body}")


# --- A whole pack

_PENALTY_COLOURS: Final = {  # the card, its rays, and its text
    YELLOW: ("#ffd21f", "#ffe272", INK),
    RED: ("#d91e2a", "#ea4a50", WHITE),
}
_RULED: Final = f'stroke="{INK}" stroke-width="2"'  # around and under what a child fills in


class Painter:
    """Draws the cards of one deck in one design."""

    def __init__(
        self, deck: Deck, pictures: Pictures, lang: str, design: Design | None = None
    ) -> None:
        self.deck, self.the, self.design = deck, Narrator(deck, lang=lang), design or Design()
        self.flavour = _flavour_label(deck, self.design.flavour)
        self._pictures, self._palette = pictures, artwork.palette_of(self.design.theme, None)
        self.border, self.bleed = self._palette.border, 10 * self.design.bleed

    def card(self, code: str | None) -> Drawing:
        """A family card, a penalty card or, for `None`, the back."""
        deck, the = self.deck, self.the
        if code is None:
            return Drawing("back", the.say("cards.back", deck=deck.name), self._back())
        if code in PENALTIES:
            return Drawing(code, the.say(f"cards.{code}"), self._penalty(code))
        card = card_in(deck, code)
        if is_standard(deck):
            return Drawing(code, card.name, _playing_card(card, self), window=_INDEX)
        title = the.say("cards.title", card=the.card(code), family=the.family(card.family))
        if card.super_trump:
            title = the.say("cards.super_trump_title", title=title)
        palette = artwork.palette_of(self.design.theme, list(deck.families).index(card.family))
        body, window = FamilyCard(self, card, palette).drawn()
        return Drawing(code, title, body, palette.frame, window)

    @cached_property
    def cards_to_play(self) -> list[Drawing]:
        return [self.card(code) for code in codes_of(self.deck)]

    def cards_to_read(self, rules: Iterable[Hashable]) -> list[Drawing]:
        """The rules of some games, and then the deck's source."""
        deck, the, texts = self.deck, self.the, []
        for one in checks.sequence(rules, "rules", CardRulesError):
            name = game_of(one).name
            title = message_or_label(f"how_to_play_{name}.title", name, the.lang)
            texts.append(("rules", title, how_to_play(one, deck, lang=the.lang)))
        if deck.source:
            texts.append(("source", the.say("sheet.source"), (deck.source,)))
        drawings: list[Drawing] = []
        for name, title, paragraphs in texts:
            for body in _text_cards(title, deck.name, paragraphs, self._palette):
                number = 1 + sum(earlier.name.startswith(name) for earlier in drawings)
                drawings.append(Drawing(f"{name}-{number}", title, body))
        return drawings

    def picture(self, card: Card, box: Box) -> str:
        """The card's photo in a box, or else a frame to draw in if the design asks, or nothing."""
        if address := self._pictures.of_card(card, box, self.design.crop):
            return _image(address, box, self.design.crop)
        return box.grown(-12).rect(WHITE, 12, _RULED) if self.design.blank else ""

    def _penalty(self, penalty: str) -> str:
        palette, the, count = self._palette, self.the, CARDS_STOLEN[penalty]
        colour, ray, ink = (
            (WHITE, WHITE, INK) if palette.is_uncoloured else _PENALTY_COLOURS[penalty]
        )
        small_card = (
            Box(-78, -107, 156, 214).rect(WHITE, 18, f'stroke="{INK}" stroke-width="6"')
            + palette.rect(Box(-64, -93, 128, 186), palette.frame, 9)
            + placed(artwork.mascot(palette.shape, palette.gold, 2), 0, 2, 46)
        )
        effect = the.say("cards.steal", count)
        spread = [n - (count - 1) / 2 for n in range(count)]
        return (
            palette._replace(frame=colour, outline=INK if palette.is_uncoloured else "").panel()
            + artwork.sunburst(Box(34, 132, 562, 560), colour, ray)
            + Box(34, 34, 124, 86).rect(palette.paper, 16)
            + line(f"+{count}", Box(44, 34, 104, 86), 64, palette.ink, "middle")
            + block(the.say(f"cards.{penalty}"), Box(174, 34, 410, 86), 52, ink)
            + "".join(placed(small_card, 315 + 190 * n, 412, 150, 24 * n or -8) for n in spread)
            + Box(34, 704, 562, 142).rect(palette.paper, 16)
            + block(effect, Box(58, 714, 514, 122), 40, palette.ink, "middle")
        )

    def _back(self) -> str:
        if self.design.back is not None:
            box = artwork.CARD.grown(self.bleed)
            return _image(self._pictures.of_back(self.design.back, box), box, crop=True)
        palette = self._palette
        outline = INK if palette.is_uncoloured else ""
        parts = [palette.panel()]
        for row in (0, 1, 2, 6, 7, 8):  # the deck's name lies over the three between
            for column in range(5 - row % 2):
                family = artwork.palette_of(self.design.theme, (3 * row + column) % 8)
                shape = filled(family.shape, family.mascots[0], outline)
                x, y = 91 + 112 * column + 56 * (row % 2), 88 + 88 * row
                parts.append(placed(shape, x, y, 27, 14 - row % 2 * 28))
        rim = f'stroke="{palette.outline or artwork.GOLD}" stroke-width="12"'
        name = block(self.deck.name, Box(88, 342, 454, 196), 72, palette.accent, "middle")
        return "".join(parts) + Box(58, 322, 514, 236).rect(palette.paper, 40, rim) + name


def codes_of(deck: Deck) -> list[str]:
    """The code of every card in the pack, with the penalty cards last."""
    return [card.code for card in deck] + [YELLOW] * deck.yellow + [RED] * deck.red


def _image(address: str, box: Box, crop: bool) -> str:
    fit = "slice" if crop else "meet"
    return f'<image {box.attributes()} preserveAspectRatio="xMidYMid {fit}" href="{address}"/>'


def _flavour_label(deck: Deck, typed: str | None) -> str | None:
    """The info field's label as the deck spells it."""
    if typed is None:
        return None
    labels = {label: label for card in deck for label in card.info}
    if found := named(typed, labels):
        return found[0]
    problem = f"no card has the info field {checks.quote(typed)} to show as flavour text"
    raise CardRulesError(f"{problem}: the deck has {checks.listing(labels) or 'none'}")


# --- A family card

_LEFT, _WIDTH = 34, 562
_TEXT_LEFT, _TEXT_WIDTH = 48, 534
_PICTURE_TOP, _ROWS_BOTTOM = 132, 834
_TALLEST_ROW, _ROOM_FOR_ROWS = 60, 444
_SMALL_TYPE: Final = 25
_MOST_RELATIVES: Final = 8
_ARROW: Final = "M0-68L58 0H22V62H-22V0H-58Z"


def _rows(count: int) -> list[Box]:
    step = min(_TALLEST_ROW, _ROOM_FOR_ROWS / (count or 1))
    top = _ROWS_BOTTOM - count * step
    return [Box(_TEXT_LEFT, top + n * step, _TEXT_WIDTH, 0.9 * step) for n in range(count)]


def _writing_line(box: Box) -> str:
    """It lies on white, since a pencil does not show on a dark row."""
    x, y, width, height = field = box.grown(-3)
    rule = f'<path d="M{x + 6:.1f} {y + 0.85 * height:.1f}h{width - 12:.1f}" {_RULED}/>'
    return field.rect(WHITE, 6) + rule


@attrs.frozen
class FamilyCard:
    """From the top: code and family, picture, name, flavour, info, and a row for each stat.

    Without stats, the rows list the card's family, which is what Quartet needs.
    """

    painter: Painter
    card: Card
    palette: artwork.Palette
    arrows: bool = True

    def drawn(self) -> tuple[str, Box]:
        """The drawing and its window. The picture gets what is left above all the rest."""
        deck, card, palette = self.painter.deck, self.card, self.palette
        relatives = deck.families[card.family]
        count = len(deck.stats) or (len(relatives) if 1 < len(relatives) <= _MOST_RELATIVES else 0)
        rows = _rows(count)
        top = rows[0].y if rows else _ROWS_BOTTOM

        fields = {label: text for label, text in card.info.items() if text.strip()}
        flavour = fields.pop(self.painter.flavour or "", "")
        info = [part for key in fields for part in (" · ", as_words(key), ": ", fields[key])][1:]
        roomy = count <= 7
        height: float = 0 if not info else 58 if roomy and artwork.ems("".join(info)) > 26 else 34
        info_box = Box(_TEXT_LEFT, top - 8 - height, _TEXT_WIDTH, height)
        lines = len(list(artwork.wrap(artwork.paragraph(flavour), _TEXT_WIDTH / _SMALL_TYPE)))
        height = min(lines, 3 if count <= 5 else 2) * (artwork.LEADING * _SMALL_TYPE + 2)
        flavour_box = Box(_TEXT_LEFT + 6, info_box.y - height, _TEXT_WIDTH - 12, height)
        height = 88 if roomy and not flavour else 64
        name_box = flavour_box._replace(y=flavour_box.y - height, height=height)
        picture, window = self._picture(name_box.y - 6)

        saying = block(flavour, flavour_box, _SMALL_TYPE, palette.accent, "middle")
        parts = [
            palette.panel(),
            Box(_LEFT, _PICTURE_TOP + 30, _WIDTH, 846 - _PICTURE_TOP - 30).rect(palette.paper, 16),
            picture,
            self._header(),
            self._super_trump() if card.super_trump else "",
            block(card.name, name_box, 44, palette.ink, "middle"),
            saying and f'<g font-style="italic">{saying}</g>',
            block(info, info_box, _SMALL_TYPE, palette.faint_ink, "middle"),
        ]
        if deck.stats:
            parts += map(self._stat, range(count), rows)
        else:
            parts += map(self._relative, relatives, rows)
        return "".join(parts), window

    def _header(self) -> str:
        card, palette = self.card, self.palette
        family = self.painter.deck.family_names[card.family]
        family = "" if family == card.family else family
        ground, ink = (palette.gold, INK) if card.super_trump else (palette.paper, palette.ink)
        return (
            palette.rect(Box(_LEFT, 34, 124, 86), ground, 16)
            + line(card.code, Box(_LEFT + 10, 34, 104, 86), 64, ink, "middle")
            + block(family, Box(174, 34, 334, 86), 35, palette.on_frame)
            + placed(filled(palette.shape, palette.on_frame), 556, 77, 30)
        )

    def _picture(self, bottom: float) -> tuple[str, Box]:
        """A photo, or else a built-in card's drawing, or else mascots. And the part to show."""
        card, palette = self.card, self.palette
        box = window = Box(_LEFT, _PICTURE_TOP, _WIDTH, bottom - _PICTURE_TOP)
        ground = artwork.sunburst(box, *(palette.golden_sky if card.super_trump else palette.sky))
        rim = palette.outline and palette.rect(box, "none", 0)
        if card.super_trump:  # room for the banner
            box = box._replace(y=box.y + 44, height=box.height - 44)
        picture = self.painter.picture(card, box)
        if not picture and (drawing := drawing_of(card, self.painter.deck, box, palette)):
            picture, window = drawing
        picture = picture or artwork.scene(box, palette, card.number, card.super_trump)
        return ground + picture + rim, window

    def _super_trump(self) -> str:
        gold, banner = self.palette.gold, Box(_LEFT, _PICTURE_TOP, _WIDTH, 44)
        stars = [placed(filled(artwork.STAR, gold), x, 155, 14) for x in (74, 114, 516, 556)]
        text = self.painter.the.say("cards.super_trump")
        label = line(text, Box(145, banner.y, 340, 44), 32, gold, "middle")
        pen = INK if self.palette.is_uncoloured else gold
        rim = artwork.PANEL.rect("none", 26, f'stroke="{pen}" stroke-width="10"')
        return rim + banner.rect(INK) + "".join(stars) + label

    def _stat(self, place: int, row: Box) -> str:
        """The name, the value, the unit in smaller type, and the arrow."""
        the, palette, size = self.painter.the, self.palette, min(0.68 * row.height, 33)
        stat = the.deck.stats[place]
        number = self.card.values[stat.key]
        to_write = number is None and self.painter.design.blank
        before, figure, unit = worded(1 if to_write else number, stat, the.lang)
        value, room = (before, 150) if to_write else (before + figure, 0)
        right = row.x + row.width - (row.height + 6 if self.arrows else 14)
        unit_size = size if artwork.is_symbol(unit.strip()) else 0.7 * size
        unit_width = min(unit_size * artwork.ems(unit.strip()), 130)
        width = min(size * artwork.ems(value), 190 if unit else 260)
        left = right - (width + room + (7 if unit[:1].isspace() else 0) + unit_width)
        # A unit follows its number, which in Arabic or Hebrew is to the left of it.
        leftward = artwork.runs_leftward(unit)
        x, unit_x = (right - width - room, left) if leftward else (left, right - unit_width)
        unit_box = Box(unit_x, row.y + 0.1 * size, unit_width, row.height)
        name_box = Box(row.x + 14, row.y, left - row.x - 28, row.height)

        content = (
            palette.rect(row, palette.row, 0.28 * row.height)
            + block(stat.name, name_box, min(size, 28), palette.ink)
            + line(value, row._replace(x=x, width=width), size, palette.ink, "end")
            + (_writing_line(row._replace(x=x + width, width=room)) if to_write else "")
            + line(unit, unit_box, unit_size, palette.faint_ink, "end")
        )
        if not self.arrows:
            return content
        said = the.say("cards.no_value") if number is None else before + figure + unit
        title = the.say(f"cards.{stat.better}", stat=stat.name, value=said)
        return artwork.group(f'data-stat="{place}"', title, content + self._arrow(stat, row))

    def _arrow(self, stat: Stat, row: Box) -> str:
        """Up is on a full disc and down is on an empty one, so that they differ at a glance."""
        accent, paper, high = self.palette.accent, self.palette.paper, stat.better == "high"
        disc, arrow = (accent, paper) if high else (paper, accent)
        drawing = f'<circle r="100" fill="{disc}" stroke="{accent}" stroke-width="12"/>'
        x, y = row.x + row.width - row.height / 2, row.y + row.height / 2
        return placed(drawing + filled(_ARROW, arrow), x, y, 0.36 * row.height, 0 if high else 180)

    def _relative(self, code: str, row: Box) -> str:
        palette, card = self.palette, self.painter.deck[code]
        is_own = code == self.card.code
        ground, ink = (palette.accent, palette.paper) if is_own else (palette.row, palette.ink)
        return (
            palette.rect(row, ground, 0.28 * row.height)
            + line(card.code, Box(row.x + 14, row.y, 60, row.height), 30, ink)
            + block(card.name, Box(row.x + 84, row.y, row.width - 98, row.height), 28, ink)
        )


# --- A card of the standard pack. The suits are paths, since a font may draw their signs as emoji.

_RUBY: Final = "#d21f2f"
_COURT_COLOURS: Final = {  # by the suit's colour: the robe, the sky and its rays
    _RUBY: (_RUBY, "#ffe3e0", "#fff1ee"),
    INK: ("#2a5db8", "#dbe9ff", "#edf4ff"),
}
_X, _Y = 315, 440  # the middle of the card
_COURT: Final = Box(138, 110, 354, 660)
_INDEX: Final = Box(28, 30, 108, 200)
_JACK, _KING, _ACE = 11, 13, 14

_STEM: Final = "M-6 20Q-8 72-34 94H34Q8 72 6 20Z"
_LEAF: Final = "M{} {}a42 42 0 0 0 0 84a42 42 0 0 0 0-84Z"
_HEART: Final = "M0 92C-34 44-86 10-86-40C-86-98-16-106 0-48C16-106 86-98 86-40C86 10 34 44 0 92Z"
_SPADE: Final = "M0-98C-30-52-84-28-84 20C-84 70-18 78 0 28C18 78 84 70 84 20C84-28 30-52 0-98Z"
_CLUB: Final = "".join(_LEAF.format(*top) for top in ((0, -94), (-48, -22), (48, -22), (0, -50)))
_SUITS: Final = {
    "C": (INK, _CLUB + _STEM),
    "D": (_RUBY, "M0-98Q32-44 74 0Q32 44 0 98Q-32 44-74 0Q-32-44 0-98Z"),
    "H": (_RUBY, _HEART),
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

# A shape and its colour for the jack, the queen and the king.
_HAIR: Final = (
    ("M-86 50Q-104-84 0-84Q104-84 86 50Z", "#a5622d"),
    ("M-84 112Q-132 96-100 30Q-104-86 0-86Q104-86 100 30Q132 96 84 112Z", "#f0913a"),
    ("M-84 56Q-112 30-88-10Q-92-80 0-80Q92-80 88-10Q112 30 84 56Z", "#e9e9f2"),
)
_HATS: Final = (
    ("M20-92Q50-156 116-140Q104-92 44-80ZM-76-44Q-124-104-20-112Q108-116 76-44Z", "#2f9e57"),
    ("M-56-50L-74-112Q-40-82-28-100L0-138L28-100Q40-82 74-112L56-50Q0-66-56-50Z", artwork.GOLD),
    ("M-72-44L-88-130L-42-94L0-142L42-94L88-130L72-44Z", artwork.GOLD),
)
_BEARD: Final = ("M-72 14Q-74 96 0 130Q74 96 72 14Q44 58 0 52Q-44 58-72 14Z", "#e9e9f2")


def _playing_card(card: Card, painter: Painter) -> str:
    """The rank and the suit in two corners, and between them pips or a court figure."""
    rank, (colour, shape) = int(card.family), _SUITS[card.code[-1]]
    suit = filled(shape, colour)
    index = str(rank) if rank < _JACK else painter.the.say("cards.indices").split()[rank - _JACK]
    if rank == _ACE:
        middle = placed(suit, _X, _Y, 165)
    elif rank >= _JACK:
        middle = _court(rank, shape, colour)
    else:
        middle = _pips(rank, suit)
    corners = _corner(index, suit, colour, -1) + _corner(index, suit, colour, 1)
    face = artwork.PANEL.rect(WHITE, 26) + (painter.picture(card, _COURT) or middle) + corners
    # Its one stat is its rank, so the whole face is that stat's row.
    return artwork.group('data-stat="0"', card.name, face)


def _corner(index: str, suit: str, colour: str, side: int) -> str:
    """The top left corner for a side of -1, and the bottom right, upside down, for 1."""
    x, y, turn = _X + 233 * side, _Y + 354 * side, 180 if side > 0 else 0
    letter = line(index, Box(-44, -44, 88, 88), 88, colour, "middle")
    return placed(letter, x, y, 100, turn) + placed(suit, x, y - 92 * side, 34, turn)


def _pips(rank: int, suit: str) -> str:
    sides, middle = _PIPS[rank]
    places = [(x, y) for x in (-1, 1) for y in sides] + [(0, y) for y in middle]
    return "".join(placed(suit, _X + 116 * x, _Y + 262 * y, 60, 180 * (y > 0)) for x, y in places)


def _court(rank: int, suit: str, colour: str) -> str:
    """A figure from the waist up, twice, so that the card has no wrong way up."""
    robe, sky, ray = _COURT_COLOURS[colour]
    path, place = '<path d="{}" fill="{}"/>'.format, rank - _JACK
    hair, hat, mood = path(*_HAIR[place]), path(*_HATS[place]), (2, 3, 1)[place]
    beard = path(*_BEARD) if rank == _KING else ""
    person = (
        f'<g stroke="{INK}" stroke-width="6" stroke-linejoin="round">{hair}'
        f'<path d="M-160 176Q-160 76-50 66H50Q160 76 160 176Z" fill="{robe}"/>'
        f'<path d="M-74 70L0 176L74 70Z" fill="{artwork.GOLD}"/>'
        f'<circle r="72" fill="#ffdcb8"/>{beard}{hat}</g>'
        + placed(artwork.expression(mood), 0, 2, 92)
        + "".join(placed(filled(suit, WHITE), x, 136, 26) for x in (-98, 98))
    )
    return (
        artwork.sunburst(_COURT, sky, ray)
        + placed(person, _X, _Y - 176, 100)
        + placed(person, _X, _Y + 176, 100, 180)
        + _COURT.rect("none", 4, f'stroke="{colour}" stroke-width="6"')
    )


# --- Cards to read: the rules, and the credit for a deck's facts

_TEXT: Final = Box(78, 148, 504, 686)
_SIZES: Final = range(30, 22, -1)  # the last is 6.5 points
_GAP: Final = 0.45  # between paragraphs, in lines


def _text_cards(
    heading: str, deck_name: str, paragraphs: Sequence[str], palette: artwork.Palette
) -> Iterator[str]:
    """The text whole: on one card in the largest type that fits, or else on several."""
    frame = (
        palette.panel()
        + palette.rect(Box(34, 132, 562, 714), palette.paper, 16)
        + block(heading, Box(52, 34, 526, 56), 44, palette.on_frame)
        + block(deck_name, Box(52, 88, 450, 36), 26, palette.on_frame)
    )
    for size in _SIZES:
        if len(pages := _pages(paragraphs, size, palette)) == 1:
            break
    for number, page in enumerate(pages, 1):
        place = f"{number}/{len(pages)}" if len(pages) > 1 else ""
        yield frame + line(place, Box(510, 88, 68, 36), 26, palette.on_frame, "end") + page


def _pages(paragraphs: Sequence[str], size: int, palette: artwork.Palette) -> list[str]:
    pages, used, step = [""], 0.0, artwork.LEADING * size
    for paragraph in map(artwork.paragraph, paragraphs):
        lines = list(artwork.wrap(paragraph, 1.06 * _TEXT.width / size))
        leftward = artwork.runs_leftward(paragraph)
        left, x = (_TEXT_LEFT, 573) if leftward else (_TEXT.x, 57)
        side: artwork.Anchor = "end" if leftward else "start"
        for place, text in enumerate(lines):
            # A paragraph that would not fit begins a card, and only a very long one is split.
            if used and used + step * (1 if place else len(lines)) > _TEXT.height:
                pages.append("")
                used = 0
            box = Box(left, _TEXT.y + used, _TEXT.width, step)
            if not place:
                pages[-1] += placed(filled(palette.shape, palette.accent), x, box.y + step / 2, 10)
            pages[-1] += artwork.wrapped_line(text, box, size, palette.ink, side)
            used += step
        used += _GAP * step
    return pages
