"""Steps a second through the PettingZoo adapter, as a ratio to `leduc_holdem` in the same run.

A step is counted as in PettingZoo's `performance_benchmark`: an observation and a random legal
action, with a reset as soon as every agent is done. The plain `agent_iter` loop also has a step of
`None` for each agent, which costs little and is nearly half of Leduc's, so it is shown as well.
"""

import random
import time
from functools import partial

from pettingzoo.classic.rlcard_envs import leduc_holdem

from benchmarks.timing import hardware, in_turns, report
from cardrules.adapters.pettingzoo import env

STEPS = 1_000  # in one turn of one side


def step_time(table, rng, with_last_steps):
    """Seconds a step, resets included."""
    steps = 0
    began = time.process_time()
    while steps < STEPS:
        table.reset()
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            done = terminated or truncated
            table.step(None if done else rng.choice(observation["action_mask"].nonzero()[0]))
            steps += 1
            if not with_last_steps and (
                all(table.terminations.values()) or all(table.truncations.values())
            ):
                break
    return (time.process_time() - began) / steps


def main():
    print(hardware())
    rng = random.Random(1)
    for name, peer, with_last_steps in (
        ("leduc_holdem.env()", leduc_holdem.env(), False),
        ("leduc_holdem.env(), with the steps of None", leduc_holdem.env(), True),
        ("leduc_holdem.raw_env(), which checks no action", leduc_holdem.raw_env(), False),
    ):
        for game, players in (("trumps", 2), ("trumps", 4), ("quartet", 4)):
            sides = peer, env(game, players=players)
            for side in sides:
                side.reset(seed=1)
            times = in_turns(*(partial(step_time, side, rng, with_last_steps) for side in sides))
            report(f"Steps a second, {game} for {players} / {name}", times)


if __name__ == "__main__":
    main()
