import random
from collections import defaultdict
from itertools import product

import attrs
import pytest

import cardrules
from cardrules import Card, CardRulesError, Deck, game_kind, load_deck, quartet, trumps
from cardrules.present import how_to_play, languages

GAMES = ("trumps", "quartet")


def values_of(rule):
    return rule.choices or [rule.least, rule.least + 1] + [None] * rule.optional


@pytest.mark.parametrize("lang", languages())
@pytest.mark.parametrize("base", [trumps.Rules(), quartet.Rules(hand_size=5)], ids=GAMES)
def test_every_value_of_every_house_rule_has_a_text_of_its_own(cars, base, lang):
    game = "trumps" if isinstance(base, trumps.Rules) else "quartet"
    for rule in game_kind(game).house_rules:
        mixes = [attrs.evolve(base, **{rule.key: value}) for value in values_of(rule)]
        assert len({how_to_play(mix, cars, lang=lang) for mix in mixes}) == len(mixes), rule.key


def played(game, deck, rules):
    """All that happens in the first moves of a random game."""
    state, chance, events = cardrules.deal(game, deck, 4, seed=3, rules=rules), random.Random(1), []
    for _ in range(150):
        if moves := state.legal_moves():
            state, new = state.step(chance.choice(moves))
            events += new
    return events


@pytest.mark.heavy
@pytest.mark.parametrize("game", GAMES)
def test_mixes_of_house_rules_with_the_same_text_play_the_same_game(cars, game):
    deck = attrs.evolve(cars, cards=cars.cards[:4] + cars.cards[-8:], family_names=None)
    kind, by_text = game_kind(game), defaultdict(list)
    for values in product(*map(values_of, kind.house_rules)):
        rules = kind.rules(**{r.key: v for r, v in zip(kind.house_rules, values, strict=True)})
        by_text[tuple(how_to_play(rules, deck, lang=lang) for lang in languages())].append(rules)
    for texts in zip(*by_text, strict=True):  # no language says less than another
        assert len(set(texts)) == len(by_text)
    for first, *others in by_text.values():
        for other in others:
            assert played(game, deck, other) == played(game, deck, first), (first, other)


def test_go_fish_is_told_with_its_hand_its_stock_and_its_lucky_draw():
    deck = load_deck("standard")
    text = " ".join(how_to_play(game_kind("quartet").rules_for(deck, 4, "go-fish"), deck))
    for words in ("one rank", "Deal 5 cards", "for a family", "player after you", "show it"):
        assert words in text


def test_what_the_deck_lacks_is_left_out(cars):
    def text(deck):
        return " ".join(how_to_play(trumps.Rules(), deck))

    for words in ("super trump", "yellow", "arrow"):
        assert words in text(cars) and words not in text(load_deck("standard"))


def test_the_super_trumps_rivals_are_named_as_the_deck_codes_them(cars):
    def text(*codes):
        cards = [Card(code, "x", super_trump=code == codes[0]) for code in codes]
        return " ".join(how_to_play(trumps.Rules(), Deck("d", cards, cars.stats)))

    assert "(such as 1A)" in text("1B", "1A")
    assert "beats all the other cards" in text("A2", "A3")


@pytest.mark.parametrize("rules", ["trumps", None, trumps.Call("x"), trumps.Rules])
def test_what_is_no_set_of_rules_is_refused(cars, rules):
    with pytest.raises(CardRulesError, match=r"rules must be a trumps\.Rules"):
        how_to_play(rules, cars)


def test_a_deck_gets_no_rules_for_a_game_that_it_cannot_play():
    with pytest.raises(CardRulesError, match="stat"):
        how_to_play(trumps.Rules(), Deck("d", [Card("A1", "x"), Card("A2", "y")]))
