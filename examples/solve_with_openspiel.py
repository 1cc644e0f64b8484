"""Two of OpenSpiel's algorithms: CFR+ solves a tiny Trumps, and IS-MCTS plays Quartet.

It needs the extra `openspiel`. Run it with `python examples/solve_with_openspiel.py`.
"""

import argparse
from collections import Counter
from random import Random

import numpy as np
from open_spiel.python.algorithms import (  # type: ignore[import-untyped]
    cfr,
    exploitability,
    ismcts,
    mcts,
)

from cardrules import Card, Deck, Stat, bots, load_deck, trim_deck
from cardrules.adapters import openspiel

ANIMALS = Deck(
    "Animals",
    [
        Card("A1", "Hare", {"speed": 3, "weight": 1}),
        Card("A2", "Boar", {"speed": 2, "weight": 3}),
        Card("B1", "Cheetah", {"speed": 4, "weight": 2}),
        Card("B2", "Elephant", {"speed": 1, "weight": 4}),
    ],
    [Stat("speed"), Stat("weight")],
)


def solve() -> None:
    """NashConv is what the seats could gain by changing their play, so 0 is an equilibrium."""
    game = openspiel.game("trumps", ANIMALS, max_moves=5)
    solver = cfr.CFRPlusSolver(game)
    print("CFR+ on a Trumps of four cards")
    for iteration in range(0, 500, 5):
        gain = exploitability.nash_conv(game, solver.average_policy())
        print(f"  after {iteration} iterations: NashConv {gain:.4f}")
        if gain < 0.02:
            return
        for _ in range(5):
            solver.evaluate_and_update_policy()


def play(game: openspiel.SpielGame, seat: int, simulations: int, seed: int) -> float:
    """One game with IS-MCTS in a seat, against the expert. The result is that seat's return."""
    rng, numpy_rng = Random(seed), np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(random_state=numpy_rng)
    searcher = ismcts.ISMCTSBot(game, rollouts, 1.0, simulations, random_state=numpy_rng)
    # Its own sampler has no seed, and this one makes the game repeatable.
    searcher.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))

    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            actions, chances = zip(*state.chance_outcomes(), strict=True)
            action = rng.choices(actions, chances)[0]
        elif state.current_player() == seat:
            action = searcher.step(state)
        else:
            action = state.action_for(bots.choose(bots.expert, state.played, seed=seed))
        state.apply_action(action)
    return state.returns()[seat]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--simulations", type=int, default=100, help="for each move of IS-MCTS")
    options = parser.parse_args()

    solve()
    game = openspiel.game("quartet", trim_deck(load_deck("cars"), 20), players=2)
    returns = Counter(play(game, n % 2, options.simulations, n) for n in range(options.games))
    print(f"IS-MCTS with {options.simulations} simulations a move, in a Quartet of 20 cards")
    print(f"  won {returns[1]}, drew {returns[0]} and lost {returns[-1]} against bots.expert")


if __name__ == "__main__":
    main()
