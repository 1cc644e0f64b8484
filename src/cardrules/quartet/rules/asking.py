"""What may be asked, and what comes of an ask: Q4 and Q5."""

from functools import lru_cache

from cardrules.core.fields import Seats
from cardrules.core.seats import next_seat
from cardrules.quartet.rules.card_sets import CardSet, has_any, without
from cardrules.quartet.rules.events import Asked
from cardrules.quartet.rules.hands import draw, give_up, receive
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.table import Log, Table


def askable(rules: Rules, hand: CardSet, families_held: CardSet, in_play: CardSet) -> CardSet:
    """Q4: the mover asks for a card that it lacks, of a family that it holds."""
    cards = in_play if rules.any_family else families_held
    return cards if rules.bluff else without(cards, hand)


@lru_cache(maxsize=256)
def targets(mover: int, holders: Seats) -> Seats:
    """Q4: the mover asks another seat that has cards."""
    return tuple(seat for seat in holders if seat != mover)


def ask(table: Table, asker: int, target: int, card: str, log: Log) -> int:
    """Q5: on a hit the card is handed over. The result is the seat that is due to move next."""
    hit = has_any(table.hands[target], table.lookups.bit[card])
    if log is not None:
        log.append(Asked(asker, target, card, hit))
    if hit:
        give_up(table, target, card)
        receive(table, asker, card, log)
        return asker
    if table.stock:
        draw(table, asker, log)
    return target if table.rules.after_miss == "asked" else next_seat(asker, len(table.hands))
