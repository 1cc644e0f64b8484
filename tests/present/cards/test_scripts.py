"""Arabic, Hebrew and the scripts of India, in a PDF, a PNG and a browser. No font is installed."""

import io
from functools import partial

import pymupdf_fonts
import pypdfium2
import pytest
import typst
from PIL import Image, ImageChops, ImageStat

from cardrules import Card, Deck, Stat
from cardrules.present import Design, card_pngs, print_pdf, print_sheet
from tests.browser import browser  # noqa: F401

pytestmark = pytest.mark.heavy


@pytest.fixture(autouse=True)
def no_installed_fonts(monkeypatch):
    monkeypatch.setattr(typst, "Compiler", partial(typst.Compiler, ignore_system_fonts=True))


def one_card(name="x", *, unit=None, source=None, family="A", **info):
    stats = [Stat("x", unit=unit)] if unit else []
    card = Card("A1", name, {"x": 7} if unit else {}, info=info)
    return Deck("x", [card], stats, family_names={"A": family}, source=source)


# A deck, and some signs that it has once each, as they stand from left to right.
ORDERS = {
    "a name with a model": (one_card("مرسيدس 300 SL"), "S3د"),
    "a last mark after Arabic": (one_card("مرحبا بالعالم!"), "!ح"),
    "a last mark after Hebrew": (one_card(family="שלום עולם?"), "?עש"),
    "a name that begins in Latin": (one_card("Zoe مرحبا!"), "Zح!"),
    "a wrapped line that begins in Latin": (one_card("مرسيدس " * 4 + "Zoe " * 3 + "Q حب!"), "!حQ"),
    "Arabic info under a Latin label": (one_card(Make="مرسيدس 300 SL"), "MS3د"),
    "Latin info under an Arabic label": (one_card(طراز="300 SL"), "3Sط"),
    "a unit": (one_card(unit="ק״ג"), "ק7"),
    "a card to read": (one_card(source="ויקיפדיה 7 Z!"), "!Z7ק"),
}


@pytest.mark.parametrize(("deck", "signs"), ORDERS.values(), ids=ORDERS)
def test_text_runs_in_its_own_direction_in_a_pdf(deck, signs):
    text = pypdfium2.PdfDocument(print_pdf(deck))[0].get_textpage()
    lefts = {text.get_text_range(n, 1): text.get_charbox(n)[0] for n in range(text.count_chars())}
    assert "".join(sorted(signs, key=lefts.get)) == signs


LEFTS = """() => Object.fromEntries([...document.querySelectorAll("text")].flatMap(text =>
    [...text.textContent].map((sign, n) => [sign, text.getExtentOfChar(n).x])))"""


@pytest.mark.parametrize(("deck", "signs"), ORDERS.values(), ids=ORDERS)
def test_text_runs_in_its_own_direction_in_a_browser(browser, deck, signs):  # noqa: F811
    with browser.new_page() as page:
        page.set_content(print_sheet(deck))
        assert "".join(sorted(signs, key=page.evaluate(LEFTS).get)) == signs


def ink(image):
    """What is dark in a picture, cropped and brought to one size."""
    dark = image.convert("L").point(lambda grey: 255 * (grey < 128))
    return dark.crop(dark.getbbox()).resize((200, 50))


@pytest.mark.parametrize("name", ["भारत", "हिन्दी किताब", "น้ำตก", "مرحبا", "Zürich"])
def test_a_name_has_the_shape_that_a_typesetter_gives_it(name, tmp_path):
    (tmp_path / "font.ttf").write_bytes(pymupdf_fonts.myfont("figbo"))
    document = b'#set page(width: auto, height: auto)\n#text(font: "FiraGO", 40pt, sys.inputs.name)'
    compiler = typst.Compiler(root=tmp_path, font_paths=[tmp_path])
    expected = compiler.compile(document, format="png", sys_inputs={"name": name})
    card = card_pngs(one_card(name), design=Design(theme="outline"), dpi=508)["A1"]
    printed = Image.open(io.BytesIO(card)).crop((100, 1480, 1160, 1670))
    difference = ImageChops.difference(ink(printed), ink(Image.open(io.BytesIO(expected))))
    assert ImageStat.Stat(difference).mean[0] < 15
