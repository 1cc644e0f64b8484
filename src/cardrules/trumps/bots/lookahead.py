"""Looking ahead through stacks whose order is known. The engine plays every move."""

from collections.abc import Sequence
from typing import Final

from cardrules.core.codes import CARDS_STOLEN
from cardrules.trumps import Move, Pick, Steal, View
from cardrules.trumps.bots.ratings import worths
from cardrules.trumps.bots.rivals import Options, Rounds
from cardrules.trumps.bots.tactics import Picker
from cardrules.trumps.rules.legality import legal_moves
from cardrules.trumps.rules.picking import must_pick, picks, showing_order
from cardrules.trumps.rules.playing import after_move
from cardrules.trumps.rules.table import Table

MOST_DEPTH: Final = 40  # in moves
COST_OF_A_MOVE: Final = 1e-6  # enough to prefer the quicker of two wins, and the slower loss
CALLER_WORTH: Final = 3.0  # in middling cards
WORTH_EXPONENT: Final = 1.5  # cards worth twice as much more than double the chance to win


class Lookahead:
    """A search for one seat's chance of winning the game.

    The seat takes its best move. A rival plays a penalty card at once, and makes the best call or
    the obvious one, as often as its sharpness says. It picks with sense. A budget of positions is
    shared among the branches, so a forced line is followed far, and the time is bounded without a
    clock.
    """

    def __init__(self, view: View, seat: int, sharpness: Sequence[float]) -> None:
        self._seat, self._sharpness = seat, sharpness
        self._worth = worths(view.deck, view.rules)
        self._rounds, self._picker = Rounds(view), Picker(view)

    def values(self, table: Table, moves: Sequence[Move], budget: float) -> list[float]:
        """What each move is worth. Moves that lead to the same position are searched once."""
        tables = [after_move(table, move, None) for move in moves]
        keys = [(*after.stacks, after.held, after.playoff, after.called) for after in tables]
        distinct = dict(zip(keys, tables, strict=True))
        each = budget / len(distinct) if len(distinct) > 1 else 0
        value = {key: self._value(after, each, 0) for key, after in distinct.items()}
        return [value[key] for key in keys]

    def _value(self, table: Table, budget: float, depth: int) -> float:
        if table.outcome is not None:
            winners = table.outcome.winners
            delay = COST_OF_A_MOVE * depth
            return 1 / len(winners) - delay if self._seat in winners else delay
        mover = table.to_move
        assert mover is not None
        if table.called is not None:  # a round is always played out, whatever is left of the budget
            cards = picks(table.stacks[mover])
            if mover != self._seat or budget < len(cards):
                cards = (self._likely_pick(table, mover, table.called),)
            return self._best_of(table, cards, budget, depth)
        if depth >= MOST_DEPTH:
            return chance_by_worth(table, self._seat, self._worth)
        if mover != self._seat:
            if budget < 1:
                return chance_by_worth(table, self._seat, self._worth)
            return sum(
                chance * self._value(after_move(table, move, None), budget * chance - 1, depth + 1)
                for move, chance in self._likely_moves(table, mover)
            )
        moves = self._promising_moves(table)
        if budget < len(moves):
            return chance_by_worth(table, self._seat, self._worth)
        return self._best_of(table, moves, budget, depth)

    def _best_of(self, table: Table, moves: Sequence[Move], budget: float, depth: int) -> float:
        each = budget / len(moves) - 1
        return max([self._value(after_move(table, move, None), each, depth + 1) for move in moves])

    def _promising_moves(self, table: Table) -> Sequence[Move]:
        """While it can win the round, the seat keeps its penalty cards, except for a last blow."""
        steals = steals_of(table, self._seat)
        if not table.stacks[self._seat]:
            return steals
        calls, best, wins = self._options(table)
        if not wins:
            return [*calls, *steals]
        if table.rounds_left != 1:
            steals = [s for s in steals if len(table.stacks[s.target]) <= CARDS_STOLEN[s.penalty]]
        return [best, *steals]

    def _likely_moves(self, table: Table, rival: int) -> Sequence[tuple[Move, float]]:
        if steals := steals_of(table, rival):
            return [(max(steals, key=lambda steal: len(table.stacks[steal.target])), 1.0)]
        calls, best, _ = self._options(table)
        if best is calls[0]:
            return [(best, 1.0)]
        return [(best, self._sharpness[rival]), (calls[0], 1 - self._sharpness[rival])]

    def _likely_pick(self, table: Table, seat: int, stat: str) -> Pick:
        seats = showing_order(table)
        shown = [table.stacks[other][0] for other in seats[: seats.index(seat)]]
        return Pick(self._picker.pick(_choices(table, seat), stat, shown, last=seat == seats[-1]))

    def _options(self, table: Table) -> Options:
        if table.rules.choose_from is not None:
            choices = tuple([_choices(table, seat) for seat in showing_order(table)])
            if any(len(cards) > 1 for cards in choices):
                return self._rounds.options_with_picks(choices)
        shown = [table.stacks[seat][0] for seat in table.in_the_round()]
        return self._rounds.options(table.stacks[table.caller][0], shown)


def chance_by_worth(table: Table, seat: int, worth: dict[str, float]) -> float:
    """A seat's chance of winning the game, going by the worth of everyone's cards."""
    totals = [
        sum(map(worth.__getitem__, stack + held if stack or table.rules.last_stand else ()), 0.0)
        for stack, held in zip(table.stacks, table.held, strict=True)
    ]
    totals[table.caller] += CALLER_WORTH + sum(map(worth.__getitem__, table.pot))
    powers: list[float] = [total**WORTH_EXPONENT for total in totals]
    return powers[seat] / sum(powers)


def _choices(table: Table, seat: int) -> tuple[str, ...]:
    stack = table.stacks[seat]
    if must_pick(table.rules, len(stack)):
        return tuple([pick.card for pick in picks(stack)])
    return stack[:1]


def steals_of(table: Table, seat: int) -> list[Steal]:
    held = table.held[seat]
    moves = legal_moves(table.lookups, seat, table.stacks, held) if held else ()
    return [move for move in moves if isinstance(move, Steal)]
