"""Both adapters, under variants."""

import warnings

import pytest
from hypothesis import given

from cardrules import SetupError, testing
from cardrules.adapters.pettingzoo import env
from tests import variants  # noqa: F401
from tests.adapters.episodes import env_at, random_turns
from tests.any_variant import AnyQuartet, AnyTrumps, at_random

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # its tests import one of its games in a deprecated way
    from pettingzoo.test import api_test

pytestmark = pytest.mark.heavy


@pytest.fixture(autouse=True)
def _variants_are_known(own_registry):
    pass


DEALS = testing.trumps_states(rules=at_random(AnyTrumps), max_moves=0) | testing.quartet_states(
    rules=at_random(AnyQuartet), max_moves=0
)


@given(DEALS, testing.SEEDS)
def test_the_mask_has_the_legal_moves_and_the_rewards_follow_the_outcome(state, seed):
    table, rewards = env_at(state, max_moves=20, wait_when_out=bool(seed % 2)), {}
    for agent, observation, reward, terminated, truncated, _ in random_turns(table, seed):
        if terminated:
            rewards[table.possible_agents.index(agent)] = reward
        elif not truncated:
            masked = {table.move_for(action) for action in observation["action_mask"].nonzero()[0]}
            assert masked == set(table.game.state.legal_moves())
    if outcome := table.game.outcome:
        best = {seat for seat in rewards if rewards[seat] == max(rewards.values())}
        assert best == set(outcome.winners) and sum(rewards.values()) == pytest.approx(0)


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on observations that are dicts
@pytest.mark.parametrize("game", ["trumps", "quartet"])
def test_pettingzoos_own_test_passes(game, capsys):
    api_test(env(game, players=3, rules=f"any-{game} seed=3"), num_cycles=60)
    assert "Passed API test" in capsys.readouterr().out


def test_rules_that_end_every_game_at_the_deal_give_an_error():
    with pytest.raises(SetupError, match="over at the deal"):
        env("quartet", rules="first-to-three target=0").reset(seed=1)
