"""Train sb3-contrib's MaskablePPO at Trumps for three, and enter it in a tournament.

Stable-Baselines3 trains one agent, so `OneSeat` shows it one seat and lets bots play the others.

It needs the `pettingzoo` extra and `pip install sb3-contrib`, which brings PyTorch.
Run it with: python examples/maskable_ppo.py [--steps N]
"""

import argparse
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from cardrules import Move, bots, load_deck, trumps
from cardrules.adapters.pettingzoo import Env, env
from cardrules.analysis import tournament

Features = NDArray[np.float32]

PLAYERS = 3
RULES = trumps.Rules(max_rounds=20)  # in a short game it is easier to tell what earned the reward


class OneSeat(gymnasium.Env[Features, np.int64]):
    """A table as one agent sees it. It has a random seat in each episode."""

    def __init__(self, table: Env, opponent: bots.Bot[Any]) -> None:
        self.table, self.opponent, self.agent = table, opponent, table.possible_agents[0]
        self.observation_space = table.observation_space(self.agent)["observation"]
        self.action_space = table.action_space(self.agent)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        super().reset(seed=seed)
        while True:  # a game can be over before the agent has had a move
            self.agent = str(self.np_random.choice(self.table.possible_agents))
            self.table.reset(seed=int(self.np_random.integers(2**32)))
            features, _, terminated, truncated, info = self.wait()
            if not (terminated or truncated):
                return features, info

    def step(self, action: np.int64) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        self.table.step(action)
        return self.wait()

    def wait(self) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Let the others play until the agent is to move, or its episode is over."""
        while self.table.agent_selection != self.agent:
            _, _, terminated, truncated, _ = self.table.last(observe=False)
            self.table.step(None if terminated or truncated else self.opponents_action())
        observation, reward, terminated, truncated, _ = self.table.last()
        # Stable-Baselines3 writes into the info, so it gets one of its own.
        return observation["observation"], reward, terminated, truncated, {}

    def opponents_action(self) -> int:
        seed = int(self.np_random.integers(2**32))
        return self.table.action_for(bots.choose(self.opponent, self.table.game, seed=seed))

    def action_masks(self) -> NDArray[np.bool_]:
        """MaskablePPO looks for a method of this name."""
        return self.table.observe(self.agent)["action_mask"].astype(np.bool_)


def as_bot(model: Any, table: Env) -> bots.Bot[Any]:
    def bot(turn: bots.Turn) -> Move:
        observation = table.encode(turn.view, turn.events)
        mask = observation["action_mask"].astype(np.bool_)
        action, _ = model.predict(observation["observation"], action_masks=mask, deterministic=True)
        return table.move_for(action, seat=turn.seat)

    return bot


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO at Trumps for three.")
    parser.add_argument("--steps", type=int, default=50_000, help="how many moves to train on")
    parser.add_argument("--games", type=int, default=600, help="how many games to measure with")
    options = parser.parse_args()
    if min(options.steps, options.games) < 1:
        parser.error("--steps and --games must be at least 1")
    try:
        from sb3_contrib import MaskablePPO  # type: ignore[import-not-found, unused-ignore]
    except ModuleNotFoundError as error:
        parser.error(f"{error}: run pip install sb3-contrib")

    deck = load_deck("cars")
    table = env("trumps", deck, PLAYERS, RULES)
    seat = OneSeat(table, bots.beginner)
    untrained = MaskablePPO("MlpPolicy", seat, seed=1)
    trained = MaskablePPO("MlpPolicy", seat, seed=1).learn(options.steps)

    entrants = {
        "trained": as_bot(trained, table),
        "untrained": as_bot(untrained, table),
        "beginner": bots.beginner,
    }
    deal = partial(trumps.deal, deck, PLAYERS, rules=RULES)
    print(tournament(deal, entrants, games=options.games, seed=1))


if __name__ == "__main__":
    main()
