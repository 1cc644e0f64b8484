"""What an ask is worth in the standard game, which has no stock and no house rule.

Rivals who remember everything take any card that they have seen move, so a hit is only a loan until
its family is laid. Thus a hit is worth most where it finishes a family or saves cards that are in
danger already, and a miss costs least where it gives nothing away and feeds nobody.
"""

from math import prod
from operator import mul
from typing import Final, NamedTuple

from cardrules.quartet import Ask, View
from cardrules.quartet.bots.prospects import Prospect


class Figures(NamedTuple):
    """What counts in an ask. It is worth the sum of each figure times its weight."""

    sure: float  # 1 if it cannot miss

    # These are multiplied by the chance of a hit.
    hit: float  # 1
    run: float  # the chance of getting the rest of the family in the same turn
    exposed: float  # the share of the family that everyone has seen go to the mover
    known_hit: float  # 1 if the mover is known to hold some of the family
    rivals: float  # how many other seats are known to

    # These are multiplied by the chance of a miss.
    known_miss: float  # 1 if the mover is known to hold some of the family
    untouched: float  # 1 if nobody is
    target_known: float  # 1 if the target is
    target_holds: float  # the chance that the target holds another card of the family
    last_card: float  # 1 if the mover holds all the others, which the miss puts at risk
    forgone: float  # the quartets that the mover might have laid in other families
    handed_over: float  # the quartets that the target may lay


# From tests/benchmarks/fit_quartet.py.
WEIGHTS: Final = Figures(
    sure=-9.6,
    hit=-16.9,
    run=89.9,
    exposed=60.3,
    known_hit=35.0,
    rivals=31.4,
    known_miss=27.3,
    untouched=34.4,
    target_known=-86.1,
    target_holds=58.7,
    last_card=-27.5,
    forgone=-43.0,
    handed_over=-7.5,
)


def worths(asks: dict[Ask, Prospect], prospects: list[Prospect], view: View) -> dict[Ask, float]:
    return {ask: sum(map(mul, WEIGHTS, row)) for ask, row in figures(asks, prospects, view).items()}


def figures(asks: dict[Ask, Prospect], prospects: list[Prospect], view: View) -> dict[Ask, Figures]:
    threat = [sum(p.threats[seat] for p in prospects) for seat in range(view.players)]
    all_runs = sum(_run(prospect) for prospect in prospects if prospect.held)

    def of(ask: Ask, prospect: Prospect) -> Figures:
        hit = prospect.hit_chance(ask)
        miss, holders = 1 - hit, prospect.sure_holders
        known = view.seat in holders
        others = [odds for code, odds in prospect.odds.items() if code != ask.card]
        return Figures(
            sure=hit == 1,
            hit=hit,
            run=hit * prospect.rest_chance(ask),
            exposed=hit * prospect.exposed,
            known_hit=hit * known,
            rivals=hit * (len(holders) - known),
            known_miss=miss * known,
            untouched=miss * (not holders),
            target_known=miss * (ask.target in holders),
            target_holds=miss * (1 - prod([1 - odds[ask.target] for odds in others])),
            last_card=miss * (prospect.held == len(others) / len(prospect.odds)),
            forgone=miss * (all_runs - _run(prospect)),
            handed_over=miss * threat[ask.target],
        )

    return {ask: of(ask, prospect) for ask, prospect in asks.items()}


def _run(prospect: Prospect) -> float:
    """The chance of getting a whole family, each card at the first ask."""
    return prod(map(max, prospect.odds.values()))
