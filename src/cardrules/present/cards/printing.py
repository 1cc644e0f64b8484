"""Cards on pages, with cut marks and backs. Each page is one SVG, in tenths of a millimetre."""

import io
import json
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from html import unescape
from importlib import import_module
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.cards.artwork import FONT, WHITE, Box, Design, markup, tenths
from cardrules.present.cards.painter import CARD, Drawing, Painter, framed
from cardrules.present.cards.pictures import Folder, Pictures, picture_folder, warn

if TYPE_CHECKING:
    import typst


# --- Cards on pages, with cut marks and backs. Each page is one SVG, in tenths of a millimetre.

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


# --- A whole deck as one HTML file to print and cut up.


def print_sheet(
    deck: Deck,
    *,
    images: Folder | None = None,
    lang: str = "en",
    paper: Literal["A4", "Letter"] = "A4",
    backs: bool = False,
    design: Design | None = None,
    shift: Sequence[float] = (0, 0),
    rules: Iterable[Hashable] = (),
) -> str:
    """Lay a deck out for printing: nine cards of 63 × 88 mm to a page, with cut marks.

    The family cards come first, then the penalty cards, the rules cards, and a card that credits
    `deck.source`. With bleed, fewer cards may fit on a page.

    Args:
        deck: The deck to print.
        images: The folder of pictures, as for [`card_svg`][cardrules.present.card_svg].
        lang: The language of numbers, labels and rules.
        paper: The size of the pages.
        backs: Whether a page of backs follows each page, for printing on both sides with a flip on
            the long edge.
        design: The theme, and other choices of how the cards look.
        shift: How many millimetres to move the backs right and down, from -5 to 5.
        rules: The house rules of each game that gets a rules card, such as `[trumps.Rules()]`.

    Returns:
        An HTML document that needs no other file. Save it as UTF-8.

    Raises:
        CardRulesError: There is no such folder, language or paper, or another argument is wrong.

    Warns:
        DeckWarning: A picture cannot be used, so its card is drawn without it.
    """
    painter = Painter(deck, Pictures(picture_folder(images)), lang, design)
    layout, words = Layout(painter, paper), painter.words
    pages = [f"<section>{page}</section>" for page in layout.pages(backs, shift, rules)]
    width, height = layout.width, layout.height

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


# --- PDF and PNG files, which Typst renders from our SVG. They need the extra `print`.

_FONTS: Final = ("figbo", "figbi")  # FiraGO Bold and Bold Italic, as pymupdf-fonts calls them
_SMALLEST_TYPE, _LOWEST_PICTURE = 14.0, 120  # in tenths of a millimetre

# A page for each SVG, of that SVG's size. A deck's text comes in as data, and never as Typst code.
_DOCUMENT: Final = b"""
#set document(title: sys.inputs.title, date: none)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#for svg in json(bytes(sys.inputs.pages)) {
  let side(name) = float(svg.match(regex(name + "=.([0-9.]+)mm")).captures.first()) * 1mm
  page(image(bytes(svg), format: "svg", width: side("width"), height: side("height")))
}
"""


def print_pdf(
    deck: Deck,
    *,
    images: Folder | None = None,
    lang: str = "en",
    paper: Paper = "A4",
    backs: bool = False,
    design: Design | None = None,
    shift: Sequence[float] = (0, 0),
    rules: Iterable[Hashable] = (),
) -> bytes:
    """The pages of [`print_sheet`][cardrules.present.print_sheet] as a PDF, by the same arguments.

    Raises:
        CardRulesError: The extra `print` is not installed, or an argument cannot be used.

    Warns:
        DeckWarning: A picture cannot be used, a card is too full, or no font has some letter.
    """
    _check_extra("a PDF")
    painter = Painter(deck, Pictures(picture_folder(images)), lang, design)
    (pdf,) = _rendered(Layout(painter, paper).pages(backs, shift, rules), deck.name, "pdf")
    _warn_of_crowding(painter)
    return pdf


def card_pngs(
    deck: Deck,
    *,
    images: Folder | None = None,
    lang: str = "en",
    design: Design | None = None,
    rules: Iterable[Hashable] = (),
    dpi: int = 300,
) -> dict[str, bytes]:
    """A PNG of each card, for a print shop, a slide or a game on a screen.

    The other arguments are those of [`print_sheet`][cardrules.present.print_sheet].

    Args:
        deck: The deck to draw.
        dpi: Pixels to the inch, from 30 to 1200. At 300 a card has 744 × 1039, without bleed.

    Returns:
        Each file's content by a name: the card's code, then `"yellow"` and `"red"` if the deck has
            them, `"back"`, and `"rules-1"`, `"source-1"` and so on.

    Raises:
        CardRulesError: The extra `print` is not installed, or an argument cannot be used.

    Warns:
        DeckWarning: A picture cannot be used, a card is too full, or no font has some letter.
    """
    _check_extra("PNG files")
    dpi = checks.integer(dpi, "dpi", 30, 1200, CardRulesError)
    painter = Painter(deck, Pictures(picture_folder(images), dpi), lang, design)
    others = [painter.card(None), *painter.cards_to_read(rules)]
    svgs = {
        drawing.name: framed(drawing, painter.border, painter.bleed)
        for drawing in painter.cards_to_play + others
    }
    pngs = _rendered(list(svgs.values()), deck.name, "png", dpi)
    _warn_of_crowding(painter)
    return {name: _labelled(png, dpi) for name, png in zip(svgs, pngs, strict=True)}


def _check_extra(wanted: str) -> None:
    try:
        for module in ("PIL.Image", "pymupdf_fonts", "typst"):
            import_module(module)
    except ImportError as error:
        problem = f"to write {wanted}, install cardrules with its 'print' extra"
        raise CardRulesError(f"{problem}. An HTML sheet without photos needs no extra") from error


def _warn_of_crowding(painter: Painter) -> None:
    hard_to_read, slivers = [], []
    for card, drawing in zip(painter.deck, painter.cards_to_play, strict=False):
        sizes = map(float, re.findall(r'<text [^>]*font-size="([^"]*)"', drawing.body))
        is_cut = "…</text>" in drawing.body and "…" not in "".join([card.name, *card.info.values()])
        if is_cut or min(sizes, default=_SMALLEST_TYPE) < _SMALLEST_TYPE:
            hard_to_read.append(card.code)
        picture = re.search(r'<image [^>]*?height="([^"]*)"', drawing.body)
        if picture and float(picture[1]) < _LOWEST_PICTURE:
            slivers.append(card.code)
    if hard_to_read:
        cure = "shorten the longest names, units and info, or leave some columns out"
        warn(f"text is cut short or under 4 points on {checks.listing(hard_to_read, 8)}: {cure}")
    if slivers:
        cure = "leave out some stats or info"
        warn(f"the picture is under 12 mm high on {checks.listing(slivers, 8)}: {cure}")


def _rendered(
    svgs: list[str], title: str, form: Literal["pdf", "png"], dpi: int | None = None
) -> list[bytes]:
    import pymupdf_fonts
    import typst

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Typst takes fonts as files
        for name in _FONTS:
            Path(folder, f"{name}.ttf").write_bytes(pymupdf_fonts.myfont(name))
        compiler = typst.Compiler(root=folder, font_paths=[folder])
        if missing := _letters_without_a_font(svgs, compiler):
            warn(
                f"no font on this computer has {checks.listing(missing, 8)}, so the cards show "
                f"empty boxes there: install a font that has them, such as one of the Noto family"
            )
        inputs = {"title": clean_text(title), "pages": json.dumps(svgs, ensure_ascii=False)}
        files = compiler.compile(_DOCUMENT, format=form, ppi=dpi, sys_inputs=inputs)
    assert files is not None
    return files if isinstance(files, list) else [files]


def _letters_without_a_font(svgs: list[str], compiler: "typst.Compiler") -> list[str]:
    """Typst draws a box for such a letter in silence, but refuses to when it writes PDF/A."""
    import typst

    def is_missing(letter: str) -> bool:
        probe = b'#set document(date: datetime.today())\n#text(font: "FiraGO", sys.inputs.letter)'
        try:
            compiler.compile(probe, sys_inputs={"letter": letter}, pdf_standards="a-2b")
        except typst.TypstError as error:
            return "could not be displayed" in error.message
        return False

    text = unescape("".join(part for svg in svgs for part in re.findall(">([^<]*)</text>", svg)))
    visible = (letter for letter in set(text) if unicodedata.category(letter)[0] in "LNPS")
    return sorted(letter for letter in visible if not letter.isascii() and is_missing(letter))


def _labelled(png: bytes, dpi: int) -> bytes:
    """With its resolution, so that it prints at its true size, and with the name of its maker."""
    from PIL import Image, PngImagePlugin

    notes, file = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Software", "cardrules")
    Image.open(io.BytesIO(png)).save(file, "PNG", dpi=(dpi, dpi), pnginfo=notes)
    return file.getvalue()
