"""Every built-in deck of stats is complete, in every language, and makes a good game."""

import itertools
import re
import statistics
import tomllib
from collections import Counter
from importlib import resources

import pytest

from cardrules import deck_names, load_deck
from cardrules.core.deck import is_standard
from cardrules.present import languages

FREE = "public domain|κοινό κτήμα|gemeinfrei|dom[ií]nio público|domaine public|publiek domein"
SOURCES = {
    "cars": ("Auto MPG", "CC BY 4.0"),
    "countries": ("World Factbook", FREE),
    "elements": ("mendeleev", "MIT"),
}


@pytest.fixture(scope="module", params=[name for name in deck_names() if name != "standard"])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def deck(name):
    return load_deck(name)


def merit(card, stat):
    return card.values[stat.key] * (1 if stat.better == "high" else -1)


def wins(card, stat, deck):
    return sum(merit(card, stat) > merit(other, stat) for other in deck)


def test_the_built_in_decks_are_cars_countries_elements_and_the_standard_pack():
    assert deck_names() == ("cars", "countries", "elements", "standard")


def test_a_deck_is_eight_families_of_four_different_cards(deck):
    assert [len(codes) for codes in deck.families.values()] == [4] * 8
    assert len({card.name for card in deck}) == 32


def test_a_deck_has_the_special_cards_and_its_super_trump_is_no_number_1_card(deck):
    [super_trump] = [card for card in deck if card.super_trump]
    assert super_trump.code not in [codes[0] for codes in deck.families.values()]
    assert (deck.yellow, deck.red) == (1, 1)


def test_the_highest_value_wins_except_that_a_car_should_be_quick_thrifty_and_light(name, deck):
    lowest_wins = [stat.key for stat in deck.stats if stat.better == "low"]
    assert lowest_wins == (["acceleration", "fuel", "weight"] if name == "cars" else [])
    assert len(deck.stats) in (5, 6)


@pytest.mark.parametrize("lang", languages())
def test_the_source_names_the_data_a_year_and_the_terms(name, lang):
    source = load_deck(name, lang=lang).source
    assert all(re.search(part, source) for part in (*SOURCES[name], r"\b(19|20)\d\d\b"))


def test_few_cards_are_as_good_as_another_on_everything(name, deck):
    pairs = itertools.permutations(deck, 2)
    beaten = sum(all(merit(a, s) >= merit(b, s) for s in deck.stats) for a, b in pairs)
    assert beaten == {"cars": 0, "countries": 38, "elements": 7}[name]  # of 496 pairs


def test_every_card_beats_most_of_the_others_on_some_stat(deck):
    for card in deck:
        assert max(wins(card, stat, deck) for stat in deck.stats) >= 16, card.name


def test_every_stat_is_the_best_call_of_several_cards(deck):
    best = Counter(max(deck.stats, key=lambda stat: wins(card, stat, deck)) for card in deck)
    assert min(best[stat] for stat in deck.stats) >= 2


def test_on_any_stat_under_two_pairs_of_cards_in_a_hundred_tie(deck):
    pairs = list(itertools.combinations(deck, 2))
    for stat in deck.stats:
        ties = sum(merit(one, stat) == merit(other, stat) for one, other in pairs)
        assert ties / len(pairs) < 0.02, stat.key


def test_no_two_stats_put_the_cards_in_much_the_same_order(deck):
    def ranks(stat):
        """Cards that tie share the mean of their ranks."""
        values = [card.values[stat.key] for card in deck]
        return [sorted(values).index(value) + (values.count(value) + 1) / 2 for value in values]

    for one, other in itertools.combinations(deck.stats, 2):
        correlation = statistics.correlation(ranks(one), ranks(other))
        assert abs(correlation) < 0.9, (one.key, other.key)


@pytest.mark.parametrize("lang", languages())
def test_a_language_changes_no_code_key_or_value(name, deck, lang):
    other = load_deck(name, lang=lang)
    assert [(card.code, card.values) for card in other] == [(c.code, c.values) for c in deck]
    assert [(s.key, s.better) for s in other.stats] == [(s.key, s.better) for s in deck.stats]
    assert len({card.name for card in other}) == 32


@pytest.mark.parametrize("lang", [lang for lang in languages() if lang != "en"])
def test_a_file_of_names_has_every_stat_family_and_card_but_the_cars(lang):
    file = resources.files("cardrules.decks") / "builtin" / "names" / f"{lang}.toml"
    for name, names in tomllib.loads(file.read_text("utf-8")).items():
        deck = load_deck(name)
        assert list(names["stats"]) == [stat.key for stat in deck.stats]
        assert list(names["families"]) == list(deck.families)
        assert list(names.get("cards", ())) == [card.code for card in deck if name != "cars"]


def test_a_french_heart_is_found_without_its_ligature():
    assert load_deck("standard", lang="fr").find("roi de coeur").code == "13H"


def test_every_text_is_in_greek_but_the_names_of_cars(name):
    greek = load_deck(name, lang="el")
    texts = [greek.name, greek.source, *greek.family_names.values()]
    texts += [stat.name for stat in greek.stats]
    if name != "cars":
        texts += [card.name for card in greek]
    assert [text for text in texts if not re.search("[α-ω]", text)] == []


@pytest.mark.parametrize("lang", languages())
def test_the_standard_pack_is_thirteen_ranks_of_four_suits(lang):
    deck = load_deck("standard", lang=lang)
    assert [len(codes) for codes in deck.families.values()] == [4] * 13
    assert [card.values for card in deck] == [{"rank": 2 + place // 4} for place in range(52)]
    assert len({card.name for card in deck}) == 52 and len(set(deck.family_names.values())) == 13
    assert (deck.yellow, deck.red, any(card.super_trump for card in deck)) == (0, 0, False)
    assert is_standard(deck) and not is_standard(load_deck("cars"))
