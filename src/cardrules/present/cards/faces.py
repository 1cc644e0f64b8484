"""The face of a family card, from the top: code and family, picture, name, info and stats."""

from collections.abc import Mapping
from typing import Final

from cardrules.core.card import Card, Stat
from cardrules.core.deck import Deck
from cardrules.present.cards import artwork
from cardrules.present.cards.artwork import GOLD, INK, WHITE, Look, filled, placed
from cardrules.present.cards.lettering import Box, block, ems, line, markup
from cardrules.present.words.language import UNSPACED_UNITS, Language

PANEL: Final = Box(22, 22, 586, 836)  # inside a white border, which forgives a crooked cut
_LEFT, _WIDTH = 34, 562
_TEXT_LEFT, _TEXT_WIDTH = 48, 534
_PICTURE_TOP, _ROWS_BOTTOM = 132, 834
_TALLEST_ROW, _ROOM_FOR_ROWS = 60, 444
_MOST_RELATIVES: Final = 8
_GREY: Final = "#55536b"
_ARROW: Final = "M0-68L58 0H22V62H-22V0H-58Z"


def face(
    deck: Deck, card: Card, look: Look, picture: str | None, words: Language, *, arrows: bool = True
) -> str:
    """Without stats, the rows list the card's family, which is what Quartet needs."""
    relatives = deck.families[card.family]
    count = len(deck.stats) or (len(relatives) if 1 < len(relatives) <= _MOST_RELATIVES else 0)
    step = min(_TALLEST_ROW, _ROOM_FOR_ROWS / (count or 1))
    top = _ROWS_BOTTOM - count * step
    rows = [Box(_TEXT_LEFT, top + n * step, _TEXT_WIDTH, 0.9 * step) for n in range(count)]

    info = _info(card.info)
    roomy = count <= 7
    height = 0 if not info else 58 if roomy and ems(info) > 26 else 34
    info_box = Box(_TEXT_LEFT, top - 8 - height, _TEXT_WIDTH, height)
    height = 88 if roomy else 64
    name_box = Box(_TEXT_LEFT + 6, info_box.y - height, _TEXT_WIDTH - 12, height)
    window = Box(_LEFT, _PICTURE_TOP, _WIDTH, name_box.y - _PICTURE_TOP - 6)

    parts = [
        PANEL.rect(look.colour, 26),
        Box(_LEFT, _PICTURE_TOP + 30, _WIDTH, 846 - _PICTURE_TOP - 30).rect(WHITE, 16),
        _window(window, card, look, picture),
        _header(card, deck.family_names[card.family], look),
        _super_trump(words) if card.super_trump else "",
        block(card.name, name_box, 44, INK, "middle"),
        block(info, info_box, 25, _GREY, "middle"),
    ]
    if deck.stats:
        for place, (stat, row) in enumerate(zip(deck.stats, rows, strict=True)):
            content = _stat(stat, card.values[stat.key], row, look, words, arrows)
            parts.append(f'<g data-stat="{place}">{content}</g>')
    else:
        for code, row in zip(relatives, rows, strict=False):
            parts.append(_relative(deck[code], row, look, own=code == card.code))
    return "".join(parts)


def _info(info: Mapping[str, str]) -> str:
    return " · ".join(f"{label}: {text}" for label, text in info.items() if text.strip())


def _header(card: Card, family: str, look: Look) -> str:
    return (
        Box(_LEFT, 34, 124, 86).rect(GOLD if card.super_trump else WHITE, 16)
        + line(card.code, Box(_LEFT + 10, 34, 104, 86), 64, INK, "middle")
        + block("" if family == card.family else family, Box(174, 34, 334, 86), 35, WHITE)
        + placed(filled(look.shape, WHITE), 556, 77, 30)
    )


def _window(box: Box, card: Card, look: Look, picture: str | None) -> str:
    shades = ("#ffe27a", "#fff1b8") if card.super_trump else (look.tint(0.26), look.tint(0.15))
    ground = artwork.sunburst(box, *shades)
    if card.super_trump:  # room for the banner
        box = box._replace(y=box.y + 44, height=box.height - 44)
    if picture is None:
        return ground + artwork.scene(box, look, card.number, crowned=card.super_trump)
    size = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
    return f'{ground}<image {size} href="{picture}"/>'


def _super_trump(words: Language) -> str:
    banner = Box(_LEFT, _PICTURE_TOP, _WIDTH, 44)
    stars = [placed(filled(artwork.STAR, GOLD), x, 155, 14) for x in (74, 114, 516, 556)]
    label = line(words.say("cards.super_trump"), Box(145, banner.y, 340, 44), 32, GOLD, "middle")
    rim = PANEL.rect("none", 26, f'stroke="{GOLD}" stroke-width="10"')
    return rim + banner.rect(INK) + "".join(stars) + label


def _stat(
    stat: Stat, value: float | None, row: Box, look: Look, words: Language, arrow: bool
) -> str:
    """The name, the number, the unit in smaller type, and the arrow."""
    size = min(0.68 * row.height, 33)
    number, unit = words.number(value), "" if value is None else stat.unit
    right = row.x + row.width - (row.height + 6 if arrow else 14)
    unit_width = min(0.7 * size * ems(unit), 130)
    unit_box = Box(right - unit_width, row.y + 0.1 * size, unit_width, row.height)
    width = min(size * ems(number), 190)
    gap = 0 if not unit or unit in UNSPACED_UNITS else 7
    number_box = Box(unit_box.x - width - gap, row.y, width, row.height)
    name_box = Box(row.x + 14, row.y, number_box.x - row.x - 28, row.height)

    parts = [
        row.rect(look.tint(0.12), 0.28 * row.height),
        block(stat.name, name_box, min(size, 28), INK),
        line(number, number_box, size, INK, "end"),
        line(unit, unit_box, 0.7 * size, _GREY, "end"),
    ]
    if arrow:
        said = words.say("cards.no_value") if value is None else words.value(value, unit)
        title = words.say(f"cards.{stat.better}", stat=stat.name, value=said)
        parts = [f"<title>{markup(title)}</title>", *parts, _arrow(stat, row, look)]
    return "".join(parts)


def _arrow(stat: Stat, row: Box, look: Look) -> str:
    """Up is white on a full disc and down is on an empty one, so that they differ at a glance."""
    high = stat.better == "high"
    disc, arrow = (look.colour, WHITE) if high else (WHITE, look.colour)
    drawing = f'<circle r="100" fill="{disc}" stroke="{look.colour}" stroke-width="12"/>'
    x, y = row.x + row.width - row.height / 2, row.y + row.height / 2
    return placed(drawing + filled(_ARROW, arrow), x, y, 0.36 * row.height, 0 if high else 180)


def _relative(card: Card, row: Box, look: Look, *, own: bool) -> str:
    ground, ink = (look.colour, WHITE) if own else (look.tint(0.12), INK)
    return (
        row.rect(ground, 0.28 * row.height)
        + line(card.code, Box(row.x + 14, row.y, 60, row.height), 30, ink)
        + block(card.name, Box(row.x + 84, row.y, row.width - 98, row.height), 28, ink)
    )
