"""Trying moves out between two seats, by playing on to the end from guesses at the unseen cards.

Once the order of the stacks is known, a caller nearly always has a stat that wins, and keeps the
call until it meets the super trump. So a game turns on who holds that card, and on which card it
will meet. A steal, or a round lost on purpose, changes that many moves later: too far off for a
search, which would also see the hidden cards of its guess. Here each seat calls without them.
"""

from collections.abc import Sequence
from math import hypot
from typing import Final

from cardrules.bots.turn import Turn
from cardrules.trumps import Move, Steal, View
from cardrules.trumps.bots.lookahead import chance_by_worth, steals_of
from cardrules.trumps.bots.ratings import calls_by_looks, worths
from cardrules.trumps.bots.rivals import Rounds
from cardrules.trumps.rules.playing import after_move
from cardrules.trumps.rules.table import Table

BUDGET: Final = 3500  # moves played for one decision
LONGEST_TRIAL: Final = 80  # in moves, after which the worth of the cards decides

# tests/benchmarks/fit_trumps.py compares these with other values.
LEAST_GAIN: Final = 0.1  # in games won for each guess: a move that gains less is dropped
BAD_LUCK: Final = 2.5  # in games won: how far short of that it may fall first
PROOF: Final = 1.8  # standard errors by which a move must beat the usual one


class Trials:
    """The trials of one decision. Two seats have a stack, and no house rule lets them pick."""

    def __init__(self, turn: Turn[View]) -> None:
        view = turn.view
        self._knowledge, self._rng, self._seat = turn.knowledge, turn.rng, turn.seat
        self._unseen = turn.knowledge.unseen
        self._rounds, self._calls = Rounds(view), calls_by_looks(view.deck)
        self._worth = worths(view.deck, view.rules)
        self._moves_played = 0

    def best(self, usual: Move, others: Sequence[Move]) -> Move:
        """The usual move, unless another clearly wins more games from the same guesses."""
        gains: dict[Move, list[float]] = {move: [] for move in others if move != usual}
        while gains and self._moves_played < BUDGET:
            guess = self._knowledge.sample(self._rng)._table
            to_beat = self._result(guess, usual)
            for move, so_far in list(gains.items()):
                so_far.append(self._result(guess, move) - to_beat)
                if sum(so_far) <= LEAST_GAIN * len(so_far) - BAD_LUCK:
                    del gains[move]
        proven = {move: sum(found) - PROOF * hypot(*found) for move, found in gains.items()}
        proven = {usual: 0.0} | proven
        return max(proven, key=proven.__getitem__)

    def _result(self, table: Table, move: Move) -> float:
        """The seat's share of the win, if it makes this move and both then play plainly."""
        unseen = set(self._unseen)
        for _ in range(LONGEST_TRIAL):
            self._moves_played += 1
            if len(unseen) > 1 and not isinstance(move, Steal):
                unseen.difference_update([table.stacks[seat][0] for seat in table.with_stack])
            table = after_move(table, move, None)
            if table.outcome is not None:
                return (self._seat in table.outcome.winners) / len(table.outcome.winners)
            move = self._plain_move(table, unseen)
        return chance_by_worth(table, self._seat, self._worth)

    def _plain_move(self, table: Table, unseen: set[str]) -> Move:
        """Both remember every card. The rival steals at once, and the seat when no call wins."""
        mover, stacks = table.to_move, table.stacks
        assert mover is not None
        steals = steals_of(table, mover)
        if steals and (mover != self._seat or not stacks[mover]):
            return steals[-1]
        first, second = table.with_stack
        card, other = stacks[mover][0], stacks[second if mover == first else first][0]
        if other in unseen and len(unseen) > 1:
            return self._calls[card][0]
        _, best, wins = self._rounds.options(card, [card, other])
        return steals[0] if steals and not wins else best
