"""A game that cannot be set up says why, in words that a player can be shown."""

import attrs
import pytest

from cardrules import SetupError, deal, game_kind, game_names, present, quartet, trumps
from examples import war
from tests.quartet.positions import deck_of, pack

DECK = pack()  # 32 cards, and no stats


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


def test_a_player_is_told_which_games_there_are():
    assert f'no game "snap". Choose from: {", ".join(game_names())}.' in told(deal, "snap", DECK)


def test_a_player_is_told_what_a_game_does_not_offer():
    bare = attrs.evolve(game_kind("war"), rules=None, presets={})
    assert "has no house rules" in told(bare.rules_for, war.DECK, 2, "quick")
    assert "cannot choose who moves first" in told(deal, "war", war.DECK, first=1)


@pytest.mark.parametrize(("name", "game"), [("quartet", quartet), ("trumps", trumps)])
def test_a_preset_or_a_dict_is_sent_to_the_deal_that_takes_one(cars, name, game):
    for rules in "classic", {}:
        with pytest.raises(SetupError, match=rf"use cardrules\.deal\('{name}', "):
            game.deal(cars, rules=rules)
    with pytest.raises(SetupError, match=r"Rules, not 3$"):
        game.deal(cars, rules=3)
