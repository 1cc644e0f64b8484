"""The face of a family card, from the top: code and family, picture, name, info and stats."""

from collections.abc import Callable
from typing import Final, TypeAlias

import attrs

from cardrules.core.card import Card, Stat
from cardrules.core.deck import Deck
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import INK, filled, placed
from cardrules.present.cards.lettering import LEADING, Box, block, ems, line, markup, wrap
from cardrules.present.cards.themes import PANEL, Palette
from cardrules.present.words.language import Language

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
