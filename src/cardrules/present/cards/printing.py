"""A whole deck to print: as an HTML sheet, as a PDF, or as a PNG file for each card."""

import cmath
import io
import json
import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Sequence
from html import unescape
from importlib import import_module
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final, Literal, TypeAlias
from xml.etree import ElementTree

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.cards.artwork import ANCHORS, CARD, WHITE, Box, Design, group, markup, svg
from cardrules.present.cards.painter import Drawing, Painter
from cardrules.present.cards.pictures import Folder, Pictures, warn

if TYPE_CHECKING:
    import typst

Paper: TypeAlias = Literal["A4", "Letter"]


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
    painter = Painter(deck, Pictures(images), lang, design)
    pages = _pages(painter, paper, backs, shift, rules)
    body = "\n".join(f"<section>{page}</section>" for page in pages)
    width, height = _PAPERS[paper]
    advice = painter.the.say("sheet.advice", paper=paper)
    if backs:
        advice += " " + painter.the.say("sheet.advice_for_backs")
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
<p dir="auto">{markup(advice)}</p>
{body}
</body>
</html>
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
    painter = Painter(deck, Pictures(images), lang, design)
    return _rendered(painter, [*_pages(painter, paper, backs, shift, rules)], "pdf")[0]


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
    painter = Painter(deck, Pictures(images, dpi), lang, design)
    cards = [*painter.cards_to_play, painter.card(None), *painter.cards_to_read(rules)]
    svgs = {card.name: card.svg(painter.border, painter.bleed) for card in cards}
    pngs = _rendered(painter, list(svgs.values()), "png", dpi)
    return {name: _labelled(png, dpi) for name, png in zip(svgs, pngs, strict=True)}


# --- Cards on pages. Each page is one SVG, since a browser would round each card's own to pixels.

_PAPERS: Final = {"A4": (2100, 2970), "Letter": (2159, 2794)}
_MARGIN: Final = 40  # that an office printer leaves blank
_LONG_MARK, _SHORT_MARK = 50, 16


def _pages(
    painter: Painter, paper: Paper, backs: bool, shift: Sequence[float], rules: Iterable[Hashable]
) -> Iterator[str]:
    """As many cards as fit are centred on each page, so that its back mirrors its front."""
    width, height = _PAPERS[checks.one_of(paper, "paper", tuple(_PAPERS), CardRulesError)]
    checks.one_of(backs, "backs", (True, False), CardRulesError)
    if len(shift) != 2 or not all(-5 <= length <= 5 for length in shift):
        wanted = "two lengths, right and down, from -5 to 5 millimetres"
        raise CardRulesError(f"shift must be {wanted}, not {checks.quote(shift)}")
    if any(shift) and not backs:
        raise CardRulesError("shift moves the backs, so it needs backs=True")
    lefts = _starts(width, CARD.width, painter.bleed)
    tops = _starts(height, CARD.height, painter.bleed)
    places = [CARD._replace(x=x, y=y) for y in tops for x in lefts]
    right, down = 10 * shift[0], 10 * shift[1]
    behind = [CARD._replace(x=width - x - CARD.width + right, y=y + down) for x, y, *_ in places]

    back = painter.card(None) if backs else None
    fronts = painter.cards_to_play + painter.cards_to_read(rules)
    for start in range(0, len(fronts), len(places)):
        end = start + len(places)
        cards = list(zip(fronts[start:end], places, strict=False))
        yield _page(painter, paper, cards, _cut_marks(painter, places[: len(cards)]))
        if back:  # a picture is large, so a page holds the back only once
            copy = back._replace(body=f'<use href="#back-{start}"/>')
            # A card to read gets no back, so that it cannot be dealt by mistake.
            cards = [(copy, box) for box in behind[: len(painter.cards_to_play[start:end])]]
            yield _page(painter, paper, cards, f'<defs><g id="back-{start}">{back.body}</g></defs>')


def _page(painter: Painter, paper: Paper, cards: list[tuple[Drawing, Box]], beneath: str) -> str:
    borders, bodies = "", ""
    for card, box in cards:
        borders += box.grown(painter.bleed).rect(painter.border)
        bodies += group(f'transform="translate({box.x:g} {box.y:g})"', card.title, card.body)
    return svg(Box(0, 0, *_PAPERS[paper]), borders + beneath + bodies)


def _starts(paper: float, card: float, bleed: float) -> list[float]:
    """Where each card begins, along one side of the paper."""
    cell = card + 2 * bleed
    count = int((paper - 2 * _MARGIN) // cell)
    return [(paper - count * cell) / 2 + bleed + n * cell for n in range(count)]


def _cut_marks(painter: Painter, cards: list[Box]) -> str:
    """Short lines that lead away from each corner of a card, and long ones in the margins."""
    xs = [x for card in cards for x in (card.x, card.x + card.width)]
    ys = [y for card in cards for y in (card.y, card.y + card.height)]
    short, long, marks = painter.bleed or _SHORT_MARK, painter.bleed + _LONG_MARK, ""
    for card, east, south in product(cards, (False, True), (False, True)):
        x, y = card.x + east * card.width, card.y + south * card.height
        across = long if x in (min(xs), max(xs)) else short
        down = long if y in (min(ys), max(ys)) else short
        marks += f"M{x:g} {y:g}h{across if east else -across:g}"
        marks += f"M{x:g} {y:g}v{down if south else -down:g}"
    colour = "#000" if painter.border == WHITE else "#888"
    return f'<path d="{marks}" fill="none" stroke="{colour}" stroke-width="1.5"/>'


# --- PDF and PNG files, which Typst renders

_FONTS: Final = ("figbo", "figbi")  # FiraGO Bold and Bold Italic, as pymupdf-fonts calls them
_SMALLEST_TYPE, _LOWEST_PICTURE = 14.0, 120  # in tenths of a millimetre

# Typst draws each page's SVG without its text, and sets that itself. Its reader of SVG overprints
# the vowel signs of Indian scripts, and loses letters where a line needs two fonts.
# A deck's text comes in as data, and never as Typst code.
_DOCUMENT: Final = b"""
#set document(title: sys.inputs.title, date: none)
#set text(font: "FiraGO", weight: "bold", top-edge: "baseline", overhang: false)
#let set-line((says, x, y, turn, size, length, anchor, fill, style)) = context {
  let words = text(says, size: size * 0.1mm, fill: rgb(fill), style: style)
  let width = measure(words).width + 0.01mm
  let narrowed = calc.min(width, length * 0.1mm)
  let body = scale(x: narrowed / width * 100%, origin: left, box(width: width, words))
  body = rotate(turn * 1rad, origin: top + left, move(dx: -anchor * narrowed, body))
  place(dx: x * 0.1mm, dy: y * 0.1mm, box(width: width, body))
}
#for (shapes, width, height, lines) in json(bytes(sys.inputs.pages)) {
  page(width: width * 0.1mm, height: height * 0.1mm, margin: 0pt, fill: none, {
    place(image(bytes(shapes), format: "svg", width: 100%, height: 100%))
    lines.map(set-line).join()
  })
}
"""


def _taken_apart(page: str) -> tuple[str, float, float, list[tuple[object, ...]]]:
    """A page's shapes, width, height and lines of text. A point is the complex number x + yj."""
    root = ElementTree.fromstring(page)
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    lines: list[tuple[object, ...]] = []

    def visit(part: ElementTree.Element, origin: complex, unit: complex, style: str) -> None:
        get, style = part.attrib.get, part.get("font-style", style)
        for move, a, b in re.findall(r"(\w+)\(([^ )]+) ?([^)]*)", get("transform", "")):
            if move == "translate":
                origin += unit * complex(float(a), float(b))
            else:
                unit *= float(a) if move == "scale" else 1j ** (float(a) / 90)
        if part.tag.endswith("}text"):
            at = origin + unit * complex(float(get("x", 0)), float(get("y", 0)))
            sizes = (abs(unit) * float(get(key, 0)) for key in ("font-size", "textLength"))
            looks = ANCHORS[get("text-anchor", "")], get("fill"), style
            lines.append((part.text, at.real, at.imag, cmath.phase(unit), *sizes, *looks))
        elif not part.tag.endswith("}defs"):
            for child in root.iterfind("{*}defs/*") if part.tag.endswith("}use") else part:
                visit(child, origin, unit, style)

    visit(root, -complex(left, top), 1, "normal")
    return re.sub("<text .*?</text>", "", page), width, height, lines


def _check_extra(wanted: str) -> None:
    try:
        for module in ("PIL.Image", "pymupdf_fonts", "typst"):
            import_module(module)
    except ImportError as error:
        problem = f"to write {wanted}, install cardrules with its 'print' extra"
        raise CardRulesError(f"{problem}. An HTML sheet without photos needs no extra") from error


def _rendered(
    painter: Painter, svgs: list[str], form: Literal["pdf", "png"], dpi: int | None = None
) -> list[bytes]:
    import pymupdf_fonts
    import typst

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # Typst takes fonts as files
        for name in _FONTS:
            Path(folder, f"{name}.ttf").write_bytes(pymupdf_fonts.myfont(name))
        compiler = typst.Compiler(root=folder, font_paths=[folder])
        if missing := checks.listing(_letters_without_a_font(svgs, compiler), 8):
            problem = f"no font on this computer has {missing}, so the cards show empty boxes there"
            warn(f"{problem}: install a font that has them, such as one of the Noto family")
        pages = json.dumps([_taken_apart(page) for page in svgs], ensure_ascii=False)
        inputs = {"title": clean_text(painter.deck.name), "pages": pages}
        files = compiler.compile(_DOCUMENT, format=form, ppi=dpi, sys_inputs=inputs)
    _warn_of_crowding(painter)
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

    text = unescape("".join(re.findall(">([^<]*)</text>", "".join(svgs))))
    visible = (letter for letter in set(text) if unicodedata.category(letter)[0] in "LNPS")
    return sorted(letter for letter in visible if not letter.isascii() and is_missing(letter))


def _warn_of_crowding(painter: Painter) -> None:
    hard_to_read, slivers = [], []
    for card, drawing in zip(painter.deck, painter.cards_to_play, strict=False):
        sizes = map(float, re.findall(r'<text [^>]*font-size="([^"]*)"', drawing.body))
        is_cut = re.search("…\u2069*</text>", drawing.body) and "…" not in f"{card.name}{card.info}"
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


def _labelled(png: bytes, dpi: int) -> bytes:
    """The PNG with its resolution, so that it prints at its true size, and its maker's name."""
    from PIL import Image, PngImagePlugin

    notes, file = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Software", "cardrules")
    Image.open(io.BytesIO(png)).save(file, "PNG", dpi=(dpi, dpi), pnginfo=notes)
    return file.getvalue()
