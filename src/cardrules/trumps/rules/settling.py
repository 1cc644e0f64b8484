"""The six steps after the deal and after every move, which name a mover or end the game."""

from cardrules.core.codes import CARDS_STOLEN, PENALTIES
from cardrules.core.events import Outcome
from cardrules.core.fields import Seats
from cardrules.core.seats import first_from, leaders
from cardrules.trumps.rules.events import Ending
from cardrules.trumps.rules.penalties import in_last_stand, turn_up
from cardrules.trumps.rules.round import take_with_pot, win_round
from cardrules.trumps.rules.table import Log, Table


def settle(table: Table, tied: Seats, log: Log) -> None:
    """Run the steps in order. A step that names a mover or ends the game is the last to run."""
    turn_up_penalty_cards(table, log)
    if begin_last_stand(table):
        return
    if end_without_a_rival(table, tied, log):
        return
    narrow_playoff(table, log)
    if end_at_a_limit(table):
        return
    let_caller_move(table)


def turn_up_penalty_cards(table: Table, log: Log) -> None:
    """Step 1: no stack keeps a penalty card on top. It also notes which stacks have run out."""
    for seat in table.with_stack:
        stack = table.stacks[seat]
        if not stack or stack[0] in CARDS_STOLEN:
            turn_up(table, seat, log)
            table.note_empty_stacks()


def begin_last_stand(table: Table) -> bool:
    """Step 2: a seat in its last stand must steal, if there is a stack to steal from."""
    if table.stack_ran_out and table.with_stack and (seats := in_last_stand(table)):
        table.to_move = first_from(table.caller, seats)
        return True
    return False


def end_without_a_rival(table: Table, tied: Seats, log: Log) -> bool:
    """Step 3: the only seat with a stack wins. If there is none, those that tied share the win."""
    if len(table.with_stack) > 1:
        return False
    if table.with_stack:
        take_with_pot(table, table.with_stack[0], (), log)
        end_game(table, table.with_stack, Ending.ALL_CARDS)
    else:
        end_game(table, tied, Ending.DRAW)
    return True


def narrow_playoff(table: Table, log: Log) -> None:
    """Step 4: seats without a stack leave a play-off, and the last one left has won it."""
    if table.playoff:
        table.playoff = tuple([seat for seat in table.playoff if table.stacks[seat]])
        if len(table.playoff) == 1:
            win_round(table, table.playoff[0], (), log)


def end_at_a_limit(table: Table) -> bool:
    """Step 5: where a house rule ends the game early, the seats with most family cards win."""
    if table.stack_ran_out and table.rules.end == "first_out":
        reason = Ending.FIRST_OUT
    elif table.rounds_left is not None and table.rounds_left == 0:
        reason = Ending.ROUND_LIMIT
    else:
        return False
    end_game(table, leaders(final_scores(table)), reason)
    return True


def let_caller_move(table: Table) -> None:
    """Step 6: the caller moves, or else the first seat after it that can play."""
    seats = table.in_the_round()
    if table.caller not in seats:
        table.caller = first_from(table.caller, seats)
    table.to_move = table.caller


def end_game(table: Table, winners: Seats, reason: Ending) -> None:
    table.playoff = ()
    table.outcome = Outcome(winners, final_scores(table), reason)


def final_scores(table: Table) -> tuple[int, ...]:
    """A final score is the number of family cards in a seat's stack."""
    return tuple(len(stack) - sum(map(stack.count, PENALTIES)) for stack in table.stacks)


def seats_out(table: Table) -> Seats:
    """A seat is out when it has no stack, and no last stand to make."""
    if len(table.with_stack) == len(table.stacks):
        return ()
    standing = in_last_stand(table) if any(table.held) else []
    return tuple([s for s, stack in enumerate(table.stacks) if not stack and s not in standing])
