"""What a user's type checker sees of the adapters for PettingZoo and OpenSpiel."""

from random import Random
from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import cardrules
from cardrules import bots, trumps
from cardrules.adapters.openspiel import SpielGame, SpielState, game
from cardrules.adapters.pettingzoo import ENCODING_VERSION, Env, Observation, env

deck = cardrules.load_deck("cars")
rules = trumps.Rules(max_rounds=3)
table = assert_type(env("trumps", deck, players=3, rules=rules, render_mode="ansi"), Env)
table.reset(seed=ENCODING_VERSION, options={"state": trumps.deal(deck, 3, rules=rules)})

for agent in table.agent_iter():
    observation, reward, terminated, truncated, info = table.last()
    assert_type(agent, str)
    assert_type(observation, Observation)
    assert_type(reward, float)
    assert_type(table.unpack(observation)["standing"], NDArray[np.float32])
    if terminated or truncated:
        table.step(None)
        continue
    action = table.action_space(agent).sample(observation["action_mask"])
    assert_type(table.action_for(table.move_for(action)), int)
    table.step(action)

assert_type(table.render(), str | None)
assert_type(table.game, cardrules.Game)
assert_type(table.rewards, dict[str, float])
assert_type(table.num_agents, int)
assert_type(table.unwrapped, Env)
assert_type(table.encode(table.game.state.view(0), table.game.events), Observation)

spiel = assert_type(game("trumps", "cars", players=3, rules="supertrumpf", max_moves=9), SpielGame)
state = assert_type(spiel.new_initial_state(), SpielState)
assert_type(state.chance_outcomes(), list[tuple[int, float]])
assert_type(state.resample_from_infostate(0, Random(1).random), SpielState)
assert_type(state.returns(), list[float])


def experts_action(dealt: SpielState) -> int:
    played = assert_type(dealt.played, cardrules.Game)
    return assert_type(dealt.action_for(bots.choose(bots.expert, played)), int)


assert_type(cardrules.adapters.openspiel.game("trumps"), SpielGame)
