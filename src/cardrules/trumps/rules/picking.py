"""The house rule `choose_from`, under which a seat with few cards picks one: C1 to C4."""

from cardrules.core.codes import PENALTIES
from cardrules.core.seats import starting_with
from cardrules.trumps.rules.events import Called, Shown
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.moves import Pick
from cardrules.trumps.rules.table import Cards, Log, Table


def is_short(rules: Rules, height: int) -> bool:
    """C1: a seat whose stack is short sees all of it."""
    return rules.choose_from is not None and height <= rules.choose_from


def must_pick(rules: Rules, height: int) -> bool:
    """C2: it goes by the height alone, or the table would learn of a buried penalty card."""
    return height > 1 and is_short(rules, height)


def showing_order(table: Table) -> tuple[int, ...]:
    """C2: the seats in the round show their cards one by one, from the caller."""
    seats = table.in_the_round()
    return starting_with(seats.index(table.caller), list(seats))


def wait_for_a_pick(table: Table, stat: str, log: Log) -> bool:
    """C2: after a call, the round waits if any seat in it must pick."""
    seats = showing_order(table)
    if not any(must_pick(table.rules, len(table.stacks[seat])) for seat in seats):
        return False
    if log is not None:
        log.append(Called(table.caller, stat))
    return show_until_a_pick(table, stat, seats, log)


def show_until_a_pick(table: Table, stat: str, seats: tuple[int, ...], log: Log) -> bool:
    """C2, C3: these seats show their top cards, until one must pick. That seat is then to move."""
    for seat in seats:
        if must_pick(table.rules, len(table.stacks[seat])):
            table.called, table.to_move = stat, seat
            return True
        if log is not None:
            log.append(Shown(seat, table.stacks[seat][0], 0))
    return False


def pick(table: Table, seat: int, card: str, log: Log) -> None:
    """C2: the card goes to the top, and the rest keep their order."""
    stack = table.stacks[seat]
    depth = stack.index(card)
    table.stacks[seat] = (card, *stack[:depth], *stack[depth + 1 :])
    if log is not None:
        log.append(Shown(seat, card, depth))


def yet_to_show(table: Table, picker: int) -> tuple[int, ...]:
    """The seats that show their cards after this one."""
    seats = showing_order(table)
    return seats[seats.index(picker) + 1 :]


def shown_so_far(table: Table) -> tuple[str | None, ...]:
    """C3: the card that each seat has shown. It still counts as the top of the seat's stack."""
    if table.called is None:
        return ()
    seats = showing_order(table)
    done = set(seats[: seats.index(table.to_move)])
    return tuple(stack[0] if seat in done else None for seat, stack in enumerate(table.stacks))


def picks(stack: Cards) -> tuple[Pick, ...]:
    """C3: a picker's only moves are its family cards, in the order of its stack."""
    return tuple([Pick(card) for card in stack if card not in PENALTIES])
