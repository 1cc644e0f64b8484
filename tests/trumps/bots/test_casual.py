from collections import Counter
from random import Random

from cardrules import Game, bots, trumps
from cardrules.trumps.bots.casual import casual
from tests.trumps.positions import SPEED, WEIGHT, start


def choices(game):
    view = game.state.view(game.state.to_move)
    return Counter(casual(bots.Turn(view, rng=Random(n), events=game.events)) for n in range(300))


def test_it_nearly_always_calls_its_best_stat_but_not_always():
    made = choices(Game(start("A2=9 B2=1", "A3=2 B3=3")))
    assert made[SPEED] > 250
    assert made[WEIGHT] > 0


def test_it_plays_a_penalty_card_at_once_on_the_tallest_stack():
    game = Game(start("red A2", "A3", "A4 B4 C4", "B2 C2"))
    assert set(choices(game)) == {trumps.Steal("red", 2)}


def test_it_recalls_a_card_that_was_won_a_moment_ago():
    state = start("A2=1 B2=9 C2=8 D2=2", "A3=10 B3=3")
    game = Game(state).play(SPEED).play(SPEED)
    assert game.state.stacks[1] == ("A3", "A2")
    assert choices(game)[WEIGHT] > 250
    assert choices(Game(game.state))[SPEED] > 250


def test_it_does_not_recall_the_top_of_a_tall_stack():
    state = start("A2=1 B2=2 C2=9 D2=8 E2=3", "A3=10 B3=4 C3=5")
    game = Game(state).play(SPEED).play(SPEED).play(SPEED)
    assert game.state.stacks[1] == ("A3", "A2", "B3", "B2")
    assert choices(game)[SPEED] > 250
