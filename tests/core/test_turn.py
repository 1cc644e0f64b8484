"""What a bot is given when it is to move."""

import gc
import pickle
import random
from enum import Enum
from types import FunctionType, ModuleType

import pytest

from cardrules import Deck, Game, SetupError, bots, deduction, play_out, quartet, trumps


def held_by(turn):
    """Every object that a turn holds, through any attribute or closure."""
    found, pending = {}, [turn]
    while pending:
        item = pending.pop()
        if id(item) not in found and not isinstance(item, Deck | Enum | type | ModuleType):
            found[id(item)] = item
            is_function = isinstance(item, FunctionType)
            pending += (item.__closure__ or ()) if is_function else gc.get_referents(item)
    return found.values()


@pytest.mark.parametrize("game", [trumps, quartet])
def test_a_turn_has_its_seats_view_and_past_and_no_secret(cars, game):
    turns = []

    def keeper(turn):
        turns.append(turn)
        return bots.beginner(turn)

    played = play_out(game.deal(cars, 3, seed=1), [keeper] * 3, seed=1, max_moves=30)
    assert len(turns) == 30
    for turn in *turns, pickle.loads(pickle.dumps(turns[-1])):
        held = held_by(turn)
        assert not any(isinstance(item, game.State | Game) for item in held)
        assert {item.seat for item in held if isinstance(item, game.View)} == {turn.seat}
    for turn in reversed(turns):  # read late, each must still be as of its own move
        played = played.undo()
        state = played.state
        assert (turn.seat, turn.view) == (state.to_move, state.view(state.to_move))
        assert (turn.events, turn.legal_moves()) == (played.events, state.legal_moves())
        assert turn.knowledge == deduction.knowledge(played, turn.seat)


def test_a_turn_made_from_a_view_alone_knows_what_the_view_shows(cars):
    view = trumps.deal(cars, seed=1).view(0)
    turn = bots.Turn(view)
    assert (turn.events, turn.knowledge) == ((), deduction.start(view))
    assert bots.expert(turn) in view.legal_moves()
    assert repr(turn) == "<Turn of seat 0>" and hasattr(bots.Turn, "knowledge")


def test_a_remote_client_hands_over_what_it_has_followed(cars):
    game = Game(quartet.deal(cars, seed=7)).play(quartet.Ask(3, "A1")).play(quartet.Ask(2, "A2"))
    known, rng = deduction.knowledge(game, 2), random.Random(1)
    turn = bots.Turn(game.state.view(2), rng=rng, events=list(game.events), knowledge=known)
    assert (turn.rng, turn.events, turn.knowledge) == (rng, game.events, known)


def test_a_turn_refuses_what_is_not_the_movers(cars):
    state = trumps.deal(cars, seed=1)
    for view, options, message in [
        (state, {}, "needs state.view.*'State'"),
        (state.view(1), {}, "this is seat 1's and seat 0 is to move"),
        (state.view(None), {}, "a spectator's"),
        (state.view(0), {"knowledge": deduction.start(state.view(1))}, "not of this view"),
        (state.view(0), {"knowledge": "all"}, "not of this view"),
        (trumps.start(cars, [["A1"], []]).view(0), {}, "the game is over"),
        (state.view(0), {"events": 1}, "^events must be a list"),
        (state.view(0), {"rng": 1}, "must be a random.Random, not 1"),
        (state.view(0), {"events": [{"type": "turn_passed", "seat": 0}]}, "'dict'.*with from_data"),
        (state.view(0), {"events": [state.step(trumps.Call("fuel"))[1]]}, "one flat list"),
    ]:
        with pytest.raises(SetupError, match=message):
            bots.Turn(view, **options)


def test_a_turn_late_in_a_game_can_be_sent_to_another_process(cars):
    turns = []

    def keeps_its_turn(turn):
        turns.append(turn)
        return turn.legal_moves()[0]

    start = quartet.start(cars, [["A1"], ["A2"], ["A3", "A4"]], rules=quartet.Rules(bluff=True))
    bots.play_out(start, [keeps_its_turn] * 3, max_moves=2_000)
    copy = pickle.loads(pickle.dumps(turns[-1]))
    assert len(turns) == 2_000 and copy.view == turns[-1].view
    assert (copy.events, copy.knowledge) == (turns[-1].events, turns[-1].knowledge)
    assert copy.rng.random() == turns[-1].rng.random()


@pytest.mark.parametrize("game", [trumps, quartet])
@pytest.mark.parametrize("bot", [bots.beginner, bots.casual])
def test_a_bot_that_never_deduces_plays_the_same_when_it_is_given_the_whole_past(cars, game, bot):
    for seed in range(5):
        state = game.deal(cars, 3, seed=seed)
        wrapped = play_out(state, [lambda turn: bot(turn)] * 3, seed=seed, max_moves=300)
        assert play_out(state, [bot] * 3, seed=seed, max_moves=300) == wrapped


def test_a_turn_has_the_moves_that_were_played_since_the_seats_last_one(cars):
    def remembering(turn):
        assert turn.events == game.events and turn.knowledge.fits(game.state)
        return bots.beginner(turn)

    game = Game(quartet.deal(cars, seed=1))
    for _ in range(40):
        game = game.play(bots.choose(remembering, game, seed=1))
    assert deduction.knowledge(game, 0) == deduction.knowledge(pickle.loads(pickle.dumps(game)), 0)
