"""Loops that step as trainers do whose own wrappers cannot be imported without PyTorch."""

from random import Random

import pytest

from cardrules.adapters.pettingzoo import env

pytestmark = pytest.mark.heavy

TABLES = [("trumps", 3), ("trumps", 5), ("quartet", 4)]


def until_one_ends(table, seed):
    """One episode as Tianshou's `PettingZooEnv` sees it.

    It ends the episode as soon as the selected agent has ended, and takes every agent's reward
    from `rewards` after each step.
    """
    table.reset(seed=seed)
    rng, totals = Random(seed), dict.fromkeys(table.possible_agents, 0)
    while True:
        observation, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            return list(totals.values())
        table.step(rng.choice(observation["action_mask"].nonzero()[0]))
        totals = {agent: total + table.rewards[agent] for agent, total in totals.items()}


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_tianshou_sees_whole_games_and_their_winners(game, players):
    table = env(game, players=players)
    for seed in range(10):
        rewards = until_one_ends(table, seed)
        winners = tuple(seat for seat, reward in enumerate(rewards) if reward == max(rewards))
        assert winners == table.game.outcome.winners
        assert sum(rewards) == pytest.approx(0)


def until_the_mover_ends(table, seed):
    """One episode as in PettingZoo's SB3 tutorial, which asks only whether the mover has ended."""
    table.reset(seed=seed)
    rng = Random(seed)
    while True:
        mover = table.agent_selection
        legal = table.observe(mover)["action_mask"].nonzero()[0].tolist()
        table.step(rng.choice(legal or [0]))  # a policy gives an action even if none is legal
        if table.terminations[mover] or table.truncations[mover]:
            return table.game.outcome


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_sb3_tutorial_plays_whole_games(game, players):
    table = env(game, players=players)
    assert all(until_the_mover_ends(table, seed) for seed in range(10))
