"""Who moves next, and who has won: Q7 and Q8."""

from cardrules.core.events import Outcome
from cardrules.core.seats import first_from, leaders, seats_with_cards
from cardrules.quartet.rules.asking import askable, asks_of
from cardrules.quartet.rules.events import Ending
from cardrules.quartet.rules.hands import refill
from cardrules.quartet.rules.table import Log, Table


def settle_empty_hands(table: Table, first: int, log: Log) -> None:
    """Q7: a seat without cards draws from the stock, or is out. A house rule ends the game here."""
    if table.rules.end == "first_out" and not all(table.hands):
        table.holders = ()
        return
    if table.stock:
        refill(table, first, log)
    table.holders = seats_with_cards(table.hands)
    table.asks_by_mover = table.lookups.asks_by_mover(table.holders)


def pass_turn(table: Table, due: int) -> None:
    """Q7: the seat that is due moves, or else the first after it that has cards."""
    if not table.holders:
        return
    mover = due if table.hands[due] else first_from(due, table.holders)
    hand, families_held = table.hands[mover], table.families_held[mover]
    table.to_move = mover
    table.askable = askable(table.rules, hand, families_held, table.in_play)
    table.asks = table.asks_by_mover.get(mover) or asks_of(table.lookups, mover, table.holders)


def scores(table: Table) -> tuple[int, ...]:
    """Q8: a score is a number of quartets."""
    return tuple(map(len, table.quartets))


def outcome(table: Table) -> Outcome | None:
    """Q8: when the game is over, most quartets wins."""
    if table.to_move is not None:
        return None
    reason = Ending.FIRST_OUT if table.in_play else Ending.ALL_LAID
    return Outcome(leaders(scores(table)), scores(table), reason)
