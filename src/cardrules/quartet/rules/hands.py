"""Cards going into a hand and out of it: Q6, and drawing from the stock."""

from cardrules.core.seats import seats_from, with_seat
from cardrules.quartet.rules.card_sets import CardSet, has_all, has_any, without
from cardrules.quartet.rules.events import Drew, Laid
from cardrules.quartet.rules.lookups import Family
from cardrules.quartet.rules.table import Log, Table


def give_up(table: Table, seat: int, cards: CardSet, family: Family) -> None:
    """Some cards of a family leave a hand."""
    table.hands[seat] = without(table.hands[seat], cards)
    if not has_any(table.hands[seat], family.cards):
        table.families_held[seat] = without(table.families_held[seat], family.cards)


def receive(table: Table, seat: int, cards: CardSet, family: Family) -> None:
    """Some cards of a family go into a hand."""
    table.hands[seat] |= cards
    table.families_held[seat] |= family.cards


def lay_if_complete(table: Table, seat: int, family: Family, log: Log) -> None:
    """Q6: a complete family goes on the table at once."""
    if has_all(table.hands[seat], family.cards):
        lay(table, seat, family, log)


def lay_complete_families(table: Table, seat: int, log: Log) -> None:
    """Q6: after several cards have come at once, the families are laid in deck order."""
    for family in table.lookups.families.values():
        if has_all(table.hands[seat], family.cards):
            lay(table, seat, family, log)


def lay(table: Table, seat: int, family: Family, log: Log) -> None:
    """Q6: a family leaves the hand, and is one of the seat's quartets."""
    give_up(table, seat, family.cards, family)
    table.in_play = without(table.in_play, family.cards)
    laid = table.lookups.in_deck_order([*table.quartets[seat], family.key])
    table.quartets = with_seat(table.quartets, seat, laid)
    if log is not None:
        log.append(Laid(seat, family.key))


def draw(table: Table, seat: int, log: Log) -> str:
    """The seat takes the top card of the stock, which the others do not see."""
    card, table.stock = table.stock[0], table.stock[1:]
    receive(table, seat, table.lookups.bit[card], table.lookups.family_of[card])
    if log is not None:
        log.append(Drew(seat))
    return card


def refill(table: Table, first: int, log: Log) -> None:
    """While the stock lasts, each seat without cards draws, round the table from `first`."""
    for seat in seats_from(first, len(table.hands)):
        while table.stock and not table.hands[seat]:
            for _ in range(min(table.rules.refill, len(table.stock))):
                draw(table, seat, log)
            lay_complete_families(table, seat, log)
