"""PDF and PNG files, which Typst renders from our SVG. They need the extra `print`."""

import io
import json
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from html import unescape
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Final, Literal

from cardrules.core import checks
from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.text import clean_text
from cardrules.present.cards.design import Design
from cardrules.present.cards.layout import Layout, Paper
from cardrules.present.cards.painter import Painter
from cardrules.present.cards.pictures import Folder, Pictures, picture_folder, warn
from cardrules.present.cards.svg import framed

if TYPE_CHECKING:
    import typst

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
