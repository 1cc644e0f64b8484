"""A player of Trumps that forgets nothing, and looks ahead."""

from typing import Final

from cardrules.bots.turn import Turn
from cardrules.core.codes import CARDS_STOLEN
from cardrules.trumps import Call, Move, Steal, View
from cardrules.trumps.bots.lookahead import Lookahead
from cardrules.trumps.bots.rivals import sharpness
from cardrules.trumps.knowledge.odds import round_odds

BUDGET: Final = 600  # positions searched for one decision
SAMPLES: Final = 4  # orders of the unseen cards among which that budget is shared
TIE_WORTH: Final = 0.7  # of a win: the caller keeps the call, but the cards are still at stake

PATIENCE: Final = 30  # events for each card of the deck, which is about ten rounds
LEADER_PATIENCE: Final = 3  # times as much


def expert(turn: Turn[View]) -> Move:
    """Call by the exact odds while a rival's top card is unknown, and search once all are known.

    It saves a penalty card for a card that it cannot beat, for a rival's last cards, or to bring
    the stacks into a better order. It learns from the events how well each rival calls.

    Good players can hold each other off for ever. So when a game without a round limit has gone on
    very long, it plays more and more moves at random, and sooner if it is behind. For that it
    needs the turn's `events`.
    """
    view, moves = turn.view, turn.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if turn.rng.random() < _impatience(turn):
        return turn.rng.choice(moves)
    stacks = turn.knowledge.stacks
    playing = view.playoff or range(view.players)
    tops = [stacks[seat][0] for seat in playing if stacks[seat] and seat != turn.seat]
    if view.top is not None and None in tops:
        return _by_the_odds(turn, view.top, tops)
    return _by_search(turn)


def _impatience(turn: Turn[View]) -> float:
    """The chance of a random move. A leader gives in too: its rival's card may be unbeatable."""
    view = turn.view
    if view.rounds_left is not None:
        return 0.0
    ahead = sum(size >= view.stack_sizes[turn.seat] for size in view.stack_sizes) == 1
    return len(turn.events) / (PATIENCE * len(view.deck)) - (LEADER_PATIENCE if ahead else 1)


def _by_the_odds(turn: Turn[View], card: str, tops: list[str | None]) -> Move:
    view, moves, unseen = turn.view, turn.legal_moves(), turn.knowledge.unseen
    known = [top for top in tops if top is not None]

    def prospect(call: Call) -> float:
        win, tie = round_odds(view, call.stat, card, known, unseen, len(tops) - len(known))
        return win + TIE_WORTH * tie

    call = max((move for move in moves if isinstance(move, Call)), key=prospect)
    steals = [move for move in moves if isinstance(move, Steal)]
    sizes = view.stack_sizes
    for steal in steals:
        if sizes[steal.target] <= CARDS_STOLEN[steal.penalty]:
            return steal
    if steals and _now_or_never(view):
        return max(steals, key=lambda steal: sizes[steal.target])
    return _by_search(turn) if steals and not prospect(call) else call


def _now_or_never(view: View) -> bool:
    """Whether the seat may well have no other chance to play a penalty card."""
    ends_soon = view.rounds_left is not None and view.rounds_left <= max(view.stack_sizes)
    return ends_soon or not view.rules.last_stand


def _by_search(turn: Turn[View]) -> Move:
    moves = turn.legal_moves()
    samples = SAMPLES if any(None in stack for stack in turn.knowledge.stacks) else 1
    search = Lookahead(turn.view, turn.seat, sharpness(turn.view, turn.events))
    values = [
        search.values(turn.knowledge.sample(turn.rng)._table, moves, BUDGET / samples)
        for _ in range(samples)
    ]
    totals = [sum(of_one_move) for of_one_move in zip(*values, strict=True)]
    return moves[totals.index(max(totals))]
