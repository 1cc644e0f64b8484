"""Cards that are read and not played: the rules, and the credit for a deck's facts."""

from collections.abc import Iterator, Sequence
from typing import Final

from cardrules.present.cards.artwork import filled, placed
from cardrules.present.cards.lettering import LEADING, Box, block, line, wrap
from cardrules.present.cards.themes import Palette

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
