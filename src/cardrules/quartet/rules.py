"""The game of Quartet itself. Q1 to Q8 are the rules' numbers in the docs.

Read `dealing` (Q1 to Q3), `asking` (Q4 and Q5), `hands` (Q6 and the stock) and `settling` (Q7 and
Q8), in that order.
"""

from __future__ import annotations

from typing import TypeAlias, cast, final

from cardrules.core.checks import as_integer, listing, quote
from cardrules.core.compiling import mypyc_attr
from cardrules.core.deck import Deck
from cardrules.core.errors import Refusal
from cardrules.core.fields import Seats
from cardrules.core.protocols import (
    AsSent,
    Move,
    Objection,
    Outcome,
    bad_target,
    not_a_move,
    out_of_turn,
)
from cardrules.core.seats import (
    first_from,
    leaders,
    next_seat,
    seats_from,
    seats_with_cards,
    with_seat,
)
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.lookups import (
    CardSet,
    Family,
    Lookups,
    ReadyAsks,
    Wanted,
    has_all,
    has_any,
    without,
)
from cardrules.quartet.moves import Ask, Asked, Drew, Ending, Event, Gave, Laid, LuckyDraw

# --- Where the cards lie in a game of Quartet. A move is played on a fresh copy of the table.
# Once a `State` wraps it, it never changes again.

Log: TypeAlias = list[Event] | None  # `None` when nobody asked for the events


@final
@mypyc_attr(free_list_len=1)
class Table:
    __slots__ = (
        "askable", "asks", "asks_by_mover", "deck", "families_held", "hands", "holders", "in_play",
        "lookups", "quartets", "rules", "stock", "to_move",
    )  # fmt: skip

    def __init__(
        self,
        deck: Deck,
        rules: Rules,
        lookups: Lookups,
        hands: list[CardSet],
        stock: tuple[str, ...],
        quartets: tuple[tuple[str, ...], ...],
        families_held: list[CardSet],
        in_play: CardSet,
        holders: Seats,
        asks_by_mover: dict[int, ReadyAsks],
    ) -> None:
        self.deck = deck
        self.rules = rules
        self.lookups = lookups
        self.hands = hands
        self.stock = stock
        self.quartets = quartets
        self.to_move: int | None = None
        # The rest follows from the above. It is kept up to date, since working it out for every
        # move would take a third of the move's time.
        self.families_held = families_held  # by seat, all cards of the families that it has one of
        self.in_play = in_play  # the cards in the hands and the stock
        self.holders = holders  # the seats that have cards, or none once the game is over
        self.askable: CardSet = 0  # the cards that the mover may ask for
        self.asks_by_mover = asks_by_mover
        self.asks: ReadyAsks | None = None  # the mover's, which also has the seats that it may ask

    def copy(self) -> Table:
        """The same cards, with nobody named to move yet."""
        return Table(
            self.deck,
            self.rules,
            self.lookups,
            self.hands.copy(),
            self.stock,
            self.quartets,
            self.families_held.copy(),
            self.in_play,
            self.holders,
            self.asks_by_mover,
        )


# --- Cards going into a hand and out of it: Q6, and drawing from the stock.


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


# --- What may be asked, and what comes of an ask: Q4 and Q5.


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


# --- Who moves next, and who has won: Q7 and Q8.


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


# --- What a move of Quartet does.


def after_move(before: Table, move: Move, log: Log) -> Table:
    """A new table on which a legal move has been played."""
    asker, table = before.to_move, before.copy()
    assert isinstance(move, Ask) and asker is not None
    due = ask(table, asker, move.target, move.card, log)
    if not table.hands[asker] or not table.hands[move.target]:
        settle_empty_hands(table, asker, log)
    pass_turn(table, due)
    return table


# --- Why a move of Quartet is not legal. It reads nothing that the mover cannot see.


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
