"""The house rules of Trumps as numbers."""

import numpy as np
import pytest

from cardrules import CardRulesError, trumps
from cardrules.adapters.pettingzoo import env
from tests.adapters.episodes import env_at
from tests.trumps.positions import SPEED, WEIGHT, start

pytestmark = pytest.mark.heavy

THREE = {"choose_from": 3}


def play(table, *moves):
    for move in moves:
        table.step(table.action_for(move))
    return table


def parts(table, seat):
    return table.unpack(table.observe(f"player_{seat}"))


def by_code(table, numbers):
    deck = table.game.state.deck
    return {card.code: number for card, number in zip(deck, numbers, strict=True) if number}


def spaces(rules):
    table = env("trumps", rules=rules)
    return table.action_space("player_0").n, table.observation_space("player_0")[
        "observation"
    ].shape


def test_only_choose_from_adds_to_the_spaces_and_by_no_more_than_the_whole_pack():
    assert spaces(None) == spaces({"end": "first_out", "rivals": "first_family"}) == (7, (159,))
    assert spaces(THREE) == (7 + 32, (159 + 5 + 2 + 3 * 10 + 32,))
    assert spaces({"choose_from": 10**9}) == spaces({"choose_from": 34})


def test_a_pick_has_no_action_without_the_rule():
    with pytest.raises(CardRulesError):
        env_at(start("A2 B2", "A3")).action_for(trumps.Pick("A2"))


def test_picks_come_after_the_other_actions_in_deck_order():
    table = play(env_at(start("A2", "B3 red A3", rules=THREE)), SPEED)
    assert table.agent_selection == "player_1"
    assert np.flatnonzero(table.observe("player_1")["action_mask"]).tolist() == [4 + 1, 4 + 2]
    table.step(4 + 1)
    assert table.game.moves[-1] == trumps.Pick("A3")


def test_a_picker_sees_the_stat_the_cards_shown_and_its_own_stack():
    table = play(env_at(start("A2=5", "A3=9 red B1=1", "A4=2 B4=3", rules=THREE)), WEIGHT)
    seen = parts(table, 1)
    assert (seen["called"].tolist(), seen["shown"].tolist()) == ([0, 1], [0, 0, 1])
    assert by_code(table, seen["stacks"][0]) == pytest.approx({"A3": 1, "B1": 1 / 3})
    assert [by_code(table, row) for row in seen["stacks"][1:]] == [{}, {"A2": 1}]
    assert seen["standing"][2].tolist() == [7 / 8, 5 / 8]
    assert seen["short_standing"].tolist() == [[1, 0.5], [0, 0], [0.5, 1]]
    assert seen["short_kind"].tolist() == [[1, 0, 0], [0, 0, 0], [1, 0, 1]]
    assert seen["short_penalty"].tolist() == [[0, 0], [0, 1], [0, 0]]
    assert by_code(table, seen["pick_standing"]) == {"A3": 0.5, "B1": 1}


def test_known_cards_keep_their_order_when_a_pick_goes_past_them():
    table = env_at(start("A2=9", "A3=1 B3=2 C3=3 D3=4", "A4=0 B4 C4 D4", rules=THREE))
    play(table, SPEED, SPEED, trumps.Pick("A4"))
    known = by_code(table, parts(table, 1)["stacks"][2])
    assert known == pytest.approx({"A4": 1, "A2": 1 / 2, "A3": 1 / 3})


@pytest.mark.parametrize(("rivals", "flags"), [("ones", [0, 1]), ("first_family", [1, 0])])
def test_the_rivals_rule_says_which_top_card_is_flagged(rivals, flags):
    table = env_at(start("A2", "B1", rules={"rivals": rivals}))
    assert [parts(table, seat)["top_kind"][0, 2] for seat in (0, 1)] == flags
