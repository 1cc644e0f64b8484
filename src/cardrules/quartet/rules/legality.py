"""Why a move of Quartet is not legal. It reads nothing that the mover cannot see."""

from typing import cast

from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.errors import Refusal
from cardrules.core.moves import AsSent, Objection, bad_target, not_a_move, out_of_turn
from cardrules.quartet.rules.card_sets import has_any
from cardrules.quartet.rules.lookups import Wanted
from cardrules.quartet.rules.moves import Ask
from cardrules.quartet.rules.table import Table


def objection(table: Table, move: object, seat: object) -> Objection | None:
    """What is wrong with a move that a seat sent, or `None` if it is legal."""
    mover, asks = table.to_move, table.asks
    if mover is None or asks is None or (seat is not None and as_integer(seat) != mover):
        return out_of_turn(seat, mover)
    if type(move) is not Ask:
        return not_a_move(move, "Quartet", "a quartet.Ask(target, card)")
    target, name = cast("AsSent", move).target, cast("AsSent", move).card
    if type(target) is not int or target not in asks.targets:
        return bad_target(target, mover, len(table.hands), asks.targets)
    wanted = table.lookups.wanted.get(name) if isinstance(name, str) else None
    if wanted is not None and has_any(table.askable, wanted.cards):
        return None
    reason, problem = _bad_card(table, mover, name, wanted)
    names = [n for n, each in table.lookups.wanted.items() if has_any(table.askable, each.cards)]
    return Objection(reason, f"{problem}: ask for one of {listing(names, 8)}")


def _bad_card(table: Table, mover: int, name: object, wanted: Wanted | None) -> tuple[Refusal, str]:
    if wanted is None:
        if table.rules.ask == "family":
            return Refusal.NO_SUCH_FAMILY, f"the deck has no family with the key {quote(name)}"
        return Refusal.NO_SUCH_CARD, f"the deck has no family card {quote(name)}"
    cards, family = wanted.cards, wanted.family.key
    if not has_any(table.in_play, cards):
        return Refusal.FAMILY_NOT_IN_PLAY, f"family {family} is laid already, or was left out"
    if has_any(table.hands[mover], cards):
        return Refusal.OWN_CARD, f"seat {mover} holds {name} already"
    return Refusal.FAMILY_NOT_HELD, f"seat {mover} holds no card of family {family}"
