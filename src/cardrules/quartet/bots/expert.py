"""The strongest player of Quartet.

It looks ahead to both ends of an ask: the run to a quartet that a hit may start, and the quartets
that the target may lay after a miss. The weights were fitted in games of three to five, without a
stock, against several kinds of player with a perfect memory, and then rounded. Those for
`ask="family"` and `end="first_out"` are not fitted: each is just large enough to come first.
"""

from math import log
from typing import Final, NamedTuple

from cardrules.bots.turn import Turn
from cardrules.core.seats import leaders
from cardrules.quartet import Ask, Rules, View
from cardrules.quartet.bots.prospects import Prospect, read
from cardrules.quartet.knowledge.knowledge import clues_of
from cardrules.quartet.knowledge.puzzle import pose
from cardrules.quartet.knowledge.solving import Solver
from cardrules.quartet.rules.lookups import lookups_for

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
    ending: float = 10.0  # the chance of ending the game as its winner, or minus that as a loser


def expert(turn: Turn[View]) -> Ask:
    """Make the ask that is worth most.

    It never makes an ask that must fail while another may get a card. So each of its misses gives
    a new clue or shortens the stock, and a game among experts always ends.
    """
    view, clues = turn.view, clues_of(turn.knowledge)
    solver = Solver(pose(clues, view), view.players, _MOST_WORK)
    prospects = {key: read(clues.family(key), view, clues, solver) for key in view.families}
    wanted = lookups_for(view.deck, view.rules.ask).wanted
    asks = {ask: prospects[wanted[ask.card].family.key] for ask in turn.legal_moves()}
    chances = {ask: _chance(prospect, ask, view) for ask, prospect in asks.items()}
    hopeful = [ask for ask, chance in chances.items() if chance]
    if not hopeful:  # all that it may ask for is in the stock, so the best is to give least away
        return _best(turn, {ask: -prospect.held for ask, prospect in asks.items()})

    weights, seats = _weights(view.rules), range(view.players)
    threat = [sum(p.threats[seat] for p in prospects.values()) for seat in seats]
    threat_to_hand = [sum(p.threats[seat] for p in prospects.values() if p.held) for seat in seats]

    def worth(ask: Ask) -> float:
        prospect, chance, target = asks[ask], chances[ask], ask.target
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

    return _best(turn, {ask: worth(ask) for ask in hopeful})


def _chance(prospect: Prospect, ask: Ask, view: View) -> float:
    """The chance that an ask gets what it names, and so keeps the turn."""
    if view.rules.lucky_draw and view.stock_size:
        return prospect.hit_chance(ask) + prospect.lucky_chance(ask, view.stock_size)
    return prospect.hit_chance(ask)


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


def _best(turn: Turn[View], worths: dict[Ask, float]) -> Ask:
    """One of the best asks at random. Rounding errors must not break a tie."""
    least = max(worths.values()) - 1e-9
    return turn.rng.choice([ask for ask, worth in worths.items() if worth >= least])
