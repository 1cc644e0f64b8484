"""A third game works with the library's tools, and the contract catches a faulty one."""

import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import bots, testing
from examples import war
from examples.war import Flip, War
from tests.testing.test_broken_games import _without_shrinking  # noqa: F401

DEALS = st.builds(war.deal, seed=st.integers(0, 2**32), rules=testing.house_rules(war.Rules))


def check(kind):
    deals = DEALS.map(lambda state: kind(state.stacks))
    testing.check_contract(deals, cards=war.cards, rearrange=war.rearrange, max_moves=6)


@pytest.mark.heavy
def test_the_example_runs(tmp_path):
    run = subprocess.run([sys.executable, war.__file__], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0 and b"War keeps the contract." in run.stdout, run.stderr


def test_war_keeps_the_contract_in_another_process_too():
    state = war.deal()
    assert isinstance(state, cardrules.State) and isinstance(state.view(0), cardrules.View)
    check(War)


def test_the_higher_rank_takes_the_cards_of_a_tie_too():
    start = War((("C5", "C2"), ("D5", "D9")))
    game = cardrules.play_out(start, [bots.beginner] * 2)
    assert game.state.stacks == ((), ("D9", "C2", "D5", "C5"))
    assert game.state.outcome.winners == (1,)
    assert game.states[2].table == ("C5", "D5") and game.initial == start


def test_bots_play_simulations_and_tournaments_of_it():
    results = cardrules.simulate(war.deal, [bots.beginner] * 2, games=20, seed=1, max_moves=500)
    assert 0 < sum(results.wins) == 20 - results.unfinished
    entrants = {"A": bots.beginner, "B": bots.beginner, "broken": lambda turn: None}
    table = cardrules.tournament(war.deal, entrants, games=30, seed=1, max_moves=100)
    assert (table["broken"].games, table["broken"].wins, table["broken"].forfeits) == (20, 0, 20)
    assert table["A"].wins + table["B"].wins == 30 - table.unfinished >= 20


@given(testing.turns(DEALS))
def test_the_strategies_work_with_a_third_game(turn):
    assert bots.beginner(turn) == Flip()


@dataclass(frozen=True)
class Pass(cardrules.Move):
    pass


class ListsAnIllegalMove(War):
    def legal_moves(self):
        return (Flip(), Pass()) if super().legal_moves() else ()

    def is_legal(self, move, *, seat=None):
        return move != Pass() and super().is_legal(move, seat=seat)


class RefusesWhatItCallsLegal(War):
    def moves(self):
        return [Flip(), Pass()]

    def step(self, move, *, seat=None):
        if move == Pass():
            raise cardrules.IllegalMoveError("no", move, cardrules.Refusal.NOT_ALLOWED)
        return super().step(move, seat=seat)


@dataclass(frozen=True)
class FlipSome(Flip):
    count: int = 1


class AcceptsAMoveItDoesNotList(War):
    def moves(self):
        return [FlipSome()]

    def is_legal(self, move, *, seat=None):
        return super().is_legal(FlipSome() if isinstance(move, Flip) else move, seat=seat)


@dataclass(frozen=True)
class Unfinished:
    stacks: tuple


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (ListsAnIllegalMove, r"legal_moves\(\) lists an illegal move\s+Pass\(\)"),
        (RefusesWhatItCallsLegal, r"(lists an illegal move|disagree)\s+Pass\(\)"),
        (AcceptsAMoveItDoesNotList, r"disagree\s+FlipSome\(count="),
        (Unfinished, "Unfinished is not a cardrules.State: it lacks deck, .* view"),
    ],
)
def test_a_faulty_war_is_caught(kind, message):
    with pytest.raises(AssertionError, match=message):
        check(kind)


def test_among_playing_cards_the_rank_decides_and_not_the_suit():
    state = War((("11C",), ("8D",)), deck=cardrules.load_deck("standard"))
    assert state.play(Flip()).play(Flip()).scores == (2, 0)
