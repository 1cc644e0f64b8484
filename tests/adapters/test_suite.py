"""PettingZoo's own tests and wrappers."""

import warnings
from functools import partial

import pytest
from pettingzoo.utils import turn_based_aec_to_parallel, wrappers

from cardrules import Card, Deck, quartet, trumps
from cardrules.adapters.pettingzoo import env
from tests.adapters.episodes import random_turns

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its tests import one of its games in a deprecated way
    from pettingzoo import test as suite

pytestmark = pytest.mark.heavy

TINY = Deck("Tiny", [Card(code, code) for code in ("A1", "A2", "B1", "B2")])
TABLES = [
    *[(game, {"players": n}) for game in ("trumps", "quartet") for n in (2, 3, 4, 6)],
    *[
        ("trumps", {"players": 3, "rules": trumps.Rules(**rule)})
        for rule in (
            {"super_trump": "loses", "ties": "tied"},
            {"super_trump": "wins", "caller": "rotate"},
            {"super_trump": "off", "max_rounds": 5},
            {"last_stand": False},
            {"penalty_cards": False},
        )
    ],
    *[
        ("quartet", {"players": 3, "rules": quartet.Rules(**rule)})
        for rule in ({"any_family": True}, {"bluff": True}, {"after_miss": "next", "hand_size": 4})
    ],
    ("trumps", {"players": 32}),
    ("trumps", {"players": 4, "wait_when_out": False}),
    ("trumps", {"players": 5, "max_moves": 30, "wait_when_out": False}),
    ("trumps", {"players": 5, "max_moves": 30}),
    ("quartet", {"max_moves": 1}),
    ("quartet", {"deck": TINY, "players": 2, "rules": quartet.Rules()}),
]

# Older releases advise against a `Dict` observation, except in their own card games.
pytestmark = [
    pytest.mark.heavy,
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be"),
]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_the_api_and_seed_tests_pass(game, options, capsys):
    suite.api_test(env(game, **options), num_cycles=200)
    suite.seed_test(partial(env, game, **options), num_cycles=30)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_the_render_test_passes(game, capsys):
    suite.render_test(partial(env, game))
    assert "Scores: " in capsys.readouterr().out


def test_the_wrappers_of_the_classic_games_fit():
    table = wrappers.TerminateIllegalWrapper(env("quartet"), illegal_reward=-1)
    table = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(table))
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmin())
    rewards = {agent: reward for agent, _, reward, *_ in random_turns(table)}
    assert rewards == {"player_0": -1, "player_1": 0, "player_2": 0, "player_3": 0}
    table.reset(seed=1)
    assert sum(terminated for *_, terminated, _, _ in random_turns(table)) == 4


def test_it_can_be_made_parallel():
    table = turn_based_aec_to_parallel(env("trumps"))
    table.reset(seed=1)
    *_, infos = table.step({"player_0": 0, "player_1": 0})
    assert infos["player_0"]["active_agent"] == table.unwrapped.agent_selection
    assert table.unwrapped.game.moves == (trumps.Call("power"),)
