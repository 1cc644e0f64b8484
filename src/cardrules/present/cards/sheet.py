"""A whole deck as one HTML file to print and cut up."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal, TypeVar

from cardrules.core import checks
from cardrules.core.codes import RED, YELLOW
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.present.arguments import check_deck
from cardrules.present.cards.artwork import INK
from cardrules.present.cards.faces import PANEL
from cardrules.present.cards.lettering import FONT, Box, block, markup, stack, wrap
from cardrules.present.cards.pictures import Folder, picture_folder
from cardrules.present.cards.svg import HEIGHT, WIDTH, drawing
from cardrules.present.words.language import Language, language

T = TypeVar("T")

_PAPERS: Final = {"A4": (2100, 2970), "Letter": (2159, 2794)}  # in tenths of a millimetre
_ACROSS = _DOWN = 3
_MARK: Final = 50
_CREDIT_SIZE, _CREDIT_LINES = 24, 22


def print_sheet(
    deck: Deck,
    *,
    images: Folder | None = None,
    lang: str = "en",
    paper: Literal["A4", "Letter"] = "A4",
    backs: bool = False,
) -> str:
    """Lay a deck out for printing: nine cards of 63 × 88 mm to a page, with cut marks.

    The family cards come first, then the penalty cards, and then a card that credits `deck.source`.

    Args:
        deck: The deck to print.
        images: The folder of pictures, as for [`card_svg`][cardrules.present.card_svg].
        lang: The language of numbers and labels.
        paper: The size of the pages.
        backs: Whether a page of backs follows each page, for printing on both sides with a flip on
            the long edge.

    Returns:
        An HTML document that needs no other file. Save it as UTF-8.

    Raises:
        CardRulesError: There is no such folder, language or paper.

    Warns:
        DeckWarning: A picture cannot be used, so its card is drawn without it.
    """
    check_deck(deck)
    folder, words = picture_folder(images), language(lang)
    width, height = _PAPERS[checks.one_of(paper, "paper", tuple(_PAPERS), CardRulesError)]
    checks.one_of(backs, "backs", (True, False), CardRulesError)

    fronts = []
    for code in [card.code for card in deck] + [YELLOW] * deck.yellow + [RED] * deck.red:
        fronts.append(drawing(deck, code, folder, words))
    back, playing_cards = drawing(deck, None, None, words), len(fronts)
    fronts += _credits(deck, words)

    pages = []
    for places in _groups(range(len(fronts)), _ACROSS * _DOWN):
        pages.append(_page([fronts[n] for n in places], width, height, reverse=False))
        if backs:  # a credit gets none, so that it cannot be dealt by mistake
            reverses = [back for n in places if n < playing_cards]
            pages.append(_page(reverses, width, height, reverse=True))

    advice = words.say("sheet.advice", paper=paper)
    if backs:
        advice += " " + words.say("sheet.advice_for_backs")
    body = "\n".join(pages)
    return f"""<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<title>{markup(deck.name)}</title>
<style>
@page {{ size: {paper}; margin: 0 }}
body {{ margin: 0 }}
svg {{ display: block }}
/* A little shorter than the paper, so that rounding cannot spill onto a blank page. */
section {{ width: {width / 10:g}mm; height: {height / 10 - 1:g}mm; overflow: hidden }}
section + section {{ break-before: page }}
@media screen {{
  body {{ background: #e6e5ee; font: 16px sans-serif; text-align: center }}
  section {{ margin: 8mm auto; background: white; box-shadow: 0 1px 6px #0004 }}
}}
@media print {{ p {{ display: none }} }}
</style>
</head>
<body>
<p>{markup(advice)}</p>
{body}
</body>
</html>
"""


def _groups(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _credits(deck: Deck, words: Language) -> Iterator[tuple[str, str]]:
    """The source, whole, on cards of its own: the margins of Letter paper have no room for it."""
    box, title = Box(56, 200, 518, 630), words.say("sheet.source")
    heading = (
        PANEL.rect("none", 26, f'stroke="{INK}" stroke-width="3"')
        + block(deck.name, Box(box.x, 46, box.width, 100), 44, INK)
        + block(title, Box(box.x, 146, box.width, 44), 30, INK)
    )
    for lines in _groups(list(wrap(deck.source or "", box.width / _CREDIT_SIZE)), _CREDIT_LINES):
        padded = [*lines, *[""] * (_CREDIT_LINES - len(lines))]
        yield title, heading + stack(padded, box, _CREDIT_SIZE, INK)


def _page(cards: list[tuple[str, str]], width: int, height: int, *, reverse: bool) -> str:
    """One SVG for the page, since a browser would round each card's own box to whole pixels."""
    left, top = (width - _ACROSS * WIDTH) / 2, (height - _DOWN * HEIGHT) / 2
    parts = [] if reverse else [_cut_marks(left, top)]
    for place, (title, body) in enumerate(cards):
        row, column = divmod(place, _ACROSS)
        x = left + WIDTH * (_ACROSS - 1 - column if reverse else column)
        moved = f'transform="translate({x:g} {top + HEIGHT * row:g})"'
        parts.append(f"<g {moved}><title>{markup(title)}</title>{body}</g>")
    size = f'width="{width / 10:g}mm" height="{height / 10:g}mm" viewBox="0 0 {width} {height}"'
    return f"<section><svg {size} {FONT}>{''.join(parts)}</svg></section>"


def _cut_marks(left: float, top: float) -> str:
    """A cross at each corner of a card. Those at the edge reach out into the margin."""
    marks = []
    for row in range(_DOWN + 1):
        for column in range(_ACROSS + 1):
            x, y = left + column * WIDTH, top + row * HEIGHT
            west, east = (_MARK if column == edge else 16 for edge in (0, _ACROSS))
            north, south = (_MARK if row == edge else 16 for edge in (0, _DOWN))
            marks.append(f"M{x - west:g} {y:g}H{x + east:g}M{x:g} {y - north:g}V{y + south:g}")
    return f'<path d="{"".join(marks)}" fill="none" stroke="#000" stroke-width="1.5"/>'
