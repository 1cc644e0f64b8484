"""What both bots must do at any table."""

from functools import partial
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings

import cardrules
from benchmarks.quartet_bots import reference
from cardrules import bots, quartet
from cardrules.quartet.bots import casual, expert
from cardrules.testing.strategies import SEEDS
from tests import any_rules
from tests.quartet.knowledge.histories import large_pack
from tests.quartet.positions import mixes, pack

both = pytest.mark.parametrize("bot", [casual, expert])


@both
@settings(max_examples=30)
@given(state=any_rules.quartet_states(), seed=SEEDS)
def test_a_bot_finishes_a_game_from_any_position(bot, state, seed):
    assert cardrules.play_out(state, [bot] * state.players, seed=seed).state.outcome


@both
@pytest.mark.heavy
def test_a_bot_finishes_under_every_house_rule(bot):
    choices = product([False, True], [False, True], ["asked", "next"], [None, 3])
    for seed, (any_family, bluff, after_miss, hand_size) in enumerate(choices):
        rules = quartet.Rules(
            any_family=any_family, bluff=bluff, after_miss=after_miss, hand_size=hand_size
        )
        state = quartet.deal(pack("ABCDE"), 2 + seed % 5, seed=seed, rules=rules)
        assert cardrules.play_out(state, [bot] * state.players, seed=seed).state.outcome


@pytest.mark.heavy
@both
def test_a_bot_finishes_under_every_mix_of_rules(bot):
    for seed, rules in enumerate(mixes(hand_size=2) + mixes(lucky_draw=False, refill=1)):
        state = quartet.deal(pack("ABCD", 3), 2 + seed % 4, seed=seed, rules=rules)
        assert cardrules.play_out(state, [bot] * state.players, seed=seed).state.outcome


@both
def test_a_bot_moves_on_200_cards(bot):
    state = quartet.deal(large_pack(), 20, seed=1)
    assert cardrules.play_out(state, [bot] * 20, seed=1, max_moves=5).move_count == 5


@both
def test_the_same_chance_gives_the_same_ask_and_other_chance_another(bot):
    view = quartet.deal(pack(), 4, seed=3).view(0)
    asks = [[bot(bots.Turn(view, rng=Random(seed))) for seed in range(8)] for _ in range(2)]
    assert asks[0] == asks[1]
    assert len(set(asks[0])) > 1


@pytest.mark.parametrize(("bot", "rival"), [(expert, reference), (casual, bots.beginner)])
@pytest.mark.heavy
def test_a_bot_wins_far_more_than_its_share_against_three_lesser_players(bot, rival):
    results = cardrules.simulate(
        partial(quartet.deal, pack()), [bot, *[rival] * 3], games=60, seed=1
    )
    assert results.wins[0] > 0.45 * results.games
