import re
from html import unescape

import pytest

from cardrules import Card, CardRulesError, Deck, load_deck, quartet, trumps
from cardrules.present import Design, card_svg, how_to_play, languages, phrase, print_sheet, themes
from cardrules.present.cards.artwork import COLOURS, THEMES, Look

PETS = Deck("d", [Card("A1", "Cat", info={"Fact": "It purrs.", "From": "Egypt"}), Card("B1", "Ox")])


def texts(svg):
    return [unescape(text) for text in re.findall(r">([^<]*)</text>", svg)]


def contrast(*colours):
    def light(colour):
        channels = [c / 255 for c in bytes.fromhex(colour[1:])]
        r, g, b = (c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(light, colours)) / min(map(light, colours))


@pytest.mark.parametrize("code", ["A1", "H4", "red", None])
def test_each_theme_has_its_own_look_and_the_same_words(cars, code):
    cards = [card_svg(cars, code, design=Design(theme=theme)) for theme in themes()]
    assert len(set(cards)) == 4
    assert all(texts(card) == texts(card_svg(cars, code)) for card in cards)


@pytest.mark.parametrize("theme", themes())
def test_text_can_be_read_in_every_family_and_no_border_gives_a_family_away(theme):
    palettes = [THEMES[theme](Look.of(place)) for place in range(len(COLOURS))]
    assert len({palette.border for palette in palettes}) == 1
    for p in palettes:
        pairs = (p.on_frame, p.frame), (p.ink, p.row), (p.faint_ink, p.row), (p.accent, p.paper)
        assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_flavour_text_has_no_label_and_other_info_keeps_its_own():
    design = Design(flavour="Fact")
    assert texts(card_svg(PETS, "A1", design=design)) == ["A1", "Cat", "It purrs.", "From: Egypt"]
    assert card_svg(PETS, "B1", design=design) == card_svg(PETS, "B1")


def test_a_flavour_that_no_card_has_is_an_error_that_lists_the_fields():
    with pytest.raises(CardRulesError, match=r"no card has the info field 'Fun'.*'Fact', 'From'"):
        card_svg(PETS, "A1", design=Design(flavour="Fun"))


def test_a_flavour_is_found_in_any_letter_case():
    assert "It purrs." in texts(card_svg(PETS, "A1", design=Design(flavour="fact")))


def test_bleed_makes_a_card_larger_on_every_side():
    svg = card_svg(PETS, "A1", design=Design(bleed=3))
    assert 'width="69mm" height="94mm" viewBox="-30 -30 690 940"' in svg


@pytest.mark.parametrize(
    ("field", "value"),
    [("theme", "pink"), ("flavour", 1), ("back", 1), ("crop", "no")]
    + [("bleed", value) for value in (-1, 5.1, "3", True, float("nan"))],
)
def test_a_bad_choice_is_named(field, value):
    with pytest.raises(CardRulesError, match=f"^{field}"):
        Design(**{field: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"design": "night"}, "design must be a present.Design"),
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


@pytest.mark.parametrize("lang", languages())
def test_the_rules_cards_hold_every_word_and_have_no_backs(lang):
    deck = load_deck("cars", lang=lang)
    rules = [trumps.Rules(choose_from=3, max_rounds=20), quartet.Rules(hand_size=5)]
    sheet = print_sheet(deck, lang=lang, rules=rules, backs=True)
    for step in (step for one in rules for step in how_to_play(one, deck, lang=lang)):
        assert " ".join(step.split()) in " ".join(texts(sheet))
    assert sheet.count(f"<title>{phrase('cards.back', lang=lang, deck=deck.name)}<") == 34


def test_a_text_that_needs_several_cards_numbers_them():
    def numbers(words):
        sheet = print_sheet(Deck("d", PETS.cards, source="thanks " * words))
        return [text for text in texts(sheet) if "/" in text]

    assert (numbers(10), numbers(200)) == ([], ["1/2", "2/2"])
