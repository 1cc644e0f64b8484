"""The strongest player of Quartet.

It looks ahead to both ends of an ask: the run to a quartet that a hit may start, and what a miss
gives away and hands over.
"""

from cardrules.bots.turn import Turn
from cardrules.quartet import Ask, View
from cardrules.quartet.bots import standard, variants
from cardrules.quartet.bots.prospects import is_standard, read
from cardrules.quartet.rules.lookups import lookups_for


def expert(turn: Turn[View]) -> Ask:
    """Make the ask that is worth most.

    It never makes an ask that must fail while another may get a card. So each of its misses gives
    a new clue or shortens the stock, and a game among experts always ends.
    """
    view, prospects = turn.view, read(turn)
    wanted = lookups_for(view.deck, view.rules.ask).wanted
    asks = {ask: prospects[wanted[ask.card].family.key] for ask in turn.legal_moves()}
    hopeful = {ask: prospect for ask, prospect in asks.items() if prospect.chance(ask, view)}
    if not hopeful:  # all that it may ask for is in the stock, so the best is to give least away
        return _best(turn, {ask: -prospect.held for ask, prospect in asks.items()})
    worths = standard.worths if is_standard(view) else variants.worths
    return _best(turn, worths(hopeful, list(prospects.values()), view))


def _best(turn: Turn[View], worths: dict[Ask, float]) -> Ask:
    """One of the best asks at random. Rounding errors must not break a tie."""
    least = max(worths.values()) - 1e-9
    return turn.rng.choice([ask for ask, worth in worths.items() if worth >= least])
