import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Game, SetupError, deduction, quartet, testing, trumps
from cardrules.deduction import history

any_game = testing.games(testing.trumps_states() | testing.quartet_states(), max_moves=12)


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


def test_only_new_moves_are_followed(cars, monkeypatch):
    game = Game(quartet.start(cars, [["A1"], ["A2"], ["A3", "A4"]]))
    misses = quartet.Ask(1, "A3"), quartet.Ask(0, "A3")
    for count in range(3_000):
        game = game.play(misses[count % 2])
    deduction.knowledge(game, 0)

    steps, step = [], quartet.State.step
    monkeypatch.setattr(quartet.State, "step", lambda *args: steps.append(1) or step(*args))
    assert deduction.knowledge(game.play(misses[0]).play(misses[1]), 0).odds("A3") == (0, 0, 1)
    assert len(steps) == 2


def test_what_is_remembered_has_a_bound_and_goes_with_its_game(cars):
    gc.collect()
    before = len(history.recent._kept)
    state = trumps.deal(cars, seed=1)
    games = [Game(state) for _ in range(3_000)]
    for game in games:
        history.witness(game, 0)
    assert 0 < len(history.recent._kept) <= 1024
    del games, game
    assert len(history.recent._kept) <= before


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
