"""The presets of Quartet."""

import pytest

import cardrules
from cardrules.quartet import Rules
from tests.quartet.positions import pack

STANDARD = cardrules.load_deck("standard")


def rules_of(preset, deck, players):
    return cardrules.deal("quartet", deck, players, rules=preset, seed=1).rules


@pytest.mark.parametrize(("players", "hand"), [(2, 7), (3, 7), (4, 5), (9, 5), (10, 4), (52, 1)])
def test_go_fish_deals_seven_cards_to_two_or_three_and_at_most_five_to_more(players, hand):
    rules = Rules(ask="family", after_miss="next", lucky_draw=True, hand_size=hand)
    assert rules_of("go-fish", STANDARD, players) == rules


@pytest.mark.parametrize(("players", "hand"), [(2, 7), (5, 7), (6, 6), (42, 1)])
def test_7_familles_deals_seven_cards_while_that_leaves_a_hands_worth_of_stock(players, hand):
    rules = Rules(after_miss="next", lucky_draw=True, hand_size=hand)
    assert rules_of("7-familles", pack("ABCDEFG", 6), players) == rules


def test_an_unknown_preset_lists_the_known_ones():
    with pytest.raises(cardrules.SetupError, match=r"(?=.*'go-fish')(?=.*'7-familles')"):
        rules_of("happy-families", STANDARD, 4)


def test_the_standard_pack_has_the_thirteen_ranks_as_families():
    assert [len(codes) for codes in STANDARD.families.values()] == [4] * 13
