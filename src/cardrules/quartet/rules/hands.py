"""Cards going into a hand and out of it: Q6, and drawing from the stock."""

from cardrules.core.seats import seats_from, with_seat
from cardrules.quartet.rules.card_sets import has_all, has_any, without
from cardrules.quartet.rules.events import Drew, Laid
from cardrules.quartet.rules.table import Log, Table


def give_up(table: Table, seat: int, card: str) -> None:
    family = table.lookups.family_of[card]
    table.hands[seat] = without(table.hands[seat], table.lookups.bit[card])
    if not has_any(table.hands[seat], family):
        table.families_held[seat] = without(table.families_held[seat], family)


def receive(table: Table, seat: int, card: str, log: Log) -> None:
    """Q6: a card goes into a hand, and a family that it completes goes on the table."""
    family = table.lookups.family_of[card]
    table.hands[seat] |= table.lookups.bit[card]
    table.families_held[seat] |= family
    if has_all(table.hands[seat], family):
        lay(table, seat, table.deck[card].family, log)


def lay_complete_families(table: Table, seat: int, log: Log) -> None:
    """Q6: every family that is complete in a hand goes on the table, in deck order."""
    for key, family in table.lookups.families.items():
        if has_all(table.hands[seat], family):
            lay(table, seat, key, log)


def lay(table: Table, seat: int, key: str, log: Log) -> None:
    """Q6: a family leaves the hand, and is one of the seat's quartets."""
    family = table.lookups.families[key]
    table.hands[seat] = without(table.hands[seat], family)
    table.families_held[seat] = without(table.families_held[seat], family)
    table.in_play = without(table.in_play, family)
    laid = table.lookups.in_deck_order([*table.quartets[seat], key])
    table.quartets = with_seat(table.quartets, seat, laid)
    if log is not None:
        log.append(Laid(seat, key))


def draw(table: Table, seat: int, log: Log) -> None:
    """The seat takes the top card of the stock, and shows it to nobody."""
    card, table.stock = table.stock[0], table.stock[1:]
    if log is not None:
        log.append(Drew(seat))
    receive(table, seat, card, log)


def refill(table: Table, first: int, log: Log) -> None:
    """While the stock lasts, each seat without cards draws one, round the table from `first`."""
    for seat in seats_from(first, len(table.hands)):
        if table.stock and not table.hands[seat]:
            draw(table, seat, log)
