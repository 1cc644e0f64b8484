"""The yellow and the red card: T9 to T11."""

from collections.abc import Iterable

from cardrules.core.codes import CARDS_STOLEN, PENALTIES
from cardrules.core.seats import with_seat
from cardrules.trumps.rules.events import PenaltyTurnedUp, Stole
from cardrules.trumps.rules.table import Cards, Log, Table


def turn_up(table: Table, seat: int, log: Log) -> None:
    """T9: the penalty cards on top of a stack go beside it, face up, where the seat holds them."""
    stack, count = table.stacks[seat], 0
    while count < len(stack) and stack[count] in PENALTIES:
        if log is not None:
            log.append(PenaltyTurnedUp(seat, stack[count]))
        count += 1
    table.held = with_seat(table.held, seat, yellow_first(table.held[seat] + stack[:count]))
    table.stacks[seat] = stack[count:]


def steal(table: Table, thief: int, penalty: str, target: int, log: Log) -> None:
    """T10: cards go from the top of the target's stack to the bottom of the thief's."""
    stolen = table.stacks[target][: CARDS_STOLEN[penalty]]
    table.stacks[target] = table.stacks[target][len(stolen) :]
    table.stacks[thief] += stolen
    table.note_empty_stacks()
    spend(table, thief, penalty)
    if log is not None:
        log.append(Stole(thief, penalty, target, len(stolen)))


def spend(table: Table, seat: int, penalty: str) -> None:
    """T10: a penalty card that is played leaves the game."""
    kept = list(table.held[seat])
    kept.remove(penalty)
    table.held = with_seat(table.held, seat, tuple(kept))
    table.spent = yellow_first([*table.spent, penalty])


def in_last_stand(table: Table) -> list[int]:
    """T11: a seat that has no stack but holds a penalty card is not out yet."""
    if not table.rules.last_stand:
        return []
    return [seat for seat, held in enumerate(table.held) if held and not table.stacks[seat]]


def yellow_first(penalties: Iterable[str]) -> Cards:
    """Face-up penalty cards have no order, so they are always kept in this one."""
    return tuple(sorted(penalties, key=CARDS_STOLEN.__getitem__))
