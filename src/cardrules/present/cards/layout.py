"""Cards on pages, with cut marks and backs. Each page is one SVG, in tenths of a millimetre."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import Final, Literal, TypeAlias

from cardrules.core import checks
from cardrules.core.errors import CardRulesError
from cardrules.present.cards.artwork import WHITE
from cardrules.present.cards.design import tenths
from cardrules.present.cards.lettering import FONT, Box, markup
from cardrules.present.cards.painter import CARD, Drawing, Painter

Paper: TypeAlias = Literal["A4", "Letter"]

_PAPERS: Final = {"A4": (2100, 2970), "Letter": (2159, 2794)}
_MARGIN: Final = 40  # that an office printer leaves blank
_LONG_MARK, _SHORT_MARK = 50, 16


class Layout:
    """As many cards as fit on the paper, in its middle, so that a page's back mirrors its front."""

    def __init__(self, painter: Painter, paper: Paper) -> None:
        self._painter, self._cell = painter, CARD.grown(painter.bleed)
        self.width, self.height = _PAPERS[
            checks.one_of(paper, "paper", tuple(_PAPERS), CardRulesError)
        ]
        self._lefts = _starts(self.width, self._cell.width, painter.bleed)
        self._tops = _starts(self.height, self._cell.height, painter.bleed)

    def pages(self, backs: bool, shift: Sequence[float], rules: Iterable[Hashable]) -> list[str]:
        checks.one_of(backs, "backs", (True, False), CardRulesError)
        right, down = _checked_shift(shift, backs)
        to_read = self._painter.cards_to_read(rules)
        back = self._painter.card(None) if backs else None
        to_play = self._painter.cards_to_play

        places = [(x, y) for y in self._tops for x in self._lefts]
        behind = [(self.width - CARD.width - x + right, y + down) for x, y in places]
        fronts, pages = to_play + to_read, []
        for start in range(0, len(fronts), len(places)):
            end = start + len(places)
            pages.append(self._page(fronts[start:end], places, self._cut_marks()))
            if back:  # a card to read gets none, so that it cannot be dealt by mistake
                copies = self._copies(back, len(to_play[start:end]), f"back-{len(pages)}")
                pages.append(self._page(copies, behind, ""))
        return pages

    def _copies(self, back: Drawing, count: int, name: str) -> list[Drawing]:
        """A picture is large, so a page holds it once and refers to it."""
        if self._painter.design.back is None:
            return [back] * count
        bodies = [f'<g id="{name}">{back.body}</g>'] + [f'<use href="#{name}"/>'] * (count - 1)
        return [back._replace(body=body) for body in bodies[:count]]

    def _page(self, cards: list[Drawing], places: list[tuple[float, float]], marks: str) -> str:
        """One SVG for the page, since a browser would round each card's own box to whole pixels."""
        borders, bodies = [], []
        for card, (x, y) in zip(cards, places, strict=False):
            if self._painter.border != WHITE:
                cell = Box(x, y, CARD.width, CARD.height).grown(self._painter.bleed)
                borders.append(cell.rect(self._painter.border))
            title = f"<title>{markup(card.title)}</title>"
            bodies.append(f'<g transform="translate({x:g} {y:g})">{title}{card.body}</g>')
        size = f'width="{self.width / 10:g}mm" height="{self.height / 10:g}mm"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} '
            f'{self.height}" {FONT}>{"".join(borders)}{marks}{"".join(bodies)}</svg>'
        )

    def _cut_marks(self) -> str:
        """A cross at each corner of a card."""
        across = _cuts(self._lefts, CARD.width, self._painter.bleed)
        down = _cuts(self._tops, CARD.height, self._painter.bleed)
        marks = "".join(
            f"M{x - west:g} {y:g}H{x + east:g}M{x:g} {y - north:g}V{y + south:g}"
            for (y, north, south), (x, west, east) in product(down, across)
        )
        colour = "#000" if self._painter.border == WHITE else "#888"
        return f'<path d="{marks}" fill="none" stroke="{colour}" stroke-width="1.5"/>'


def _starts(paper: float, cell: float, bleed: float) -> list[float]:
    """Where each card begins, along one side of the paper."""
    count = int((paper - 2 * _MARGIN) // cell)
    return [(paper - count * cell) / 2 + bleed + n * cell for n in range(count)]


def _cuts(starts: list[float], card: float, bleed: float) -> list[tuple[float, float, float]]:
    """Each cut along one side of the paper, and how far its marks reach before and after it.

    The outer ones reach into the margin. With bleed, the others stay in it and off the cards.
    """
    if bleed:
        cuts = [cut for at in starts for cut in ((at, bleed, 0.0), (at + card, 0.0, bleed))]
    else:
        cuts = [(at, _SHORT_MARK, _SHORT_MARK) for at in [*starts, starts[-1] + card]]
    (first, _, after), *inner, (last, before, _) = cuts
    return [(first, bleed + _LONG_MARK, after), *inner, (last, before, bleed + _LONG_MARK)]


def _checked_shift(shift: Sequence[float], backs: bool) -> tuple[float, float]:
    lengths = checks.sequence(shift, "shift", CardRulesError)
    if len(lengths) != 2:
        raise CardRulesError(
            f"shift must be two lengths, right and down, not {checks.quote(shift)}"
        )
    right, down = (tenths(length, "a shift", -5, 5) for length in lengths)
    if (right or down) and not backs:
        raise CardRulesError("shift moves the backs, so it needs backs=True")
    return right, down
