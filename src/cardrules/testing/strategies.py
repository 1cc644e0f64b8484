"""Hypothesis strategies for the turns and the whole games of any kind of state."""

from random import Random
from typing import TypeVar, cast

from hypothesis import note
from hypothesis import strategies as st

from cardrules.bots.playing import StateOf
from cardrules.bots.turn import Turn, turn_of
from cardrules.core.game import Game
from cardrules.core.protocols import State, View
from cardrules.deduction.history import witness
from cardrules.parts.strategies import SEEDS, random_game, short_of_the_end

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


def games(states: st.SearchStrategy[S], *, max_moves: int = 200) -> st.SearchStrategy[Game[S]]:
    """Games of random legal moves from each of the states, to the end or to `max_moves`."""
    return st.builds(random_game, states, st.just(max_moves), SEEDS)


def turns(
    states: st.SearchStrategy[StateOf[State, V]], *, max_moves: int = 20
) -> st.SearchStrategy[Turn[V]]:
    """Turns to give a bot, each with the events and the knowledge of some random moves before it.

    Args:
        states: The states to begin from. Those that are over are left out.
        max_moves: The most moves to play from a state. They stop short of ending the game.
    """
    going = cast("st.SearchStrategy[State]", states).filter(lambda state: state.outcome is None)
    return cast("st.SearchStrategy[Turn[V]]", _turns(going, max_moves))


@st.composite
def _turns(draw: st.DrawFn, states: st.SearchStrategy[State], max_moves: int) -> Turn[View]:
    game = short_of_the_end(draw(states), draw(st.integers(0, max_moves)), draw(SEEDS))
    turn = turn_of(witness(game, game.state.to_move), Random(draw(SEEDS)))
    note(f"The turn has {turn.view!r}\nwith {turn.view.rules!r}\nand {turn.view.deck.cards!r}")
    return turn
