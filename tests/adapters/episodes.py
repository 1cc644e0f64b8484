"""Playing random episodes, for the tests of the adapter."""

from random import Random

from cardrules import game_kind
from cardrules.adapters.pettingzoo import env


def env_at(state, **options):
    """An environment that has been reset to a state."""
    table = env(game_kind(state).name, state.deck, state.players, state.rules, **options)
    table.reset(options={"state": state})
    return table


def random_turns(table, seed=0):
    """Yield the agent and `last()` before each random step, to the end of the episode."""
    rng = Random(seed)
    for agent in table.agent_iter():
        observation, _, terminated, truncated, _ = last = table.last()
        yield agent, *last
        done = terminated or truncated
        table.step(None if done else rng.choice(observation["action_mask"].nonzero()[0]))


def plain(observation):
    return {key: values.tolist() for key, values in observation.items()}


def parts(table, seat):
    return plain(table.unpack(table.observe(f"player_{seat}")))
