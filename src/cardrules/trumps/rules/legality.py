"""Which moves of Trumps are legal, and why the others are not. It goes by what the mover sees."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.codes import PENALTIES
from cardrules.core.errors import Refusal
from cardrules.core.moves import AsSent, Objection, bad_target, not_a_move, out_of_turn
from cardrules.core.seats import seats_with_cards
from cardrules.trumps.rules.lookups import Lookups
from cardrules.trumps.rules.moves import Call, Move, Pick, Steal
from cardrules.trumps.rules.picking import picks
from cardrules.trumps.rules.table import Table


def legal_moves(
    lookups: Lookups, mover: int, stacks: Sequence[object], held: tuple[str, ...]
) -> tuple[Move, ...]:
    """The calls in deck order, and then the steals. A view passes its stacks' sizes."""
    if not held:
        return lookups.calls  # T5: any stat may be called
    steals = _steals(held, _targets(mover, stacks))
    return lookups.calls + steals if stacks[mover] else steals  # T11: no call without a stack


@lru_cache(maxsize=64)
def _steals(held: tuple[str, ...], targets: tuple[int, ...]) -> tuple[Steal, ...]:
    return tuple([Steal(card, seat) for card in PENALTIES if card in held for seat in targets])


def _targets(mover: int, stacks: Sequence[object]) -> tuple[int, ...]:
    """T10: a steal is from another seat's stack that is not empty."""
    return tuple(seat for seat in seats_with_cards(stacks) if seat != mover)


def objection(table: Table, move: object, seat: object) -> Objection | None:
    """What is wrong with a move that a seat sent, or `None` if it is legal."""
    mover = table.to_move
    if mover is None or (seat is not None and as_integer(seat) != mover):
        return out_of_turn(seat, mover)
    if table.called is not None and type(move) in (Call, Steal, Pick):
        return _objection_while_picking(table, mover, move)
    if type(move) is Call:
        return _objection_to_call(table, mover, cast("AsSent", move).stat)
    if type(move) is Steal:
        return _objection_to_steal(
            table, mover, cast("AsSent", move).penalty, cast("AsSent", move).target
        )
    if type(move) is Pick:
        return Objection(Refusal.NO_PICK_DUE, "no round waits for a pick: call a stat first")
    example = f"trumps.Call({quote(table.deck.stats[0].key)})"
    call_or_steal = f"a trumps.Call or a trumps.Steal, such as {example}"
    forms = call_or_steal if table.called is None else "a trumps.Pick"
    return not_a_move(move, "Trumps", forms)


def _objection_while_picking(table: Table, mover: int, move: object) -> Objection | None:
    cards = [pick.card for pick in picks(table.stacks[mover])]
    advice = f"pick one of {listing(cards)}"
    if not isinstance(move, Pick):
        return Objection(Refusal.MUST_PICK, f"the round waits for seat {mover}: {advice}")
    card = cast("AsSent", move).card
    if not isinstance(card, str) or card not in cards:
        problem = f"{quote(card)} is not a family card in the stack of seat {mover}"
        return Objection(Refusal.NOT_IN_STACK, f"{problem}: {advice}")
    return None


def _objection_to_call(table: Table, mover: int, stat: object) -> Objection | None:
    if not table.stacks[mover]:
        problem = f"seat {mover} has no stack, so it must play its {table.held[mover][0]} card"
        return Objection(Refusal.MUST_STEAL, problem)
    if not isinstance(stat, str) or stat not in table.lookups.ranks:
        advice = f"call one of {listing(table.lookups.ranks)}"
        return Objection(Refusal.NO_SUCH_STAT, f"the deck has no stat {quote(stat)}: {advice}")
    return None


def _objection_to_steal(
    table: Table, mover: int, penalty: object, target: object
) -> Objection | None:
    held, targets = table.held[mover], _targets(mover, table.stacks)
    if not isinstance(penalty, str) or penalty not in PENALTIES:
        problem = f"{quote(penalty)} is not a penalty card: those are 'yellow' and 'red'"
        return Objection(Refusal.PENALTY_NOT_HELD, problem)
    if penalty not in held:
        advice = f"it holds {listing(held)}" if held else "it holds none, so call a stat"
        problem = f"seat {mover} holds no {quote(penalty)} card: {advice}"
        return Objection(Refusal.PENALTY_NOT_HELD, problem)
    if type(target) is not int or target not in targets:
        return bad_target(target, mover, len(table.stacks), targets)
    return None
