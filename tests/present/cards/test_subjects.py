"""The built-in decks picture their subjects, and no other deck borrows those pictures."""

import math
import re
from collections import Counter
from xml.etree import ElementTree

import attrs
import pytest

import cardrules
from cardrules import Card, Deck, analysis, load_deck
from cardrules.present import Design, card_svg, languages, themes
from tests.present.awkward import png

NAMES = ["cars", "countries", "elements"]
each_deck = pytest.mark.parametrize("name", NAMES)


def picture(svg):
    """The group that holds a subject, or `None`. Only that is made of groups with moves in them."""
    groups = ElementTree.fromstring(svg).iterfind("{*}g[@transform]")
    return next((g for g in groups if g.find(".//{*}g[@transform]") is not None), None)


def subject(deck, code, **options):
    """What is drawn of a subject itself: its largest shape, or its symbol."""
    if (group := picture(card_svg(deck, code, **options))) is None:
        return None
    shapes = [path.get("d") for path in group.iterfind(".//{*}path[@stroke-width='15']")]
    shapes += [path.get("d") for path in group.iterfind(".//{*}path[@stroke-width='16']")]
    return shapes[0] if shapes else group.find(".//{*}text").text


def subjects(deck, **options):
    return {card.name: subject(deck, card.code, **options) for card in deck}


@each_deck
def test_each_card_has_its_subject_in_every_language_and_theme(name):
    drawn = list(subjects(load_deck(name)).values())
    assert all(drawn) and len(set(drawn)) == (16 if name == "cars" else 32)
    for lang in languages():
        assert list(subjects(load_deck(name, lang=lang), lang=lang).values()) == drawn
    for theme in themes():
        assert list(subjects(load_deck(name), design=Design(theme=theme)).values()) == drawn


@each_deck
def test_the_four_of_a_family_differ_in_colour(name):
    deck, painted = load_deck(name), ".//*[@fill][@stroke-width='%s']"
    for codes in deck.families.values():
        groups = [picture(card_svg(deck, code)) for code in codes]
        parts = [group.find(painted % (4.5 if name == "countries" else 5)) for group in groups]
        assert len({part.get("fill") for part in parts}) == 4


@each_deck
def test_the_outline_theme_leaves_every_picture_to_be_coloured_in(name):
    deck = load_deck(name)
    cards = "".join(card_svg(deck, card.code, design=Design(theme="outline")) for card in deck)
    assert set(re.findall('fill="(#.*?)"', cards)) == {"#ffffff", "#232139", "#55536b"}


@each_deck
def test_a_picture_stays_with_its_card_when_a_deck_is_changed_or_stored(name):
    deck = load_deck(name, lang="el")
    drawn, keys = subjects(deck), [stat.key for stat in deck.stats]
    saved = cardrules.dumps(cardrules.Game(cardrules.deal("trumps", deck, 2, seed=1)))
    trimmed = analysis.trim_deck(deck, 12)
    assert any(card.name != deck[card.code].name for card in trimmed)
    for other in (
        load_deck(name, lang="el", name="Mine", super_trump="B2", lower_wins=keys[0]),
        load_deck(name, lang="el", ignore=keys),
        cardrules.loads(saved).state.deck,
        trimmed,
    ):
        assert subjects(other).items() <= drawn.items()


def test_a_card_by_itself_has_its_picture_in_a_notebook():
    deck = load_deck("countries")
    assert subject(deck, "B2") in deck["B2"]._repr_html_()


@each_deck
def test_a_users_deck_keeps_the_mascots_though_it_has_the_same_codes_or_names(name):
    deck = load_deck(name)
    renamed = attrs.evolve(deck, cards=[attrs.evolve(card, name="Dragon") for card in deck])
    namesakes = Deck(deck.name, [Card(card.code, card.name) for card in deck])
    assert not any([*subjects(renamed).values(), *subjects(namesakes).values()])


def test_a_photo_wins_over_a_drawing(cars, tmp_path):
    (tmp_path / "car.png").write_bytes(png())
    deck = attrs.evolve(cars, cards=[attrs.evolve(card, image="car.png") for card in cars])
    assert subject(deck, "A1") and not subject(deck, "A1", images=tmp_path)


def shells(deck, code):
    dots = picture(card_svg(deck, code)).iterfind(".//{*}g[@stroke-width='2']/{*}circle[@cx]")
    radii = [math.hypot(float(dot.get("cx")), float(dot.get("cy"))) for dot in dots]
    return list(Counter(next(r for r in radii if abs(r - one) < 1) for one in radii).values())


def test_an_element_shows_its_symbol_and_an_electron_for_each_proton():
    deck = load_deck("elements")
    for card in deck:
        assert card.name.endswith(f"({subject(deck, card.code)})")
        assert sum(shells(deck, card.code)) == card.values["number"]


@pytest.mark.parametrize(
    ("element", "electrons"),
    [
        ("Potassium (K)", [2, 8, 8, 1]),
        ("Iron (Fe)", [2, 8, 14, 2]),
        ("Copper (Cu)", [2, 8, 18, 1]),
        ("Silver (Ag)", [2, 8, 18, 18, 1]),
        ("Platinum (Pt)", [2, 8, 18, 32, 17, 1]),
        ("Gold (Au)", [2, 8, 18, 32, 18, 1]),
    ],
)
def test_shells_are_true_where_they_do_not_fill_in_order(element, electrons):
    deck = load_deck("elements")
    assert shells(deck, deck.find(element).code) == electrons
