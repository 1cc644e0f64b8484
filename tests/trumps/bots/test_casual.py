from collections import Counter
from random import Random

from cardrules import Game, bots, trumps
from cardrules.trumps.bots import casual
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


def picked(*stacks, picker=1, **rules):
    state = start(*stacks, called="speed", picker=picker, rules={"choose_from": 3} | rules)
    (move,) = choices(Game(state))
    return move.card


def test_the_last_to_show_picks_the_cheapest_card_that_wins():
    assert picked("A2=5", "A3=9 B3=6 C3=1") == "B3"


def test_it_picks_its_strongest_card_while_others_are_still_to_show():
    assert picked("A2=5", "B3=6 A3=9 C3=1", "A4=2") == "A3"


def test_it_ties_if_it_cannot_win_and_otherwise_gives_up_its_cheapest_card():
    assert picked("A2=9", "A3=5 B3=9") == "B3"
    assert picked("A2*=1", "A3=9 B3=5 C3") == "C3"


def test_it_knows_which_of_its_cards_can_beat_the_super_trump():
    cards = "C2*=2", "B1=5 A3=5"
    assert (picked(*cards), picked(*cards, rivals="first_family")) == ("B1", "A3")


def test_it_calls_for_the_best_card_of_a_short_stack():
    cards = "A2=7 B2=0", "A3=1 B3=2 C3=3 D3=8 E3=9"
    assert choices(Game(start(*cards)))[SPEED] > 200
    assert choices(Game(start(*cards, rules={"choose_from": 2})))[WEIGHT] > 250


def test_it_ends_the_game_with_a_steal_only_if_it_is_then_ahead():
    rules = {"end": "first_out"}
    ahead = start("yellow A2 B2 C2", "A3", "A4 B4 C4", rules=rules)
    behind = start("yellow A2", "A3", "A4 B4 C4", rules=rules)
    assert set(choices(Game(ahead))) == {trumps.Steal("yellow", 1)}
    assert set(choices(Game(behind))) == {trumps.Steal("yellow", 2)}
