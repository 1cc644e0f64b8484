"""All of the example but the training itself, which needs PyTorch."""

import sys
from functools import partial

import numpy as np
import pytest

from cardrules import bots, play_out, trumps
from cardrules.adapters.pettingzoo import env
from examples import maskable_ppo

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("players", [3, 8])
def test_one_seat_has_a_move_at_every_step_and_is_rewarded_at_the_end(players):
    table = env("trumps", players=players, rules=maskable_ppo.RULES)
    seat, agents, won = maskable_ppo.OneSeat(table, bots.beginner), set(), set()
    for seed in range(30):
        features, _ = seat.reset(seed=seed)
        reward, terminated = 0, False
        while not terminated:
            assert features in seat.observation_space and reward == 0
            features, reward, terminated, _, _ = seat.step(seat.action_masks().nonzero()[0][0])
        winners = [table.possible_agents[winner] for winner in table.game.outcome.winners]
        assert (reward > 0) == (seat.agent in winners)
        agents.add(seat.agent)
        won.add(reward > 0)
    assert len(agents) >= 3 and won == {True, False}


def test_a_model_plays_as_a_bot(cars):
    class FirstAction:
        def predict(self, features, action_masks, deterministic):
            return np.array(action_masks.argmax()), None

    bot = maskable_ppo.as_bot(FirstAction(), env("trumps", cars, 3))
    play = partial(play_out, trumps.deal(cars, 3, seed=1), max_moves=10)
    assert play([bot] * 3) == play([lambda turn: turn.legal_moves()[0]] * 3)


def test_without_the_trainer_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "sb3_contrib", None)
    monkeypatch.setattr(sys, "argv", ["maskable_ppo.py"])
    with pytest.raises(SystemExit):
        maskable_ppo.main()
    assert "pip install sb3-contrib" in capsys.readouterr().err
