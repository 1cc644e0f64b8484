"""Sizes are measured in the PDF that Chromium prints."""

import io
import re

import attrs
import pytest

from cardrules import Card, CardRulesError, Deck
from cardrules.present import print_sheet
from tests.browser import browser  # noqa: F401
from tests.present.awkward import MARKUP, saying
from tests.present.measuring import MM, PAPERS, centres, paths


def printed(chromium, html):
    import pypdf

    page = chromium.new_page()
    page.set_content(html)
    return pypdf.PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_are_63_by_88_mm_and_their_backs_lie_behind_them(browser, paper):  # noqa: F811
    deck = Deck("d", [Card(f"A{n}", "x") for n in range(1, 12)], yellow=1, red=1)
    pages = printed(browser, print_sheet(deck, paper=paper, backs=True))
    width, height = PAPERS[paper]
    assert [len(centres(page)) for page in pages] == [9, 9, 4, 4]
    for page in pages:
        size = float(page.mediabox.width) * MM, float(page.mediabox.height) * MM
        assert size == pytest.approx((width, height), abs=0.3)

    grid = [(width / 2 + 63 * x, height / 2 + 88 * y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    assert centres(pages[0]) == [pytest.approx(place, abs=0.2) for place in grid]
    for front, back in (pages[:2], pages[2:]):
        flipped = [pytest.approx((width - x, y), abs=0.3) for x, y in centres(back)]
        assert centres(front) == flipped

    marks = paths(pages[0])[0]  # two points across and then two down, for each corner
    cuts_down = sorted({round(x, 2) for x, _ in marks[2::4]})
    cuts_across = sorted({round(y, 2) for _, y in marks[::4]})
    assert cuts_down == pytest.approx([width / 2 + 63 * (n - 1.5) for n in range(4)], abs=0.2)
    assert cuts_across == pytest.approx([height / 2 + 88 * (n - 1.5) for n in range(4)], abs=0.2)


def test_the_whole_pack_and_its_credit_fill_four_pages(browser, cars):  # noqa: F811
    pages = printed(browser, print_sheet(cars))
    assert len(pages) == 4
    assert "".join(cars.source.split()) in "".join(pages[-1].extract_text().split())
    assert "Print on" not in pages[0].extract_text()


def test_each_penalty_card_is_printed(cars):
    html = print_sheet(attrs.evolve(cars, yellow=3, red=0))
    assert (html.count("<title>Yellow card"), html.count("<title>Red card")) == (3, 0)


def test_a_long_credit_runs_on_over_more_cards():
    html = print_sheet(Deck("d", [Card("A1", "x")], source="thanks " * 300), backs=True)
    assert html.count("thanks") == 300
    assert html.count("<title>Source") > 1
    assert html.count("face down") == 1


def test_markup_stays_text_and_nothing_is_fetched():
    html = print_sheet(saying(MARKUP), backs=True, lang="el")
    assert '<html lang="el">' in html
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|href=|src=|url\(|[\x00\x1b\u202e]", html)


@pytest.mark.parametrize(
    ("options", "message"), [({"paper": "A3"}, "'A4', 'Letter'"), ({"backs": "no"}, "True, False")]
)
def test_a_bad_option_is_named(cars, options, message):
    with pytest.raises(CardRulesError, match=message):
        print_sheet(cars, **options)
