"""What is on a sheet. test_rendering.py measures it."""

import re
from html import unescape

import attrs
import pytest

from cardrules import Card, CardRulesError, Deck, load_deck, quartet, trumps
from cardrules.present import how_to_play, languages, phrase, print_sheet
from tests.present.awkward import MARKUP, saying


def texts(svg):
    return [unescape(text) for text in re.findall(r">([^<]*)</text>", svg)]


def test_each_penalty_card_is_printed(cars):
    html = print_sheet(attrs.evolve(cars, yellow=3, red=0))
    assert (html.count("<title>Yellow card"), html.count("<title>Red card")) == (3, 0)


def test_a_long_credit_runs_on_over_numbered_cards():
    html = print_sheet(Deck("d", [Card("A1", "x")], source="thanks " * 300), backs=True)
    assert html.count("thanks") == 300
    assert [text for text in texts(html) if "/" in text] == ["1/2", "2/2"]
    assert html.count("face down") == 1


def test_markup_stays_text_and_nothing_is_fetched():
    html = print_sheet(saying(MARKUP), backs=True, lang="el")
    assert '<html lang="el">' in html
    assert "&lt;script&gt;" in html
    assert not re.search(r"<script|href=(?!.#)|src=|url\(|[\x00\x1b\u202e]", html)


@pytest.mark.parametrize("lang", languages())
def test_the_rules_cards_hold_every_word_and_have_no_backs(lang):
    deck = load_deck("cars", lang=lang)
    rules = [trumps.Rules(choose_from=3, max_rounds=20), quartet.Rules(hand_size=5)]
    sheet = print_sheet(deck, lang=lang, rules=rules, backs=True)
    for step in (step for one in rules for step in how_to_play(one, deck, lang=lang)):
        assert " ".join(step.split()) in " ".join(texts(sheet))
    assert sheet.count(f"<title>{phrase('cards.back', lang=lang, deck=deck.name)}<") == 34


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "A3"}, "'A4', 'Letter'"),
        ({"backs": "no"}, "True, False"),
        ({"shift": (1, 0)}, "needs backs=True"),
        ({"shift": (1,), "backs": True}, "two lengths"),
        ({"shift": (0, 6), "backs": True}, "from -5 to 5"),
        ({"rules": trumps.Rules()}, "rules must be a list"),
        ({"rules": ["trumps"]}, "rules must be a trumps.Rules"),
    ],
)
def test_a_bad_option_for_the_pages_is_named(cars, options, message):
    with pytest.raises(CardRulesError, match=message):
        print_sheet(cars, **options)
