"""What may be asked, and what comes of an ask: Q4 and Q5."""

from cardrules.core.fields import Seats
from cardrules.core.seats import next_seat
from cardrules.quartet.rules.card_sets import CardSet, has_any, without
from cardrules.quartet.rules.events import Asked, Gave, LuckyDraw
from cardrules.quartet.rules.hands import draw, give_up, lay_if_complete, receive
from cardrules.quartet.rules.house_rules import Rules
from cardrules.quartet.rules.lookups import Lookups, Wanted
from cardrules.quartet.rules.ready_asks import ReadyAsks
from cardrules.quartet.rules.table import Log, Table


def askable(rules: Rules, hand: CardSet, families_held: CardSet, in_play: CardSet) -> CardSet:
    """Q4: the mover asks for a card that it lacks, of a family that it holds."""
    cards = in_play if rules.any_family else families_held
    return cards if rules.bluff or rules.ask == "family" else without(cards, hand)


def targets(mover: int, holders: Seats) -> Seats:
    """Q4: the mover asks another seat that has cards."""
    return tuple([seat for seat in holders if seat != mover])


def asks_of(lookups: Lookups, mover: int, holders: Seats) -> ReadyAsks:
    by_mover = lookups.asks_by_mover(holders)
    if mover not in by_mover:
        by_mover[mover] = lookups.new_asks(targets(mover, holders))
    return by_mover[mover]


def ask(table: Table, asker: int, target: int, name: str, log: Log) -> int:
    """Q5: an ask for a card or a family. The result is the seat that is due to move next."""
    wanted = table.lookups.wanted[name]
    hit = has_any(table.hands[target], wanted.cards)
    if log is not None:
        log.append(Asked(asker, target, name, hit))
    if hit:
        hand_over(table, target, asker, wanted, log)
        return asker
    if table.stock and draw_after_miss(table, asker, wanted, log):
        return asker
    return target if table.rules.after_miss == "asked" else next_seat(asker, len(table.hands))


def hand_over(table: Table, giver: int, asker: int, wanted: Wanted, log: Log) -> None:
    """Q5: on a hit the asker gets the card, or all that the giver has of the family."""
    cards = table.hands[giver] & wanted.cards
    if log is not None and table.rules.ask == "family":
        log.append(Gave(giver, asker, table.lookups.cards(cards)))
    give_up(table, giver, cards, wanted.family)
    receive(table, asker, cards, wanted.family)
    lay_if_complete(table, asker, wanted.family, log)


def draw_after_miss(table: Table, asker: int, wanted: Wanted, log: Log) -> bool:
    """After a miss the asker draws from the stock. The result is whether the draw was lucky."""
    card = draw(table, asker, log)
    lucky = table.rules.lucky_draw and has_any(wanted.cards, table.lookups.bit[card])
    if lucky and log is not None:
        log.append(LuckyDraw(asker, card))
    lay_if_complete(table, asker, table.lookups.family_of[card], log)
    return lucky
