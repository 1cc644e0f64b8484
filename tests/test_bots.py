"""Asking a bot for a move, and letting bots play a game out."""

import pickle
import random
import tracemalloc
from functools import partial

import attrs
import pytest

from cardrules import Game, IllegalMoveError, SetupError, bots, play_out, quartet, trumps

LEVELS = [bots.beginner, bots.casual, bots.expert]


@pytest.mark.parametrize("game", [trumps, quartet])
def test_the_same_seed_gives_the_same_game_and_leaves_the_global_generator_alone(cars, game):
    before, state = random.getstate(), game.deal(cars, 3, seed=1)
    first, again, other = (play_out(state, LEVELS, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.state.outcome is not None
    assert random.getstate() == before


def test_a_game_is_cut_off_at_max_moves_more_and_keeps_its_tags(cars):
    game = Game(trumps.deal(cars, seed=1), tags={"club": "Syros"})
    for total in (5, 10):
        game = play_out(game, [bots.beginner] * 2, seed=1, max_moves=5)
        assert (game.move_count, game.state.outcome, game.tags) == (total, None, {"club": "Syros"})


def test_play_stops_at_a_persons_turn(cars):
    game = play_out(quartet.deal(cars, 3, seed=1), [bots.casual, bots.casual, None], seed=1)
    assert game.state.to_move == 2
    assert {step.seat for step in game.steps} <= {0, 1}
    assert play_out(game, [bots.casual, bots.casual, None]) == game


def test_choose_repeats_for_a_seed_but_not_from_move_to_move(cars):
    game = Game(trumps.deal(cars, seed=1))
    for _ in range(20):
        move = bots.choose(bots.beginner, game, seed=1)
        assert move == bots.choose(bots.beginner, game, seed=1)
        game = game.play(move)
    assert len(set(game.moves)) >= 4
    assert game.state.is_legal(bots.choose(bots.expert, game.state))


def test_a_bots_generator_is_not_the_deals(cars):
    drawn, deals = set(), random.Random(5)

    def drawing(turn):
        drawn.add(turn.rng.random())
        return bots.beginner(turn)

    play_out(trumps.deal(cars, seed=5), [drawing] * 2, seed=5)
    assert drawn and drawn.isdisjoint(deals.random() for _ in range(100))


def test_bots_leave_a_stopped_game_alone(cars):
    stopped = Game(trumps.deal(cars, seed=1)).stop()
    assert play_out(stopped, [bots.beginner] * 2) == stopped


@pytest.mark.parametrize("bot", [bots.beginner, bots.casual])
def test_bots_that_never_deduce_need_little_memory_at_a_large_table(cars, bot):
    state = quartet.deal(cars, 24, seed=1, rules=quartet.Rules())
    play_out(state, [bot] * 24, seed=1, max_moves=300)  # to fill the caches
    tracemalloc.start()
    game = play_out(state, [bot] * 24, seed=1, max_moves=300)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3_000 * game.move_count  # a view for every seat would take several times that


def gives_up(turn, after=0):
    if len(turn.events) > after:
        raise KeyError("lost")
    return bots.beginner(turn)


def test_a_bot_that_raises_is_named_with_the_seed_and_the_move(cars):
    state, seated = trumps.deal(cars, seed=1), [partial(gives_up, after=20)] * 2
    with pytest.raises(bots.BotError, match=r"'gives_up', in seat ., at move .*KeyError") as caught:
        play_out(state, seated)
    error = caught.value
    assert isinstance(error.__cause__, KeyError) and str(error.seed) in str(error)
    just_before = play_out(state, seated, seed=error.seed, max_moves=error.move_number - 1)
    with pytest.raises(bots.BotError, match=f"at move {error.move_number} "):
        bots.choose(seated[0], just_before)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), vars(copy)) == (str(error), vars(error))


@pytest.mark.parametrize(("answer", "fact"), [(None, "`return`"), (trumps.Call("hue"), "'hue'")])
def test_a_bot_that_returns_an_illegal_move_is_named(cars, answer, fact):
    with pytest.raises(bots.BotError, match=f"move 1 .* seed 3, returned .*{fact}") as caught:
        play_out(trumps.deal(cars, seed=1), [lambda turn: answer] * 2, seed=3)
    assert isinstance(caught.value.__cause__, IllegalMoveError)


def test_bad_arguments_say_what_would_be_right(cars):
    state, two = trumps.deal(cars, seed=1), [bots.beginner] * 2
    for call, message in [
        (lambda: play_out(state, two[:1]), "each of the 2 seats, not 1"),
        (lambda: play_out(state, bots.beginner), "must be a list"),
        (lambda: play_out(state, [bots.beginner, "expert"]), r"bots\[1\] must be a function"),
        (lambda: play_out(state, two, seed=-1), "seed must be"),
        (lambda: play_out(state, two, max_moves=None), "max_moves must be"),
        (lambda: play_out(cars, two), "starts from a state"),
        (lambda: bots.choose(state, bots.casual), "bot must be a function"),
        (lambda: bots.choose(bots.casual, play_out(state, two, seed=1)), "the game is over"),
        (lambda: bots.choose(bots.casual, Game(state).stop()), "the game is over"),
        *[(partial(bot, state.view(0)), r"use bots\.choose\(bot, game\)") for bot in LEVELS],
    ]:
        with pytest.raises(SetupError, match=message):
            call()


class Blindfolded:
    """A game from outside that wraps Trumps, hides the top card, and has no spectators."""

    def __init__(self, state):
        self.state = state

    def __getattr__(self, name):
        return getattr(self.state, name)

    def view(self, seat):
        assert seat is not None
        return attrs.evolve(self.state.view(seat), top=None)

    def step(self, move, *, seat=None):
        state, events = self.state.step(move, seat=seat)
        return Blindfolded(state), events

    def play(self, move, *, seat=None):
        return self.step(move, seat=seat)[0]


def test_a_bot_sees_only_what_a_game_that_wraps_ours_shows_it(cars):
    tops = []

    def peeking(turn):
        tops.append(turn.view.top)
        return turn.legal_moves()[0]

    play_out(Blindfolded(trumps.deal(cars, seed=1)), [peeking] * 2, seed=1, max_moves=9)
    assert tops == [None] * 9
