"""Sizes are measured in the files: by their paths with pypdf, and by their pixels with PDFium."""

import io
from functools import partial
from itertools import product

import attrs
import pypdf
import pypdfium2
import pytest
import typst
from PIL import Image

from cardrules import Card, CardRulesError, Deck, DeckWarning, Stat, trumps
from cardrules.present import Design, card_pngs, print_pdf, print_sheet
from tests.browser import browser  # noqa: F401
from tests.present.awkward import MARKUP, png, saying

pytestmark = pytest.mark.heavy

ELEVEN = Deck("d", [Card(f"A{n}", "x") for n in range(1, 12)])
MM = 25.4 / 72
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}


def paths(page):
    """The points of each path on a page, in millimetres from its top left corner."""
    found, points = [], []

    def visit(operator, operands, matrix, _):
        if operator in (b"m", b"l", b"c"):
            x, y = map(float, operands[-2:])
            a, b, c, d, e, f = matrix
            down = float(page.mediabox.height) - (b * x + d * y + f)
            points.append(((a * x + c * y + e) * MM, down * MM))
        elif points and operator != b"h":
            found.append(points.copy())
            points.clear()

    page.extract_text(visitor_operand_before=visit)
    return found


def centres(page):
    """The middle of each card, found by the panel inside its white border."""
    found = []
    for points in paths(page):
        xs, ys = zip(*points, strict=True)
        if (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx((58.6, 83.6), abs=0.1):
            found.append(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2))
    return found


def pages_of(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf)).pages


def near(places):
    return [pytest.approx(place, abs=0.01) for place in places]


@pytest.fixture
def no_installed_fonts(monkeypatch):
    monkeypatch.setattr(typst, "Compiler", partial(typst.Compiler, ignore_system_fonts=True))


@pytest.mark.parametrize(
    ("paper", "bleed", "across", "down"),
    [
        *[("A4", 0, 3, 3), ("A4", 2, 3, 3), ("A4", 3, 2, 3), ("A4", 5, 2, 2)],
        *[("Letter", 0, 3, 3), ("Letter", 1, 3, 3), ("Letter", 2, 3, 2), ("Letter", 3, 3, 2)],
    ],
)
def test_cards_are_cut_to_63_by_88_mm_and_their_backs_lie_behind_them(paper, bleed, across, down):
    pages = pages_of(print_pdf(ELEVEN, paper=paper, backs=True, design=Design(bleed=bleed)))
    width, height = PAPERS[paper]
    sizes = [(float(page.mediabox.width) * MM, float(page.mediabox.height) * MM) for page in pages]
    assert sizes == near([(width, height)] * len(pages))

    xs = [width / 2 + (63 + 2 * bleed) * (n - (across - 1) / 2) for n in range(across)]
    ys = [height / 2 + (88 + 2 * bleed) * (n - (down - 1) / 2) for n in range(down)]
    assert centres(pages[0]) == near([(x, y) for y in ys for x in xs])
    assert sum(len(centres(page)) for page in pages) == 22
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert centres(front) == near([(width - x, y) for x, y in centres(back)])

    # Each mark is a line of two points, which starts at a corner of a card.
    marks = next(points for points in paths(pages[0]) if len(points) > 5)
    corners = product(xs, (-31.5, 31.5), ys, (-44, 44))
    cuts = {(round(x + dx, 2), round(y + dy, 2)) for x, dx, y, dy in corners}
    assert {(round(x, 2), round(y, 2)) for x, y in marks[::2]} == cuts


def test_a_shift_moves_the_backs_alone():
    plain, shifted = (pages_of(print_pdf(ELEVEN, backs=True, shift=s)) for s in ((0, 0), (1.5, -2)))
    assert centres(shifted[0]) == centres(plain[0])
    assert centres(shifted[1]) == near([(x + 1.5, y - 2) for x, y in centres(plain[1])])


def test_borders_and_a_back_of_ones_own_are_printed_to_the_end_of_the_bleed(tmp_path):
    (tmp_path / "back.png").write_bytes(png())
    design = Design(theme="night", back=tmp_path / "back.png", bleed=2)
    pdf = pypdfium2.PdfDocument(print_pdf(ELEVEN, backs=True, design=design))
    front, back = (pdf[n].render(scale=254 / 72).to_pil().getchannel("R") for n in (0, 1))
    for page in (front, back):  # a pixel is a tenth of a millimetre
        dark = page.point(lambda red: 255 * (red < 60))
        assert dark.getbbox() == pytest.approx((45, 105, 45 + 3 * 670, 105 + 3 * 920), abs=2)


@pytest.mark.filterwarnings("ignore:text is cut short")  # as a unit, the text is tiny
def test_greek_and_accents_are_set_in_our_own_font_where_none_is_installed(no_installed_fonts):
    name = "Ἀθῆναι Ώρα Łódź Crème Щука"
    design = Design(flavour=name)
    (page,) = pages_of(print_pdf(saying(name), lang="el", design=design))
    assert {*name.split(), "ΣΟΥΠΕΡ"} <= set(page.extract_text().split())
    fonts = {font["/BaseFont"].partition("+")[2] for font in page["/Resources"]["/Font"].values()}
    assert fonts == {"FiraGO-Bold", "FiraGO-BoldItalic"}


def test_a_letter_that_no_font_has_gets_a_warning(no_installed_fonts):
    with pytest.warns(DeckWarning, match="no font on this computer has '京', '東', so") as caught:
        print_pdf(saying("Tōkyō 東京"))
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("ignore:text is cut short")  # as a unit, the text is tiny
def test_markup_and_typst_code_stay_text():
    assert print_pdf(saying(MARKUP)).startswith(b"%PDF")
    pdf = pypdf.PdfReader(io.BytesIO(print_pdf(saying('"]#panic()'))))
    assert '"]#panic()' in pdf.pages[0].extract_text()
    assert pdf.metadata.title == '"]#panic()'


def test_there_is_a_png_of_each_card_that_prints_at_its_true_size():
    pngs = card_pngs(saying("x"), rules=[trumps.Rules()])
    assert list(pngs) == ["A1", "A2", "A3", "A4", "yellow", "red", "back", "rules-1", "source-1"]
    assert len(set(pngs.values())) == len(pngs)
    for image in map(Image.open, map(io.BytesIO, pngs.values())):
        assert image.size == (744, 1039)
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert image.getpixel((0, 0))[3] == 0  # a round corner


def test_a_png_with_bleed_is_larger_and_has_square_corners():
    pngs = card_pngs(saying("x"), design=Design(theme="night", bleed=3), dpi=254)
    image = Image.open(io.BytesIO(pngs["A1"]))
    assert (image.size, image.getpixel((0, 0))) == ((690, 940), (14, 13, 28, 255))


def test_a_resolution_that_makes_no_sense_is_named():
    with pytest.raises(CardRulesError, match="dpi must be a whole number from 30 to 1200"):
        card_pngs(ELEVEN, dpi=5000)


@pytest.mark.parametrize("draw", [print_pdf, partial(card_pngs, dpi=30)])
def test_a_warning_names_the_cards_whose_text_is_tiny_or_cut_short(draw):
    info = {"Fact": "It is very strong. " * 30}
    cards = [Card("A1", "And so on…"), Card("A2", "Ox", info=info), Card("A3", "Long " * 40)]
    with pytest.warns(DeckWarning, match="under 4 points on 'A2', 'A3': shorten"):
        draw(Deck("d", cards))


def test_a_warning_names_the_cards_with_no_room_for_their_picture(tmp_path):
    (tmp_path / "a.png").write_bytes(png())
    values, info = dict.fromkeys("abcdefgh", 1), {"Fact": "It is strong. " * 5, "Home": "Farms"}
    ox, cow = Card("A1", "Ox", values, image="a.png", info=info), Card("A2", "Cow", values)
    deck = Deck("d", [ox, attrs.evolve(cow, image="a.png")], map(Stat, values))
    with pytest.warns(DeckWarning, match="under 12 mm high on 'A1': leave out"):
        print_pdf(deck, images=tmp_path, design=Design(flavour="Fact"))


def printed(chromium, html):
    page = chromium.new_page()
    page.set_content(html)
    return pages_of(page.pdf(prefer_css_page_size=True))


@pytest.mark.parametrize("paper", PAPERS)
def test_a_browser_prints_a_sheet_at_its_true_size(browser, paper):  # noqa: F811
    pages = printed(browser, print_sheet(ELEVEN, paper=paper, backs=True))
    width, height = PAPERS[paper]
    assert [len(centres(page)) for page in pages] == [9, 9, 2, 2]
    for page in pages:
        size = float(page.mediabox.width) * MM, float(page.mediabox.height) * MM
        assert size == pytest.approx((width, height), abs=0.3)

    grid = [(width / 2 + 63 * x, height / 2 + 88 * y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    assert centres(pages[0]) == [pytest.approx(place, abs=0.2) for place in grid]
    for front, back in (pages[:2], pages[2:]):
        flipped = [pytest.approx((width - x, y), abs=0.3) for x, y in centres(back)]
        assert centres(front) == flipped


def test_the_whole_pack_and_its_credit_fill_four_pages(browser, cars):  # noqa: F811
    pages = printed(browser, print_sheet(cars))
    assert len(pages) == 4
    assert "".join(cars.source.split()) in "".join(pages[-1].extract_text().split())
    assert "Print on" not in pages[0].extract_text()
