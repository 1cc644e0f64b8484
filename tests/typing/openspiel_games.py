"""What a user's type checker sees of the OpenSpiel adapter. It also runs."""

from random import Random
from typing import assert_type

import cardrules
from cardrules import bots
from cardrules.adapters.openspiel import SpielGame, SpielState, game

spiel = assert_type(game("trumps", "cars", players=3, rules="supertrumpf", max_moves=9), SpielGame)
state = assert_type(spiel.new_initial_state(), SpielState)
assert_type(state.chance_outcomes(), list[tuple[int, float]])
assert_type(state.resample_from_infostate(0, Random(1).random), SpielState)
assert_type(state.returns(), list[float])


def experts_action(dealt: SpielState) -> int:
    played = assert_type(dealt.played, cardrules.Game)
    return assert_type(dealt.action_for(bots.choose(bots.expert, played)), int)


assert_type(cardrules.adapters.openspiel.game("trumps"), SpielGame)
