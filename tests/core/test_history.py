"""A game keeps few positions, and still gives each one."""

import dataclasses
import weakref
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from cardrules import Game, trumps
from cardrules.core.game import Stretch, recall, remember, was_stopped
from examples import war
from tests.trumps.positions import pack

ACTIONS = st.lists(st.tuples(st.sampled_from(["play", "undo", "states"]), st.integers(1, 40)))


@given(actions=ACTIONS)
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
        assert (game.state, game.move_count, game.moves) == (states[-1], len(moves), (*moves,))
        if action == "states":
            assert game.states == (*states,)


def endless(cars, moves):
    game = Game(trumps.deal(cars, seed=1, rules=trumps.Rules(caller="rotate")))
    while game.move_count < moves:
        game = game.play(game.state.legal_moves()[0])
    return game


def test_few_positions_are_kept(cars):
    game, states = endless(cars, 0), []
    while game.move_count < 64:
        game = game.play(game.state.legal_moves()[0])
        states.append(weakref.ref(game.state))
    assert [move for move, state in enumerate(states, 1) if state()] == [16, 32, 48, 64]


def test_undoing_a_whole_game_plays_each_move_once_at_most(monkeypatch):
    game, played, play = Game(war.deal(seed=1)), [], war.War.play
    for _ in range(64):
        game = game.play(war.Flip())
    monkeypatch.setattr(war.War, "play", lambda *args: played.append(1) or play(*args))
    while game.move_count:
        game = game.undo()
    assert len(played) == 60


def test_undo_gives_the_very_game_that_is_still_at_hand(cars):
    game = endless(cars, 20)
    assert game.play(game.state.legal_moves()[0]).undo() is game


def test_positions_that_were_asked_for_do_not_outlive_an_undo(cars):
    game = endless(cars, 20)
    states = game.states
    game = game.undo().undo()
    other = game.play(game.state.legal_moves()[-1])
    assert other.states == (*states[:-2], other.state)


class Note(NamedTuple):
    move_count: int


def test_a_memo_holds_for_later_games_and_not_for_earlier_ones(cars):
    game = endless(cars, 20)
    assert recall(game) == (None, list(game.moves))
    later = game.play(move := game.state.legal_moves()[0])
    remember(game, Note(20))
    assert recall(later) == (Note(20), [move]) and recall(game) == (Note(20), [])
    assert recall(game.undo()) == (None, list(game.moves[:-1]))
    assert not was_stopped(game) and was_stopped(game.stop())


def test_the_positions_after_one_undo_end_with_its_own(cars):
    game = endless(cars, 20)
    states = game.states
    assert game.undo().states == states[:-1]


def test_an_undo_keeps_what_was_worked_out_up_to_its_move(cars):
    game = endless(cars, 20)
    states = game.states
    remember(game, Note(20))
    game = game.play(game.state.legal_moves()[0])
    game = game.play(game.state.legal_moves()[0])
    game = game.undo().undo()
    assert game.states is states and recall(game) == (Note(20), [])


def test_the_latest_memo_of_any_earlier_game_is_recalled(cars):
    games = [endless(cars, 0)]
    for _ in range(4):
        games.append(games[-1].play(games[-1].state.legal_moves()[0]))
    remember(games[1], Note(1))
    assert recall(games[4]) == (Note(1), list(games[4].moves[1:]))
    remember(games[4], Note(2))
    remember(games[3], Note(1))
    assert recall(games[4]) == (Note(2), list(games[4].moves[2:]))


def test_a_large_deck_keeps_a_position_less_often():
    deck = pack([a + b for a in "ABCDEFGH" for b in "ABCDEFGHIJ"], yellow=8, red=9)  # 337 cards
    assert Stretch.first(trumps.deal(deck, seed=1)).room == 21


def test_a_game_from_outside_needs_no_deck_to_have_a_history():
    assert Stretch.first(dataclasses.replace(war.deal(), deck=None)).room == 16
