"""Quartet as numbers, under the house rules that change what an ask is and what it shows."""

import pytest

import cardrules
from cardrules import quartet
from cardrules.adapters.pettingzoo import env
from cardrules.quartet import Ask
from tests.adapters.episodes import env_at, parts, random_turns
from tests.quartet.positions import mixes, pack

pytestmark = pytest.mark.heavy

NONE = [0] * 6


def table_at(*hands, stock="", **rules):
    """An environment on the cards A1, A2, A3, B1, B2 and B3."""
    hands, rules = [hand.split() for hand in hands], quartet.Rules(**rules)
    return env_at(quartet.start(pack("AB", 3), hands, stock=stock.split(), rules=rules))


def test_an_action_names_a_family_when_the_mover_asks_for_one():
    table = table_at("B1", "A1 A2 B2", "A3 B3", ask="family")
    assert table.last()[0]["action_mask"].tolist() == [0, 1, 0, 1]
    moves = [Ask(1, "A"), Ask(1, "B"), Ask(2, "A"), Ask(2, "B")]
    assert [table.move_for(action) for action in range(4)] == moves
    assert [table.action_for(move) for move in moves] == [0, 1, 2, 3]
    with pytest.raises(cardrules.CardRulesError):
        table.action_for(Ask(1, "B2"))


def test_a_seat_that_hands_over_a_family_is_seen_to_have_none_of_it():
    table = table_at("A1 B1", "A2 B2", "A3 B3", ask="family")
    table.step(table.action_for(Ask(1, "A")))
    seen = parts(table, 0)
    assert seen["holds"] == [[0, 1, 0, 0, 0, 0], NONE, NONE]
    assert seen["lacks"] == [NONE, [1, 1, 1, 0, 0, 0], [0, 1, 0, 0, 0, 0]]
    assert seen["has_family"] == [[1, 1, 1, 0, 0, 0], NONE, NONE]


@pytest.mark.parametrize(
    ("stock", "holds", "lacks"),
    [("A2 A3 B2 B3", [0, 1, 0, 0, 0, 0], NONE), ("A3 A2 B2 B3", NONE, [0, 1, 0, 0, 0, 0])],
)
def test_a_lucky_draw_is_held_and_after_any_other_the_card_is_still_lacked(stock, holds, lacks):
    table = table_at("A1", "B1", stock=stock, lucky_draw=True)
    table.step(table.action_for(Ask(1, "A2")))
    seen = parts(table, 0)
    assert (seen["holds"][0], seen["lacks"][0]) == (holds, lacks)


def test_the_mask_and_what_is_remembered_are_true_under_every_mix_of_rules():
    deck = pack("ABCD", 3)
    for seed, rules in enumerate(mixes(hand_size=2)):
        table = env("quartet", deck, 2 + seed % 2, rules, max_moves=30)
        table.reset(seed=seed)
        for agent, observation, *_ in random_turns(table, seed):
            state, seat = table.game.state, table.possible_agents.index(agent)
            allowed = observation["action_mask"].nonzero()[0]
            moves = {table.move_for(action, seat=seat) for action in allowed}
            assert moves == set(state.view(seat).legal_moves())
            seen = parts(table, 0)
            for seat, hand in enumerate(state.hands):
                families = {deck[code].family for code in hand}
                for place, card in enumerate(deck):
                    assert seen["holds"][seat][place] <= (card.code in hand)
                    assert seen["lacks"][seat][place] <= (card.code not in hand)
                    assert seen["has_family"][seat][place] <= (card.family in families)
