"""Test a bot of your own on decks, house rules and positions that you would not think of.

It needs the `testing` extra. Run it with `pytest examples/test_my_bot.py`, or as a script.
"""

from functools import partial

from hypothesis import HealthCheck, given, settings

import cardrules
from cardrules import bots, testing, trumps

# A game takes longer than Hypothesis expects of a test, above all on a busy machine.
patient = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow])


def my_bot(turn: bots.Turn[trumps.View]) -> trumps.Move:
    """Rob the highest stack if it can. Otherwise call the stat on which its card beats most."""
    view = turn.view
    if view.called is not None:  # without this, the tests find a house rule under which it picks
        return turn.legal_moves()[0]
    steals = [move for move in turn.legal_moves() if isinstance(move, trumps.Steal)]
    if steals:  # without this, a last stand, in which there is no top card
        return max(steals, key=lambda steal: view.stack_sizes[steal.target])

    def cards_beaten(stat: cardrules.Stat) -> int:
        mine = view.top_card.values[stat.key]
        if mine is None:  # and without this, a card that lacks a value
            return 0
        values = [card.values[stat.key] for card in view.deck]
        sign = 1 if stat.better == "high" else -1
        return sum(value is None or sign * value < sign * mine for value in values)

    return trumps.Call(max(view.deck.stats, key=cards_beaten).key)


@patient
@given(testing.turns(testing.trumps_states()))
def test_its_move_is_always_legal(turn: bots.Turn[trumps.View]) -> None:
    assert my_bot(turn) in turn.legal_moves()


@patient
@given(testing.trumps_states(max_moves=0))
def test_it_plays_whole_games(state: trumps.State) -> None:
    # `play_out` raises a `BotError` if the bot fails, or if its move is illegal.
    game = cardrules.play_out(state, [my_bot] * state.players, seed=1, max_moves=100)
    assert game.state.outcome is not None or game.move_count == 100


def test_it_beats_a_beginner() -> None:
    deal = partial(trumps.deal, cardrules.load_deck("cars"), players=2)
    mine, beginner = cardrules.simulate(deal, [my_bot, bots.beginner], games=50, seed=1).wins
    assert mine > 3 * beginner


if __name__ == "__main__":
    for test in (
        test_its_move_is_always_legal,
        test_it_plays_whole_games,
        test_it_beats_a_beginner,
    ):
        test()
        print(f"{test.__name__} passed")
