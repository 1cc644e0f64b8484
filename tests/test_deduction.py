"""What a seat knows of a game, by following its moves."""

import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Game, SetupError, bots, deduction, dumps, loads, quartet, testing, trumps
from tests import any_rules

any_game = testing.games(any_rules.trumps_states() | any_rules.quartet_states(), max_moves=12)


@given(any_game, st.sampled_from([None, 0, 1]), st.integers(0, 12))
def test_knowledge_of_a_game_is_each_move_followed_in_turn(game, seat, back):
    known = [deduction.start(game.initial.view(seat))]
    for step, state in zip(game.steps, game.states[1:], strict=True):
        known.append(known[-1].after(step.events, state.view(seat)))
    earlier = game
    for _ in range(min(back, game.move_count)):
        earlier = earlier.undo()
    for asked in (earlier, game, earlier):
        assert deduction.knowledge(asked, seat) == known[asked.move_count]


def test_a_game_is_not_followed_from_its_start_again(cars, monkeypatch):
    game = Game(quartet.start(cars, [["A1"], ["A2"], ["A3", "A4"]]))
    misses = quartet.Ask(1, "A3"), quartet.Ask(0, "A3")
    for count in range(3_000):
        game = game.play(misses[count % 2])
    deduction.knowledge(game, 0)
    game = game.play(misses[0]).undo().play(misses[0]).play(misses[1])
    monkeypatch.setattr(deduction.QuartetKnowledge, "after", lambda known, *move: known)
    assert deduction.knowledge(game, 0).odds("A3") == (0, 0, 1)  # learnt from the first two moves


def test_what_is_remembered_goes_with_its_game(cars):
    game = Game(trumps.deal(cars, seed=1)).play(trumps.Call("power"))
    view = weakref.ref(deduction.knowledge(game, 0).view)
    assert view() is not None
    del game
    gc.collect()
    assert view() is None


def test_a_branch_does_not_inherit_what_was_learnt_after_it(cars):
    game = bots.play_out(quartet.deal(cars, seed=1), [bots.expert] * 4, seed=1, max_moves=20)
    for _ in range(5):
        game = game.undo()
    game = game.play(game.state.legal_moves()[-1])
    assert deduction.knowledge(game, 1) == deduction.knowledge(loads(dumps(game)), 1)
    assert deduction.knowledge(game.stop(), 1) == deduction.knowledge(game, 1)


def test_deduction_says_what_it_needs(cars):
    state = trumps.deal(cars, seed=1)
    with pytest.raises(SetupError, match=r"starts from state\.view\(seat\), not a 'State'"):
        deduction.start(state)
    with pytest.raises(SetupError, match="needs a Game"):
        deduction.knowledge(state, 0)
    for seat in (2, True, []):
        with pytest.raises(SetupError, match="from 0 to 1"):
            deduction.knowledge(Game(state), seat)


@pytest.mark.parametrize(("game", "other"), [(trumps, quartet), (quartet, trumps)])
def test_what_is_no_state_of_the_game_does_not_fit(cars, game, other):
    state = game.deal(cars, 3, seed=1)
    known = deduction.start(state.view(0))
    assert known.fits(state)
    assert not any(map(known.fits, [None, known.view, Game(state), other.deal(cars, 3, seed=1)]))
