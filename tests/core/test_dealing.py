"""What dealing is like in both games, and what is said when a game cannot be set up."""

import random

import attrs
import pytest

import cardrules
from cardrules import RecordError, SetupError, deal, game_kind, present, quartet, trumps
from examples import war
from tests.quartet.positions import deck_of, pack

DECK = pack()  # 32 cards, and no stats

both_games = pytest.mark.parametrize("game", [quartet, trumps])


@both_games
def test_deals_without_a_seed_differ_and_no_deal_touches_the_global_generator(cars, game):
    before = random.getstate()
    assert game.deal(cars) != game.deal(cars) != game.deal(cars, seed=7) == game.deal(cars, seed=7)
    assert random.getstate() == before


@both_games
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 1}, "players.*from 2 to 32, not 1"),
        ({"players": 33}, "players.*from 2 to 32, not 33"),
        ({"players": 2.0}, "players.*whole number.*not 2.0"),
        ({"seed": -1}, "^seed.*from 0 up, not -1"),
        ({"seed": True}, "seed.*whole number.*not True"),
        ({"seed": "7" * 1000}, r"seed.*not '7{20,30}\.\.\.7{20,30}'$"),
        ({"players": 3, "first": 3}, "^first.*from 0 to 2, not 3"),
        ({"first": -1}, "^first.*not -1"),
        ({"rules": 3}, "Rules, not 3$"),
        ({"rules": "classic"}, r"use cardrules\.deal\('(quartet|trumps)', "),
        ({"rules": {}}, r"use cardrules\.deal\("),
        ({"deck": "boats"}, "deck must be a Deck.*load_deck.*not 'boats'"),
    ],
)
def test_a_deal_that_cannot_be_played_is_refused(cars, game, arguments, message):
    with pytest.raises(SetupError, match=message):
        game.deal(**{"deck": cars, **arguments})


@pytest.mark.parametrize(("game", "other"), [(quartet, trumps), (trumps, quartet)])
def test_rules_must_be_the_games_own_and_are_suggested_only_for_a_real_table(cars, game, other):
    with pytest.raises(SetupError, match="not the other game's Rules"):
        game.deal(cars, rules=other.Rules())
    with pytest.raises(SetupError, match="deck must be a Deck"):
        game.Rules.suggested("cars", 2)
    with pytest.raises(SetupError, match="players must be"):
        game.Rules.suggested(cars, 33)


@pytest.mark.heavy
def test_neither_an_array_nor_numpys_true_is_a_whole_number(cars):
    import numpy as np

    for seed in np.array([1, 2]), np.True_:
        with pytest.raises(SetupError, match=r"^seed must be a whole number"):
            trumps.deal(cars, seed=seed)


def test_a_view_with_more_cards_than_the_deck_has_is_refused(cars):
    data = cardrules.to_data(quartet.deal(cars, 3, seed=1).view(None))
    assert cardrules.from_data(data, cardrules.View, deck=cars).hand_sizes == (11, 11, 10)
    with pytest.raises(RecordError, match="hand_sizes: the deck does not have so many cards"):
        cardrules.from_data(data | {"hand_sizes": [11, 11, 11]}, cardrules.View, deck=cars)


# --- The same errors in words that a player can be shown


def told(attempt, *arguments, **options):
    """What a player reads of the error."""
    with pytest.raises(SetupError) as caught:
        attempt(*arguments, **options)
    sentence = present.describe(caught.value, DECK)
    assert sentence != str(caught.value)
    return sentence


@pytest.mark.parametrize(
    ("options", "fact"),
    [
        ({"seed": -1}, "The seed must be"),
        ({"players": 33}, "players must be from 2 to 32."),
        ({"players": 4, "first": 4}, "moves first must be from 0 to 3."),
        ({"players": 3, "rules": "hand_size=11"}, "can be dealt 10 cards at most"),
        ({"rules": "go-fish 7-familles"}, "either go-fish or 7-familles"),
        ({"rules": "refill=1 refill=2"}, "rule refill is there twice"),
        ({"rules": "bluf"}, 'no house rule "bluf". Choose from: '),
        ({"rules": "bluf=yes"}, "Choose from: any_family, bluff, "),
        ({"rules": "bluff=maybe"}, "rule bluff needs one of these values: yes, no."),
        ({"rules": "ask=both"}, "rule ask needs one of these values: card, family."),
        ({"rules": "refill=0"}, "rule refill needs a whole number from 1 up."),
        ({"rules": "hand_size=0"}, 'rule hand_size needs a whole number from 1 up, or "none".'),
    ],
)
def test_a_player_is_told_which_choice_will_not_do(options, fact):
    assert fact in told(deal, "quartet", DECK, **options)


@pytest.mark.parametrize(
    ("game", "codes", "fact"),
    [
        ("quartet", "A1", "too few cards"),
        ("quartet", "A1 B1 C1", "families all have the same number of cards"),
        ("quartet", "A1 A2 B1", "families all have the same number of cards"),
        ("trumps", "A1 A2", "have no stats"),
    ],
)
def test_a_player_is_told_why_a_deck_will_not_do(game, codes, fact):
    assert fact in told(deal, game, deck_of(codes), 2)


@pytest.mark.usefixtures("own_registry")
def test_a_player_is_told_which_games_there_are_and_what_a_game_does_not_offer():
    assert 'no game "snap". Choose from: quartet, trumps' in told(deal, "snap", DECK)
    assert f'"{"x" * 40}…"' in told(deal, "x" * 41, DECK)
    bare = attrs.evolve(game_kind("war"), rules=None, presets={})
    assert "has no house rules" in told(bare.rules_for, war.DECK, 2, "quick")
    assert "cannot choose who moves first" in told(deal, "war", war.DECK, first=1)
