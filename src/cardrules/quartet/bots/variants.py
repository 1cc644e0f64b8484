"""What an ask is worth with a stock, or under house rules.

The weights are rules of thumb, which no script gives. Those for `ask="family"` and
`end="first_out"` are each just large enough to come first.
"""

from math import log
from typing import NamedTuple

from cardrules.core.seats import leaders
from cardrules.quartet import Ask, Rules, View
from cardrules.quartet.bots.prospects import Prospect


class _Weights(NamedTuple):
    """An ask is worth the logarithm of its chance to hit, plus each of these times its figure."""

    hit: float = 0.0  # that chance itself
    run: float = 2.5  # the chance of getting the rest of the family in the same turn
    held: float = 4.5  # the share of the family in hand
    exposed: float = 4.5  # the share that rivals know of already, so that asking gives less away
    contested: float = 2.5  # the rivals' chances to lay the family first
    handed_over: float = -5.0  # the quartets that the target may lay, if the ask misses
    robbed: float = -2.5  # those of them that would empty another family out of this hand
    ending: float = 10.0  # the chance of ending the game as its winner, or minus that as a loser


def worths(asks: dict[Ask, Prospect], prospects: list[Prospect], view: View) -> dict[Ask, float]:
    weights, seats = _weights(view.rules), range(view.players)
    threat = [sum(p.threats[seat] for p in prospects) for seat in seats]
    threat_to_hand = [sum(p.threats[seat] for p in prospects if p.held) for seat in seats]

    def worth(ask: Ask) -> float:
        prospect, target = asks[ask], ask.target
        chance = prospect.chance(ask, view)
        robbed = threat_to_hand[target] - prospect.threats[target]
        miss = weights.handed_over * threat[target] + weights.robbed * robbed
        return (
            log(chance)
            + weights.hit * chance
            + weights.run * prospect.rest_chance(ask)
            + weights.held * prospect.held
            + weights.exposed * prospect.exposed
            + weights.contested * sum(prospect.threats)
            + weights.ending * _ending(prospect, ask, view)
            + (1 - chance) * miss
        )

    return {ask: worth(ask) for ask in asks}


def _ending(prospect: Prospect, ask: Ask, view: View) -> float:
    """The chance that an ask ends the game by emptying a hand: negative if that would lose it."""
    if view.rules.end != "first_out" or not (hit := prospect.hit_chance(ask)):
        return 0
    won, held = prospect.cards_won(ask), sum(code in view.hand for code in prospect.odds)
    lays = held + won >= len(prospect.odds)
    if won < view.hand_sizes[ask.target] and not (lays and held == len(view.hand)):
        return 0
    scores = [score + (lays and seat == view.seat) for seat, score in enumerate(view.scores)]
    winners = leaders(scores)
    return hit / len(winners) if view.seat in winners else -hit


def _weights(rules: Rules) -> _Weights:
    if rules.any_family:  # every seat can take every known card, so only keeping the turn is safe
        return _Weights(hit=2.5, held=0, handed_over=0, robbed=0)
    # An ask for a family often hits for certain, and a guess made first would risk that hit.
    weights = _Weights(hit=10) if rules.ask == "family" else _Weights()
    if rules.after_miss == "next":  # the target has no bearing on who moves after a miss
        return weights._replace(handed_over=0, robbed=0)
    return weights
