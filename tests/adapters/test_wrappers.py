"""Episodes under RLlib's and SuperSuit's own wrappers, which need no deep-learning framework."""

from collections import Counter
from random import Random

import pytest
import supersuit
from pettingzoo.utils import turn_based_aec_to_parallel
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv

from cardrules import trumps
from cardrules.adapters.pettingzoo import env

pytestmark = pytest.mark.release

TABLES = [("trumps", 3), ("trumps", 5), ("quartet", 4)]


def any_action(mask, rng):
    return rng.choice(mask.nonzero()[0]) if mask.any() else 0


def under_rllib(table, **start):
    """Each agent's reward, and whether RLlib was told that all are terminated, or truncated."""
    wrapped, rng, totals = PettingZooEnv(table), Random(1), Counter()
    observations, _ = wrapped.reset(**start)
    while table.agents:
        actions = {a: any_action(seen["action_mask"], rng) for a, seen in observations.items()}
        observations, rewards, terminated, truncated, _ = wrapped.step(actions)
        totals.update(rewards)
        assert (terminated["__all__"] or truncated["__all__"]) == (not table.agents)
    return [totals[a] for a in table.possible_agents], terminated["__all__"], truncated["__all__"]


@pytest.mark.parametrize("wait", [False, True])
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_rllib_sees_a_game_end_and_who_won(game, players, wait):
    table = env(game, players=players, wait_when_out=wait)
    rewards, terminated, truncated = under_rllib(table, seed=1)
    winners = tuple(seat for seat, reward in enumerate(rewards) if reward == max(rewards))
    assert (winners, terminated, truncated) == (table.game.outcome.winners, True, False)
    assert sum(rewards) == pytest.approx(0)


@pytest.mark.parametrize("wait", [False, True])
def test_rllib_sees_an_ending_wherever_the_move_limit_falls(cars, wait):
    state = trumps.deal(cars, 8, seed=1)
    seats_out = set()
    for max_moves in range(1, 16):
        table = env("trumps", cars, 8, max_moves=max_moves, wait_when_out=wait)
        rewards, terminated, truncated = under_rllib(table, options={"state": state})
        out = table.game.state.out
        assert (terminated, truncated) == (False, True)
        assert rewards == [-1 / 7 if seat in out else 0 for seat in range(8)]
        seats_out.add(len(out))
    assert len(seats_out) > 2  # so some limits fell on the very move on which a seat went out


def under_supersuit(table):
    """The game, and the rewards, terminations and truncations with which its episode ends."""
    vector = supersuit.pettingzoo_env_to_vec_env_v1(turn_based_aec_to_parallel(table))
    (observations, _), rng = vector.reset(seed=1), Random(1)
    while True:
        actions = [any_action(mask, rng) for mask in observations["action_mask"]]
        game = table.game.play(table.move_for(actions[table.game.state.to_move]))
        observations, rewards, terminated, truncated, _ = vector.step(actions)
        if terminated.any() or truncated.any():
            assert table.game.move_count == 0  # it has begun the next episode
            return game, rewards, terminated, truncated


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_supersuit_plays_whole_games_when_seats_wait(game, players):
    table = env(game, players=players)
    played, rewards, terminated, truncated = under_supersuit(table)
    assert terminated.all() and not truncated.any()
    assert tuple((rewards == rewards.max()).nonzero()[0]) == played.outcome.winners
    assert rewards.sum() == pytest.approx(0, abs=1e-6)


def test_supersuit_sees_the_move_limit_while_seats_wait():
    table = env("trumps", players=8, max_moves=15)
    played, rewards, terminated, truncated = under_supersuit(table)
    assert truncated.all() and played.state.out
    assert tuple(rewards.nonzero()[0]) == tuple(terminated.nonzero()[0]) == played.state.out


def test_supersuit_refuses_a_seat_that_does_not_wait():
    with pytest.raises(AssertionError, match="varying numbers of active agents"):
        under_supersuit(env("trumps", players=3, wait_when_out=False))
