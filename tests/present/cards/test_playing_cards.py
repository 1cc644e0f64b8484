import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from cardrules import load_deck
from cardrules.present import card_svg, print_sheet
from cardrules.present.cards.artwork import INK
from cardrules.present.cards.faces import RED

PACK = load_deck("standard")


def drawn(code, tag):
    return ElementTree.fromstring(card_svg(PACK, code)).findall(f".//{{*}}{tag}")


@pytest.mark.parametrize(
    ("code", "index", "colour"),
    [("2C", "2", INK), ("10D", "10", RED), ("11H", "J", RED), ("12C", "Q", INK), ("14S", "A", INK)],
)
def test_two_corners_have_the_rank_in_the_colour_of_the_suit(code, index, colour):
    assert [(text.text, text.get("fill")) for text in drawn(code, "text")] == [(index, colour)] * 2


@pytest.mark.parametrize("suit", "CDHS")
def test_a_card_has_as_many_pips_as_its_rank_and_one_in_each_of_two_corners(suit):
    for rank, pips in [*((n, n) for n in range(2, 11)), (14, 1)]:
        shapes = Counter(path.get("d") for path in drawn(f"{rank}{suit}", "path"))
        assert list(shapes.values()) == [pips + 2]


def test_the_suits_differ_in_shape_and_so_do_the_court_cards():
    def shapes(code):
        return frozenset(path.get("d") for path in drawn(code, "path"))

    assert len({shapes(f"{rank}{suit}") for rank in (11, 12, 13, 14) for suit in "CDHS"}) == 16


def test_no_code_is_shown_on_a_card_a_sheet_or_in_a_notebook():
    for page in (card_svg(PACK, "13S"), print_sheet(PACK), PACK._repr_html_()):
        words = " ".join(re.findall(r">([^<]+)</(?:text|title)>", page))
        assert "King of spades" in words
        assert not re.search(r"\d[CDHS]|\b1[1-4]\b", words)


def test_a_tap_anywhere_on_the_face_calls_the_rank():
    (row,) = drawn("13S", "g[@data-stat='0']")
    assert row.find("{*}rect").get("width") == "586"
