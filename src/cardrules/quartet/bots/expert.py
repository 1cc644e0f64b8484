"""The strongest player of Quartet.

It looks ahead to both ends of an ask: the run to a quartet that a hit may start, and the quartets
that the target may lay after a miss. The weights were fitted in games of three to five, without a
stock, against several kinds of player with a perfect memory, and then rounded.
"""

from math import log
from typing import Final, NamedTuple

from cardrules.bots.turn import Turn
from cardrules.quartet import Ask, Rules, View
from cardrules.quartet.bots.prospects import Prospect, read
from cardrules.quartet.knowledge.knowledge import clues_of
from cardrules.quartet.knowledge.puzzle import pose
from cardrules.quartet.knowledge.solving import Solver

_MOST_WORK: Final = 20_000_000  # in rough nanoseconds: beyond it, odds are estimated


class _Weights(NamedTuple):
    """An ask is worth the logarithm of its chance to hit, plus each of these times its figure."""

    hit: float = 0.0  # that chance itself
    run: float = 2.5  # the chance of getting the rest of the family in the same turn
    held: float = 4.5  # the share of the family in hand
    exposed: float = 4.5  # the share that rivals know of already, so that asking gives less away
    contested: float = 2.5  # the rivals' chances to lay the family first
    handed_over: float = -5.0  # the quartets that the target may lay, if the ask misses
    robbed: float = -2.5  # those of them that would empty another family out of this hand


def expert(turn: Turn[View]) -> Ask:
    """Make the ask that is worth most.

    It never makes an ask that must miss while another may hit. So each of its misses gives a new
    clue or shortens the stock, and a game among experts always ends.
    """
    view, clues = turn.view, clues_of(turn.knowledge)
    solver = Solver(pose(clues, view), view.players, _MOST_WORK)
    prospects = [read(clues.family(key), view, clues, solver) for key in view.families]
    prospect_of = {code: prospect for prospect in prospects for code in prospect.odds}
    asks = turn.legal_moves()
    hopeful = [ask for ask in asks if prospect_of[ask.card].odds[ask.card][ask.target]]
    if not hopeful:  # all that it may ask for is in the stock, so the best is to give least away
        return _best(turn, {ask: -prospect_of[ask.card].held for ask in asks})

    weights = _weights(view.rules)
    cards = {ask.card for ask in hopeful}
    appeal = {card: _appeal(prospect_of[card], card, weights) for card in cards}
    seats = range(view.players)
    threat = [sum(prospect.threats[seat] for prospect in prospects) for seat in seats]
    threat_to_hand = [sum(p.threats[seat] for p in prospects if p.held) for seat in seats]

    def worth(ask: Ask) -> float:
        prospect, target = prospect_of[ask.card], ask.target
        hit = prospect.odds[ask.card][target]
        robbed = threat_to_hand[target] - prospect.threats[target]
        miss = weights.handed_over * threat[target] + weights.robbed * robbed
        return log(hit) + weights.hit * hit + appeal[ask.card] + (1 - hit) * miss

    return _best(turn, {ask: worth(ask) for ask in hopeful})


def _weights(rules: Rules) -> _Weights:
    if rules.any_family:  # every seat can take every known card, so only keeping the turn is safe
        return _Weights(hit=2.5, held=0, handed_over=0, robbed=0)
    if rules.after_miss == "next":  # the target has no bearing on who moves after a miss
        return _Weights(handed_over=0, robbed=0)
    return _Weights()


def _appeal(prospect: Prospect, card: str, weights: _Weights) -> float:
    """What speaks for a card, whoever is asked."""
    return (
        weights.run * prospect.rest_chance(card)
        + weights.held * prospect.held
        + weights.exposed * prospect.exposed
        + weights.contested * sum(prospect.threats)
    )


def _best(turn: Turn[View], worths: dict[Ask, float]) -> Ask:
    """One of the best asks at random. Rounding errors must not break a tie."""
    least = max(worths.values()) - 1e-9
    return turn.rng.choice([ask for ask, worth in worths.items() if worth >= least])
