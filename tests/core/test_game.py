import copy
import dataclasses
import pickle
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    Card,
    CardRulesError,
    Deck,
    Game,
    IllegalMoveError,
    SetupError,
    quartet,
    testing,
    trumps,
)
from examples import war
from tests import any_rules

any_game = testing.games(any_rules.trumps_states() | any_rules.quartet_states(), max_moves=30)
MISSES = quartet.Ask(1, "A3"), quartet.Ask(0, "A3")
MOVES = MISSES[0], quartet.Ask(0, "A1"), quartet.Ask(2, "A3"), quartet.Ask(2, "A4")


@pytest.fixture
def endless(cars):
    return Game(quartet.start(cars, [["A1"], ["A2"], ["A3", "A4"]]), tags={"seat 0": "Ada"})


@pytest.fixture
def finished(endless):
    """A miss, a hit that puts seat 0 out, and two hits that make the quartet."""
    game = endless
    for move in MOVES:
        game, _ = game.step(move)
    return game


def test_a_game_remembers_who_made_each_move_and_what_came_of_it(endless, finished):
    assert (finished.initial, finished.moves) == (endless.state, MOVES)
    assert [(step.seat, step.move) for step in finished.steps] == list(
        zip((0, 1, 1, 1), MOVES, strict=True)
    )
    assert finished.steps[0].events == endless.step(MOVES[0])[1] == endless.state.step(MOVES[0])[1]
    assert finished.events[:4] == finished.steps[0].events + finished.steps[1].events
    assert finished.events[-1].outcome == finished.state.outcome
    assert [state.to_move for state in finished.states] == [0, 1, 1, 1, None]
    assert repr(finished) == "<Game after 4 moves: over>"


def test_a_pickled_game_keeps_its_moves_and_tags(finished):
    restored = pickle.loads(pickle.dumps(finished))
    assert (restored, hash(restored)) == (finished, hash(finished))
    assert hash(restored) != hash(finished.undo())


@given(any_game)
def test_a_games_history_is_what_stepping_through_its_moves_gives(game):
    again, states, steps = Game(game.initial), [game.initial], []
    for move in game.moves:
        seat = again.state.to_move
        again, events = again.step(move, seat=seat)
        states.append(again.state)
        steps.append((seat, move, events))
    assert (game, hash(game)) == (again, hash(again))
    assert (game.states, game.steps) == (tuple(states), tuple(steps))
    assert game.events == tuple(event for step in game.steps for event in step.events)
    assert game.move_count == len(steps)


@given(any_game)
def test_undo_goes_back_through_every_position(game):
    for state in reversed(game.states[:-1]):
        game = game.undo()
        assert game.state == state
    assert game == Game(game.initial)
    with pytest.raises(CardRulesError, match="no move to undo"):
        game.undo()


@given(actions=st.lists(st.tuples(st.sampled_from(["play", "undo"]), st.integers(1, 40))))
def test_any_mix_of_playing_and_undoing_agrees_with_a_plain_list(cars, actions):
    states, moves = [trumps.deal(cars, seed=1)], []
    game = Game(states[0])
    for action, times in actions:
        for _ in range(times):
            if action == "play" and (legal := states[-1].legal_moves()):
                moves.append(legal[times % len(legal)])
                states.append(states[-1].play(moves[-1]))
                game = game.play(moves[-1])
            elif action == "undo" and moves:
                del states[-1], moves[-1]
                game = game.undo()
        assert (game.state, game.move_count) == (states[-1], len(moves))
        assert (game.states, game.moves) == (tuple(states), tuple(moves))


@pytest.mark.parametrize(("families", "kept"), [(8, [16, 32, 48, 64]), (100, [25, 50, 64])])
def test_few_positions_are_kept_and_fewer_of_a_large_deck(families, kept):
    keys = [first + second for first in "ABCDEFGHIJ" for second in "ABCDEFGHIJ"][:families]
    deck = Deck("Large", [Card(f"{key}{n}", "card") for key in keys for n in range(1, 5)])
    game, states = Game(quartet.deal(deck, seed=1)), []
    while game.move_count < 64:
        game = game.play(game.state.legal_moves()[0])
        states.append(weakref.ref(game.state))
    assert [move for move, state in enumerate(states, 1) if state()] == kept


def test_a_game_from_outside_needs_no_deck_to_have_a_history():
    state = dataclasses.replace(war.deal(), deck=None)
    assert Game(state).states == (state,)


def test_a_move_leaves_the_game_as_it_was(endless):
    later = endless.play(MISSES[0])
    assert (endless.moves, later.moves, later.tags) == ((), MISSES[:1], {"seat 0": "Ada"})
    assert repr(later) == "<Game after 1 move: seat 1 to move>"
    for play in (endless.play, endless.step):
        with pytest.raises(IllegalMoveError, match="not the turn of seat 1"):
            play(MISSES[0], seat=1)
    with pytest.raises(AttributeError):
        endless.state = later.state


def test_games_that_reach_one_position_by_other_moves_or_with_other_tags_differ(endless):
    assert endless.play(MISSES[0]).state == endless.play(quartet.Ask(1, "A4")).state
    assert endless.play(MISSES[0]) != endless.play(quartet.Ask(1, "A4"))
    assert Game(endless.state) != endless != endless.state


@pytest.mark.heavy
def test_a_very_long_game_compares_pickles_and_is_dropped_without_recursion(endless):
    game = endless
    for count in range(100_000):
        game = game.play(MISSES[count % 2])
    restored = pickle.loads(pickle.dumps(game))
    assert restored == game == copy.deepcopy(game) == copy.copy(game)
    assert restored.undo().move_count == 99_999
    del game, restored


def test_a_game_needs_a_state_and_tags_of_text(cars):
    state = trumps.deal(cars, seed=1)
    with pytest.raises(SetupError, match=r"from a state.*'View'.* lacks is_legal, play, step$"):
        Game(state.view(0))
    with pytest.raises(SetupError, match="tag 'round' must be text"):
        Game(state, tags={"round": 1})
    with pytest.raises(SetupError, match="a key in tags must be text"):
        Game(state, tags={1: "Ada"})
    with pytest.raises(SetupError, match=r"^tags must be a dict"):
        Game(state, tags=["Ada"])


def test_a_tag_may_be_blank(endless):
    assert Game(endless.state, tags={"note": ""}).tags == {"note": ""}


def test_a_game_and_its_states_can_be_keys_of_a_weak_cache(cars):
    for key in (trumps.deal(cars), quartet.deal(cars), Game(trumps.deal(cars))):
        assert weakref.WeakKeyDictionary({key: "known"})[key] == "known"
